"""Letting the user see what was learned, and keep or drop what is only proposed."""

from typing import TYPE_CHECKING, Annotated, cast, get_args

from limbica.domain import notes
from limbica.domain.choices import NoteStatus
from limbica.domain.errors import InvalidInputError
from limbica.domain.filters import Filters
from limbica.domain.records import DOUBTED, NOTE_TYPES, PROPOSED, Json, Memory
from limbica.domain.times import to_iso
from limbica.language.learning.kinds import LearnedKind
from limbica.operations.core.arguments import (
    Flag,
    Ids,
    Limit,
    OptionalId,
    OptionalName,
    Tags,
    Time,
    WorkingProject,
)
from limbica.operations.core.audience import audience
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule
from limbica.operations.learning import corrections
from limbica.operations.learning.keeping import WORTH, requests_of
from limbica.operations.memory import saving
from limbica.operations.memory.erasure import erase_all
from limbica.operations.memory.lists import PAGE, next_cursor, read_cursor, read_filters
from limbica.operations.memory.saving import present, present_all
from limbica.operations.reminders.threads import latest_threads
from limbica.store import memories, mentions, sayings
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import LearnedNote, Page, Reviewed, StandingNotes

_KINDS = get_args(LearnedKind)
_EVERY = 2**31 - 1
_TYPED_AGAIN = 150  # A longer text that recurs comes from a host's button or a saved prompt.


@operation("read")
def get_learned(
    mind: Mind,
    kind: Annotated[LearnedKind | None, ChoiceRule(_KINDS)] = None,
    project: OptionalName = None,
    include_superseded: Flag = False,
    limit: Limit = PAGE,
    cursor: OptionalId = None,
    since: Time = None,
    until: Time = None,
    tags: Tags = None,
    status: Annotated[NoteStatus, ChoiceRule(get_args(NoteStatus))] = "active",
) -> "Page[LearnedNote]":
    """List the notes learned from what the user said, newest first; proposals, likeliest first."""
    filters = read_filters(mind, NOTE_TYPES, since, until, project, tags)._replace(
        include_superseded=include_superseded, learned=(kind,) if kind else _KINDS
    )
    with mind.reading() as tx:
        if status == "proposed":
            return _proposals(tx, filters, limit, read_cursor(cursor))
        found = memories.newest(tx, filters, limit + 1, read_cursor(cursor))
        shown = found[:limit]
        if not include_superseded:
            shown = [note for note in shown if not note.fields["learned"].get("closed")]
        items = _listed(tx, shown)
        if kind == "thread" and not cursor:
            items += _recorded_threads(tx, filters._replace(learned=()))
            items.sort(key=lambda item: item["date"], reverse=True)
    return cast("Page[LearnedNote]", {"items": items, "next_cursor": next_cursor(found, limit)})


def _proposals(
    tx: Transaction, filters: Filters, limit: int, after: memories.Position | None
) -> "Page[LearnedNote]":
    def rank(note: Memory) -> memories.Position:
        repeats = note.fields["learned"]["times"] - 1 if len(note.headline) <= _TYPED_AGAIN else 0
        worth = note.fields.get(WORTH, 0.5) + repeats / 10
        return round(1_000 * worth), note.seq

    every = memories.newest(tx, filters._replace(learned=(PROPOSED, DOUBTED)), _EVERY)
    found = [one for one in every if one.learned_kind in filters.learned]
    found = sorted((one for one in found if not after or rank(one) < after), key=rank, reverse=True)
    following = "c{}_{}".format(*rank(found[limit - 1])) if len(found) > limit else None
    return cast(
        "Page[LearnedNote]", {"items": _listed(tx, found[:limit]), "next_cursor": following}
    )


def _listed(tx: Transaction, found: list[Memory]) -> list[Json]:
    return [
        record
        | {"text": note.headline, "sessions": len({talk for talk, _ in sayings.of(tx, note.seq)})}
        for note, record in zip(found, present_all(tx, found), strict=True)
    ]


def _recorded_threads(tx: Transaction, filters: Filters) -> list[Json]:
    """The threads of recorded sessions. Each is its session, under the thread's id."""
    learned = {"kind": "thread", "times": 1, "status": "active", "by": notes.BY_AGENT}
    learned |= {"quote": None, "until": None}
    return [
        present(tx, thread.memory)
        | {"id": thread.id, "text": thread.text, "sessions": 1}
        | {
            "learned": learned
            | {
                "source": {"id": thread.memory.id, "message": None},
                "closed": to_iso(thread.closed) if thread.closed else None,
            }
        }
        for thread in latest_threads(tx, filters)
        if thread.place and (filters.include_superseded or not thread.closed)
    ]


@operation("read", "internal")
def get_standing_notes(mind: Mind, project: WorkingProject = None) -> "StandingNotes":
    """The learned notes that are told in a project, oldest first."""
    where = audience(mind, project)
    told = Filters(NOTE_TYPES, include_superseded=False, learned=_KINDS, audience=where)
    with mind.reading() as tx:
        found = memories.by_seq(tx, where.inherited) + memories.newest(tx, told, _EVERY)[::-1]
        standing = [one for one in found if notes.is_standing(one, mind.now)]
        return cast("StandingNotes", {"project": project, "items": _listed(tx, standing)})


@operation("destroy", "internal")
def review_notes(mind: Mind, keep: Ids = (), drop: Ids = ()) -> "Reviewed":
    """Make notes active and the caller's, or drop proposals and habits so that none returns."""
    if both := set(keep) & set(drop):
        raise InvalidInputError(f"{min(both)} cannot be both kept and dropped.")
    with mind.writing() as tx:
        for note_id in keep:
            note = notes.kept_by(_require_note(tx, note_id, "keep"), mind.author)
            saving.activate(tx, note)
            if mind.author == notes.BY_USER:
                corrections.settle_kept(tx, note)
        for note_id in dict.fromkeys(drop):
            note = _require_note(tx, note_id, "drop")
            if not (notes.is_proposed(note) or note.fields["learned"].get("habit")):
                raise InvalidInputError(
                    f"drop: {note_id} is an active note. `limbica forget {note_id}` erases it."
                )
            mentions.drop(tx, [note.origin or "", *requests_of(note)])
            erase_all(tx, [note])
    return {"kept": list(keep), "dropped": list(drop), "by": mind.author}


def _require_note(tx: Transaction, note_id: str, field: str) -> Memory:
    note = saving.require(tx, note_id, field=field)
    if not note.learned_kind:
        raise InvalidInputError(f"{field}: {note_id} is no learned note.")
    return note
