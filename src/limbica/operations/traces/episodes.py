"""Traces that arise by themselves from what is archived: episodes, and moving moments."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from limbica.domain.projects import derived_project
from limbica.domain.records import QUOTES, Json, Memory
from limbica.domain.sessions.messages import ASSISTANT, USER, ChatMessage
from limbica.operations.memory.saving import new_memory, rewrite
from limbica.operations.traces.experiences import insert_trace, trace_fields
from limbica.store import episodes, links, memories, messages
from limbica.store.database import Transaction
from limbica.text import digest, one_line

if TYPE_CHECKING:
    from limbica.domain.sessions.episodes import ErrorEpisode

_LOOK_BACK = 60  # An error may have been met so many messages before those that are new.
_READ_CHARACTERS = 200_000
_MOMENT_CHARACTERS = 300
_TRIES_SHOWN = 3
# A moving moment's feeling and intensity.
_MOMENTS = {
    "good_news": ("joy", 8),
    "bad_news": ("concern", 8),
    "sadness": ("concern", 7),
    "fear": ("concern", 6),
    "loneliness": ("concern", 6),
    "joy": ("joy", 6),
}


class _Draft(NamedTuple):
    key: str  # The same however much more is said.
    date: int
    fields: Json
    anchors: Sequence[str] = ()


def trace_new_messages(tx: Transaction, conversation: Memory, numbers: Sequence[int]) -> None:
    """Leave the traces of these messages, and bring up to date an episode that they go on with."""
    from limbica.domain.sessions.episodes import (
        find_episodes,  # Short commands do without its patterns.
    )

    new = messages.numbered(tx, conversation.seq, list(set(numbers)), _READ_CHARACTERS)
    earlier = messages.before(tx, conversation.seq, new[0].start, _LOOK_BACK, _READ_CHARACTERS)
    said = earlier[::-1] + new
    if not any(message.role == ASSISTANT for message in said):
        return  # The agent was not there.
    # An episode that ended long before these messages was settled then, with more in view.
    drafts = [_of_episode(one) for one in find_episodes(said) if one.numbers[-1] >= new[0].n - 2]
    unanswered = [] if any(one.role == ASSISTANT for one in earlier) else earlier
    for draft in (*drafts, *_moments([*unanswered, *new])):
        _save(tx, conversation, draft)


def _save(tx: Transaction, conversation: Memory, draft: _Draft) -> None:
    origin = digest("trace", conversation.origin or conversation.id, draft.key)
    trace = memories.find_by_origin(tx, origin)
    if trace is None and not memories.was_released(tx, origin):
        n = draft.fields[QUOTES][0]
        source = {"source": {"id": conversation.id, "message": n}, "_source": [conversation.seq, n]}
        project = derived_project(conversation)
        trace = new_memory("trace", draft.date, draft.fields | source, project=project)
        trace = insert_trace(tx, trace._replace(origin=origin))
        links.add(tx, [links.Link(trace.seq, conversation.seq, links.SOURCE)])
        episodes.set_anchors(tx, trace.seq, draft.anchors)
    elif trace and not trace.fields["versions"]:  # One that was retold is the agent's own now.
        kept = {name: trace.fields[name] for name in ("protected", "formative")}
        if (fields := trace.fields | draft.fields | kept) != trace.fields:
            rewrite(tx, trace._replace(fields=fields))


def _of_episode(episode: "ErrorEpisode") -> _Draft:
    from limbica.domain.sessions.errors import signature_of

    error, tried = episode.errors[0], episode.tried[-_TRIES_SHOWN:]
    opening = f"`{one_line(episode.command, 120)}` failed" if episode.command else "We met an error"
    ending = {
        "seen": f"What worked: {episode.fix}",
        "reported": f"What I did, though nobody confirmed it: {episode.fix}",
        "unresolved": "It was left open.",
    }[episode.outcome]
    in_vain = [f"Tried in vain: {' / '.join(tried)}"] if tried else []
    narrative = "\n".join([f"{opening}: {error}", ending, *in_vain])
    arc = "stress" if episode.setbacks else "concern"
    arc += ", then relief" if episode.outcome == "seen" else ""
    intensity = min((3 if episode.command else 5) + episode.setbacks, 9)
    details = {"errors": episode.errors, "command": episode.command, "tried": tried}
    details |= {"fix": episode.fix, "outcome": episode.outcome}
    fields = trace_fields(narrative, arc, intensity) | {"episode": details, QUOTES: episode.numbers}
    anchors = [signature_of(one).anchor for one in episode.errors]
    return _Draft(f"{episode.numbers[0]} {error}", episode.date, fields, anchors)


def _moments(said: Sequence[ChatMessage]) -> Iterator[_Draft]:
    from limbica.language.situations import find_moving

    for message in said:
        if message.role == USER and message.trusted and (found := find_moving(message.text)):
            arc, intensity = _MOMENTS[found.family]
            narrative = f"I was told: “{one_line(found.passage, _MOMENT_CHARACTERS)}”"
            fields = trace_fields(narrative, arc, intensity) | {QUOTES: [message.n]}
            yield _Draft(str(message.n), message.date, fields)
