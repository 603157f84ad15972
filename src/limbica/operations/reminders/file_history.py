"""What is known of a file: decisions, commits that give a reason, and the work that changed it."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, cast

from limbica.domain import limits, notes
from limbica.domain.errors import InvalidInputError
from limbica.domain.filters import Filters
from limbica.domain.records import Memory
from limbica.domain.times import to_iso
from limbica.language.paths import is_same_file, parts_of, paths_in
from limbica.operations.core.arguments import Limit, WorkingProject
from limbica.operations.core.audience import audience_if_any
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import LineRule
from limbica.operations.memory.index_keeping import index_view
from limbica.operations.reminders.telling import Told
from limbica.store import index_rows, memories
from limbica.store.messages import Address

if TYPE_CHECKING:
    from limbica.retrieval.arrays import Mask
    from limbica.retrieval.index.entity_index import View
    from limbica.types import FileEvent, FileHistory

_TYPES = ("decision", "commit", "conversation")
_ITEM_CHARACTERS = 1_400


@operation("read", uses_model=True)
def get_file_history(
    mind: Mind,
    path: Annotated[str, LineRule(limits.PATH_CHARACTERS, holds_prose=False)],
    project: WorkingProject = None,
    limit: Limit = 20,
) -> "FileHistory":
    """Why a file is as it is: its decisions, commits and earlier work, newest first."""
    if not parts_of(path):
        raise InvalidInputError("path must name a file.")
    filters = Filters(_TYPES, include_superseded=False, audience=audience_if_any(mind, project))
    with index_view(mind) as view:
        allowed = view.passing(filters)
        found = list(islice(history_of(view, path, allowed, mind.now, _ITEM_CHARACTERS), limit + 1))
        if not found:
            named = _naming(view, path, allowed, set())
            commits = sum(memory.type == "commit" for memory, _ in named)
            return {"path": path, "items": [], "more": False, "unexplained_commits": commits}
    newest = sorted(found[:limit], key=lambda told: -told.date)
    return {"path": path, "items": list(map(_event, newest)), "more": len(found) > limit}


def history_of(view: "View", path: str, allowed: "Mask", now: int, room: int) -> Iterator[Told]:
    """The newest first."""
    from limbica.language.commit_messages import gives_a_reason
    from limbica.language.query import subject_terms
    from limbica.operations.reminders.outcomes import read_outcome

    covered = set[Address]()
    interest = dict.fromkeys(terms := subject_terms(parts_of(path)[-1]), 1 / max(len(terms), 1))
    for memory, number in _naming(view, path, allowed, covered):
        if memory.type == "decision":
            covered |= {(memory.seq, 0)}
            yield from [_of_decision(memory)] if notes.is_standing(memory, now) else []
        elif (memory.type == "commit" and gives_a_reason(memory.headline)) or number:
            found = read_outcome(view.tx, memory, number, interest, room)
            covered |= found.covered if found else {(memory.seq, number)}
            yield from [found.told] if found and found.told.text else []


def _naming(
    view: "View", path: str, allowed: "Mask", covered: set[Address]
) -> Iterator[tuple[Memory, int]]:
    """Each memory that names the file, with the message that does, unless it is covered by then."""
    import numpy as np

    from limbica.language.traits import Trait
    from limbica.retrieval.earlier_work import naming_file

    if not len(view.timeline.order):
        return
    table = view.table
    for slot in naming_file(view, parts_of(path)[-1], allowed):
        seq, number = int(table.seq[slot]), int(table.message[slot])
        if (seq, number) in covered:
            continue
        [text] = index_rows.texts(view.tx, table.keys(np.array([slot]))).values()
        is_written = table.has(Trait.WROTE, np.array([slot]))[0]
        written = [line[len("Wrote ") :] for line in text.split("\n") if line.startswith("Wrote ")]
        if not any(is_same_file(path, one) for one in (written if is_written else paths_in(text))):
            continue
        [memory] = memories.by_seq(view.tx, [seq])
        yield memory, number


def _of_decision(memory: Memory) -> Told:
    text, context = memory.headline, memory.fields.get("context")
    text = f"{text} (why: {context})" if context else text
    return Told(memory, text, "file", memory.date, notes.speaker_of(memory))


def _event(told: Told) -> "FileEvent":
    memory = told.memory
    event = {"id": memory.id, "type": memory.type, "date": to_iso(told.date)}
    event |= {"text": told.text} | (
        {"hash": memory.fields["hash"]} if memory.type == "commit" else {}
    )
    of_session = {"message": told.messages[0], "status": told.status} if told.messages else {}
    return cast("FileEvent", {**event, "project": memory.project, **of_session})
