"""The sentences around a statement that its note needs to make sense alone."""

import re

from limbica.language import grammar
from limbica.language.learning.classifier import LIKELY, classify
from limbica.language.learning.kinds import LONGEST_FACT, Statement
from limbica.language.learning.lasting import (
    PRONOUN,
    is_sure,
    stated_part,
)
from limbica.language.learning.own_voice import BULLET, Sentence
from limbica.language.learning.wordings import shared
from limbica.language.learning.wordings.matching import worded
from limbica.language.shorthand import spelled_out
from limbica.text import one_line

_PASSAGE = 300
_FRAGMENT_WORDS = 5
_CONTINUATIONS, _LONGEST_CONTINUATION = 2, 120
_FRAGMENT = re.compile(r"\W*(?:not?\b|never (?:to|on|in)|each|every|to be)", re.IGNORECASE)
_CONTINUES = re.compile(
    r"\W*(?:it|they|that|otherwise|instead|because|use|always use|anything|the reason)\b",
    re.IGNORECASE,
)


def with_own_context(
    lines: list[Sentence], place: int, free: set[int], statement: Statement
) -> range:
    """The sentence that it leans on, the reason for a rule and what to do instead belong to it."""
    first = last = place
    line = lines[place]
    if place and _leans_on_earlier(line.text) and not BULLET.match(line.written):
        is_own = place - 1 in free and not lines[place - 1].text.endswith(("?", ":"))
        first -= bool(is_own or PRONOUN.match(line.text))
    for _ in range(_CONTINUATIONS if statement.kind in ("rule", "preference") else 0):
        last += last + 1 < len(lines) and _continues(lines[last].written, lines[last + 1].written)
    return range(first, last + 1)


def passage_around(lines: list[Sentence], place: int, free: set[int]) -> range:
    """A proposal with the sentences around it, without which the user could not judge it."""
    first = last = place

    def fits(other: int) -> bool:
        if other not in free or classify(lines[other].text).bare > LIKELY:
            return False
        span = lines[min(first, other) : max(last, other) + 1]
        return sum(len(one.text) + 1 for one in span) <= _PASSAGE

    for _ in range(_CONTINUATIONS):
        last += fits(last + 1)
        first -= fits(first - 1)
    return range(first, last + 1)


def _leans_on_earlier(sentence: str) -> bool:
    """Whether it needs the sentence before it, as "No exceptions." does."""
    is_fragment = len(sentence.split()) <= _FRAGMENT_WORDS and _FRAGMENT.match(sentence)
    return bool(is_fragment or PRONOUN.match(sentence))


def _continues(earlier: str, sentence: str) -> bool:
    if BULLET.match(sentence) or sentence.rstrip().endswith(("?", ":")):
        return False
    if _CONTINUES.match(sentence):
        return len(sentence) < LONGEST_FACT
    if "\n" in earlier or len(sentence) > _LONGEST_CONTINUATION:
        return False
    spelled = spelled_out(sentence)
    if shared.TASK(spelled) or grammar.is_question(spelled):
        return False
    stated = stated_part(one_line(sentence))
    return not (worded(stated, "") or is_sure(stated)) or _leans_on_earlier(sentence)
