"""Whether a sentence is plainly marked as lasting, so that its note is active at once."""

import re
from collections.abc import Iterator

from limbica.language import grammar
from limbica.language.learning.classifier import LIKELY, classify
from limbica.language.learning.kinds import LONGEST, Statement
from limbica.language.learning.own_voice import Sentence
from limbica.language.learning.wordings import plans, rules, shared
from limbica.language.learning.wordings.matching import worded
from limbica.language.ngram_model import tokens_of
from limbica.language.shorthand import spelled_out

BRIEF_MESSAGE, SHORT_SENTENCE = 300, 70
# Shares of the classifier's that a sentence needs with no wording, alone and among others.
_SURE, _SURE_AMONG_OTHERS = 0.8, 0.95
_AGREES = 0.6  # What a wording needs of it, but in a brief message.
_OPENING = 40
_SHORTEST_WORDS, _FRAGMENT_WORDS = 2, 5
_LEAD_IN = re.compile(r"^(?:(?:and|also|but|so|oh|plus),? )+", re.IGNORECASE)
PRONOUN = re.compile(r"\W*(?:she|he|they|it|that|need to)\b", re.IGNORECASE)
POINTS_BACK = re.compile(r"\W*(?:it|that|they|those)\b", re.IGNORECASE)
_POINTS_AT_WORK = re.compile(r"[\d@`/\\(]")  # A number, a path or code.


def plain_statements(lines: list[Sentence]) -> Iterator[tuple[int, Statement]]:
    is_brief = sum(len(line.text) for line in lines) <= BRIEF_MESSAGE
    heading = ""
    for place, (_, text) in enumerate(lines):
        if text.endswith(":"):
            heading = text
        elif stated := stated_part(text):
            shares, statement = classify(stated), worded(stated, heading)
            if statement and statement.kind == "thread":
                yield place, statement
            elif (
                (shares.bare > LIKELY and not statement)
                or (not place and POINTS_BACK.match(stated))
                or (shares.withdrawal > LIKELY and not rules.RULE(spelled_out(stated)))
            ):
                continue
            elif statement and _is_backed(statement, heading, is_brief):
                yield place, statement
            elif is_sure(stated, is_alone=len(lines) == 1 and stated == text):
                everywhere = rules.EVERYWHERE(stated)
                yield place, Statement(shares.lasting_kind, stated, everywhere=everywhere)


def _is_backed(statement: Statement, heading: str, is_brief: bool) -> bool:
    """Whether the classifier agrees enough with a wording.

    Late in a long sentence or within a long message, one mostly describes the work in hand.
    """
    text, shares = statement.text, classify(statement.text)
    if rules.LISTS_RULES(heading) or (rules.EMPHASIS(f"{heading} {text}") and shares.task < LIKELY):
        return True
    if statement.kind != "fact" and shares.report + shares.bare > _SURE:
        return False
    is_short = len(text) <= SHORT_SENTENCE
    if not (is_short or worded(text[:SHORT_SENTENCE].rpartition(" ")[0], heading)):
        return bool(getattr(shares, statement.kind) >= _SURE)
    return (is_brief and is_short and statement.kind != "decision") or shares.lasting >= _AGREES


def is_sure(sentence: str, *, is_alone: bool = True) -> bool:
    shares = classify(sentence)
    is_whole = len(tokens_of(sentence)) > _FRAGMENT_WORDS - 1 and not PRONOUN.match(sentence)
    is_meant = not (rules.FOR_NOW(sentence) or shared.NOT_MEANT(spelled_out(sentence)))
    if _POINTS_AT_WORK.search(sentence[:_OPENING]):
        return False
    # What reads like a decision is as often a step of the work in hand.
    if is_alone:
        return is_whole and is_meant and max(shares.rule, shares.preference + shares.fact) >= _SURE
    return is_whole and is_meant and max(shares.rule, shares.preference) >= _SURE_AMONG_OTHERS


def stated_part(sentence: str) -> str:
    """Without its lead-in, and a question that it ends in. Empty if too little or much is left."""
    asked = grammar.question_start(sentence)
    # "Would you remind me to renew it?" is no question.
    if asked is not None and not plans.THREAD(spelled_out(sentence[asked:])):
        sentence = sentence[:asked]
    sentence = _LEAD_IN.sub("", sentence.strip(" ,;-"))
    is_too_short = len(tokens_of(sentence)) < _SHORTEST_WORDS or sentence.endswith("…")
    return "" if is_too_short or len(sentence) > LONGEST else sentence
