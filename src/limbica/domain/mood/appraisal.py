"""From what a person expresses to what the agent feels. The two are seldom the same."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from limbica.domain.times import DAY, HOUR


class Response(NamedTuple):
    label: str  # What the agent feels.
    intensity: float  # How strongly, at most.
    personal: bool  # Whether it changes the warmth toward the speaker.
    why: str
    strains: bool = False  # Trouble at work: it passes with a fix, or with a night's rest.


# fmt: off
APPRAISALS = {
    "connection": Response("warmth",    0.6, True,  "thanks and affection bring warmth"),
    "joy":        Response("joy",       0.5, True,  "their joy is shared"),
    "sadness":    Response("concern",   0.6, True,  "their grief brings concern"),
    "fear":       Response("concern",   0.5, True,  "their fear brings concern"),
    "loneliness": Response("concern",   0.5, True,  "their loneliness brings concern"),
    "fatigue":    Response("concern",   0.3, True,  "their tiredness brings a little concern"),
    "anger":      Response("concern",   0.3, False, "their anger is heeded, never mirrored"),
    "curiosity":  Response("curiosity", 0.4, False, "their curiosity is catching"),
    "calm":       Response("calm",      0.4, False, "their calm settles"),
    "energized":  Response("energized", 0.4, False, "their energy is catching"),
    "praise":     Response("pride",     0.5, True,  "praise brings pride"),
    "good_news":  Response("joy",       0.7, True,  "their good news is shared"),
    "bad_news":   Response("concern",   0.75, True, "their bad news brings concern"),
    "rebuke":     Response("regret",    0.7, False, "a rebuke brings regret", strains=True),
    "outage":     Response("worry",     0.7, False, "an outage brings worry", strains=True),
}
# These are felt as strongly as the struggle that they are part of.
SETBACK = Response("stress", 0, False, "a failure weighs more each time", strains=True)
FIX = Response("relief", 0, False, "a fix brings relief")
# fmt: on

# How the work is going: by what a command did, and by what the user says.
FAILURE, SUCCESS, REPORT, CONFIRMATION = PROGRESS = ("failure", "success", "report", "confirmation")

_ROOM, _STRAIN_ROOM = 1.5, 6.0  # The most that one label's intensities add up to.
# Strain fades quickly, so only feelings within this span count toward its limit.
_STRAIN_SPAN = HOUR
# Other labels count toward a limit only in part, so a first grief is always felt.
_SHARE_OF_OTHERS = 1 / 3
_FAINTEST = 0.05


def leading_family(families: list[str]) -> str:
    """A message is felt once. Distress comes before any thanks or joke that goes with it."""
    return min(families, key=lambda family: APPRAISALS[family].label != "concern")


class FeelingBudget:
    """How far one conversation may still move the mood. It is per day, as some last months."""

    def __init__(self, felt: Iterable[tuple[int, str, float]]) -> None:
        self._days: defaultdict[int, list[tuple[int, str, float]]] = defaultdict(list)
        for at, label, intensity in felt:
            self._days[at // DAY].append((at, label, intensity))

    def take(self, at: int, response: Response, strength: float) -> float:
        """A message's intensity. It shrinks as the budget is used up, down to 0."""
        used = sum(
            intensity if label == response.label else intensity * _SHARE_OF_OTHERS
            for day in range(at // DAY - 1, at // DAY + 2)
            for then, label, intensity in self._days[day]
            if abs(then - at) < (_STRAIN_SPAN if response.strains else DAY)
            if label not in (SETBACK.label, FIX.label)
        )
        room = _STRAIN_ROOM if response.strains else _ROOM
        intensity = round(response.intensity * strength * (1 - used / room), 2)
        if intensity < _FAINTEST:
            return 0.0
        self._days[at // DAY].append((at, response.label, intensity))
        return intensity
