"""Whether a message rebukes the agent or praises it, by a model that `training.feedback` fits.

Each sentence and clause is scored by its words and by how it is typed, and the scores are pooled.
"""

import math
from typing import NamedTuple

from limbica.language.blame import signs_in
from limbica.language.detection import Detection
from limbica.language.ngram_model import NgramModel
from limbica.language.prose import sentences
from limbica.language.shorthand import spelled_out
from limbica.language.voice import spoken
from limbica.patterns import LazyPattern

FAMILIES = ("rebuke", "praise")
THRESHOLD = "<threshold>"
MODEL = NgramModel("feedback")

_OPENING, _CLOSING = 4, 2  # Sentences. People react first or last.
_SENTENCE_CHARACTERS = 200
_SHORT_WORDS, _CLAUSE_WORDS = 6, 16
_FAINTEST, _PER_LOG_ODDS = 0.7, 0.15  # A doubtful rebuke is felt less.
# The threshold was set on real messages in English. In other scripts only written lines were seen,
# and plain reports of a fault score higher, so a rebuke needs this much more.
_OTHER_SCRIPT_LOG_ODDS = 2.5
_OTHER_SCRIPT = LazyPattern("[\u0370-\u1fff\u3040-\ud7af]")
_TOKEN = LazyPattern(r"[^\W\d_\u3400-\u9fff]+|[?!]{1,2}|\.\.+|[\u3400-\u9fff\U0001f300-\U0001faff]")
_CLAUSE_END = LazyPattern(r"[,;:]\s+|，| - ")
_DRAWN_OUT = LazyPattern(r"(.)\1\1+")
_PLAIN_MARKS = str.maketrans({"？": "?", "！": "!", "ё": "е", "'": None})


class Clause(NamedTuple):
    """A sentence, or a part of one."""

    text: str
    tokens: list[str]
    features: dict[str, float]  # How it is typed, where it stands, and its signs of blame.

    @property
    def scale(self) -> float:
        """One harsh word counts for more among few words than among many."""
        return float(2 * (len(self.tokens) + 4) ** -0.7)


def find_feedback(message: str) -> Detection | None:
    clauses = clauses_of(message)
    if not clauses:
        return None
    odds = list(zip(*map(_log_odds, clauses), strict=True))
    margins = [
        math.log(sum(map(math.exp, column))) - threshold
        for column, threshold in zip(odds, MODEL.weights_of(THRESHOLD), strict=True)
    ]
    if (margin := max(margins)) < 0:
        return None
    family = margins.index(margin)
    clause = clauses[odds[family].index(max(odds[family]))]
    strength = min(round(_FAINTEST + _PER_LOG_ODDS * margin, 2), 1.0)
    cue = " ".join(clause.text.lower().split("  ")[0].split()[:_SHORT_WORDS]).strip(".,!?")
    return Detection(FAMILIES[family], strength, clause.text, (cue,))


def clauses_of(message: str) -> list[Clause]:
    said = [one.strip() for one in sentences(spoken(message)) if one.strip()]
    length = math.log(sum(len(one.split()) for one in said) + 1) / 3
    if len(said) > _OPENING + _CLOSING:
        del said[_OPENING:-_CLOSING]
    clauses = []
    for place, sentence in enumerate(one[:_SENTENCE_CHARACTERS] for one in said):
        for text in _readings(sentence):
            typed = _TOKEN.pattern.findall(text.translate(_PLAIN_MARKS))
            features = _manner(typed, among_others=len(said) > 1) | {
                "<opens>": not place and sentence.startswith(text),
                "<part>": text != sentence,
                "<length>": length,
            }
            features |= dict.fromkeys(signs_in(" ".join(spelled_out(text).lower().split())), 1)
            tokens = [_DRAWN_OUT.pattern.sub(r"\1\1", token.lower()) for token in typed]
            clauses += [Clause(text, tokens, features)] if tokens else []
    return clauses


def _readings(sentence: str) -> list[str]:
    """Its first clauses, and itself if it is short. In a long one, faint words add up by chance."""
    parts = [one.split(" ") for one in _CLAUSE_END.pattern.split(sentence)[:3]]
    clauses = [" ".join(words[:_CLAUSE_WORDS]) for words in parts]
    return (
        [sentence, *clauses] if len(parts) > 1 and sentence.count(" ") < _CLAUSE_WORDS else clauses
    )


def _manner(typed: list[str], among_others: bool) -> dict[str, float]:
    shouted = sum(len(word) > 1 and word.isupper() for word in typed)
    is_curt = among_others and len(typed) <= _SHORT_WORDS
    return {
        "<always>": 1,
        "<exclaims>": "!" in typed,
        "<outcry>": not {"?!", "!?", "??", "!!"}.isdisjoint(typed),
        "<trails off>": any(token[0] == "." for token in typed[:3]),
        "<capitals>": min(shouted, 3) / 3,
        "<curt>": is_curt,
        "<curt question>": is_curt and "?" in typed,
    }


def _log_odds(clause: Clause) -> list[float]:
    odds = [one * clause.scale for one in MODEL.odds(clause.tokens)]
    for feature, value in clause.features.items():
        if value:
            weights = MODEL.weights_of(feature)
            odds = [one + value * weight for one, weight in zip(odds, weights, strict=True)]
    if _OTHER_SCRIPT.pattern.search(clause.text):
        odds[FAMILIES.index("rebuke")] -= _OTHER_SCRIPT_LOG_ODDS
    return odds
