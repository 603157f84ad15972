"""Ruling out most texts with RE2, before `re` tries a pattern at each of their places.

RE2 reads a text once, however many alternatives a pattern has. It only ever spares `re` a search
that would fail, so no result depends on it.
"""

import re
from collections.abc import Callable, Iterable, Sequence

# RE2 is loaded only for what has read this much, so that a short command does without it.
_WARM_CHARACTERS = 8_000
_CALL_CHARACTERS = 100  # What a call costs by itself.
_AUTOMATON_BYTES = 2**21

_ATOM = r"\\.|\[\^?(?:\\.|[^\\])(?:\\.|[^\]\\])*\]"  # An escape, or a class.
_WITHIN = rf"(?:{_ATOM}|[^()\[\\])*"
for _ in range(3):
    _WITHIN = rf"(?:{_ATOM}|[^()\[\\]|\({_WITHIN}\))*"
_NOT_IN_RE2 = (
    rf"(?P<end>\\Z)|{_ATOM}|(?P<look>\(\?<?[=!]{_WITHIN}\))|(?P<upto>\{{,)"
    r"|(?P<possessive>(?:[*+?]|\{\d+,?\d*\})\+)"
)
_LAYOUT = rf"({_ATOM})|\s+|#[^\n]*|\(\?x\)"

# RE2's `\w`, `\s` and `\b` know only ASCII, so it passes any text that has a letter or space beyond
# that. Dashes, quotes, arrows, frames and emoji are neither.
_FOREIGN = (
    r"[^\x00-\x0a\x0c-\x1b\x20-\x7f\xab\xb0\xb1\xb7\xbb\xd7\x{2010}-\x{2027}\x{20a0}-\x{20bf}"
    r"\x{2190}-\x{245f}\x{2500}-\x{2775}\x{2794}-\x{2bff}\x{fe0f}\x{1f300}-\x{1faff}]"
)
_FOREIGN_TO_ASCII = r"[\x0b\x{17f}\x{212a}]"  # A space to `re`, and an s and a k to RE2.

_Matcher = Callable[[bytes], Sequence[int] | None]


class _Automaton:
    """Which of some expressions occur in a text."""

    def __init__(self) -> None:
        self._read = 0
        self._match: _Matcher | None = None

    def _warm_up(self, text: str) -> _Matcher | None:
        self._read += len(text) + _CALL_CHARACTERS
        if self._read > _WARM_CHARACTERS:
            self._match = self._build()
        return self._match

    def _build(self) -> _Matcher:
        raise NotImplementedError


class Screen(_Automaton):
    """A test that every text passes in which a pattern of `re` can be found."""

    def __init__(self, source: str, flags: int = 0) -> None:
        super().__init__()
        self._source, self._flags = source, flags

    def passes(self, text: str) -> bool:
        match = self._match or self._warm_up(text)
        return not match or match(text.encode("utf-8", "surrogatepass")) is not None

    def _build(self) -> _Matcher:
        import re2

        foreign = _FOREIGN_TO_ASCII if self._flags & re.ASCII else _FOREIGN
        try:
            return _matcher([_loosened(self._source, self._flags), foreign])
        except re2.error:  # Such as for a backreference.
            return lambda _: [0]


class Literals(_Automaton):
    """Some strings, which are all looked for in one pass."""

    def __init__(self, literals: Iterable[str]) -> None:
        super().__init__()
        self._literals = list(dict.fromkeys(literals))

    def found_in(self, text: str) -> list[str]:
        if not (match := self._match or self._warm_up(text)):
            return [literal for literal in self._literals if literal in text]
        found = match(text.encode("utf-8", "surrogatepass"))
        return [self._literals[place] for place in sorted(found)] if found else []

    def _build(self) -> _Matcher:
        import re2

        return _matcher(map(re2.escape, self._literals))


def _loosened(source: str, flags: int) -> str:
    """Without the conditions that RE2 lacks, a pattern can only match more."""
    if flags & re.VERBOSE or source.startswith("(?x)"):
        source = re.sub(_LAYOUT, r"\1", source)

    def loosen(part: re.Match[str]) -> str:
        forms = {"end": r"\z", "look": "(?:)", "upto": "{0,", "possessive": part[0][:-1]}
        return forms.get(part.lastgroup or "", part[0])

    modes = "m" + "i" * bool(flags & re.IGNORECASE) + "s" * bool(flags & re.DOTALL)
    return f"(?{modes}){re.sub(_NOT_IN_RE2, loosen, source)}"


def _matcher(expressions: Iterable[str]) -> _Matcher:
    import re2

    options = re2.Options()
    options.log_errors, options.max_mem = False, _AUTOMATON_BYTES
    found = re2.Set.SearchSet(options)
    for expression in expressions:
        found.Add(expression)
    found.Compile()
    match: _Matcher = found.Match
    return match
