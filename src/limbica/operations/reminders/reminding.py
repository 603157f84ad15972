"""Reminders: the few things worth knowing for one turn."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from limbica.domain import fading, limits
from limbica.domain.filters import Filters
from limbica.domain.injected import REMINDERS_BEGIN, REMINDERS_END
from limbica.domain.notes import is_order, is_proposed, is_standing, speaker_of
from limbica.domain.records import QUOTES, SEARCHABLE_TYPES, Memory
from limbica.domain.sessions.forget_markers import HOW_TO_RELEASE
from limbica.language.forget_requests import asks_to_forget
from limbica.language.prose import prose_of
from limbica.operations.core.arguments import Flag, OptionalId, WorkingProject
from limbica.operations.core.audience import audience
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule, TextRule
from limbica.operations.memory.search import searching
from limbica.operations.mood.feelings import describe_mood
from limbica.operations.reminders.telling import Told, as_item, compose, record
from limbica.operations.traces.past_fixes import past_fixes
from limbica.redaction import hide_private, redact
from limbica.store import activity, memories, messages, sayings, traces
from limbica.store.activity import HostSession
from limbica.store.database import Transaction
from limbica.text import digest, one_line

if TYPE_CHECKING:
    from limbica.retrieval.arrays import Mask
    from limbica.retrieval.index.entity_index import View
    from limbica.retrieval.ranking.prepared_query import PreparedQuery
    from limbica.types import Reminders

_PROMPT = TextRule(limits.CONVERSATION_CHARACTERS, may_be_blank=True, holds_prose=False)
_READ_CHARACTERS = 20_000  # From each end of a long prompt,
_QUERY_CHARACTERS = 500  # and of that, this much of its prose from each end.
_LONGEST = 600
_FIX_CHARACTERS = 1_500
_UNLABELLED_LINES = 10


@operation("read", mood="reads", uses_model=True, unasked=True)
def get_reminders(
    mind: Mind,
    prompt: Annotated[str, _PROMPT],
    session: OptionalId = None,
    project: WorkingProject = None,
    max_chars: Annotated[int, NumberRule(1, 100_000, whole=True)] = 1_500,
    dry_run: Flag = False,
    repeat: Annotated[Flag, "Tell it even if the session was told before"] = False,
) -> "Reminders":
    """The few things from the past that bear on a prompt; usually none. Hooks call this."""
    if asks_to_forget(prompt[:_READ_CHARACTERS]):  # What it names must not be brought up.
        advice = f"{REMINDERS_BEGIN}\n{HOW_TO_RELEASE}\n{REMINDERS_END}"
        return {"text": advice if len(advice) <= max_chars else "", "items": []}
    told_here = Filters(
        (*SEARCHABLE_TYPES, "trace"), include_superseded=False, audience=audience(mind, project)
    )
    with mind.reading() as tx:
        state = activity.host_session(tx, session or activity.NO_SESSION)
        known = activity.told(tx, state) if session and not repeat else set()
        mood = describe_mood(tx, mind.now)["text"] if state.mood and not repeat else None
    mood = mood if mood and digest(mood) != state.mood else None
    found = _fixes(mind, _errors_in(prompt), project, state, known)
    covered = {
        (_source_of(fix.memory), n) for fix in found for n in fix.memory.fields.get(QUOTES, ())
    }
    found += _gather(mind, prompt, told_here, state, known | covered)
    text, shown = compose(mind, found, mood, max_chars)
    if text and not dry_run and mind.entity:
        mind.write_without_waiting(lambda tx: record(mind, tx, state, shown, mood))
    return {"text": text, "items": list(map(as_item, shown))}


@operation("read", "internal", unasked=True)
def get_past_fix(
    mind: Mind,
    error: Annotated[str, _PROMPT],
    command: Annotated[str | None, _PROMPT] = None,
    session: OptionalId = None,
    project: WorkingProject = None,
    dry_run: Flag = False,
) -> "Reminders":
    """How a tool's failure was mended before; usually nothing. It needs no model."""
    from limbica.domain.sessions.commands import is_everyday
    from limbica.domain.sessions.errors import lines_of

    if is_everyday(command or "", error[:_READ_CHARACTERS]):
        return {"text": "", "items": []}
    with mind.reading() as tx:
        state = activity.host_session(tx, session or activity.NO_SESSION)
        known = activity.told(tx, state) if session else set()
    found = _fixes(mind, _errors_in(error) + lines_of(error), project, state, known)
    text, shown = compose(mind, found, None, _FIX_CHARACTERS)
    if text and not dry_run:
        mind.write_without_waiting(lambda tx: record(mind, tx, state, shown, None))
    return {"text": text, "items": list(map(as_item, shown))}


def _errors_in(text: str) -> list[str]:
    """The errors in a text, or else its first lines: one may be pasted with no label."""
    from limbica.domain.sessions.errors import lines_of, pasted_errors

    return pasted_errors(text) or lines_of(text)[:_UNLABELLED_LINES]


def _fixes(
    mind: Mind,
    lines: list[str],
    project: str | None,
    state: HostSession,
    known: set[tuple[int, int]],
) -> list[Told]:
    """The best fix of an error, unless this session has been told it or found it itself."""
    with mind.reading() as tx:
        own = messages.in_session(tx, state.session) if state.session else []
        found = past_fixes(tx, lines, audience(mind, project))
    return [
        Told(trace, trace.headline, "fix", trace.date)
        for trace in found[:1]
        if (trace.seq, 0) not in known
        if _source_of(trace) not in own or trace.date <= (state.compacted or -(2**62))
    ]


