"""`limbica rules`: a project's notes as Markdown, and a block of them in a shared file."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from limbica.domain.errors import InvalidInputError
from limbica.files import atomic
from limbica.operations.learning.review import get_standing_notes
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.common import yes_option
from limbica.surfaces.cli.layout import Record
from limbica.text import one_line

_BEGIN, _END = "<!-- limbica rules: begin -->", "<!-- limbica rules: end -->"
_BLOCK = re.compile(f"^{_BEGIN}.*?^{_END}", re.DOTALL | re.MULTILINE)
_HEADINGS = {
    "rule": "Rules",
    "habit": "Often asked for",
    "decision": "Decisions",
    "preference": "Preferences",
    "fact": "Facts",
    "agent": "Written by an agent",
}
_SHARED = ("rule", "decision")


@click.command()
@click.option(
    "--write",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Keep this project's rules, habits and decisions in a marked block there.",
)
@yes_option
def rules(path: Path | None, yes: bool) -> None:
    """Print this project's active notes as Markdown, or share them in a file such as AGENTS.md."""
    found = common.caller()(get_standing_notes)
    notes = [one for one in found["items"] if one["learned"]["kind"] != "thread"]
    if path is None:
        click.echo(_markdown(notes) or "No notes are active here.")
        return
    shared = [
        one
        for one in notes
        if one["project"] == found["project"] and one["learned"]["by"] != "agent"
        if one["learned"]["kind"] in _SHARED
    ]
    block = "\n".join(filter(None, [_BEGIN, _markdown(shared), _END]))
    before = atomic.read_bytes(path) or b""
    after = _with_block(before, block, path)
    if after == before or not (shared or _BEGIN in atomic.Style.of(before).decode(before)):
        click.echo(f"{path} is up to date." if shared else "This project has no rules to share.")
        return
    click.echo(block)
    if common.is_user_present() and not yes:
        common.confirm(f"Write this to {path}, where others can read it?", "Nothing was written.")
    # Read again, as it may have been edited while the question waited.
    atomic.replace(path, _with_block(atomic.read_bytes(path) or b"", block, path))
    common.tell(f"Wrote {path}.")


def _with_block(data: bytes, block: str, path: Path) -> bytes:
    style = atomic.Style.of(data)
    text, block = style.decode(data), style.lines(block)
    marks = (text.count(_BEGIN), text.count(_END))
    if marks == (0, 0):
        gap = "" if not text else style.lines("\n" if text.endswith("\n") else "\n\n")
        return data + style._replace(mark=b"").encode(gap + block + style.newline)
    if marks != (1, 1) or not _BLOCK.search(text):
        raise InvalidInputError(f"{path} must have one line {_BEGIN}, and after it one {_END}.")
    return style.encode(_BLOCK.sub(lambda _: block, text))


def _markdown(notes: Sequence[Record]) -> str:
    groups: dict[str, list[str]] = {name: [] for name in _HEADINGS}
    for note in notes:
        learned = note["learned"]
        group = "agent" if learned["by"] == "agent" else "habit" if learned.get("habit") else None
        # No note may open a comment or a tag, or pass for a marker.
        text = re.sub(r"<(?=[!/\w])", "&lt;", layout.plain(one_line(note["text"])))
        until = learned["until"] and f" (until {common.entity_time(learned['until'], '%Y-%m-%d')})"
        groups[group or learned["kind"]].append(f"- {text}{until or ''}")
    return "\n\n".join(
        "\n".join([f"## {_HEADINGS[name]}", "", *lines]) for name, lines in groups.items() if lines
    )
