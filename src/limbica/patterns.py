"""Regular expressions that are compiled at their first use."""

import re
from functools import cache

from limbica.lazy import cached_property


@cache
def pattern(source: str, flags: int = re.ASCII) -> re.Pattern[str]:
    """For an expression that is written where it is used. Unlike `re`'s cache, this drops none."""
    return re.compile(source, flags)


class LazyPattern:
    """Compiling takes up to a millisecond, which a short command should not spend in vain."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return pattern(self._source, self._flags)
