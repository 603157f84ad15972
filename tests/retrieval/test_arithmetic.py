"""Each shortcut in ranking gives what the plain computation gives."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from limbica.retrieval.index.postings import Postings
from limbica.retrieval.ranking.late_interaction import best_cosines, phrase_signals


def postings_of(passages, at_a_time=7):
    postings = Postings()
    for first in range(0, len(passages), at_a_time):
        some = passages[first : first + at_a_time]
        postings.extend(np.concatenate(some).astype(np.uint32), np.array(list(map(len, some))))
    return postings


def passages_of(vocabulary, dice):
    return [dice.choice(vocabulary, dice.integers(0, 12)) for _ in range(60)]


@pytest.mark.parametrize("dimensions", [20, 384, 1024])
@pytest.mark.parametrize("count", [1, 8, 9, 16])
def test_looked_up_cosines_are_those_of_the_unpacked_signs(dimensions, count):
    dice = np.random.default_rng(dimensions + count)
    signs = dice.choice([-1.0, 1.0], (50, dimensions))
    tokens = dice.normal(size=(count, dimensions))
    tokens[0] = signs[0]  # A cosine of 1,
    signs[1] = -signs[0]  # and one of -1, must not overflow.
    tokens /= np.linalg.norm(tokens, axis=1, keepdims=True)
    starts = np.array([0, 1, 2, 9, 30])

    found = best_cosines(tokens.astype(np.float32), np.packbits(signs > 0, axis=1), starts)

    cosines = tokens @ signs.T / np.sqrt(dimensions)
    assert found == pytest.approx(np.maximum.reduceat(cosines, starts, axis=1), abs=0.001)


@pytest.mark.parametrize("seed", range(5))
def test_holders_are_the_living_passages_with_each_term(seed):
    dice = np.random.default_rng(seed)
    passages = passages_of([0, 5, 6, 2**31, 2**32 - 1], dice)
    alive, wanted = dice.random(len(passages)) < 0.7, [0, 3, 6, 2**31, 2**32 - 1]

    postings, every = postings_of(passages), np.arange(len(passages))
    postings.remove(every[~alive])
    ranges = np.sort(dice.integers(0, len(passages) + 1, (20, 2)))

    for term, holders in postings.holders(wanted).items():
        times = np.array([list(terms).count(term) for terms in passages])
        assert holders.living(alive).tolist() == every[alive & (times > 0)].tolist()
        assert holders.count == (alive & (times > 0)).sum()
        exact = postings.strengths(holders.slots, times[holders.slots])
        assert postings.all_strengths([holders])[0, holders.slots] == pytest.approx(exact)
        assert postings.whole_strengths(holders, 1000) == pytest.approx(1000 * exact, abs=1.01)
        assert holders.times_in(every[::-1]).tolist() == times[::-1].tolist()
        assert holders.count_between(ranges).tolist() == [(times[a:b] > 0).sum() for a, b in ranges]


@pytest.mark.parametrize("seed", range(5))
def test_a_phrase_counts_the_query_s_pairs_within_one_passage(seed):
    dice = np.random.default_rng(seed)
    vocabulary = [1, 2, 1 + 2**12, 2 + 2**20, 2**32 - 1]  # Some share their low bits.
    passages = passages_of(vocabulary, dice)
    pairs = set(pairwise(dice.choice(vocabulary, 6).tolist()))
    view = SimpleNamespace(table=SimpleNamespace(postings=postings_of(passages)))
    prepared = SimpleNamespace(by_keyword=True, query=SimpleNamespace(pairs=tuple(pairs)))

    found = phrase_signals(view, prepared, np.arange(len(passages)))["phrase"]

    shared = [len(pairs & set(pairwise(terms.tolist()))) for terms in passages]
    assert (found * (len(pairs) + 1)).tolist() == pytest.approx(shared)
