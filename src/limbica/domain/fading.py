"""How a trace fades, comes back, and stirs the mood."""

from typing import NamedTuple

from limbica.domain.times import DAY

SURFACES_FROM = 0.15
UNUSED_AFTER = 7 * DAY
ANCHORING_LINKS = 5
FAINTEST = 0.05  # Where an ordinary trace comes to rest: out of reach of a cue, but never gone.
PROTECTED_FLOOR = 0.2
FORMATIVE_FLOOR = 0.3
ORDINARY_INTENSITY = 5
LASTING_INTENSITY = 8  # A feeling this strong leaves a trace by itself.

_FADE = 0.035  # Per dream: an ordinary trace stops surfacing after 54.
_REVIVAL = {"full": 0.5, "partial": 0.25}
_FIRST_ECHO = 0.2
_FAINTEST_ECHO = 0.005


class Use(NamedTuple):
    """How reachable a trace is, when it was last used, and how often it came back in full."""

    accessibility: float
    used: int
    recalls: int = 0


def floor(*, protected: bool, formative: bool) -> float:
    return FORMATIVE_FLOOR if formative else PROTECTED_FLOOR if protected else FAINTEST


def faded(accessibility: float, intensity: float, *, protected: bool, formative: bool) -> float:
    """A trace's accessibility after one dream in which it lay unused."""
    rate = _FADE * (1.5 - intensity / 10) / (2 if protected or formative else 1)
    return max(accessibility * (1 - rate), floor(protected=protected, formative=formative))


def recalled(use: Use, outcome: str, now: int) -> Use:
    accessibility = use.accessibility + _REVIVAL[outcome] * (1 - use.accessibility)
    return Use(accessibility, now, use.recalls + (outcome == "full"))


def echo(intensity: float, earlier_recalls: int) -> float:
    """How strongly, from 0 to 1, a full recall is felt. It halves each time."""
    strength = _FIRST_ECHO * intensity / 10 / (1 << min(earlier_recalls, 30))
    return strength if strength >= _FAINTEST_ECHO else 0.0
