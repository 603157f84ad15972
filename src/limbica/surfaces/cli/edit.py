"""`limbica edit`: correct a memory in the user's editor. Only what was changed there is sent."""

import os
import tempfile
from datetime import datetime
from pathlib import Path

import click

from limbica.domain.errors import InvalidInputError, LimbicaError
from limbica.domain.records import KINDS, SEARCHABLE_TYPES, Json
from limbica.domain.times import find_zone
from limbica.files import front_matter
from limbica.files.text import read_text
from limbica.operations.memory.conversations import get_conversation, update_message
from limbica.operations.memory.reading import get_memory
from limbica.operations.memory.timezone import get_timezone
from limbica.operations.memory.updates import update_memory
from limbica.operations.traces.experiences import reconsolidate_trace
from limbica.surfaces.cli import common
from limbica.surfaces.cli.browse import whole_conversation
from limbica.surfaces.cli.common import json_option, show
from limbica.text import listed

_LISTS = ("tags", "open_threads")


@click.command()
@click.argument("memory_id", metavar="ID")
@click.option("--message", type=click.IntRange(1), metavar="N", help="One of a conversation's.")
@json_option
def edit(memory_id: str, message: int | None, as_json: bool) -> None:
    """Correct a memory in $EDITOR.

    Its labels are at the top, and its text below them. If the edit cannot be saved, the file is
    kept, and the error names it.
    """
    body, before = _editable(memory_id, message)
    header = {name: value for name, value in before.items() if name != body}
    handle, name = tempfile.mkstemp(".md", "limbica-")  # Only its owner can read it.
    os.close(handle)
    draft = Path(name)
    draft.write_bytes(front_matter.join(header, f"{before.get(body, '')}\n").encode())
    shown = _values(draft, body)  # Read back, so that line endings do not count as a change.
    opened = draft.read_bytes()
    try:
        click.edit(filename=name)
        changes = _changes(shown, _values(draft, body))
        if changes:
            _refuse_if_changed(before, _editable(memory_id, message)[1], changes)
        record = _save(memory_id, message, changes)
    except (LimbicaError, click.ClickException, ValueError) as error:
        cause = str(error).rstrip(".")
        if draft.read_bytes() == opened:
            draft.unlink()
            raise InvalidInputError(f"{cause}. Nothing was changed.") from error
        raise InvalidInputError(f"{cause}. What you typed is kept in {draft}") from error
    draft.unlink()
    words = f"Changed its {listed(list(changes))}." if changes else "Nothing was changed."
    show(record, as_json, lambda _: words)


def _editable(memory_id: str, message: int | None) -> tuple[str, Json]:
    """The name of the field that is the file's body, and all the fields that can be changed."""
    call = common.caller()
    if message:
        near = call(get_conversation, memory_id, around=message)["messages"]
        said = next(one for one in near if one["n"] == message)
        return "text", {"date": _local(said["date"]), "text": said["text"]}
    record: Json = dict(call(get_memory, memory_id))
    kind = record["type"]
    names = ["project", "tags"]
    if kind in SEARCHABLE_TYPES:
        names = [*KINDS[kind].fields, "date", "person", *names]
    elif kind == "trace":
        names.insert(0, "narrative_kernel")
    if kind == "conversation":
        record["content"] = whole_conversation(memory_id)["content"]
    record["date"] = _local(record["date"])
    values = {name: "" if record[name] is None else record[name] for name in names}
    return "content" if kind == "conversation" else KINDS[kind].fields[0], values


def _local(iso: str) -> str:
    """A time in the entity's zone with no offset, which is also how a typed time is read."""
    zone = find_zone(common.caller()(get_timezone)["timezone"])
    return datetime.fromisoformat(iso).astimezone(zone).strftime("%Y-%m-%d %H:%M:%S")


def _values(draft: Path, body: str) -> Json:
    header, text = front_matter.split(read_text(draft))
    return front_matter.parse(header) | {body: text.removesuffix("\n")}


def _changes(shown: Json, typed: Json) -> Json:
    """A label whose line was deleted stays as it is. One that was emptied is cleared."""
    for name in typed.keys() - shown.keys():
        raise InvalidInputError(f"{name} cannot be changed here, only {listed(list(shown))}")
    changes = {name: value for name, value in typed.items() if value != shown[name]}
    return changes | {name: [] for name in _LISTS if changes.get(name) == ""}


def _refuse_if_changed(before: Json, now: Json, changes: Json) -> None:
    if clashing := [name for name in changes if before.get(name) != now.get(name)]:
        raise InvalidInputError(f"Someone else changed its {listed(clashing)} meanwhile")


def _save(memory_id: str, message: int | None, changes: Json) -> object:
    call, rest = common.caller(), dict(changes)
    if message and changes:
        return call(update_message, memory_id, message, **changes)
    retold = rest.pop("narrative_kernel", None)
    if rest:
        call(update_memory, memory_id, **rest)
    if retold is not None:
        call(reconsolidate_trace, memory_id, retold)
    return call(get_memory, memory_id)
