"""Which alternatives of many patterns can match a text, judged by the letters that each needs.

`re` tries every alternative at every word. Few texts hold the letters of more than a few.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

_LETTERS = re.compile(r"[\w'\U0001F300-\U0001FAFF]+")  # Digits and emoji count as letters.
_TOKEN = re.compile(
    rf"(?P<atom>{_LETTERS.pattern}|\\.|\[(?:\\.|[^\]])+\]|\((?:\?(?:<?[=!]|[:>]))?|.)"
    r"(?:(?P<optional>[?*]|\{0,\d*\})|\+|\{[\d,]+\})?\??"
)
_NEEDS_CHECKED = 3  # For each alternative.

Need = frozenset[str]  # A match holds at least one of these runs of letters.
Kept = dict[str, list[str]]  # The alternatives that may match, by their pattern.


class Sieve:
    """For patterns and texts in lower case. It may keep too many, but never too few."""

    def __init__(self, patterns: Iterable[str]) -> None:
        # An alternative has one bit in each of `_NEEDS_CHECKED` rows, set when that need is met.
        self._columns = [(pattern, part) for pattern in patterns for part in _split(pattern)]
        self._width = len(self._columns)
        self._always_met = 0
        self._met_by: dict[str, int] = defaultdict(int)
        for column, (_, part) in enumerate(self._columns):
            needs = sorted(_needs(_TOKEN.finditer(part)), key=_rarity, reverse=True)
            for row in range(_NEEDS_CHECKED):
                bit = 1 << (row * self._width + column)
                if row >= len(needs):
                    self._always_met |= bit
                    continue
                for letters in needs[row]:
                    self._met_by[letters] |= bit
        self._longest = max(map(len, self._met_by), default=0)
        self._met_in = lru_cache(20_000)(self._look_up)

    def keeps(self, text: str) -> Kept:
        met = self._always_met
        for word in _LETTERS.findall(text):
            met |= self._met_in(word)
        possible = met
        for row in range(1, _NEEDS_CHECKED):
            possible &= met >> (row * self._width)
        kept: Kept = {}
        while possible:
            lowest = possible & -possible
            pattern, part = self._columns[lowest.bit_length() - 1]
            kept.setdefault(pattern, []).append(part)
            possible ^= lowest
        return kept

    def _look_up(self, word: str) -> int:
        met = 0
        for start in range(len(word)):
            for end in range(start + 1, min(start + self._longest, len(word)) + 1):
                if bits := self._met_by.get(word[start:end]):
                    met |= bits
        return met


def _rarity(need: Need) -> int:
    return min(map(len, need))


def _split(pattern: str) -> Iterator[str]:
    """At each "|" that is in no group."""
    start = depth = 0
    for token in _TOKEN.finditer(pattern):
        depth += (token["atom"][0] == "(") - (token["atom"] == ")")
        if token["atom"] == "|" and not depth:
            yield pattern[start : token.start()]
            start = token.end()
    yield pattern[start:]


def _needs(tokens: Iterator[re.Match[str]]) -> list[Need]:
    """Of a pattern, or of a group whose opening bracket has been read."""
    branches: list[list[Need]] = [[]]
    for token in tokens:
        atom, is_optional = token["atom"], bool(token["optional"])
        if atom == ")":
            if is_optional:
                return []
            break
        if atom == "|":
            branches.append([])
        elif atom[0] == "(":
            inner = _needs(tokens)
            if atom[-1] not in "=!":  # A lookaround is no part of the match.
                branches[-1] += inner
        elif _LETTERS.match(atom) and (letters := atom[:-1] if is_optional else atom):
            branches[-1].append(frozenset([letters]))
    if len(branches) == 1:
        return branches[0]
    if not all(branches):
        return []
    return [frozenset[str]().union(*(max(needs, key=_rarity) for needs in branches))]
