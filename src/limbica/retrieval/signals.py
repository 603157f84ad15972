"""The second stage: what can be said of each candidate from the index alone.

Every signal is on a fixed scale, mostly 0 to 1, and none is a z-score. So one set of weights
holds for six notes and for a hundred thousand.
"""

import numpy as np

from limbica.retrieval.arrays import Floats, Ints
from limbica.retrieval.index import View
from limbica.retrieval.passages import Trait
from limbica.retrieval.probe import Probe

Signals = dict[str, Floats]

OFFSETS = np.array([-4, -3, -2, -1, 1, 2])  # What was said before explains more than what follows.
PREVIOUS, NEAR, WIDE = 3, slice(2, None), slice(None)  # Parts of OFFSETS.

_SAME_WORDING = 0.8  # The cosine from which a query is close to a quotation.
_TYPICAL_COSINE = 0.6  # Of a passage that holds every keyword.
_TYPICAL_TERMS = 25


class Candidates:
    """Some passages in rising order of slot, and which of them are each other's neighbours."""

    def __init__(self, view: View, slots: Ints) -> None:
        self.slots = slots
        others, links = view.timeline.neighbours(slots, OFFSETS)
        self._columns = np.full(len(view.table), len(slots), np.int32)
        self._columns[slots] = np.arange(len(slots))
        self._neighbours = self._columns[others]
        self.links = links.astype(np.float32)
        self.answers = self.links[PREVIOUS] * view.table.has(Trait.ASKS, others[PREVIOUS])
        self.previous = others[PREVIOUS]
        episodes = view.timeline.episode[view.timeline.place[slots]]
        self._by_episode = np.argsort(episodes, kind="stable")
        _, self._episode_starts, sizes = np.unique(
            episodes[self._by_episode], return_index=True, return_counts=True
        )
        self._episodes = np.empty(len(slots), np.intp)
        self._episodes[self._by_episode] = np.repeat(np.arange(len(sizes)), sizes)

    def spread(self, slots: Ints, values: Floats | float) -> Floats:
        """One value per candidate, from values for any slots; 0 where there is none."""
        row = np.zeros(len(self.slots) + 1, np.float32)
        row[self._columns[slots]] = values
        return row[:-1]

    def around(self, values: Floats) -> Floats:
        """Each row's values at each offset, as far as that neighbour counts."""
        padded = np.concatenate([values, np.zeros((len(values), 1), np.float32)], axis=1)
        return np.asarray(padded[:, self._neighbours] * self.links)

    def best_of_episode(self, values: Floats) -> Floats:
        best = np.maximum.reduceat(values[:, self._by_episode], self._episode_starts, axis=1)
        return np.asarray(best[:, self._episodes] * self.links.max(axis=0))


def index_signals(view: View, probe: Probe, candidates: Candidates) -> Signals:
    signals = _keywords(view, probe, candidates)
    signals |= _meaning(view, probe, candidates, signals["coverage"])
    signals |= _people(view, probe, candidates)
    return signals | _form(view, probe, candidates)


def in_context(name: str, matches: Floats, weights: Floats, candidates: Candidates) -> Signals:
    """How well the query's parts are matched by each passage and its neighbours together.

    Any neighbour matches a little by chance. Every passage is granted that much, or those that
    have neighbours would outrank those that stand alone.
    """
    chance = np.sort(matches, axis=1)[:, matches.shape[1] * 2 // 3, None]
    alone = np.maximum(matches, chance * candidates.links.max(axis=0).mean())
    around = candidates.around(matches)
    return {
        f"{name}_with_previous": weights @ np.maximum(alone, around[:, PREVIOUS]),
        f"{name}_nearby": weights @ np.maximum(alone, around[:, NEAR].max(axis=1)),
        f"{name}_in_window": weights @ np.maximum(alone, around[:, WIDE].max(axis=1)),
        f"{name}_in_episode": weights @ np.maximum(alone, candidates.best_of_episode(matches)),
        f"{name}_of_question": candidates.answers
        * (weights @ np.maximum(around[:, PREVIOUS] - chance, 0)),
    }


def _keywords(view: View, probe: Probe, candidates: Candidates) -> Signals:
    matches = np.zeros((len(probe.keywords), len(candidates.slots)), np.float32)
    for row, keyword in zip(matches, probe.keywords, strict=True):
        row[:] = candidates.spread(keyword.slots, keyword.strengths)
    weights = np.array([keyword.weight for keyword in probe.keywords], np.float32)
    literal = weights * [keyword.term in probe.query.literals for keyword in probe.keywords]
    return {
        "keywords": weights @ matches,
        "coverage": weights @ (matches > 0),
        "literal": literal @ (matches > 0) / max(literal.sum(), 1e-9),
        **in_context("keywords", matches, weights, candidates),
    }


def _meaning(view: View, probe: Probe, candidates: Candidates, coverage: Floats) -> Signals:
    vectors, slots = view.table.vectors, candidates.slots
    cosines = vectors.cosines(slots, np.stack([probe.vector, probe.focus]))
    if probe.by_meaning:  # A passage that waits for its vector must not sink meanwhile.
        cosines = np.where(vectors.present[slots], cosines, _TYPICAL_COSINE * coverage)
    return {
        "cosine": cosines[0],
        "focus": cosines[1],
        "quotation": np.maximum(cosines[0] - _SAME_WORDING, 0) / (1 - _SAME_WORDING),
        **in_context("focus", cosines[1:], np.ones(1, np.float32), candidates),
    }


def _people(view: View, probe: Probe, candidates: Candidates) -> Signals:
    speaker, person = view.table.speaker[candidates.slots], view.table.person[candidates.slots]
    about = np.zeros((len(probe.names) + 1, len(speaker)), np.float32)
    for row, name in zip(about, probe.names, strict=False):
        # A note that nobody speaks is about whomever it mentions.
        mentions = candidates.spread(probe.holders(name), 1) * (speaker == 0)
        row[:] = np.maximum((speaker == name) | (person == name), mentions)
    return {"person": about.max(axis=0), "first_person_named": about[0]}


def _form(view: View, probe: Probe, candidates: Candidates) -> Signals:
    table, slots = view.table, candidates.slots

    def has(trait: Trait) -> Floats:
        return table.has(trait, slots).astype(np.float32)

    # Habits of talk say nothing about a note, which therefore sits in the middle of these scales.
    spoken = table.speaker[slots] != 0
    lengths = np.minimum(table.postings.lengths[slots] + 1, 2 * _TYPICAL_TERMS)
    timeliness = probe.timeliness(table.date[slots])
    return {
        "date": timeliness,
        "on_date": (timeliness == 1).astype(np.float32),
        "tells_when": has(Trait.TELLS_TIME) * probe.query.asks_when,
        "tells_name": has(Trait.HAS_NAME) * probe.query.asks_name,
        "tells_of_self": spoken * (has(Trait.SAYS_I) - 0.75),
        "specific": spoken * (has(Trait.HAS_NAME) + has(Trait.TELLS_TIME) - 0.5),
        "states": spoken * (0.25 - has(Trait.ENDS_ASKING)),
        "substance": spoken * np.log(lengths / _TYPICAL_TERMS),
        "opens_episode": spoken * candidates.links[-1] * np.exp(view.timeline.depth(slots) / -2),
    }
