"""Some passages that every search looks through, with their attributes side by side.

Picking them out of a large table each time would take ten times as long.
"""

import numpy as np

from limbica.retrieval.arrays import Floats, Ints, Mask, highest
from limbica.retrieval.index.table import PassageTable
from limbica.retrieval.index.vectors import Signs


class Lineup:
    def __init__(self, table: PassageTable, slots: Ints) -> None:
        self._vectors = table.vectors
        self.slots = slots
        self.date, self.project = table.date.take(slots), table.project.take(slots)
        self._copy_signs()

    def rough_cosines(self, vector: Floats) -> Floats:
        return self._current_signs().cosines(vector)

    def most_like(self, other: int, among: Mask, few: int, count: int) -> Ints:
        """The slots of all `among` this lineup if they are so few, or else of the `count` best."""
        [rows] = among.nonzero()
        if len(rows) > few:
            likeness = self.rough_cosines(self._vectors.of(np.array([other]))[0])
            rows = rows[np.sort(highest(likeness.take(rows), count))]
        return self.slots.take(rows)

    def _current_signs(self) -> Signs:
        if self._filled != self._vectors.filled:
            self._copy_signs()
        return self._signs

    def _copy_signs(self) -> None:
        self._filled, self._signs = self._vectors.filled, self._vectors.signs_of(self.slots)
