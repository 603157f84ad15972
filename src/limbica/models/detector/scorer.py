"""A linear model over a passage's features, with a threshold for each family."""

import math
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from limbica.language.detection import Detection
from limbica.language.voice import passages, plain_words
from limbica.models.detector import rules
from limbica.models.detector.features import NEGATED, forms, length_scale, words_and_pairs

SENSITIVITIES = ("quiet", "balanced")
TRAINED_FAMILIES = ("joy", "sadness", "anger", "fear", "connection", "curiosity")

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
WEIGHT_UNIT = 0.01  # The file holds whole numbers.
BIAS = "<bias>"

_RULE_SCORE = 0.8
_CUES_SHOWN = 3
_TELLING_WEIGHT = 100
_SHORT_TEXT = 1000
_NO_WEIGHT = (0,) * len(TRAINED_FAMILIES)

Row = tuple[int, ...]  # A weight for each trained family.
Weights = dict[str, Row]


def threshold_row(sensitivity: str) -> str:
    return f"<{sensitivity}>"


def _added(rows: Iterable[Row | None]) -> Row:
    return tuple(map(sum, zip(_NO_WEIGHT, *filter(None, rows), strict=True)))


class Model:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.word_row = lru_cache(50_000)(lambda word: _added(map(weights.get, forms(word))))

    def logits(self, words: set[str], pairs: set[str]) -> list[float]:
        totals = _added((*map(self.word_row, words), *map(self._weights.get, pairs)))
        scale = length_scale(words)
        return [
            (bias + total * scale) * WEIGHT_UNIT
            for bias, total in zip(self._weights[BIAS], totals, strict=True)
        ]


def _load_weights() -> Weights:
    with WEIGHTS_FILE.open(encoding="utf-8") as file:
        rows = (line.split("\t") for line in file if not line.startswith("#"))
        return {name: tuple(map(int, numbers)) for name, *numbers in rows}


class Detector:
    def __init__(self, sensitivity: str = SENSITIVITIES[0]) -> None:
        weights = _load_weights()
        self._model = Model(weights)
        self._is_telling = lru_cache(50_000)(self._holds_telling_word)
        self._thresholds = [number * WEIGHT_UNIT for number in weights[threshold_row(sensitivity)]]

    def detect(self, text: str) -> list[Detection]:
        """The families that a text expresses, surest first."""
        if len(text) < _SHORT_TEXT and not self._may_fire(text):
            return []
        best: dict[str, Detection] = {}
        parts = passages(text)
        for passage in filter(self._may_fire, parts):
            # A long text gets more chances to fire by accident, so each must clear more.
            for detection in self._in_passage(passage, margin=math.log(len(parts)) / 2):
                if detection.family not in best or detection.score > best[detection.family].score:
                    best[detection.family] = detection
        return sorted(best.values(), key=lambda detection: -detection.score)

    def _may_fire(self, text: str) -> bool:
        """Faint words alone make no emotion. That spares most text any further work."""
        return any(map(self._is_telling, text.split()))

    def _holds_telling_word(self, chunk: str) -> bool:
        words, _ = words_and_pairs(chunk.lower().replace("’", "'"))
        return any(
            word in rules.TELLING_WORDS or max(self._model.word_row(word)) >= _TELLING_WEIGHT
            for word in words
        )

    def _in_passage(self, passage: str, margin: float) -> list[Detection]:
        text = plain_words(passage)
        words, pairs = words_and_pairs(text)
        detections = [
            Detection(family, _RULE_SCORE, passage, (cue,))
            for family, cue in rules.matches(text, words)
        ]
        for column, logit in enumerate(self._model.logits(words, pairs)):
            if logit >= self._thresholds[column] + margin:
                score = round(1 / (1 + math.exp(-logit)), 4)
                cues = self._cues(words, column)
                detections.append(Detection(TRAINED_FAMILIES[column], score, passage, cues))
        return detections

    def _cues(self, words: set[str], column: int) -> tuple[str, ...]:
        weighed = sorted([(-self._model.word_row(word)[column], word) for word in words])
        return tuple(
            word.replace(NEGATED, "not ")
            for weight, word in weighed[:_CUES_SHOWN]
            if weight < weighed[0][0] / 3
        )
