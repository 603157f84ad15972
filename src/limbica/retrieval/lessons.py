"""Which insights teach one lesson."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

from limbica.bounds import Bounds
from limbica.language.relations import Wording, affinity, are_opposed
from limbica.retrieval.arrays import Floats

_OPPOSED = -1.0


class InsightGroup:
    """Some insights, by seq, to be compared with each other.

    A lesson starts from three insights that are all close. Looser wordings may then join it.
    """

    def __init__(
        self, vectors: Mapping[int, Floats], texts: Mapping[int, str], bounds: Bounds
    ) -> None:
        self._bounds = bounds
        self._vectors = vectors
        self._wordings = {seq: Wording(text) for seq, text in texts.items() if seq in vectors}

    def __contains__(self, seq: int) -> bool:
        return seq in self._wordings

    def fit(self, seq: int, lesson: Sequence[int]) -> float:
        """How well an insight belongs with a lesson's others; 0 if it does not."""
        closeness = [self._affinity(seq, other) for other in lesson if other in self]
        if (
            not closeness
            or max(closeness) < self._bounds.lesson_joining_best
            or min(closeness) == _OPPOSED
        ):
            return 0.0
        return fmean(closeness) if fmean(closeness) >= self._bounds.lesson_joining_mean else 0.0

    def gather(self, seq: int, free: Sequence[int]) -> list[int]:
        """The lesson that an insight founds with some of the free ones, or nothing."""
        close = [
            other
            for other in free
            if self._affinity(seq, other) >= self._bounds.lesson_founding_least
        ]
        trios = ([seq, *pair] for pair in combinations(close, 2))
        lesson = max(trios, key=self._cohesion, default=[])
        if not lesson or self._cohesion(lesson) < self._bounds.lesson_founding_mean:
            return []
        while fits := {
            other: fit for other in free if other not in lesson and (fit := self.fit(other, lesson))
        }:
            lesson.append(max(fits, key=fits.__getitem__))
        return lesson

    def by_centrality(self, lesson: Sequence[int]) -> list[int]:
        known = [seq for seq in lesson if seq in self]
        return sorted(known, key=lambda seq: -sum(self._affinity(seq, other) for other in known))

    def _cohesion(self, lesson: Sequence[int]) -> float:
        closeness = [self._affinity(*pair) for pair in combinations(lesson, 2)]
        return fmean(closeness) if min(closeness) >= self._bounds.lesson_founding_least else 0.0

    def _affinity(self, first: int, second: int) -> float:
        cosine = float(self._vectors[first] @ self._vectors[second])
        pair = self._wordings[first], self._wordings[second]
        return _OPPOSED if are_opposed(*pair) else affinity(cosine, *pair, self._bounds)
