"""The first cut keeps what sorting every passage would."""

from types import SimpleNamespace

import numpy as np
import pytest

from limbica.retrieval.arrays import lengths_of
from limbica.retrieval.index.vectors import Vectors
from limbica.retrieval.ranking.first_cut import FirstCut


class Table(SimpleNamespace):
    def __len__(self):
        return len(self.seq)

    def stretches(self):
        heads = np.flatnonzero(np.diff(self.seq, prepend=-1))
        return heads, lengths_of(heads, len(self))


@pytest.mark.parametrize("share", [0.001, 0.05, 0.9])
@pytest.mark.parametrize("count", [1, 30, 700])
def test_the_best_are_the_allowed_passages_with_the_most_equal_signs(share, count):
    dice, size = np.random.default_rng(count), 40_001
    stored, query = dice.normal(size=(size, 70)).astype("<f2"), dice.normal(size=70)
    is_embedded, allowed = dice.random(size) < 0.8, dice.random(size) < share
    vectors = Vectors()
    vectors.extend(
        [row.tobytes() if has else None for row, has in zip(stored, is_embedded, strict=True)]
    )
    cut = FirstCut(Table(seq=np.arange(size), vectors=vectors))

    found = cut.nearest(query, allowed, count)

    slots = np.flatnonzero(allowed)
    equal = np.where(is_embedded, ((stored > 0) == (query > 0)).sum(axis=1), 35)[slots]
    assert found.tolist() == sorted(slots[np.lexsort((slots, equal))][-count:])


def test_a_long_memory_does_not_crowd_out_the_others():
    seqs = np.repeat([1, 2, 1, 3, 4, 5], 100)
    amounts = np.where(seqs == 1, 0.9, 0.1)
    amounts[[150, 350, 450]] = 0.5, 0.6, 0.4
    cut = FirstCut(Table(seq=seqs))

    cut.add_to_ranges(amounts, np.ones(len(seqs), np.intp))

    best = cut.best(seqs != 3, 10, memories=3)
    assert best[seqs[best] != 1].tolist() == [150, 450]
