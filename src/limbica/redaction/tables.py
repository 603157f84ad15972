"""Cells under a secret's heading, in Markdown, CSV and columns set with tabs or spaces."""

from collections.abc import Iterator

from limbica.patterns import pattern, screened
from limbica.redaction.kinds import NameKind, kind_of
from limbica.redaction.scanning import Scan
from limbica.redaction.values import (
    Span,
    is_code,
    is_password_like,
    is_placeholder,
    is_random,
)

CUES = frozenset({"pass", "pwd", "secret", "token", "key"})
_HEADING = (
    r"(?:pass(?:word|phrase|wort)?|pwd|secret|token|key)\**+\"?"
    r"(?:[ ]{0,40}+[|,;\t]|[ ]{2}|\r?\n)"
)
_CELLS = {
    "|": r"(?<=\|)[^|]*+|^[^|]++",
    "\t": r"(?<=\t)[^\t]*+|^[^\t]*+",
    ",": r"(?<=,)[^,]*+|^[^,]*+",
    ";": r"(?<=;)[^;]*+|^[^;]*+",
    "  ": r"\S++(?: \S++)*+",
}
_WRAPPING = " \r`\"'*"
_LONGEST_HEADER = 300


def find_in_tables(scan: Scan) -> Iterator[Span]:
    text, lowered = scan.text, scan.lowered
    if "\n" not in text or not screened(_HEADING).may_match(lowered):
        return
    position = 0
    while heading := pattern(_HEADING).search(lowered, position):
        start, end = text.rfind("\n", 0, heading.start()) + 1, text.find("\n", heading.start())
        if end < 0:
            return
        position = end + 1
        header = text[start:end]
        separator = next(filter(header.strip().__contains__, _CELLS), None)
        if not separator or len(header) > _LONGEST_HEADER or header.startswith("#define"):
            continue
        kinds = [_kind_under(header[a:b]) for a, b in _cells(header, separator)]
        # Code has commas too. A header has only short names, and does not go on in the next line.
        if None in kinds or not any(kinds) or header.rstrip().endswith((",", ";")):
            continue
        while position < len(text):
            end = text.find("\n", position)
            row = text[position : end if end >= 0 else None]
            cells = _cells(row, separator)
            if len(cells) != len(kinds):
                break
            for kind, (a, b) in zip(kinds, cells, strict=True):
                if kind and _is_secret(row[a:b], kind):
                    yield position + a, position + b
            position += len(row) + 1


def _cells(line: str, separator: str) -> list[Span]:
    spans = []
    for cell in pattern(_CELLS[separator]).finditer(line):
        start = cell.end() - len(cell[0].lstrip(_WRAPPING))
        spans.append((start, start + len(cell[0].strip(_WRAPPING))))
    return spans


def _kind_under(heading: str) -> NameKind | None:
    """None if it is no heading at all."""
    if not pattern(r"(?:[\w#/-]{1,30}(?: [\w/-]{1,30}){0,2})?").fullmatch(heading):
        return None
    qualifier, _, name = heading.rpartition(" ")
    kind = kind_of(name, qualifier.lower())
    return kind if kind in (NameKind.TOKEN, NameKind.PASSWORD) else NameKind.NONE


def _is_secret(cell: str, kind: NameKind) -> bool:
    if " " in cell or is_placeholder(cell) or is_code(cell) or cell.startswith("0x"):
        return False
    return is_random(cell) or (kind == NameKind.PASSWORD and is_password_like(cell))
