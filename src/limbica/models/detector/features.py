"""The features of a passage. Training and scoring share them."""

import re
from collections.abc import Iterator
from itertools import pairwise

import Stemmer

NEGATED = "~"
NEGATIONS = frozenset(
    re.findall(
        r"\w+",
        "not no never nothing hardly barely without nor neither aint arent didnt doesnt dont "
        "hasnt havent isnt wasnt werent wont wouldnt shouldnt",
    )
)
_NEGATION_REACH = 4
_CLAUSE_ENDS = frozenset((".", ",", "!", "?", "but", "and", "because", "thanks", "thank"))
_TOKEN = re.compile(r"[a-z]+|[:;]-?[()dp](?![a-z])|<3|[!?.,\u2600-\u27bf\U0001f300-\U0001faff]")
_DRAWN_OUT = re.compile(r"([a-z])\1\1+")
_TYPICAL_WORDS = 14
_stem = Stemmer.Stemmer("english", 0).stemWord


def words_and_pairs(text: str) -> tuple[set[str], set[str]]:
    """A negated word is marked, which makes it another word altogether."""
    words = _TOKEN.findall(text.replace("'", ""))
    if not NEGATIONS.isdisjoint(words):
        words = list(_mark_negated(words))
    return set(words), set(map(" ".join, pairwise(["^", *words])))


def forms(marked_word: str) -> list[str]:
    """A word, its stem and its prefixes, which let a rare form borrow from a common one."""
    mark, word = marked_word.rpartition(NEGATED)[1:]
    word = _DRAWN_OUT.sub(r"\1\1", word)
    prefixes = [word[:length] + "*" for length in (4, 6) if len(word) >= length]
    return [mark + form for form in (word, _stem(word) + "-", *prefixes)]


def length_scale(words: set[str]) -> float:
    """One telling word counts for more in a short passage than in a long one."""
    return float(((len(words) + 1) / _TYPICAL_WORDS) ** -0.3)


def _mark_negated(words: list[str]) -> Iterator[str]:
    reach = 0
    for word in words:
        if word in _CLAUSE_ENDS:
            reach = 0
        yield NEGATED + word if reach else word
        reach = _NEGATION_REACH if word in NEGATIONS else max(reach - 1, 0)
