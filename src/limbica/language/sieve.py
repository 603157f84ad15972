"""A quick test that most texts lack some words. Stemming each would take fifty times as long."""

import string
import unicodedata
from collections.abc import Sequence

import Stemmer

from limbica.language.terms import UNACCENTED, is_unspaced

_KEPT = (string.ascii_lowercase + string.digits).encode()
_DROPPED = bytes(set(range(128)).difference(_KEPT))
_CHANGED_LETTERS = 2  # A stem may end in letters that its word lacks: "dying" becomes "die".


class Sieve:
    """It passes every text that has all the words in any form, and some others."""

    def __init__(self, words: Sequence[str]) -> None:
        stems = Stemmer.Stemmer("english", 0).stemWords(
            [word.lower() for word in words if word.isascii() and word.isalpha()]
        )
        self._starts = [stem[: max(len(stem) - _CHANGED_LETTERS, 1)].encode() for stem in stems]
        self._signs = set(unicodedata.normalize("NFKD", "".join(filter(is_unspaced, words))))

    def passes(self, text: str) -> bool:
        if not text.isascii():
            text = unicodedata.normalize("NFKD", text).casefold()
            for letter, plain in UNACCENTED.items():  # `translate` is slow on such a text.
                text = text.replace(letter, plain)
        if not all(sign in text for sign in self._signs):
            return False
        # Without its accents and joiners, as "e-mail" is a form of "email".
        letters = text.encode("ascii", "ignore").lower().translate(None, _DROPPED)
        return all(start in letters for start in self._starts)
