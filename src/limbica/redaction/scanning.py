"""Finding the few places in a text at which a rule is worth trying."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_letters, digits

from limbica.patterns import pattern, screened
from limbica.screens import Literals

_IN_RUN = bytes(chr(byte) in f"{ascii_letters}{digits}_+/.~-" for byte in range(256))
_SHORTEST_RUN = b"\1" * 20
_LONGEST_LEAD = len("AstraCS:")


class Cued:
    """Patterns that each need one of some lower-case literals, given as "curl|wget".

    Looking for those first spares most texts every pattern, and short commands their compiling.
    """

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._by_literal: dict[str, list[str]] = {}
        for literals, source in entries:
            for literal in literals.split("|"):
                self._by_literal.setdefault(literal, []).append(source)
        self._literals = Literals(self._by_literal)

    def matches(self, text: str, lowered: str) -> list[re.Match[str]]:
        if not (found := self._literals.found_in(lowered)):
            return []
        sources = {source for literal in found for source in self._by_literal[literal]}
        return [match for source in sources for match in screened(source).finditer(text)]


def long_runs(source: str, text: str) -> Iterator[re.Match[str]]:
    """The matches of a pattern for a whole run of 20 or more of the characters that keys have."""
    marks, end = text.encode("ascii", "replace").translate(_IN_RUN), 0
    while (start := marks.find(_SHORTEST_RUN, end)) >= 0:
        if not (run := pattern(source).search(text, max(start - _LONGEST_LEAD, end))):
            return
        yield run
        end = run.end()
