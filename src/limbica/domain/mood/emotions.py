"""The emotion vocabulary: which words name a feeling, and what each does to the mood."""

import re
from typing import NamedTuple

REFERENCE_INTENSITY = 0.8  # The effects below are those of a feeling this strong.

_AXES = {
    "V": "valence",
    "A": "arousal",
    "C": "connection",
    "Cu": "curiosity",
    "E": "energy",
    "T": "trust",
    "An": "anticipation",
    "F": "frustrationTolerance",
}

# Name, family, effect, warmth toward the person involved, and the other words for it.
# Feelings of one family wear each other's effect down when they come close together.
_VOCABULARY = (
    ("joy", "joy", "V+.15 A+.1", 0.05,
     "joyful joyous happiness happy delight delighted excitement excited glad gladness cheerful "
     "cheer elation elated thrilled ecstatic ecstasy euphoria euphoric pleased pleasure bliss "
     "blissful enjoyment enthusiasm enthusiastic overjoyed"),
    ("amusement", "joy", "V+.12 A+.06", 0.06, "amused playful playfulness mirth fun"),
    ("pride", "joy", "V+.15 A+.05 E+.05", 0.04,
     "proud accomplished accomplishment triumph triumphant"),
    ("satisfaction", "joy", "V+.12 F+.05", 0.03, "satisfied fulfilled fulfilment fulfillment"),
    ("sadness", "sadness", "V-.15 A-.1", 0,
     "sad disappointment disappointed melancholy melancholic unhappy unhappiness sorrow sorrowful "
     "down low blue gloom gloomy dejected discouraged discouragement upset"),
    ("grief", "sadness", "V-.2 A-.1 E-.08", 0,
     "grieving mourning heartbreak heartbroken devastated devastation despair hopeless "
     "hopelessness miserable misery depressed"),
    ("nostalgia", "nostalgia", "V+.03 A-.05 C+.08", 0.05,
     "nostalgic sentimental wistful longing bittersweet"),
    ("anger", "anger", "V-.1 A+.2 F-.15", -0.08,
     "angry frustration frustrated irritation irritated irritable mad fury furious rage enraged "
     "outrage outraged exasperation exasperated resentment resentful indignation indignant"),
    ("disgust", "anger", "V-.12 A+.08 T-.05", -0.1,
     "disgusted revulsion repulsed contempt appalled"),
    ("impatience", "anger", "F-.1 A+.1", -0.03, "impatient annoyance annoyed restless grumpy"),
    ("envy", "envy", "V-.08 A+.08 C-.05", -0.04, "envious jealousy jealous"),
    ("fear", "fear", "V-.1 A+.15", 0,
     "afraid fearful scared frightened anxiety anxious worry worried nervous nervousness dread "
     "terror terrified panic panicked apprehension apprehensive unease uneasy alarm alarmed "
     "horror horrified"),
    ("stress", "fear", "V-.08 A+.15 E-.05 F-.08", 0,
     "stressed tense tension overwhelm overwhelmed pressured"),
    ("concern", "concern", "V-.05 A+.05 C+.08", 0.08,
     "concerned sympathy sympathetic compassion compassionate empathy empathetic protective"),
    ("shame", "shame", "V-.12 A+.05 C-.05", 0,
     "ashamed embarrassment embarrassed humiliated humiliation mortified"),
    ("guilt", "shame", "V-.12 A+.05", 0, "guilty regret regretful remorse remorseful sorry"),
    ("calm", "calm", "V+.1 A-.1 F+.1", 0.03,
     "calmness peace peaceful contentment content contented serene serenity relaxed relaxation "
     "tranquil tranquility at-ease comfortable grounded"),
    ("relief", "calm", "V+.12 A-.12 F+.05", 0.03, "relieved reassured reassurance"),
    ("patience", "patience", "F+.1", 0.01, "patient tolerance tolerant acceptance accepting"),
    ("curiosity", "curiosity", "Cu+.15 A+.1", 0.02,
     "curious interest interested fascination fascinated intrigue intrigued inquisitive engaged "
     "engagement absorbed"),
    ("awe", "curiosity", "Cu+.12 V+.1 A+.08", 0.05,
     "awed wonder amazed amazement impressed inspiration inspired"),
    ("surprise", "surprise", "A+.15 Cu+.08", 0,
     "surprised astonished astonishment startled shock shocked"),
    ("confusion", "confusion", "V-.04 A+.05 Cu+.05 F-.05", 0,
     "confused puzzled perplexed baffled bewildered uncertain uncertainty doubt doubtful"),
    ("boredom", "boredom", "Cu-.15 A-.1", 0, "bored apathy apathetic indifferent listless"),
    ("connection", "connection", "C+.15 V+.1 T+.05", 0.15,
     "connected warmth warm affection affectionate love loving loved fondness fond tenderness "
     "tender closeness close belonging caring care"),
    ("gratitude", "connection", "C+.12 V+.12 T+.05", 0.15,
     "grateful thankful thankfulness appreciation appreciative appreciated admiration admiring "
     "touched moved valued"),
    ("loneliness", "loneliness", "C-.15 V-.1", -0.04,
     "lonely disconnection disconnected isolated isolation alone abandoned rejected rejection "
     "excluded ignored distant"),
    ("fatigue", "fatigue", "E-.2 F-.1", 0,
     "fatigued tiredness tired exhaustion exhausted weary weariness drained depleted sleepy "
     "burnout burned-out burnt-out worn-out"),
    ("energized", "energized", "E+.2", 0,
     "energised energetic energy alert alertness refreshed invigorated rested lively"),
    ("determination", "energized", "E+.12 A+.05 F+.05", 0,
     "determined motivated motivation focused focus resolve driven"),
    ("confidence", "confidence", "V+.08 E+.05 T+.05", 0,
     "confident capable prepared ready assured"),
    ("anticipation", "anticipation", "An+.2 A+.1", 0.02,
     "anticipating eagerness eager looking-forward expectant"),
    ("hope", "anticipation", "An+.15 V+.08", 0.02, "hopeful optimism optimistic encouraged"),
    ("letdown", "letdown", "An-.2 V-.1", -0.04,
     "let-down disappointment-expectation deflated disillusioned underwhelmed"),
    ("trust", "trust", "T+.1 C+.05", 0.12,
     "trusting trusted safety safe secure security faith faithful loyal loyalty supported"),
    ("betrayal", "betrayal", "T-.25 V-.2", -0.25, "betrayed hurt violated violation deceived"),
    ("suspicion", "betrayal", "T-.12 A+.05", -0.08,
     "suspicious distrust mistrust wary guarded skeptical sceptical"),
)  # fmt: skip


