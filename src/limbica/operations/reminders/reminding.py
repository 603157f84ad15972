"""Reminders: the few things worth knowing for one turn."""

from typing import TYPE_CHECKING, Annotated

from limbica.domain import limits
from limbica.domain.filters import Filters
from limbica.domain.injected import REMINDERS_BEGIN, REMINDERS_END
from limbica.domain.records import FOUND_TYPES, QUOTES, Memory
from limbica.domain.sessions.forget_markers import HOW_TO_RELEASE
from limbica.language.forget_requests import asks_to_forget
from limbica.operations.core.arguments import Flag, OptionalId, WorkingProject
from limbica.operations.core.audience import audience
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule, TextRule
from limbica.operations.memory.search import searching
from limbica.operations.mood.feelings import describe_mood
from limbica.operations.reminders.telling import FRAME_CHARACTERS, Told, as_item, compose, record
from limbica.operations.traces.past_fixes import past_fixes
from limbica.redaction import hide_private, redact
from limbica.store import activity, messages
from limbica.store.activity import HostSession
from limbica.store.messages import Address
from limbica.text import digest

if TYPE_CHECKING:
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
    host: Annotated[OptionalId, "Set by hooks"] = None,
) -> "Reminders":
    """The few things from the past that bear on a prompt; usually none. Hooks call this."""
    mind.host = host
    if asks_to_forget(prompt[:_READ_CHARACTERS]):  # What it names must not be brought up.
        advice = f"{REMINDERS_BEGIN}\n{HOW_TO_RELEASE}\n{REMINDERS_END}"
        return {"text": advice if len(advice) <= max_chars else "", "items": []}
    told_here = Filters(
        (*FOUND_TYPES, "trace"), include_superseded=False, audience=audience(mind, project)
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
    if (query := _query(prompt)) and mind.entity:
        room = max_chars - FRAME_CHARACTERS - len(mood or "")
        found += _gather(mind, query, told_here, state, known | covered, room)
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
    from limbica.domain.sessions.commands import needs_no_fix
    from limbica.domain.sessions.errors import lines_of

    if needs_no_fix(command or "", error[:_READ_CHARACTERS]):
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
    known: set[Address],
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
    mind: Mind, query: str, filters: Filters, state: HostSession, known: set[Address], room: int
) -> list[Told]:
    from limbica.operations.reminders.gathering import Gathering  # Loads numpy.

    with searching(mind, query) as (view, prepared):
        if prepared is None:
            return []
        return Gathering(mind, view, prepared, query, state, known, room).reminders(filters)


def _query(prompt: str) -> str:
    """The prompt's own words; nothing, if they say nothing by themselves.

    A request stands at the start or the end of a long prompt.
    """
    from limbica.domain.sessions.errors import pasted_errors
    from limbica.language.reactions import is_bare  # Loads the stemmer.
    from limbica.language.requests import asks_to_recall, typed_request

    prompt = hide_private(prompt)[0]
    if len(prompt) > 2 * _READ_CHARACTERS:
        prompt = f"{prompt[:_READ_CHARACTERS]}\n{prompt[-_READ_CHARACTERS:]}"
    prompt = redact(prompt)[0]  # It may go to an embedding service.
    words = typed_request(prompt)
    words = "\n".join([words, *(one for one in pasted_errors(prompt)[:1] if one not in words)])
    if len(words) > 2 * _QUERY_CHARACTERS:
        words = f"{words[:_QUERY_CHARACTERS]} {words[-_QUERY_CHARACTERS:]}"
    return "" if is_bare(words) and not asks_to_recall(words) else words.strip()
