"""Feeling what people expressed in transcripts. Each message counts once."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NamedTuple

from limbica.domain.mood.appraisal import (
    APPRAISALS,
    CONFIRMATION,
    FAILURE,
    FIX,
    PROGRESS,
    SETBACK,
    SUCCESS,
    FeelingBudget,
    Response,
)
from limbica.domain.mood.struggle import Struggle
from limbica.domain.projects import derived_project
from limbica.domain.records import QUOTES, Json
from limbica.domain.times import local_day, to_iso
from limbica.operations.core.arguments import FRACTION, NAME, TEXT, TIME
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule, NumberRule
from limbica.operations.intake.conversation_intake import past_time
from limbica.operations.intake.imports import DIGEST, Digests, Watermarks, batch_of
from limbica.operations.mood.feelings import Felt, enter, feeling
from limbica.store import entities, episodes, links, memories, remains, tombstones, transcripts
from limbica.store import messages as stored_messages
from limbica.store.database import Transaction
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import (
        FeltMessages,
        PreviewedFeelings,
        ReservedJudgements,
        TranscriptFeeling,
        UncountedMessages,
    )

TRIGGER_CHARACTERS = 120
_JUDGED = "judged_today"

_EXPRESSIONS = batch_of(
    {
        "message": DIGEST,
        "conversation": DIGEST,
        "family": ChoiceRule(list(APPRAISALS)),
        "strength": FRACTION,
        "trigger": TEXT,
        "date": TIME,
        "person": NAME,
        "source": NAME,
        "project": NAME,
        "said": DIGEST,
        "progress": ChoiceRule(PROGRESS),
        "subject": DIGEST,
    },
    ("family", "strength", "trigger", "project", "said", "progress", "subject"),
)
Expressions = Annotated[list[Json] | None, _EXPRESSIONS]
Count = Annotated[int, NumberRule(0, 10**9, whole=True)]


@operation("read", "internal", all_projects=True)
def get_uncounted(mind: Mind, messages: Digests) -> "UncountedMessages":
    """Which of these messages encoding has not dealt with."""
    with mind.reading() as tx:
        return {"messages": sorted(_new(mind, tx, messages))}


@operation("read", "internal", all_projects=True)
def preview_feelings(mind: Mind, expressions: Expressions = None) -> "PreviewedFeelings":
    """What these expressions would be felt as."""
    with mind.reading() as tx:
        return {"events": [event for _, event in _appraise(mind, tx, expressions or [])]}


@operation("write", "internal", mood="changes", name="count_messages", all_projects=True)
def feel_messages(
    mind: Mind, messages: Digests, expressions: Expressions = None, watermarks: Watermarks = None
) -> "FeltMessages":
    """Count messages, feel what the new ones express and move the watermarks, all or nothing."""
    with mind.writing() as tx:
        new = _new(mind, tx, messages)
        transcripts.count(tx, new)
        fresh = {item["message"]: item for item in expressions or [] if item["message"] in new}
        appraised = list(_appraise(mind, tx, list(fresh.values()), keep=True))
        stored = enter(tx, [felt for felt, _ in appraised])
        events: list[TranscriptFeeling] = []
        for memory, (_, event) in zip(stored, appraised, strict=True):
            events.append({**event, "id": memory.id})
            # The trigger quotes the conversation, so the feeling goes when that is released.
            if archived := memories.find_by_origin(tx, fresh[event["message"]]["conversation"]):
                memory = memory._replace(project=derived_project(archived))
                links.add(tx, [links.Link(memory.seq, archived.seq, links.SOURCE)])
                for _, n in stored_messages.addresses_of(tx, [event["message"]]).values():
                    memories.update(tx, memory._replace(fields=memory.fields | {QUOTES: [n]}))
        transcripts.save_watermarks(tx, watermarks or [])
    return {"messages": len(new), "events": events}


@operation("write", "internal", all_projects=True)
def reserve_judgements(mind: Mind, wanted: Count, day_cap: Count) -> "ReservedJudgements":
    """Take from today's allowance of messages for a judge, before any is sent."""
    today = local_day(mind.now, mind.zone)
    with mind.writing() as tx:
        used = (entities.get_state(tx, _JUDGED) or {}).get(today, 0)
        granted = max(min(wanted, day_cap - used), 0)
        entities.set_state(tx, _JUDGED, {today: used + granted})
    return {"granted": granted}


