"""Finds the emotions that an English text expresses, with small trained weights and a few rules."""

from limbica.language.detection import Detection
from limbica.models.detector.scorer import SENSITIVITIES, Detector

__all__ = ["SENSITIVITIES", "Detection", "Detector"]
