"""Keeping up with the notes that a host's own model writes. They are quoted data."""

from typing import TYPE_CHECKING, Annotated

from limbica.domain.filters import Filters
from limbica.domain.records import QUOTES, Json, Memory, host_tag
from limbica.operations.core.arguments import NAME, TEXT, TIME, Name
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.intake.conversation_intake import past_time
from limbica.operations.intake.imports import DIGEST, DigestsRule, batch_of
from limbica.operations.memory import saving
from limbica.operations.memory.erasure import erase_all
from limbica.store import links, memories, messages, remains, sayings, transcripts
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import HostNotes

_KEPT_FOR = "_install"  # On such a note: a digest of the install whose files hold it.
_NOTES = batch_of(
    {"origin": DIGEST, "text": TEXT, "date": TIME, "project": NAME, "sources": DigestsRule()}
)


@operation("write", "internal", all_projects=True)
def sync_host_notes(
    mind: Mind,
    host: Name,
    install: Annotated[str, DIGEST],
    stamp: Annotated[str, DIGEST],
    notes: Annotated[list[Json], _NOTES],
) -> "HostNotes":
    """Make the stored notes of an install these. `stamp` is saved as its watermark."""
    with mind.writing() as tx:
        tagged = memories.newest(tx, Filters(("moment",), tags=(host_tag(host),)), 2**31 - 1)
        wanted = {item["origin"]: item for item in notes if not _is_forgotten(mind, tx, item)}
        own = [one for one in tagged if one.fields.get(_KEPT_FOR) == install]
        gone = [one for one in own if one.origin not in wanted and not one.fields.get("pinned")]
        for note in gone:  # Nobody asked to forget it, so the host may write it again.
            memories.update(tx, note._replace(origin=None))
        erase_all(tx, gone)
        new = [item for origin, item in wanted.items() if not memories.find_by_origin(tx, origin)]
        for item in new:
            _insert(mind, tx, item, host, install)
        transcripts.save_watermarks(tx, [{"name": install, "bookmark": stamp}])
    return {"added": len(new), "removed": len(gone)}


def _is_forgotten(mind: Mind, tx: Transaction, item: Json) -> bool:
    """The host's words for it are its own, so to forget any part of its session forgets it."""
    origins = [item["origin"], *item["sources"]]
    if any(memories.was_released(tx, one) for one in origins):
        return True
    if remains.among(tx, mind.name, remains.DELETED, origins):
        return True
    return any(
        messages.has_lost_any(tx, talk.seq) or sayings.withheld(tx, [talk.seq])
        for talk in _sources(tx, item)
    )


def _sources(tx: Transaction, item: Json) -> list[Memory]:
    return list(filter(None, (memories.find_by_origin(tx, one) for one in item["sources"])))


def _insert(mind: Mind, tx: Transaction, item: Json, host: str, install: str) -> None:
    sources = _sources(tx, item)
    last = max((m.n for talk in sources for m in messages.latest(tx, talk.seq, 1, 0)), default=0)
    fields = {"event": item["text"], _KEPT_FOR: install}
    fields |= {QUOTES: list(range(1, last + 1))} if sources else {}
    at = past_time(mind, item["date"])
    note = saving.new_memory("moment", at, fields, project=item["project"], tags=[host_tag(host)])
    note = saving.insert(tx, note._replace(origin=item["origin"]))
    links.add(tx, [links.Link(note.seq, talk.seq, links.SOURCE) for talk in sources])
