"""Keeping what was worked out from a text, for the next stage that reads the same one."""

from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")

# No word spans a space, so a text may be read in the chunks between its spaces. Most recur.
KEPT_CHUNKS = 3_000_000
KEPT_WORDS = 1_500_000
# Several stages of an import read each message of a batch, one stage after the other.
KEPT_MESSAGES = 1_000_000
_ENTRY_CHARACTERS = 40  # What an entry counts for, beside its text.


class Memo(dict[str, Value], Generic[Value]):
    """Unlike `lru_cache`, it is bounded by the length of its texts. It starts anew when full."""

    def __init__(self, compute: Callable[[str], Value], characters: int) -> None:
        self._compute = compute
        self._room = self._characters = characters

    def __missing__(self, text: str) -> Value:
        value = self._compute(text)
        if (size := len(text) + _ENTRY_CHARACTERS) <= self._characters:
            if size > self._room:
                self.clear()
                self._room = self._characters
            self._room -= size
            self[text] = value
        return value


def memoized(characters: int) -> Callable[[Callable[[str], Value]], Callable[[str], Value]]:
    """For a function of one text. Its callers share each result, so none may change it."""
    return lambda compute: Memo(compute, characters).__getitem__
