"""Patterns for what the weights cannot know.

GoEmotions has no labels for calm, loneliness, fatigue or energy, and few examples of the plainest
reports, such as "I am furious". A state counts only as the writer's own: a pool can be exhausted.
"""

import re
from collections.abc import Iterator

from limbica.models.detector.features import NEGATED, NEGATIONS

_DEAR = (
    r"(?:my|our) (?:\w+ )?(?:m[ou]m|mother|dad|father|grand\w+|wife|husband|partner|son|daughter"
    r"|brother|sister|aunt|uncle|baby|friend|dog|cat)"
)
# Family: the states that follow "I am" or "I feel", and phrases that stand alone.
_PATTERNS = {
    "calm": (
        "calm,calmer,relaxed,peaceful,serene,at peace,at ease,relieved,contented",
        r"(?:what|such|that's|it's) a (?:huge |big )?relief|weight off my (?:mind|shoulders)"
        r"|(?:calm|peaceful|relaxing) (?:day|morning|evening|night|weekend)|i feel content",
    ),
    "loneliness": (
        "lonely,lonelier,lonesome,isolated,left out,alone",
        r"(?:no ?one|nobody) (?:to talk to|(?:ever )?(?:talks to|cares about|understands) me)"
        r"|i have no friends|my loneliness|(?:it's|it gets) (?:so |really )?lonely",
    ),
    "fatigue": (
        "tired,weary,exhausted,drained,sleepy,fatigued,knackered,worn out,wiped out,burned out,"
        "burnt out,running on empty",
        r"(?:can't|can barely|can hardly) keep my eyes open|i (?:barely|hardly|haven't) slept"
        r"|i (?:really )?need (?:some sleep|sleep|a nap)|i have no energy|exhausting (?:day|week)",
    ),
    "energized": (
        "energized,energised,energetic,refreshed,invigorated,recharged,rested,wide awake,pumped,"
        "fired up,full of energy,raring to go",
        r"i have (?:so much|(?:tons|loads|lots) of) energy|i slept (?:really |so )?(?:well|great)",
    ),
    "joy": ("thrilled,delighted,overjoyed,ecstatic,elated,stoked,over the moon", r"hooray|yay"),
    "sadness": (
        "heartbroken,devastated,grieving,miserable,depressed,gutted,crushed,hopeless",
        rf"{_DEAR} (?:just |has |recently )?(?:died|passed away)|i (?:just )?lost {_DEAR}",
    ),
    "anger": ("furious,livid,angry,outraged,fed up,annoyed,irritated,frustrated", r"sick of this"),
    "fear": ("frightened,petrified,panicking,dreading,stressed,overwhelmed", r"panic attacks?"),
    "curiosity": ("fascinated,intrigued", r"(?:that's|this is|how) (?:so |really )?fascinating"),
}

_ONESELF = (
    r"(?:\b(?:i'?m|i am|i was|i'?ve been|i have been|we'?re|we are|(?:i|i'?ve|me)(?: \w+)? "
    r"(?:feel|felt|feeling|woke up))|(?:^|[.!,] )(?:feeling|feel|so))"
)
_DEGREE = (
    r"(?: (?:\w+ly|so+|very|quite|pretty|just|still|too|also|super|all|well|much|more|feeling"
    r"|getting|a (?:bit|little|lot)|kind of|kinda|damn|fucking|\w+,|\w+ and)){0,4}"
)
_OTHER_SENSES = r"(?<!tired(?= of))(?<!alone(?= (?:in|on) th))"  # "tired of", "alone in this"
_RULES = {
    family: re.compile(
        rf"(?:{_ONESELF}{_DEGREE} (?:{states.replace(',', '|')}){_OTHER_SENSES}|\b(?:{phrases}))\b"
    )
    for family, (states, phrases) in _PATTERNS.items()
}
# Every match holds one of these words, so most passages need no pattern at all.
_PHRASE_WORDS = (
    "relief,weight,relaxing,content,nobody,noone,talk,talks,cares,understands,friends,loneliness,"
    "eyes,slept,sleep,nap,exhausting,hooray,yay,died,passed,lost,sick,panic,fascinating"
)
TELLING_WORDS = frozenset(
    mark + max(entry.split(), key=len)
    for entries in (_PHRASE_WORDS, *(states for states, _ in _PATTERNS.values()))
    for entry in entries.split(",")
    for mark in ("", NEGATED)
)
_DENIALS = NEGATIONS | {"if", "when", "whenever", "unless", "wish"}
_DENIED_WITHIN = re.compile(r"(?:n'?t|\bnever|\bhardly|\bbarely|\brarely) (?!slept|keep)")


def matches(text: str, words: set[str]) -> Iterator[tuple[str, str]]:
    """Each family that a passage in lower case expresses, with the words that show it."""
    if TELLING_WORDS.isdisjoint(words):
        return
    for family, rule in _RULES.items():
        for match in rule.finditer(text.strip()):
            clause = re.split(r"[.,;!?]|\bbut\b", match.string[: match.start() + 1])[-1]
            before = clause.replace("'", "").split()[-4:]
            if _DENIALS.isdisjoint(before) and not _DENIED_WITHIN.search(match[0]):
                yield family, match[0].strip(" .,!")
                break
