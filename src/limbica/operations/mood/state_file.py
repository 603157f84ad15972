"""What OpenClaw's mood files show of the mood, and what their edits and scripts do to it."""

from typing import TYPE_CHECKING, Annotated, cast

from limbica.domain.filters import Filters
from limbica.domain.mood.dynamics import (
    BASELINE,
    DECAY_STEP,
    Dimensions,
    Event,
    Temperament,
    clamp,
    mood_at,
)
from limbica.domain.projects import PERSONAL
from limbica.operations.core.arguments import FRACTION, Flag, Time
from limbica.operations.core.audience import audience
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import MappingRule, NumberRule
from limbica.operations.mood.feelings import (
    Amounts,
    adjustment,
    describe_event,
    describe_mood,
    enter,
    rounded,
)
from limbica.store import entities, ledger, memories, mood_feed
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import Decay, MoodView, RevisedMood

_RECENT = 10
_PAGE = 2_000
_LAST_DECAY = "last_decay_run"
_LEAST_STEP = 0.01  # A job that fires a little early has nothing to make up.

Change = Annotated[int | None, NumberRule(0, 2**53, whole=True)]
Rates = Annotated[Dimensions | None, MappingRule(dict.fromkeys(BASELINE, FRACTION))]


@operation("read", "internal", mood="reads", unasked=True)
def get_mood_view(mind: Mind, after: Change = None) -> "MoodView":
    """The mood and the latest feelings. With an earlier `cursor` as `after`, what is new too."""
    told = audience(mind, PERSONAL)  # OpenClaw's model reads these files.
    with mind.reading() as tx:
        recent = memories.newest(tx, Filters(("emotional_state",)), _RECENT)
        new = [] if after is None else mood_feed.entered_after(tx, after, _PAGE)
        return {
            **describe_mood(tx, mind.now),
            "entity": str(mind.name),
            "entity_id": mind.entity_id,
            "timezone": mind.timezone,
            "decay_rates": ledger.temperament(tx).decay_rates,
            "recent": [describe_event(memory, told) for memory in recent],
            "events": [describe_event(memory, told) for memory in memories.by_seq(tx, new)],
            "released": after is not None and mood_feed.any_released_after(tx, after),
            "more": len(new) == _PAGE,
            "cursor": new[-1] if len(new) == _PAGE else entities.changes(tx),
        }


@operation("write", "internal", mood="changes")
def revise_mood(
    mind: Mind,
    dimensions: Amounts = None,
    baseline: Amounts = None,
    decay_rates: Rates = None,
    date: Time = None,
    at_install: Flag = False,
) -> "RevisedMood":
    """Take in the values of a state file. The mood goes on from where it is, or is set to be."""
    at = min(mind.time(date), mind.now)
    with mind.writing() as tx:
        wanted = _mood(tx, at) | _clamped(dimensions)
        old = ledger.temperament(tx)
        new = Temperament(old.baseline | _clamped(baseline), old.decay_rates | (decay_rates or {}))
        if new != old:
            ledger.set_temperament(tx, new)
        if set_to := _differences(wanted, _mood(tx, at)):
            reason = "taken over from the state file" if at_install else "edited in the state file"
            enter(tx, [adjustment(Event(at, set_to=set_to), reason)])
        if at_install:
            entities.set_state(tx, _LAST_DECAY, mind.now)
        return cast("RevisedMood", describe_mood(tx, mind.now))


@operation("write", "internal", mood="changes")
def top_up_decay(mind: Mind, dry_run: Flag = False) -> "Decay":
    """Add what time has not yet done of one full decay step since the last such call."""
    with mind.reading() if dry_run else mind.writing() as tx:
        elapsed = mind.now - (entities.get_state(tx, _LAST_DECAY) or mind.now)
        missing = min(1 - elapsed / DECAY_STEP, 1.0)
        steps = missing if missing >= _LEAST_STEP else 0.0
        temperament = ledger.temperament(tx)
        before = _mood(tx, mind.now)
        after = temperament.decayed(before, steps)
        if not dry_run:
            entities.set_state(tx, _LAST_DECAY, mind.now)
            if _differences(after, before):
                enter(tx, [adjustment(Event(mind.now, decay_steps=steps), "decay")])
    return {"before": rounded(before), "after": rounded(after), "rates": temperament.decay_rates}


def _mood(tx: Transaction, at: int) -> Dimensions:
    return mood_at(ledger.state_at(tx, at), at, ledger.temperament(tx))


def _clamped(values: Dimensions | None) -> Dimensions:
    return {name: float(clamp(name, value)) for name, value in (values or {}).items()}


def _differences(wanted: Dimensions, current: Dimensions) -> Dimensions:
    """The values that differ in the four decimals that anyone sees."""
    return {name: value for name, value in wanted.items() if round(value - current[name], 4)}
