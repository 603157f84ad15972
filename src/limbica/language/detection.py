"""A feeling or a situation that was found in a text."""

from typing import NamedTuple


class Detection(NamedTuple):
    family: str
    score: float  # From 0 to 1.
    passage: str
    cues: tuple[str, ...]  # The words that counted most.
