"""The one scale of words for a mood. Words measure the distance from baseline, not from zero."""

from limbica.domain.mood.dynamics import Dimensions
from limbica.domain.mood.emotions import EMOTIONS, Emotion, alignment
from limbica.text import listed

SETTLED = "settled"
STEADY = "steady"
TONE_ONLY = "This colours my tone, never my care, judgement or honesty."

_DEGREES = ((0.42, "very "), (0.17, ""), (0.09, "slightly "))

# A mood is named after the emotion in whose direction it lies farthest.
_MOODS = {
    "joy": "cheerful",
    "sadness": "low",
    "anger": "irritable",
    "fear": "uneasy",
    "stress": "tense",
    "shame": "subdued",
    "calm": "serene",
    "curiosity": "curious",
    "boredom": "listless",
    "connection": "warm",
    "loneliness": "lonely",
    "fatigue": "tired",
    "energized": "energetic",
    "anticipation": "eager",
    "letdown": "deflated",
    "trust": "trusting",
    "betrayal": "hurt",
    "suspicion": "guarded",
    "impatience": "restless",
    "patience": "patient",
    "concern": "concerned",
    "surprise": "stirred",
}

# Each dimension's words for below and above its baseline.
_LEVELS = {
    "valence": ("low", "cheerful"),
    "arousal": ("quiet", "stirred"),
    "connection": ("distant", "warm"),
    "curiosity": ("listless", "curious"),
    "energy": ("tired", "energetic"),
    "trust": ("guarded", "trusting"),
    "anticipation": ("deflated", "eager"),
    "frustrationTolerance": ("restless", "patient"),
}


def _graded(word: str, distance: float) -> str | None:
    return next((degree + word for least, degree in _DEGREES if distance >= least), None)


def _shift(dimensions: Dimensions, baseline: Dimensions) -> Dimensions:
    return {name: dimensions[name] - rest for name, rest in baseline.items()}


def dominant_emotion(dimensions: Dimensions, baseline: Dimensions) -> tuple[Emotion, float] | None:
    """The emotion that a mood is most like and how far it reaches, or None when settled."""
    shift = _shift(dimensions, baseline)
    distance, name = max((alignment(shift, EMOTIONS[name].effect), name) for name in _MOODS)
    return (EMOTIONS[name], distance) if distance >= _DEGREES[-1][0] else None


def mood_word(dimensions: Dimensions, baseline: Dimensions) -> str:
    """A word or two for the whole mood."""
    dominant = dominant_emotion(dimensions, baseline)
    return (dominant and _graded(_MOODS[dominant[0].name], dominant[1])) or SETTLED


def level_words(dimensions: Dimensions, baseline: Dimensions) -> dict[str, str]:
    """A word or two for each dimension."""
    return {
        name: _graded(_LEVELS[name][shift > 0], abs(shift)) or STEADY
        for name, shift in _shift(dimensions, baseline).items()
    }


def mood_text(dimensions: Dimensions, baseline: Dimensions) -> str:
    """The mood in the first person. It holds no triggers or people, so anyone may see it."""
    word = mood_word(dimensions, baseline)
    shift = _shift(dimensions, baseline)
    levels = level_words(dimensions, baseline)
    strongest = sorted(levels, key=lambda name: -abs(shift[name]))[:3]
    others = [
        levels[name]
        for name in levels
        if name in strongest and levels[name].split()[-1] not in (STEADY, word.split()[-1])
    ]
    return f"I feel {listed([word, *others])}. {TONE_ONLY}"
