"""Say why a passage was found, and whether it is likely to be about the query at all."""

import numpy as np

from limbica.retrieval.arrays import Mask
from limbica.retrieval.probe import Probe
from limbica.retrieval.ranking import Ranking
from limbica.retrieval.signals import Signals

# Each reason, the signal behind it, and the value from which that signal counts.
_REASONS = (
    ("exact", "literal", 0.5),
    ("keywords", "coverage", 0.01),
    ("phrase", "phrase", 0.3),
    ("meaning", "cosine", 0.2),
    ("similar words", "tokens", 0.35),
    ("context", "context", 0.08),
    ("person", "person", 0.5),
    ("date", "date", 0.3),
)


def reasons(ranking: Ranking, rows: list[int]) -> list[list[str]]:
    signals = ranking.signals
    own = "tokens" if "tokens" in signals else "keywords"
    signals = signals | {"context": signals[f"{own}_in_window"] - signals[own]}
    counted = {
        reason: (signals[name][rows] >= least).tolist()
        for reason, name, least in _REASONS
        if name in signals
    }
    return [
        [reason for reason, flags in counted.items() if flags[n]] or ["nearest"]
        for n in range(len(rows))
    ]


def is_strong(probe: Probe, signals: Signals) -> Mask:
    by_words = signals["coverage"] >= 0.6
    if not (probe.by_meaning and probe.legible):
        return by_words
    return np.asarray(by_words | (signals["focus"] >= 0.3))
