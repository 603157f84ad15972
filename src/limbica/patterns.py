"""Patterns that are compiled at their first use."""

import re
from collections.abc import Callable
from functools import cache


def lazy_pattern(source: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    """Compiling takes up to a millisecond, which a short command should not spend in vain."""
    return cache(lambda: re.compile(source, flags))
