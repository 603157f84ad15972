"""Finding every holder of some words, with no ranking and no limit."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from limbica.language.terms import is_unspaced, terms
from limbica.retrieval.arrays import Ints
from limbica.retrieval.index.table import PassageTable

_MESSAGE_BITS = 32
_LONGEST_WORD = 300


def memories_holding(table: PassageTable, words: Sequence[str]) -> set[int]:
    """Those with a message that may hold all of the words. It errs toward too many."""
    pieces = [piece for word in words for piece in (word if is_unspaced(word) else [word])]
    found = reduce(np.intersect1d, (_messages_with_word(table, piece) for piece in set(pieces)))
    return set((found >> _MESSAGE_BITS).tolist())


def _messages_with_word(table: PassageTable, word: str) -> Ints:
    """A long text with no spaces is cut anywhere, so a word may lie across two passages."""
    found = [_messages_with_term(table, terms(word)[0])]
    for cut in range(1, min(len(word), _LONGEST_WORD)):
        halves = terms(word[:cut])[:1] + terms(word[cut:])[:1]
        slots = [_slots_with(table, half) for half in halves]
        # Both halves, in neighbouring slots, as a message's passages are added in order.
        found.append(
            _messages_of(table, np.intersect1d(slots[0] + 1, slots[1]) if slots[1:] else slots[0])
        )
    return np.unique(np.concatenate(found))


def _messages_with_term(table: PassageTable, term: int) -> Ints:
    return _messages_of(table, _slots_with(table, term))


def _slots_with(table: PassageTable, term: int) -> Ints:
    return table.postings.holders([term], table.alive)[1]


def _messages_of(table: PassageTable, slots: Ints) -> Ints:
    return np.asarray(table.seq[slots] << _MESSAGE_BITS | table.message[slots])
