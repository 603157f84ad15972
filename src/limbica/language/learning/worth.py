"""How likely a sentence of a real message is to be worth a note.

It weighs the classifier's view with the sentence's shape and place. These few weights were fitted
on real people's sessions, and hold none of their words.
"""

import json
import math
from functools import cache
from pathlib import Path

from limbica.language import grammar
from limbica.language.learning.classifier import classify
from limbica.language.learning.wordings.matching import worded
from limbica.language.ngram_model import tokens_of
from limbica.patterns import LazyPattern

WEIGHTS_FILE = Path(__file__).parent.with_name("weights") / "worth.json"
_SHOUTED = LazyPattern(r"\b[A-Z]{3,}\b")


def signals(sentence: str, among: int) -> dict[str, float]:
    """`among` counts its message's sentences."""
    shares, size = classify(sentence), len(tokens_of(sentence))
    letters = sum(map(str.isalpha, sentence)) + sentence.count(" ")
    lasting = min(max(shares.lasting, 0.001), 0.999)
    return {
        "bias": 1,
        "lasting": math.log(lasting / (1 - lasting)),
        "rule": shares.rule,
        "worded": worded(sentence, "") is not None,
        "length": math.log(len(sentence)) - 4,
        "words": min(size, 12) / 6 - 1,
        "letters": 3 * (letters / len(sentence) - 1),
        "sentences": math.log(among) / 2,
        "question": grammar.is_question(sentence),
        "negated": grammar.is_negated(sentence),
        "shouted": _SHOUTED.pattern.search(sentence) is not None,
    }


def worth(sentence: str, among: int) -> float:
    found = signals(sentence, among)
    return 1 / (1 + math.exp(-sum(weight * found[name] for name, weight in weights().items())))


@cache
def weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))
