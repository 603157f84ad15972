"""Whether a sentence is plainly marked as lasting, so that its note is active at once."""

import re
from collections.abc import Iterator

from limbica.language import grammar
from limbica.language.learning.classifier import LIKELY, classify
from limbica.language.learning.kinds import LONGEST, Statement
from limbica.language.learning.own_voice import Sentence
from limbica.language.learning.wordings import plans, rules, shared
from limbica.language.learning.wordings.matching import worded
from limbica.language.learning.worth import worth
from limbica.language.ngram_model import tokens_of
from limbica.language.shorthand import spelled_out

BRIEF_MESSAGE, SHORT_SENTENCE = 300, 70
_AGREES, _SURE, _VERY_SURE = 0.6, 0.8, 0.98  # Shares of the classifier's.
_WORTH_TELLING = 0.6
_OPENING, _OPENING_WORDS = 40, 4
_LONGEST_REMARK = 160
_SHORTEST_WORDS, _WHOLE_WORDS = 2, 4
_LEAD_IN = re.compile(r"^(?:(?:and|also|but|so|oh|plus),? )+", re.IGNORECASE)
PRONOUN = re.compile(r"\W*(?:she|he|they|it|that)\b", re.IGNORECASE)
POINTS_BACK = re.compile(r"\W*(?:it|that|they|those)\b", re.IGNORECASE)
_NAMES_AN_ITEM = re.compile(r"(?<!\S)\d(?!\S*\w)")  # "Option 2" means nothing later.
_POINTS_AT_WORK = re.compile(r"[\d@`/\\(]")  # A number, a path or code.


def plain_statements(lines: list[Sentence]) -> Iterator[tuple[int, Statement]]:
    """Each with the place of its sentence."""
    is_brief = sum(len(line.text) for line in lines) <= BRIEF_MESSAGE
    heading = ""
    for place, (_, text) in enumerate(lines):
        if text.endswith(":"):
            heading = text
        elif stated := stated_part(text):
            shares, statement = classify(stated), worded(stated, heading)
            if statement and statement.kind == "thread":
                yield place, statement
            elif (not place and POINTS_BACK.match(stated)) or (
                shares.withdrawal > LIKELY and not rules.RULE(spelled_out(stated))
            ):
                continue
            elif statement and _is_backed(statement, heading, len(lines), is_brief):
                yield place, statement
            elif is_sure(stated, is_alone=len(lines) == 1 and stated == text):
                everywhere = rules.EVERYWHERE(stated)
                yield place, Statement(shares.lasting_kind, stated, everywhere=everywhere)


def _is_backed(statement: Statement, heading: str, among: int, is_brief: bool) -> bool:
    """Whether the classifier agrees enough with a wording.

    In a long sentence or a long message, one mostly describes the work in hand.
    """
    text, shares = statement.text, classify(statement.text)
    is_stressed = rules.EMPHASIS(f"{heading} {text}") or rules.FROM_NOW_ON(text[:SHORT_SENTENCE])
    if rules.LISTS_RULES(heading) or (is_stressed and shares.task < LIKELY):
        return True
    trouble = 0 if statement.kind == "fact" else shares.report + shares.bare
    if max(shares.task, trouble) > _SURE:
        return False
    if statement.kind == "decision" and _NAMES_AN_ITEM.search(text):
        return False
    if is_brief and len(text) <= SHORT_SENTENCE:
        return statement.kind != "decision" or shares.lasting >= _AGREES
    is_likely = shares.lasting >= _AGREES and worth(text, among) >= _WORTH_TELLING
    least = _VERY_SURE if statement.kind == "fact" and not is_brief else _AGREES
    return is_likely or getattr(shares, statement.kind) >= least


def is_sure(sentence: str, *, is_alone: bool = True) -> bool:
    """Whether the classifier needs no wording. A decision is as often a step of the work."""
    shares = classify(sentence)
    if max(shares.rule, shares.preference + shares.fact) < _SURE:
        return False
    is_whole = len(tokens_of(sentence)) >= _WHOLE_WORDS and not PRONOUN.match(sentence)
    is_meant = not (rules.FOR_NOW(sentence) or shared.NOT_MEANT(spelled_out(sentence)))
    if not (is_whole and is_meant) or _POINTS_AT_WORK.search(sentence[:_OPENING]):
        return False
    if shares.rule < _SURE:
        is_clear = is_alone or shares.preference >= _VERY_SURE
        return is_clear and len(sentence) <= _LONGEST_REMARK
    # People mark a rule as they begin it: "always", "from now on", "we never".
    # So few words always look somewhat bare.
    opening = classify(" ".join(sentence.split()[:_OPENING_WORDS]))
    return shares.rule >= _VERY_SURE or opening.rule >= _AGREES * (1 - opening.bare)


def stated_part(sentence: str) -> str:
    """Without its lead-in, and a question that it ends in. Empty if too little or much is left."""
    asked = grammar.question_start(sentence)
    # "Would you remind me to renew it?" is no question.
    if asked is not None and not plans.THREAD(spelled_out(sentence[asked:])):
        sentence = sentence[:asked]
    sentence = _LEAD_IN.sub("", sentence.strip(" ,;-"))
    is_too_short = len(tokens_of(sentence)) < _SHORTEST_WORDS or sentence.endswith("…")
    return "" if is_too_short or len(sentence) > LONGEST else sentence
