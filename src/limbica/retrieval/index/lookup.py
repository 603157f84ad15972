"""Finding every holder of some words, with no ranking and no limit."""

from collections.abc import Collection, Sequence
from functools import partial, reduce

import numpy as np

from limbica.language.terms import is_unspaced, terms
from limbica.retrieval.arrays import Ints, Mask, union
from limbica.retrieval.index.table import PassageTable

_MESSAGE_BITS = 32
_LONGEST_WORD = 300


def holding_all(table: PassageTable, wanted: Collection[int], allowed: Mask) -> Ints:
    """The passages that have each of some terms. `allowed` must leave out the dead ones."""
    rarest, *others = sorted(table.postings.holders(set(wanted)).values(), key=lambda h: h.count)
    slots = rarest.living(allowed)
    for holders in others:
        slots = slots[holders.times_in(slots) > 0]
    return slots


def memories_holding(table: PassageTable, words: Sequence[str]) -> set[int]:
    """Those with a message that may hold all of the words. It errs toward too many."""
    pieces = [piece for word in words for piece in (word if is_unspaced(word) else [word])]
    of_pieces = (_messages_with_word(table, piece) for piece in set(pieces))
    found = reduce(partial(np.intersect1d, assume_unique=True), of_pieces)
    return set((found >> _MESSAGE_BITS).tolist())


def _messages_with_word(table: PassageTable, word: str) -> Ints:
    """A long text with no spaces is cut anywhere, so a word may lie across two passages."""
    cuts = range(1, min(len(word), _LONGEST_WORD))
    splits = [terms(word)[:1], *(terms(word[:cut])[:1] + terms(word[cut:])[:1] for cut in cuts)]
    holders = table.postings.holders({term for halves in splits for term in halves})
    found = []
    for halves in splits:
        # Both halves, in neighbouring slots, as a message's passages are added in order.
        steps = sorted(enumerate(halves), key=lambda half: holders[half[1]].count)
        slots = holders[steps[0][1]].living(table.alive)
        for step, term in steps[1:]:
            slots = slots[holders[term].times_in(slots + step - steps[0][0]) > 0]
        found.append(_messages_of(table, slots))
    return union(*found)


def _messages_of(table: PassageTable, slots: Ints) -> Ints:
    return np.asarray(table.seq[slots] << _MESSAGE_BITS | table.message[slots])