def _new(mind: Mind, tx: Transaction, keys: list[str]) -> set[str]:
    """What went with a deleted entity is felt again only once it has been imported again."""
    new = transcripts.uncounted(tx, keys)
    deleted = remains.among(tx, mind.name, remains.DELETED, list(new))
    return new - deleted.difference(stored_messages.addresses_of(tx, list(deleted)))


class _Appraisal(NamedTuple):
    response: Response
    intensity: float
    expressed: str
    trigger: str
    eases: float = 0.0


def _appraise(
    mind: Mind, tx: Transaction, expressions: list[Json], *, keep: bool = False
) -> Iterator[tuple[Felt, "TranscriptFeeling"]]:
    """`keep` saves how each conversation stands, for the messages that follow."""
    by_conversation = defaultdict(list)
    for item in expressions:
        by_conversation[item["conversation"]].append((past_time(mind, item["date"]), item))
    for conversation, items in by_conversation.items():
        if memories.was_released(tx, conversation):
            continue
        earlier = transcripts.feelings_in(tx, conversation)
        budget = FeelingBudget((felt.at, felt.label, felt.intensity) for felt in earlier)
        restored = {felt.origin for felt in earlier}  # A backup holds these, but not the count.
        before = episodes.struggle_in(tx, conversation)
        struggle = Struggle(before)
        for at, item in items:
            origin = transcripts.feeling_origin(conversation, item["message"])
            if origin in restored or memories.was_released(tx, origin):
                continue
            if "said" in item and tombstones.is_erased(tx, item["said"], at):
                continue
            if (appraisal := _in_context(item, at, budget, struggle)) and appraisal.intensity:
                yield _felt(item, origin, at, appraisal)
        if keep and (before or struggle.state):
            episodes.save_struggle(tx, conversation, struggle.state)


def _in_context(
    item: Json, at: int, budget: FeelingBudget, struggle: Struggle
) -> _Appraisal | None:
    """A message is felt once. No trigger quotes a command or what it printed."""
    progress, family, trigger = item.get("progress"), item.get("family"), item.get("trigger")
    if progress == SUCCESS:
        intensity, eases = struggle.succeed(at, item.get("subject", ""))
        return _Appraisal(FIX, intensity, progress, "a command that kept failing works", eases)
    response = APPRAISALS.get(family or "")
    if progress == CONFIRMATION and not (response and response.strains):
        intensity, eases = struggle.confirm(at)
        if intensity:
            return _Appraisal(FIX, intensity, progress, trigger or "it works now", eases)
    elif progress and progress != CONFIRMATION:
        count, intensity = struggle.fail(at, item.get("subject"), by_user=progress != FAILURE)
        if response is None:
            what = "command failed" if progress == FAILURE else "thing went wrong"
            return _Appraisal(SETBACK, intensity, progress, f"the same {what} {count} times")
    if not (family and response):
        return None
    intensity = budget.take(at, response, item.get("strength", 1))
    if response.strains:
        struggle.suffer(at, intensity)
    return _Appraisal(response, intensity, family, trigger or response.why)


def _felt(
    item: Json, origin: str, at: int, appraisal: _Appraisal
) -> tuple[Felt, "TranscriptFeeling"]:
    response, trigger = appraisal.response, one_line(appraisal.trigger, TRIGGER_CHARACTERS)
    person = item["person"] if response.personal else None
    felt = feeling(at, response.label, appraisal.intensity, [trigger], person, item["source"])
    event: TranscriptFeeling = {
        "label": response.label,
        "intensity": appraisal.intensity,
        "trigger": trigger,
        "date": to_iso(at),
        "person": person,
        "source": item["source"],
        "message": item["message"],
        "expressed": appraisal.expressed,
        "why": response.why,
    }
    memory = felt.memory._replace(origin=origin, project=item.get("project"))
    return Felt(memory, felt.event._replace(strains=response.strains, eases=appraisal.eases)), event
