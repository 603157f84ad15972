"""Secrets that were given once, and are known again without being kept.

Each is remembered by a keyed digest. Beside it stand its length, and two bytes of the digest of
its longest word, with that word's place in it. So a text costs at most one digest a word,
however many secrets are known.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from limbica.memo import KEPT_CHUNKS, Memo
from limbica.patterns import pattern
from limbica.redaction.values import Span

# Other scripts are set apart, as Chinese has no spaces around a value.
_WORD = r"[A-Za-z\d]+|[^\W_A-Za-z\d]+"
_GLUED = r"(?<=[-\\])[A-Za-z]|(?<=%)[\dA-F]{2}"  # As in `-pSECRET`, `\nSECRET` and `%3ASECRET`.
_LONGEST = 4_096


class Fingerprint(NamedTuple):
    digest: str
    length: int
    anchor: int
    anchor_at: int


class KnownSecrets:
    def __init__(self, key: str, fingerprints: Iterable[Fingerprint] = ()) -> None:
        self._keyed = blake2b(key=blake2b(key.encode(), person=b"known secrets").digest())
        self._digests: set[str] = set()
        self._places: dict[int, set[tuple[int, int]]] = defaultdict(set)
        self._anchors_in = Memo(self._find_anchors, KEPT_CHUNKS)
        for fingerprint in fingerprints:
            self._enter(fingerprint)

    def add(self, value: str) -> Fingerprint | None:
        """None if it is known already."""
        words = list(pattern(_WORD, 0).finditer(value))
        if not words or len(value) > _LONGEST or self._digest(value) in self._digests:
            return None
        longest = max(words, key=lambda word: len(word[0]))
        new = Fingerprint(
            self._digest(value), len(value), self._anchor(longest[0]), longest.start()
        )
        self._enter(new)
        return new

    def find(self, text: str) -> Iterator[Span]:
        found = filter(None, map(self._anchors_in.__getitem__, text.split()))
        hits = {word: self._places[anchor] for anchors in found for word, anchor in anchors}
        for word in pattern(_WORD, 0).finditer(text) if hits else ():
            for skipped in range(3):
                for length, anchor_at in hits.get(word[0][skipped:], ()):
                    start = word.start() + skipped - anchor_at
                    if start >= 0 and self._digest(text[start : start + length]) in self._digests:
                        yield start, start + length

    def _find_anchors(self, chunk: str) -> tuple[tuple[str, int], ...]:
        """The words between two spaces that may belong to a secret, each with its anchor."""
        is_plain = chunk.isascii() and chunk.isalnum()
        words = [chunk] if is_plain else pattern(_WORD, 0).findall(chunk)
        for lead in () if is_plain else pattern(_GLUED).finditer(chunk):
            if word := pattern(_WORD, 0).match(chunk, lead.end(), lead.end() + _LONGEST):
                words.append(word[0])
        return tuple([(word, a) for word in words if (a := self._anchor(word)) in self._places])

    def _enter(self, fingerprint: Fingerprint) -> None:
        self._anchors_in.clear()
        self._digests.add(fingerprint.digest)
        self._places[fingerprint.anchor].add((fingerprint.length, fingerprint.anchor_at))

    def _digest(self, value: str) -> str:
        return self._hash(value)[:16].hex()

    def _anchor(self, word: str) -> int:
        return int.from_bytes(self._hash(word)[-2:])

    def _hash(self, text: str) -> bytes:
        hashing = self._keyed.copy()
        hashing.update(text.encode("utf-8", "replace"))
        return hashing.digest()
