"""The files that a text names, and whether two paths can be the same file."""

import re

from limbica.patterns import LazyPattern

_PATH = LazyPattern(
    r"(?<![\w/.\\-])[\w./\\-]{0,300}?[\w-]{2,}\.[a-zA-Z][a-zA-Z\d]{0,5}(?![\w/(]|\.\w)"
)


def paths_in(text: str) -> list[str]:
    return list(dict.fromkeys(_PATH.pattern.findall(text)))


def parts_of(path: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")]


def is_same_file(first: str, second: str) -> bool:
    """Whether one ends with the other. Hosts give whole paths, and git gives them from the root."""
    short, long = sorted((parts_of(first), parts_of(second)), key=len)
    return bool(short) and long[-len(short) :] == short
