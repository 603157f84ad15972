"""A linear model over words and their letters, so that a typo or an inflection changes little.

`python -m training.ngram_models` fits each one on lines that were written for it, in 14 languages.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

from limbica.language.terms import fold, is_unspaced, words
from limbica.lazy import cached_property
from limbica.memo import KEPT_MESSAGES, KEPT_WORDS, memoized
from limbica.patterns import LazyPattern

BIAS, UNKNOWN_WORD = "<bias>", "<unknown>"

_LETTERS = 4
_KEPT_TOKENS = KEPT_WORDS // 3
_NUMBERS = LazyPattern(r"\b\d+(?:(?:,? \w{1,3} |[, ]+)\d+)*\b")  # "2, 5 and 7" points as "2" does.


class NgramModel:
    def __init__(self, name: str) -> None:
        self.path = Path(__file__).with_name("weights") / f"{name}.tsv"
        self._of_feature = cache(self.weights_of)  # Most rows of the file are never needed.
        self._of_token = memoized(_KEPT_TOKENS)(self._weigh_token)

    def odds(self, tokens: list[str]) -> list[float]:
        """The log odds of each thing that the model tells."""
        pairs = self._weights_of_each(_pairs(tokens))
        return _sum([self._of_feature(BIAS), *pairs, *map(self._of_token, tokens)])

    def weights_of(self, feature: str) -> Sequence[float]:
        """For a feature that is no word, and that the caller adds itself."""
        return tuple(map(float, self._rows[feature].split("\t")))

    def _weigh_token(self, token: str) -> list[float]:
        rows = list(self._weights_of_each(_token_features(token, self._known)))
        return _sum(rows) or [0.0] * len(self._of_feature(BIAS))

    def _weights_of_each(self, features: Iterable[str]) -> Iterator[Sequence[float]]:
        return map(self._of_feature, filter(self._rows.__contains__, features))

    @cached_property
    def _rows(self) -> dict[str, str]:
        lines = self.path.read_text(encoding="utf-8").splitlines()
        return dict(line.split("\t", 1) for line in lines)

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(one[1:] for one in self._rows if one.startswith("="))


@memoized(KEPT_MESSAGES // 4)
def tokens_of(text: str) -> list[str]:
    """Its words in lower case. In a script with no spaces, each character counts as one."""
    return list(chain.from_iterable(map(_word_tokens, words(_NUMBERS.sub("0", text)))))


@memoized(KEPT_WORDS)
def _word_tokens(word: str) -> tuple[str, ...]:
    return tuple(word) if is_unspaced(word) else (fold(word.replace("'", "")),)


def features_of(tokens: list[str], known: Container[str]) -> Iterator[str]:
    yield from _pairs(tokens)
    yield from (feature for token in tokens for feature in _token_features(token, known))


def _token_features(token: str, known: Container[str]) -> Iterator[str]:
    """A word that the model never saw most likely names a subject, and counts as such."""
    yield f"={token}" if token in known else UNKNOWN_WORD
    if len(marked := f"<{token}>") > _LETTERS:
        yield from (marked[n : n + _LETTERS] for n in range(len(marked) - _LETTERS + 1))


def _pairs(tokens: list[str]) -> Iterator[str]:
    return map("+".join, pairwise(["^", *tokens, "$"]))


def _sum(rows: Sequence[Sequence[float]]) -> list[float]:
    return list(map(sum, zip(*rows, strict=True)))
