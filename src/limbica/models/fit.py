"""What was fitted to each embedding model. The scripts in `training/` write it into `fits/`."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from limbica.bounds import Bounds
from limbica.models.names import MULTILINGUAL

Weights = dict[str, float]
FOLDER = files("limbica.models") / "fits"


class Fit(NamedTuple):
    name: str
    # One set for the signals of the index alone, and one for those and the tokens' together. The
    # lines of sessions have two sets of their own on the same scale, and later updates have one.
    weights: dict[str, Weights]
    bounds: Bounds
    projection: str | None  # A digest of the projection that its vectors go through, if any.


def fit_of(model: str) -> Fit:
    """By a model's name or its vectors' tag. Any model of the user's own gets the English fit."""
    return _read("multilingual" if model_of(model) == MULTILINGUAL else "english")


def vector_tag(model: str) -> str:
    """With a new projection the tag changes, so that all is embedded again."""
    projection = fit_of(model).projection
    return f"{model}@{projection}" if projection else model


def model_of(tag: str) -> str:
    return tag.partition("@")[0]


@cache
def _read(name: str) -> Fit:
    saved = json.loads((FOLDER / f"{name}.json").read_bytes())
    return Fit(name, saved["weights"], Bounds(**saved["bounds"]), saved["projection"])