class Emotion(NamedTuple):
    name: str
    family: str
    effect: dict[str, float]
    warmth: float


def _read_effect(shorthand: str) -> dict[str, float]:
    effect = {}
    for term in shorthand.split():
        axis = term.rstrip("+-.0123456789")
        effect[_AXES[axis]] = float(term[len(axis) :])
    return effect


EMOTIONS = {
    name: Emotion(name, family, _read_effect(effect), warmth)
    for name, family, effect, warmth, _ in _VOCABULARY
}
LABELS = {
    label: EMOTIONS[name] for name, *_, words in _VOCABULARY for label in (name, *words.split())
}

_HEDGES = frozenset({"a", "bit", "deep", "deeply", "feeling", "felt", "little", "mild", "quite"})
_HEDGES |= {"really", "slightly", "so", "somewhat", "very"}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def find_emotion(label: str) -> Emotion | None:
    """The emotion that a label names, in any letter case and common form."""
    return LABELS.get("-".join(word for word in _words(label) if word not in _HEDGES))


def emotions_in(text: str) -> list[Emotion]:
    """The emotions that a phrase such as "dread, then relief" names, in order."""
    words = [word for word in _words(text) if word not in _HEDGES]
    return [
        emotion
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if before not in ("not", "no", "never", "t") and f"{before}-{word}" not in LABELS
        if (emotion := LABELS.get(f"{word}-{after}") or LABELS.get(word))
    ]


def near_labels(label: str) -> list[str]:
    """Known labels that someone who wrote this unknown one may have meant."""
    from difflib import get_close_matches

    named = [emotion.name for emotion in emotions_in(label)]
    spelt_alike = get_close_matches(label.casefold(), LABELS, n=3, cutoff=0.4)
    return list(dict.fromkeys(named + spelt_alike))[:4] or ["joy", "sadness", "fear", "calm"]


def alignment(effect: dict[str, float], other: dict[str, float]) -> float:
    """How far `effect` reaches in the direction of `other`."""
    length: float = sum(value**2 for value in other.values()) ** 0.5
    return sum(value * effect.get(name, 0.0) for name, value in other.items()) / length


def likeness(first: Emotion, second: Emotion) -> float:
    """1 for the same emotion, less for one of its family, and 0 for an unrelated one."""
    if first.name == second.name:
        return 1.0
    cosine = alignment(first.effect, second.effect) / alignment(first.effect, first.effect)
    return 0.4 * max(cosine, 0.0) ** 2 + (0.4 if first.family == second.family else 0.0)
