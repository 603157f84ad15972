"""Finding the few places in a text at which a rule is worth trying."""

import re
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from limbica.patterns import pattern, screened

_IN_RUN = bytes(bytes([byte]).isalnum() or byte in b"_+/.~-" for byte in range(256))
_SHORTEST = b"\1" * 20
_RUN = r"[\w+/.~-]+={0,2}"


class Scan(NamedTuple):
    """A text, with what one look at it tells all the rules."""

    text: str
    lowered: str
    cues: Set[str]  # Those of the rules' lower-case literals that occur in it.
    runs: list[re.Match[str]]  # Of 20 or more of the characters that keys have.


class Cued:
    """Patterns that each need one of some cues, which are given as "curl|wget".

    That spares most texts every pattern, and short commands the time to compile them.
    """

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._sources: dict[str, list[str]] = {}
        for cues, source in entries:
            for cue in cues.split("|"):
                self._sources.setdefault(cue, []).append(source)
        self.cues = frozenset(self._sources)

    def matches(self, scan: Scan) -> list[re.Match[str]]:
        sources = {source for cue in self.cues & scan.cues for source in self._sources[cue]}
        return [match for source in sources for match in screened(source).finditer(scan.text)]


def long_runs(text: str) -> Iterator[re.Match[str]]:
    """A mark for each character that keys have lets `find` skip the text between the runs."""
    marks, end = text.encode("ascii", "replace").translate(_IN_RUN), 0
    while (start := marks.find(_SHORTEST, end)) >= 0 and (run := pattern(_RUN).match(text, start)):
        yield run
        end = run.end()
