"""Which passages lie next to each other, and how far that says anything about them."""

from functools import cached_property

import numpy as np

from limbica.domain.times import HOUR
from limbica.retrieval.arrays import Floats, Ints, Mask
from limbica.retrieval.passages import Trait
from limbica.retrieval.table import TYPE_CODES, PassageTable
from limbica.retrieval.terms import name_term

_EPISODE_GAP = 6 * HOUR  # In a messenger, an answer can take hours.
# A passage's lead is how much more it is like the two before it than like two strangers.
_REACH = 200  # Leads are added up over this many passages each way.
_DOUBT = 20  # A few leads prove little, so they are averaged with this many zeros.
_CLEARLY_ALIKE = (0.03, 0.07)  # Mean leads at which neighbours begin to count, and count fully.
_LEAD_SPREAD = 0.13
_NOT_RANDOM = (1.5, 3.0)  # The same, in standard errors.
_TALKATIVE_SHARE = 0.15
_TALKATIVE_LINES = 3
_ROLES = frozenset(map(name_term, ("user", "human", "assistant", "agent", "ai", "system", "tool")))


class Timeline:
    """The living passages in order of type, project and date, cut into episodes.

    An episode is one conversation, or a run of memories with no long pause in it.
    """

    def __init__(self, table: PassageTable) -> None:
        self._table = table
        slots = np.flatnonzero(table.alive)
        stream = table.project[slots] * len(TYPE_CODES) + table.type[slots]
        # The sort is stable, and a memory's passages already lie in order.
        by_stream = np.lexsort((table.seq[slots], table.date[slots], stream))
        self.order = order = slots[by_stream]
        self.place = np.zeros(len(table), np.intp)
        self.place[order] = np.arange(len(order))

        dates = table.date[order]
        opens = np.diff(stream[by_stream], prepend=-1) != 0
        opens |= np.diff(dates, prepend=dates[:1]) > _EPISODE_GAP
        opens |= (table.type[order] == TYPE_CODES["conversation"]) & (table.position[order] == 0)
        self.episode = np.cumsum(opens)
        self._openings = np.flatnonzero(opens)
        self._cohesion = self._measure_cohesion()

    def neighbours(self, slots: Ints, offsets: Ints) -> tuple[Ints, Floats]:
        """For each offset and passage: the passage there, and from 0 to 1 how much it counts."""
        places = self.place[slots]
        wanted = places + offsets[:, None]
        there = np.minimum(np.maximum(wanted, 0), len(self.order) - 1)
        others = self.order[there]
        together = (there == wanted) & (self.episode[there] == self.episode[places])
        same_memory = self._table.seq[others] == self._table.seq[slots]
        return others, together * np.maximum(self._cohesion[places], same_memory)

    def spoken(self, slots: Ints) -> Mask:
        """Which passages are lines of talk. The others are notes."""
        return self._spoken[slots]

    def depth(self, slots: Ints) -> Ints:
        """How many passages come before each in its episode."""
        places = self.place[slots]
        return np.asarray(places - self._openings[self.episode[places] - 1])

    @cached_property
    def recency(self) -> Floats:
        """From 0 for the oldest slot to 1 for the newest."""
        age = self._table.date - self._table.date.min()
        return np.asarray(age / max(age.max(), 1), np.float32)

    @cached_property
    def talkers(self) -> frozenset[int]:
        """The labels of those who talk. One such as "TODO:" seldom asks, or says I or you."""
        table = self._table
        labelled = table.alive & (table.speaker != 0)
        talk = labelled & table.has(Trait.ASKS | Trait.SAYS_I | Trait.SAYS_YOU, slice(None))
        labels, lines = np.unique(table.speaker[labelled], return_counts=True)
        talkers, talking = np.unique(table.speaker[talk], return_counts=True)
        least = np.maximum(_TALKATIVE_LINES, _TALKATIVE_SHARE * lines[labels.searchsorted(talkers)])
        return frozenset(talkers[talking >= least].tolist())

    @cached_property
    def people(self) -> frozenset[int]:
        """The terms by which a query can name a person."""
        persons = self._table.person[self._table.alive & (self._table.person != 0)]
        return self.talkers.union(persons.tolist()) - _ROLES

    @cached_property
    def _spoken(self) -> Mask:
        in_dialogue = (self._table.person != 0) & (self._cohesion[self.place] == 1)
        return np.asarray(in_dialogue | np.isin(self._table.speaker, list(self.talkers)))

    def _measure_cohesion(self) -> Floats:
        """From 0, among unrelated notes, to 1, in a dialogue or a run of work on one thing."""
        count = len(self.order)
        last, second_last, far, farther = self._table.vectors.rough_pairs(
            self.order, (1, 2, count // 3 | 1, count // 2 & ~1)
        )
        embedded = self._table.vectors.present[self.order]
        seqs = self._table.seq[self.order]
        counts = embedded & np.roll(embedded, 1) & np.roll(embedded, 2)
        counts &= (self.episode == np.roll(self.episode, 2)) & (seqs != np.roll(seqs, 1))
        leads = _nearby_sum((last + second_last - far - farther) / 2 * counts)
        pairs = _nearby_sum(counts)
        # Notes must be clearly alike. Messages are often too short for that, so for them it is
        # enough that their order is not random.
        clearly = _ramp(leads / (pairs + _DOUBT), *_CLEARLY_ALIKE)
        surely = _ramp(leads / (_LEAD_SPREAD * np.sqrt(pairs + 1)), *_NOT_RANDOM)
        return np.asarray(np.maximum(clearly, surely * (self._table.voices(self.order) != 0)))


def _nearby_sum(values: Floats | Mask) -> Floats:
    totals = np.cumsum(np.pad(values, (_REACH + 1, _REACH)), dtype=np.float64)
    return (totals[2 * _REACH + 1 :] - totals[: len(values)]).astype(np.float32)


def _ramp(values: Floats, low: float, high: float) -> Floats:
    return np.clip((values - low) / (high - low), 0, 1)
