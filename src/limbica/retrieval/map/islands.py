"""Laying memories out as a map: each topic is an island, and like topics lie near each other.

Positions come from the vectors alone, in time proportional to their number, so the browser has
no forces to simulate. Neighbouring memories lie about one unit apart.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from limbica.language.query import STOP_WORDS
from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats, Ints

_MOST_ISLANDS = 40
_CLUSTERING_ROUNDS = 10
_PACKING_ROUNDS = 240
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_SPACING = 0.62
_WIDENING = 1.5  # Screens are wider than they are tall.
_NAMING_SAMPLE = 200


class Island(NamedTuple):
    members: Ints
    x: float
    y: float
    radius: float


def lay_out(vectors: Floats) -> tuple[Floats, list[Island]]:
    """A position for each row, and the islands."""
    groups = _cluster(vectors)
    radii = np.array([radius_for(len(members)) for members in groups])
    centres = _pack(
        _flatten(np.array([vectors[members].mean(axis=0) for members in groups])), radii
    )
    positions = np.zeros((len(vectors), 2), np.float32)
    for members, centre in zip(groups, centres, strict=True):
        positions[members] = centre + _sunflower(_flatten(vectors[members]))
    return positions, [
        Island(members, x, y, radius)
        for members, (x, y), radius in zip(groups, centres.tolist(), radii.tolist(), strict=True)
    ]


def radius_for(count: int) -> float:
    return _SPACING * math.sqrt(count) + 0.5


def seats(count: int) -> Floats:
    """Evenly spaced points in a disc, from its middle outwards."""
    turns = np.arange(count)
    directions = np.stack([np.cos(turns * _GOLDEN_ANGLE), np.sin(turns * _GOLDEN_ANGLE)], 1)
    return np.asarray(_SPACING * np.sqrt(turns + 0.5)[:, None] * directions)


def name_islands(texts: Sequence[Sequence[str]]) -> list[str]:
    """For each island's texts, the words that are common there and rare on the others."""
    counts = [
        Counter(word for text in own[:_NAMING_SAMPLE] for word in _telling_words(text))
        for own in texts
    ]
    everywhere = sum(counts, Counter())
    names = []
    for own in counts:
        typical = {word: count**2 / everywhere[word] for word, count in own.items() if count > 1}
        names.append(" · ".join(sorted(typical, key=lambda word: (-typical[word], word))[:2]))
    return names


def _telling_words(text: str) -> set[str]:
    return set(re.findall(r"\b[^\W\d_]{4,14}\b", text.lower())) - STOP_WORDS


def _cluster(vectors: Floats) -> list[Ints]:
    """Spherical k-means, seeded, so that the same memories give the same map."""
    count = min(math.ceil(math.sqrt(len(vectors) / 2)), _MOST_ISLANDS)
    centres = vectors[np.random.default_rng(0).choice(len(vectors), count, replace=False)]
    for _ in range(_CLUSTERING_ROUNDS):
        labels = np.argmax(vectors @ centres.T, axis=1)
        centres = unit(np.eye(count, dtype=np.float32)[labels].T @ vectors + 1e-6 * centres)
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def _flatten(vectors: Floats) -> Floats:
    """About the first two principal components, by power iteration."""
    centred = vectors - vectors.mean(axis=0)
    axes = np.random.default_rng(0).standard_normal((vectors.shape[1], 2))
    for _ in range(6):
        axes = np.linalg.qr(centred.T @ (centred @ axes.astype(np.float32)))[0]
    return np.asarray(centred @ axes)


def _pack(wanted: Floats, radii: Floats) -> Floats:
    """Pull circles together from where they want to be, without letting them overlap."""
    reach = math.sqrt((radii**2).sum())
    jitter = np.random.default_rng(0).standard_normal(wanted.shape) * 0.01
    centres = (wanted / max(np.abs(wanted).max(), 1e-6) + jitter) * reach * (_WIDENING, 1)
    least = radii[:, None] + radii + max(1.6, reach / 18)
    np.fill_diagonal(least, 0)
    for turn in range(_PACKING_ROUNDS):
        if turn < _PACKING_ROUNDS * 3 // 4:
            centres *= (1 - 0.03 / _WIDENING**2, 1 - 0.03)
        apart = centres[:, None] - centres
        distances = np.maximum(np.linalg.norm(apart, axis=2), 1e-6)
        centres += 0.5 * (apart * (np.maximum(least - distances, 0) / distances)[..., None]).sum(
            axis=1
        )
    return np.asarray(centres)


def _sunflower(flat: Floats) -> Floats:
    """A seat for each point, in about its own ring and direction."""
    turns = np.arange(len(flat))
    angles = (turns * _GOLDEN_ANGLE + math.pi) % math.tau - math.pi
    disc = seats(len(flat))
    outward = np.argsort(np.linalg.norm(flat, axis=1))
    placed = np.empty_like(disc)
    for ring in np.split(turns, [8 * step**2 for step in range(1, math.isqrt(len(flat) // 8) + 1)]):
        points = outward[ring]
        by_direction = points[np.argsort(np.arctan2(flat[points, 1], flat[points, 0]))]
        placed[by_direction] = disc[ring[np.argsort(angles[ring])]]
    return np.asarray(placed - disc.mean(axis=0))
