"""Laying memories out for a person at a terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from limbica.domain.records import KINDS
from limbica.surfaces.cli.common import dim
from limbica.text import one_line

Record = Mapping[str, Any]

_WIDEST = 100
# Stored text must not move the cursor, colour the screen or set the window's title.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PLURALS = {
    "wisdom": "wisdom",
    "emotional_state": "feelings",
    "adjustment": "changes to the mood",
    "message": "group chat messages",
    "profile": "profile entries",
}
_SINGULARS = {"emotional_state": "feeling", "profile": "profile entry"}


def headline(record: Record) -> str:
    return str(record.get("text") or record.get(KINDS[record["type"]].fields[0]) or "")


def type_name(kind: str, count: int = 1) -> str:
    return _SINGULARS.get(kind, kind) if count == 1 else _PLURALS.get(kind, f"{kind}s")


def plain(text: str) -> str:
    """Text with its lines, and with nothing that a terminal would act on."""
    return _CONTROLS.sub("", text.replace("\r\n", "\n"))


def facts(*parts: object) -> str:
    return dim(" · ".join(one_line(str(part)) for part in parts if part))


def entry(text: str, *parts: object) -> str:
    """One memory of a list: the start of its text, above what else there is to know."""
    return f"{plain(one_line(text[:2000], 2 * _WIDEST))}\n  {facts(*parts)}"


def indented(text: str, by: str = "  ") -> str:
    return textwrap.indent(plain(text), by)


def wrapped(text: str) -> str:
    """Indented, and on a terminal also broken into lines that fit it."""
    if not sys.stdout.isatty():
        return indented(text)
    wrapper = textwrap.TextWrapper(_width(), "  ", "    ", break_long_words=False)
    return "\n".join(map(wrapper.fill, plain(text).split("\n")))


def table(rows: Sequence[tuple[str, object]]) -> str:
    """Names and values in two columns, without the rows that have no value."""
    rows = [(name, value) for name, value in rows if value not in (None, "", [], False)]
    width = max((len(name) for name, _ in rows), default=0) + 2
    margin = "\n" + " " * width
    return "\n".join(
        dim(name.ljust(width)) + plain(str(value)).replace("\n", margin) for name, value in rows
    )


def filled(parts: Sequence[str], margin: int) -> str:
    """Parts joined by commas, on as many lines as the terminal needs."""
    room = max(_width() - margin, 20)
    lines = [""]
    for part in parts:
        if lines[-1] and len(lines[-1]) + len(part) >= room:
            lines.append("")
        lines[-1] += f"{part}, "
    return "\n".join(line.rstrip() for line in lines).removesuffix(",")


def _width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST)
