"""What a sentence does, by a linear model that was fitted on written lines in a dozen languages.

It also knows the commonest English and Russian words, by their likeness to those of the lines.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from limbica.language.learning.kinds import LearnedKind
from limbica.language.ngram_model import NgramModel, tokens_of

MODEL = NgramModel("kinds")
LIKELY = 0.5
_READ_CHARACTERS = 400
_USUAL_TOKENS = 12  # Of the lines that it was fitted on.


class Shares(NamedTuple):
    """How likely each kind of sentence is. They add up to 1."""

    rule: float
    preference: float
    fact: float
    decision: float
    task: float
    question: float
    report: float
    bare: float  # It says nothing by itself: "go on".
    role: float  # It casts the model or the user in a role.
    ghost: float  # It asks for words in someone else's voice, such as a bot's prompt.
    withdrawal: float

    @property
    def lasting(self) -> float:
        return self.rule + self.preference + self.fact + self.decision

    @property
    def lasting_kind(self) -> LearnedKind:
        kinds: tuple[LearnedKind, ...] = ("rule", "preference", "fact", "decision")
        return max(kinds, key=lambda kind: getattr(self, kind))


def length_scale(tokens: list[str]) -> float:
    """Without it, a long sentence would always seem a sure case: faint words add up by chance."""
    size = len(tokens) + 1
    return min(1 / math.sqrt(size), math.sqrt(_USUAL_TOKENS) / size)


@lru_cache(maxsize=1_024)
def classify(sentence: str) -> Shares:
    tokens = tokens_of(sentence[:_READ_CHARACTERS])
    scale = length_scale(tokens)
    odds = [one * scale for one in MODEL.odds(tokens)]
    most = max(odds)
    powers = [math.exp(one - most) for one in odds]
    total = sum(powers)
    return Shares._make([one / total for one in powers])
