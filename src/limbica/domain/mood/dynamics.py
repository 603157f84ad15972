"""The mood's maths: how events move it, and how time brings it back."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from limbica.domain.mood.emotions import EMOTIONS, REFERENCE_INTENSITY
from limbica.domain.times import DAY, HOUR

Dimensions = dict[str, float]

BASELINE: Dimensions = {
    "valence": 0.1,
    "arousal": 0.3,
    "connection": 0.4,
    "curiosity": 0.5,
    "energy": 0.5,
    "trust": 0.5,
    "anticipation": 0.3,
    "frustrationTolerance": 0.5,
}
DECAY_STEP = 6 * HOUR
DECAY_RATE = 0.1  # The share of the distance to baseline that one step closes.
HABITUATION_SPAN = HOUR
STRAIN_HALF_LIFE = 4 * HOUR  # A bad morning is over after a night.
WARMTH_HALF_LIFE = 90 * DAY
# Feelings alone take a dimension at most this far from its baseline toward its bound.
REACH = 0.95


def bounds(dimension: str) -> tuple[float, float]:
    return (-1.0 if dimension == "valence" else 0.0, 1.0)


def clamp(dimension: str, value: float) -> float:
    low, high = bounds(dimension)
    return min(max(value, low), high)


class Temperament(NamedTuple):
    """Where one entity's mood rests, and how fast each dimension returns there."""

    baseline: Dimensions = BASELINE
    decay_rates: Dimensions = dict.fromkeys(BASELINE, DECAY_RATE)

    def remaining(self, dimension: str, steps: float) -> float:
        """The share of a distance from baseline that is left after so many decay steps."""
        return math.pow(1 - self.decay_rates[dimension], steps)

    def decayed(self, dimensions: Dimensions, steps: float) -> Dimensions:
        return {
            name: rest + (dimensions[name] - rest) * self.remaining(name, steps)
            for name, rest in self.baseline.items()
        }


class Event(NamedTuple):
    """One line of the ledger: a feeling, or an exact adjustment."""

    at: int
    emotion: str | None = None  # A key of EMOTIONS. An unknown label has none and moves nothing.
    intensity: float = 0.0
    person: str | None = None
    set_to: Dimensions | None = None
    add: Dimensions | None = None
    decay_steps: float = 0.0  # Decay on top of what time does.
    strains: bool = False  # It comes of trouble at work, and passes within hours.
    eases: float = 0.0  # The share of that strain that it takes away, as a fix does.

    @property
    def is_adjustment(self) -> bool:
        return bool(self.set_to or self.add or self.decay_steps)


class State(NamedTuple):
    """The mood just after an event. The next state follows from it and the next event alone."""

    at: int
    dimensions: Dimensions
    effect: Dimensions  # What that event did.
    habit: dict[str, tuple[float, int]]  # Per family: how used to it the entity was, and when.
    # The part of each dimension's distance from baseline that is strain.
    strain: Dimensions = {}  # noqa: RUF012 - never changed in place.


class Warmth(NamedTuple):
    """What is felt toward one person, from -1 to 1."""

    value: float
    at: int

    def as_of(self, at: int) -> float:
        return self.value * math.pow(0.5, (at - self.at) / WARMTH_HALF_LIFE)


def mood_at(state: State | None, at: int, temperament: Temperament) -> Dimensions:
    """The mood at a time, given the last state before it."""
    if state is None:
        return dict(temperament.baseline)
    steps = (at - state.at) / DECAY_STEP
    mood = temperament.decayed(state.dimensions, steps)
    for name, amount in state.strain.items():
        passed = amount * temperament.remaining(name, steps) * (1 - _unrested(at - state.at))
        mood[name] = clamp(name, mood[name] - passed)
    return mood


