"""A map that stays as it is while memories come and go."""

import threading
from collections.abc import Mapping, Sequence

import numpy as np

from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats
from limbica.retrieval.map.islands import Island, lay_out, radius_for, seats

_ROOM_TO_GROW = 0.7  # Just under half of the least gap between two islands.


class MapLayout:
    """A new memory takes the next seat on the nearest island that has room.

    Only when the nearest few are full is everything laid out again.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._places: dict[int, tuple[int, float, float]] = {}  # By seq: island, x and y.
        self._islands: list[Island] = []
        self._topics: Floats = np.zeros((0, 0), np.float32)
        self._seats_taken: list[int] = []

    def place(
        self, seqs: Sequence[int], vectors: Mapping[int, Floats], *, afresh: bool = False
    ) -> tuple[Floats, list[Island]]:
        """A position for each memory, and the islands. Those with no vector wait at the side."""
        with self._lock:
            new = [seq for seq in vectors if seq not in self._places]
            if vectors and (afresh or not all(self._seat(seq, vectors[seq]) for seq in new)):
                self._lay_out(vectors)
            self._places = {seq: self._places[seq] for seq in vectors}
            placed = np.array([self._places.get(seq, (-1, 0, 0)) for seq in seqs])
            islands = [
                island._replace(members=members, radius=radius_for(self._seats_taken[number]))
                for number, island in enumerate(self._islands)
                if len(members := np.flatnonzero(placed[:, 0] == number))
            ]
        if len(waiting := np.flatnonzero(placed[:, 0] == -1)):
            radius = radius_for(len(waiting))
            x = max((island.x + island.radius for island in islands), default=0) + radius + 2
            placed[waiting, 1:] = seats(len(waiting)) - seats(len(waiting)).mean(axis=0) + (x, 0)
            islands.append(Island(waiting, x, 0, radius))
        return placed[:, 1:], islands

    def _lay_out(self, vectors: Mapping[int, Floats]) -> None:
        seqs, matrix = list(vectors), np.array(list(vectors.values()))
        positions, self._islands = lay_out(matrix)
        self._topics = unit(np.array([matrix[one.members].mean(axis=0) for one in self._islands]))
        self._seats_taken = [len(island.members) for island in self._islands]
        self._places = {
            seqs[member]: (number, x, y)
            for number, island in enumerate(self._islands)
            for member, (x, y) in zip(
                island.members, positions[island.members].tolist(), strict=True
            )
        }

    def _seat(self, seq: int, vector: Floats) -> bool:
        if not self._islands:
            return False
        for number in np.argsort(-(self._topics @ vector))[:2].tolist():
            island, taken = self._islands[number], self._seats_taken[number] + 1
            if radius_for(taken) <= island.radius + _ROOM_TO_GROW:
                x, y = (seats(taken)[-1] - seats(len(island.members)).mean(axis=0)).tolist()
                self._places[seq] = (number, island.x + x, island.y + y)
                self._seats_taken[number] = taken
                return True
        return False
