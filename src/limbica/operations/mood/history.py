"""Looking back on feelings, and taking one back."""

from statistics import fmean
from typing import TYPE_CHECKING, Annotated, cast

from limbica.domain.filters import Filters
from limbica.domain.mood.dynamics import BASELINE, Dimensions, mood_at
from limbica.domain.mood.emotions import EMOTIONS, emotions_in, likeness, near_labels
from limbica.domain.mood.words import mood_word
from limbica.domain.records import SEARCHABLE_TYPES, Memory
from limbica.domain.times import DAY, HOUR, to_iso
from limbica.operations.core.arguments import Id, Limit, Query
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.memory.forgetting import release
from limbica.operations.memory.saving import excerpt, present_all
from limbica.operations.mood.feelings import describe_event, describe_mood, rounded
from limbica.store import ledger, memories
from limbica.store.database import Transaction
from limbica.text import counted, listed

if TYPE_CHECKING:
    from limbica.types import (
        Direction,
        EmotionalTrend,
        MemoryPreview,
        MoodHistory,
        RecalledFeeling,
        RecalledFeelings,
        Undone,
    )

_ALIKE = 0.5
_AROUND = 3 * HOUR
_MEMORIES_AROUND = 3
_TREND_POINTS = 28
_NOTABLE_CHANGE = 0.05
_EVENTS_SCANNED = 5_000

Days = Annotated[float, NumberRule(1, 3660)]


@operation("destroy", mood="changes")
def undo_emotion(mind: Mind, id: Id) -> "Undone":
    """Take back a logged feeling, as if it had never been."""
    released = release(mind, id, "emotional_state", "adjustment")
    with mind.reading() as tx:
        return {**released, "undone": True, **describe_mood(tx, mind.now)}


@operation("read")
def recall_feeling(mind: Mind, feeling: Query, limit: Limit = 5) -> "RecalledFeelings":
    """Past times that felt like this, with the memories around them."""
    asked = emotions_in(feeling)
    with mind.reading() as tx:
        scores = {
            entry.seq: (alike, entry.event.at)
            for emotion in EMOTIONS.values()
            if (alike := max((likeness(emotion, one) for one in asked), default=0)) >= _ALIKE
            for entry in ledger.latest_of(tx, emotion.name, limit)
        }
        states = memories.by_seq(tx, sorted(scores, key=scores.__getitem__, reverse=True)[:limit])
        if not asked:
            states = _labelled(tx, feeling)[:limit]
        items = [
            cast(
                "RecalledFeeling",
                {**record, **describe_event(state), "memories": _around(tx, state)},
            )
            for state, record in zip(states, present_all(tx, states), strict=True)
        ]
    if asked or items:
        return {"items": items}
    return {"items": [], "warning": f"No known feeling. Try {listed(near_labels(feeling), 'or')}."}


@operation("read", mood="reads")
def get_emotional_trend(mind: Mind, days: Days = 7) -> "EmotionalTrend":
    """How your mood has moved lately, and the feelings logged most."""
    since = mind.now - int(days * DAY)
    with mind.reading() as tx:
        baseline = ledger.temperament(tx).baseline
        samples = _samples(tx, since, mind.now, _TREND_POINTS)
        emotions = dict(ledger.count_emotions(tx, since, mind.now))
    moods = list(samples.values())
    average = {name: fmean(mood[name] for mood in moods) for name in BASELINE}
    half = len(moods) // 2
    change = fmean(m["valence"] for m in moods[half:]) - fmean(m["valence"] for m in moods[:half])
    direction: Direction = (
        "steady" if abs(change) < _NOTABLE_CHANGE else "rising" if change > 0 else "falling"
    )
    return {
        "days": days,
        "text": f"On the whole I felt {mood_word(average, baseline)}; my spirits were {direction}, "
        f"with {counted(sum(emotions.values()), 'feeling')} logged.",
        "direction": direction,
        "average": rounded(average),
        "emotions": emotions,
        "points": [
            {
                "date": to_iso(at),
                "mood": mood_word(mood, baseline),
                "valence": rounded(mood)["valence"],
                "arousal": rounded(mood)["arousal"],
            }
            for at, mood in samples.items()
        ],
    }


@operation("read", "internal", mood="reads")
def get_mood_history(
    mind: Mind,
    days: Days = 7,
    points: Annotated[int, NumberRule(2, 2_000, whole=True)] = 200,
    events: Annotated[int, NumberRule(0, 1_000, whole=True)] = 0,
) -> "MoodHistory":
    """Every dimension at evenly spaced times up to now, and the period's strongest feelings."""
    since = mind.now - int(days * DAY)
    with mind.reading() as tx:
        samples = _samples(tx, since, mind.now, points)
        entries = ledger.latest(tx, mind.now, _EVENTS_SCANNED, since) if events else []
        felt = [entry for entry in entries if not entry.event.is_adjustment]
        strongest = sorted(felt, key=lambda entry: -entry.event.intensity)[:events]
        strongest.sort(key=lambda entry: entry.event.at)
        states = memories.by_seq(tx, [entry.seq for entry in strongest])
        felt_in_all = memories.count(tx, Filters(("emotional_state",), since=since, until=mind.now))
    by_seq = {entry.seq: entry for entry in strongest}
    return {
        "feelings": felt_in_all,
        "dates": [to_iso(at) for at in samples],
        "series": {name: [round(m[name], 4) for m in samples.values()] for name in BASELINE},
        "events": [
            {
                **describe_event(state),
                "effect": rounded(by_seq[state.seq].state.effect),
                "dimensions": rounded(by_seq[state.seq].state.dimensions),
            }
            for state in states
        ],
    }


def _samples(tx: Transaction, since: int, until: int, count: int) -> dict[int, Dimensions]:
    temperament = ledger.temperament(tx)
    times = (since + (until - since) * step // (count - 1) for step in range(count))
    return {at: mood_at(ledger.state_at(tx, at), at, temperament) for at in times}


def _labelled(tx: Transaction, label: str) -> list[Memory]:
    """Recent states under a label that the vocabulary does not have."""
    recent = memories.newest(tx, Filters(("emotional_state",)), _EVENTS_SCANNED)
    return [state for state in recent if state.headline.casefold() == label.strip().casefold()]


def _around(tx: Transaction, state: Memory) -> "list[MemoryPreview]":
    """The memories nearest in time to a feeling, on either side of it."""
    near: list[Memory] = []
    # Widen the window in steps, since a long list keeps only its newest memories.
    for reach in (_AROUND // 36, _AROUND // 6, _AROUND):
        window = Filters(SEARCHABLE_TYPES, since=state.date - reach, until=state.date + reach)
        if len(near := memories.newest(tx, window, 100)) >= _MEMORIES_AROUND:
            break
    near.sort(key=lambda memory: abs(memory.date - state.date))
    return [excerpt(memory) for memory in near[:_MEMORIES_AROUND]]