def _source_of(trace: Memory) -> int:
    return int(trace.fields.get("_source", [0])[0])


def _gather(
    mind: Mind, prompt: str, filters: Filters, state: HostSession, known: set[tuple[int, int]]
) -> list[Told]:
    from limbica.retrieval.reminding import relevant_passages

    query = _query(hide_private(prompt)[0])
    if not query or mind.entity is None:
        return []
    with searching(mind, query) as (view, prepared):
        if prepared is None:
            return []
        allowed = view.passing(filters)
        own = messages.in_session(view.tx, state.session) if state.session else []
        allowed &= ~_said_in(view, own, state)
        relevant = relevant_passages(view, prepared, query, allowed)
        found = _with_texts(view, prepared, {one.slot: one.reason for one in reversed(relevant)})
        return list(_new(view.tx, found, known, own, state, query, mind.now))


def _query(prompt: str) -> str:
    """The prompt's own words. A request stands at the start or the end of a long one."""
    if len(prompt) > 2 * _READ_CHARACTERS:
        prompt = f"{prompt[:_READ_CHARACTERS]}\n{prompt[-_READ_CHARACTERS:]}"
    words = prose_of(redact(prompt)[0])  # It may go to an embedding service.
    if len(words) > 2 * _QUERY_CHARACTERS:
        words = f"{words[:_QUERY_CHARACTERS]} {words[-_QUERY_CHARACTERS:]}"
    return words.strip()


def _said_in(view: "View", own: list[int], state: HostSession) -> "Mask":
    import numpy as np

    table = view.table
    return np.asarray(np.isin(table.seq, own) & (table.date > (state.compacted or -(2**62))))


def _with_texts(view: "View", prepared: "PreparedQuery", reasons: dict[int, str]) -> Iterator[Told]:
    """`reasons` has the most relevant slot last."""
    from limbica.retrieval.results.excerpts import groups_for, render, shortened

    slots = list(reasons)[::-1]
    seqs = view.table.seq[slots].tolist()
    found = {memory.seq: memory for memory in memories.by_seq(view.tx, seqs)}
    groups = groups_for(view, prepared, slots, generous=1) if slots else []
    withheld = sayings.withheld(view.tx, seqs)
    for slot, seq, group in zip(slots, seqs, groups, strict=True):
        memory, hit = found[seq], group[0]
        if (seq, hit.message) in withheld:
            continue
        if memory.type == "conversation":
            group = [line for line in group if (seq, line.message) not in withheld]
            group = shortened(group, _LONGEST)
            numbers = tuple(dict.fromkeys(line.message for line in group if line.message))
            yield Told(
                memory,
                render([group]),
                reasons[slot],
                hit.date,
                hit.speaker,
                numbers,
                len(hit.text),
            )
        else:
            learned = memory.fields.get("learned")
            whole = (
                memory.headline if memory.type == "trace" else " … ".join(memory.indexed_texts())
            )
            speaker = speaker_of(memory)
            reason = learned["kind"] if learned and reasons[slot] == "standing" else reasons[slot]
            yield Told(
                memory, whole if len(whole) <= _LONGEST else hit.text, reason, memory.date, speaker
            )


def _new(
    tx: Transaction,
    found: Iterator[Told],
    known: set[tuple[int, int]],
    own: list[int],
    state: HostSession,
    query: str,
    now: int,
) -> Iterator[Told]:
    """Each thing once. A note stands for the message that it was learned from."""
    seen: set[tuple[int, int]] = set(known)
    texts = {one_line(query).casefold()}
    for told in found:
        if told.messages and (
            notes := [
                one
                for one in memories.learned_from(tx, told.memory.seq, told.messages[0])
                if not is_proposed(one)
            ]
        ):
            # What the user said there was corrected, or is better told as the rule that it is.
            current = [note for note in notes if is_standing(note, now)]
            if not current or any((note.seq, 0) in seen for note in current):
                continue
            is_all_of_it = 2 * len(current[0].headline) > told.own_length
            if len(notes) > len(current) or (is_all_of_it and is_order(current[0])):
                note = current[0]
                told = Told(note, note.headline, told.reason, note.date, speaker_of(note))
        memory = told.memory
        keys = {(memory.seq, n) for n in told.messages or (0,)}
        source = tuple(memory.fields.get("_source", (0, 0)))
        said_here = source[0] in own and memory.date > (state.compacted or -(2**62))
        words = one_line(told.text).casefold().removeprefix("user: ")
        is_repeat = (
            (memory.seq, (told.messages or (0,))[0]) in seen or source in seen or words in texts
        )
        if "episode" in memory.fields:
            continue  # It comes back with its own error, and not with one that is only like it.
        if is_repeat or said_here or not is_standing(memory, now) or _has_faded(tx, memory):
            continue
        seen |= keys
        texts.add(words)
        yield told


def _has_faded(tx: Transaction, memory: Memory) -> bool:
    if memory.type != "trace":
        return False
    return traces.uses(tx, [memory.seq])[memory.seq].accessibility < fading.SURFACES_FROM