def advance(state: State | None, event: Event, temperament: Temperament) -> State:
    before = mood_at(state, event.at, temperament)
    after = temperament.decayed(before, event.decay_steps) if event.decay_steps else dict(before)
    habit, strain = _habit_at(state, event.at), _strain_at(state, event, temperament)
    if event.eases == 1:  # What goes wrong after a fix is a new trouble, and is felt afresh.
        state = state and state._replace(habit={})
        habit = {}
    for name, amount in strain.items():
        after[name] = clamp(name, after[name] - amount * event.eases)
        strain[name] -= amount * event.eases
    if event.emotion:
        emotion = EMOTIONS[event.emotion]
        strength = _strength(state, event)
        for name, amount in emotion.effect.items():
            rest = temperament.baseline[name]
            after[name] = _pushed(after[name], amount * strength, rest, bounds(name))
        # A faint feeling dulls the next one only faintly.
        added = min(event.intensity / REFERENCE_INTENSITY, 1.0)
        habit[emotion.family] = (_familiarity(state, emotion.family, event.at) + added, event.at)
    for name, amount in (event.add or {}).items():
        after[name] = clamp(name, after[name] + amount)
    for name, value in (event.set_to or {}).items():
        after[name] = clamp(name, value)
    effect = {name: after[name] - before[name] for name in after if after[name] != before[name]}
    for name, amount in effect.items() if event.strains else ():
        strain[name] = strain.get(name, 0.0) + amount
    shifts = {name: after[name] - temperament.baseline[name] for name in strain}
    # Strain is never more than the distance itself, so its passing only leads back to baseline.
    strain = {
        name: min(amount, shifts[name], key=abs)
        for name, amount in strain.items()
        if amount * shifts[name] > 0 and abs(amount) > 1e-6 and name not in (event.set_to or ())
    }
    return State(event.at, after, effect, habit, strain)


def warmed(warmth: Warmth | None, state: State | None, event: Event) -> Warmth:
    """The warmth toward an event's person after it, given the mood's state before it."""
    before = warmth.as_of(event.at) if warmth else 0.0
    amount = EMOTIONS[event.emotion].warmth * _strength(state, event) if event.emotion else 0.0
    return Warmth(_pushed(before, amount, 0.0, (-1.0, 1.0)), event.at)


def remaining_effects(
    newest_first: Iterable[tuple[Event, State]], at: int, temperament: Temperament
) -> Iterator[Dimensions]:
    """What is left, at a time, of each event's effect."""
    extra_steps, uneased = 0.0, 1.0
    overwritten: set[str] = set()
    for event, state in newest_first:
        steps = (at - event.at) / DECAY_STEP + extra_steps
        left = _unrested(at - event.at) * uneased if event.strains else 1.0
        effect = state.effect
        if event.eases:  # The easing already shows as a smaller strain, so it is not counted twice.
            own = EMOTIONS[event.emotion].effect if event.emotion else {}
            strength = event.intensity / REFERENCE_INTENSITY
            effect = {
                name: min(effect.get(name, 0.0), by * strength, key=abs) for name, by in own.items()
            }
        yield {
            name: amount * temperament.remaining(name, steps) * left
            for name, amount in effect.items()
            if name not in overwritten and not event.decay_steps
        }
        uneased *= 1 - event.eases
        extra_steps += event.decay_steps
        overwritten.update(event.set_to or ())


def _unrested(elapsed: int) -> float:
    return math.pow(0.5, elapsed / STRAIN_HALF_LIFE)


def _strain_at(state: State | None, event: Event, temperament: Temperament) -> Dimensions:
    if state is None:
        return {}
    elapsed = event.at - state.at
    steps = elapsed / DECAY_STEP + event.decay_steps
    return {
        name: amount * temperament.remaining(name, steps) * _unrested(elapsed)
        for name, amount in state.strain.items()
    }


def _habit_at(state: State | None, at: int) -> dict[str, tuple[float, int]]:
    habit = state.habit if state else {}
    return {family: entry for family, entry in habit.items() if at - entry[1] < HABITUATION_SPAN}


def _familiarity(state: State | None, family: str, at: int) -> float:
    level, since = _habit_at(state, at).get(family, (0.0, at))
    return level * (1 - (at - since) / HABITUATION_SPAN)


def _strength(state: State | None, event: Event) -> float:
    family = EMOTIONS[event.emotion].family if event.emotion else ""
    return event.intensity / REFERENCE_INTENSITY / (1 + _familiarity(state, family, event.at))


def _pushed(value: float, amount: float, rest: float, limits: tuple[float, float]) -> float:
    """Move a value, with an effect that shrinks once it is halfway from `rest` to its limit."""
    direction = math.copysign(1.0, amount)
    span = abs(limits[amount > 0] - rest)
    position = (value - rest) * direction
    whole = min(abs(amount), max(span / 2 - position, 0.0))
    room = span * REACH - (position + whole)
    damped, scale = 0.0, span * (REACH - 0.5)  # A tiny span makes it zero.
    if room > 0 and scale > 0:
        damped = room * -math.expm1((whole - abs(amount)) / scale)
    return min(max(value + direction * (whole + damped), limits[0]), limits[1])
