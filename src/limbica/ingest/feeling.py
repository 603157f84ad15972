"""Encode: find what people expressed in new messages, and have the store feel it."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from limbica.domain.limits import NAME_CHARACTERS
from limbica.domain.mood.appraisal import CONFIRMATION
from limbica.domain.records import Json
from limbica.ingest.judges import CappedJudge, Verdict
from limbica.ingest.readers.messages import USER, Message, Reading
from limbica.ingest.signals import (
    Scorer,
    Signal,
    feelable,
    own_words,
    progress_in,
    progress_of,
    redacted,
    said_digest,
)
from limbica.ingest.sources import Files, Progress, read_messages, with_progress
from limbica.operations.intake.appraisal import feel_messages, get_uncounted, preview_feelings
from limbica.operations.intake.imports import get_released
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import TranscriptFeeling

PURPOSE = "encode"

_BATCH_MESSAGES = 5000
_BATCH_CHARACTERS = 8_000_000
_BATCH_FILES = 1000


class Batch(NamedTuple):
    read: dict[str, tuple[Reading, Message]]  # The new messages and actions, in order, by key.
    ended: list[Reading]  # The files that have no more after these.

    @property
    def messages(self) -> dict[str, tuple[Reading, Message]]:
        return {key: pair for key, pair in self.read.items() if not pair[1].actions}


class Encoder:
    """One run over some files. With no judge, the local scorer has the last word."""

    def __init__(self, files: Files, sensitivity: str) -> None:
        self.newest: Message | None = None  # Of the new messages so far.
        self._call = files.route.call
        self._files = files
        self._scorer = Scorer(sensitivity)

    def encode(self, judge: CappedJudge | None, progress: Progress | None = None) -> Json:
        """Feel the new messages. Those that a judge did not get to stay new, as `pending`."""
        readings = self._files.changed()
        counted, events = 0, []
        pending: dict[str, Reading] = {}
        # Under a cap, today matters more than the backlog.
        for batch in self.batches(readings[::-1] if judge else readings, progress):
            self._note_newest(batch)
            signals = self.signals(batch)
            verdicts: dict[str, Verdict | None] = {signal.key: signal.verdict for signal in signals}
            if judge:
                verdicts = judge.judge({signal.key: signal.excerpt for signal in signals[::-1]})
                pending |= {s.key: batch.read[s.key][0] for s in signals if s.key not in verdicts}
            unfinished = set(pending.values())
            expressions = self._expressions(batch, signals, verdicts)
            messages = [key for key in batch.messages if key not in pending]
            actions = [one["message"] for one in expressions if "said" not in one]
            watermarks = self._files.watermarks(r for r in batch.ended if r not in unfinished)
            if messages or actions or watermarks:
                result = self._call(feel_messages, messages + actions, expressions, watermarks)
                counted += max(result["messages"] - len(actions), 0)
                events += _explained(result["events"], signals)
        return self._report(counted, events, len(pending))

    def preview(self, passed_over: set[str], progress: Progress | None = None) -> Json:
        """What `encode` would feel with the local scorer. Nothing is written or sent."""
        seen, count = set(passed_over), 0
        signals: list[Signal] = []
        expressions: list[Json] = []
        for read in self.batches(self._files.changed(), progress):
            batch = read._replace(read={k: v for k, v in read.read.items() if k not in seen})
            seen.update(batch.read)
            count += len(batch.messages)
            signals += (found := self.signals(batch))
            verdicts = {signal.key: signal.verdict for signal in found}
            expressions += self._expressions(batch, found, verdicts, dry_run=True)
        events = []
        for start in range(0, len(expressions), _BATCH_MESSAGES):
            result = self._call(preview_feelings, expressions[start : start + _BATCH_MESSAGES])
            events += _explained(result["events"], signals)
        return self._report(count, events, 0)

    def batches(
        self, readings: list[Reading], progress: Progress | None = None, *, only_new: bool = True
    ) -> Iterator[Batch]:
        """Nothing of a released conversation is in them: it must reach no file and no judge."""
        for batch in self._read(readings, progress):
            self._files.settle()
            messages = batch.read
            if only_new and messages:
                new = set(self._call(get_uncounted, messages=list(messages))["messages"])
                messages = {key: pair for key, pair in messages.items() if key in new}
            if talks := {message.conversation for _, message in messages.values()}:
                origins = {talk: talk.key for talk in talks}
                gone = self._call(get_released, origins=list(origins.values()))["origins"]
                messages = {
                    k: v for k, v in messages.items() if origins[v[1].conversation] not in gone
                }
            yield batch._replace(read=messages)

    def signals(self, batch: Batch) -> list[Signal]:
        said = ((key, feelable(message)) for key, (_, message) in batch.messages.items())
        return [found for key, one in said if one and (found := self._scorer.signal(key, one))]

    def _expressions(
        self,
        batch: Batch,
        signals: list[Signal],
        verdicts: Mapping[str, Verdict | None],
        *,
        dry_run: bool = False,
    ) -> list[Json]:
        """What the store appraises, in order. A message that waits for its verdict is left out."""
        by_key = {signal.key: signal for signal in signals}
        steps = [message for _, message in batch.read.values() if message.actions]
        done = {step.key: progress for step, progress in progress_of(steps)}
        expressions = []
        for key, (_, message) in batch.read.items():
            found, signal = done.get(key, {}), by_key.get(key)
            if signal and key not in verdicts:
                continue
            if said := (signal.message if signal else feelable(message)):
                found = _in_words(said, signal, verdicts.get(key))
            if found:
                project = self._files.route.project(message.conversation, dry_run=dry_run)
                expressions.append(found | _about(key, message) | {"project": project})
        return expressions

    def _note_newest(self, batch: Batch) -> None:
        for _, message in batch.messages.values():
            if not self.newest or message.date.timestamp() >= self.newest.date.timestamp():
                self.newest = message

    def _read(self, readings: list[Reading], progress: Progress | None) -> Iterator[Batch]:
        batch, characters = Batch({}, []), 0
        for reading in with_progress(readings, progress):
            reading.include_actions = True  # They are felt even where they may not be kept.
            for message in self._files.read(reading, read_messages):
                batch.read[message.key] = reading, message
                characters += len(message.text)
                is_full = len(batch.read) >= _BATCH_MESSAGES or characters >= _BATCH_CHARACTERS
                if is_full and not _may_be_followed_by_failure(message, batch):
                    yield batch
                    batch, characters = Batch({}, []), 0
            batch.ended.append(reading)
            if len(batch.ended) >= _BATCH_FILES:
                yield batch
                batch, characters = Batch({}, []), 0
        yield batch

    def _report(self, messages: int, events: list[Json], pending: int) -> Json:
        events.sort(key=lambda event: event["date"])
        skipped = self._files.skipped
        return {"messages": messages, "events": events, "skipped": skipped, "pending": pending}


def _may_be_followed_by_failure(message: Message, batch: Batch) -> bool:
    """A command and its failure stay in one batch, unless commands alone have overfilled it."""
    is_command = any(action.kind == "ran" for action in message.actions)
    return is_command and len(batch.read) < 1.5 * _BATCH_MESSAGES


def _in_words(message: Message, signal: Signal | None, verdict: Verdict | None) -> Json:
    if found := progress_in(message):
        message = redacted(message)
    if signal and verdict:
        # A judge may only say "anger". The local rules know whom it is aimed at.
        is_rebuke = verdict.family == "anger" and signal.verdict.family == "rebuke"
        found |= {"family": "rebuke" if is_rebuke else verdict.family, "strength": verdict.strength}
        found["trigger"] = signal.excerpt or None
    elif found.get("progress") == CONFIRMATION:
        found["trigger"] = own_words(message.text) or None
    return found and found | said_digest(message)


def _about(key: str, message: Message) -> Json:
    return {
        "message": key,
        "conversation": message.conversation.key,
        "date": message.date.isoformat(),
        "person": one_line(message.speaker or "", NAME_CHARACTERS) or USER,
        "source": message.conversation.source,
    }


def _explained(events: "list[TranscriptFeeling]", signals: list[Signal]) -> list[Json]:
    """Each event with the words that gave it away, in place of its message's key."""
    cues = {signal.key: list(signal.detections[0].cues) for signal in signals}
    explained: list[Json] = [{**event, "cues": cues.get(event["message"], [])} for event in events]
    for event in explained:
        del event["message"]
    return explained
