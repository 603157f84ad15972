"""Regular expressions that are compiled at their first use."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from limbica.lazy import cached_property
from limbica.screens import Screen


@cache
def pattern(source: str, flags: int = re.ASCII) -> re.Pattern[str]:
    """For an expression that is written where it is used. Unlike `re`'s cache, this drops none."""
    return re.compile(source, flags)


class LazyPattern:
    """Compiling takes up to a millisecond, which a short command should not spend in vain.

    Its own methods are those of `pattern`, but far quicker on a text in which it is not found.
    """

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags
        self.may_match = Screen(source, flags).passes

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return pattern(self._source, self._flags)

    def search(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text) if self.may_match(text) else None

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self.pattern.finditer(text) if self.may_match(text) else iter(())

    def sub(self, replacement: str | Callable[[re.Match[str]], str], text: str) -> str:
        return self.pattern.sub(replacement, text) if self.may_match(text) else text


@cache
def screened(source: str, flags: int = re.ASCII) -> LazyPattern:
    """As `pattern`, for an expression that reads much text and seldom matches."""
    return LazyPattern(source, flags)
