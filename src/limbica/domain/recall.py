"""How a trace's scores combine, and how much of it a cue brings back.

Meaning leads. A stated feeling, keys and context help, and everything else only breaks ties.
"""

from typing import NamedTuple

from limbica.bounds import Bounds
from limbica.domain.mood.emotions import emotions_in, likeness
from limbica.domain.times import DAY

_RECENCY_HALF_LIFE = 30 * DAY
_OTHER_WORD = 0.75  # "scared" is much like "terrified", but "terrified" itself is likelier.
_STATED_FEELING, _MOOD = 0.12, 0.01
_KEYS, _CONTEXT, _ACCESSIBILITY, _RECENCY = 0.25, 0.08, 0.02, 0.005

# Similarity alone barely tells a stored experience from one that only resembles it. So a full
# recall needs a lead over the runner-up too, unless the cue is all but a quotation.
_LEAST_LEAD, _GREATEST_LEAD = 0.16, 0.32
_ALIKE_FEELING = 0.5


class ScoreParts(NamedTuple):
    """Each is from 0 to 1."""

    meaning: float
    emotion: float
    keys: float
    context: float
    accessibility: float
    recency: float

    def evidence(self, *, feeling_stated: bool) -> float:
        """What the cue itself says for this trace."""
        felt = _STATED_FEELING * self.emotion if feeling_stated else 0.0
        return self.meaning + felt + _KEYS * self.keys + _CONTEXT * self.context

    def total(self, *, feeling_stated: bool) -> float:
        mood = 0.0 if feeling_stated else _MOOD * self.emotion
        ties = mood + _ACCESSIBILITY * self.accessibility + _RECENCY * self.recency
        return self.evidence(feeling_stated=feeling_stated) + ties

    def total_without_cue(self) -> float:
        return (
            0.6 * self.emotion
            + 0.25 * self.context
            + 0.1 * self.accessibility
            + 0.05 * self.recency
        )


def emotional_match(feeling: str, arc: str) -> float:
    """How well each feeling that is asked for appears somewhere in a trace's arc."""
    asked, told = feeling.strip().casefold(), arc.strip().casefold()
    if asked == told:
        return 1.0
    wanted, present = emotions_in(asked), emotions_in(told)
    if not (wanted and present):
        return _OTHER_WORD * (asked in told.replace(",", " ").split())
    alike = sum(max(likeness(one, other) for other in present) for one in wanted) / len(wanted)
    return alike if asked in told else _OTHER_WORD * alike


def recency(age: int) -> float:
    return float(0.5 ** (max(age, 0) / _RECENCY_HALF_LIFE))


def outcome(
    best: ScoreParts, runner_up: ScoreParts | None, bounds: Bounds, *, feeling_stated: bool
) -> str:
    evidence = best.evidence(feeling_stated=feeling_stated)
    lead = evidence - (runner_up.evidence(feeling_stated=feeling_stated) if runner_up else 0.0)
    stands_out = lead >= _LEAST_LEAD and evidence + min(lead, _GREATEST_LEAD) >= bounds.trace_full
    if stands_out or best.meaning >= bounds.trace_unmistakable:
        return "full"
    if evidence >= bounds.trace_partial:
        return "partial"
    if evidence >= bounds.trace_familiar or (feeling_stated and best.emotion >= _ALIKE_FEELING):
        return "familiar"
    return "nothing"
