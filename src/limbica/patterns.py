"""Regular expressions that are compiled at their first use."""

import re

from limbica.lazy import cached_property


class LazyPattern:
    """Compiling takes up to a millisecond, which a short command should not spend in vain."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self._source, self._flags)
