"""Finds the emotions that an English text expresses, with small trained weights and a few rules."""

from limbica.models.detector.scorer import SENSITIVITIES, Detection, Detector

__all__ = ["SENSITIVITIES", "Detection", "Detector"]
