"""The kinds of note that can be learned."""

from typing import Literal

LearnedKind = Literal["rule", "preference", "fact", "decision", "thread"]
