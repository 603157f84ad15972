"""The sentences that a user typed in their own voice."""

import re
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from limbica.language.learning.classifier import classify
from limbica.language.learning.wordings import shared
from limbica.language.pasted import own_words
from limbica.language.prose import sentences
from limbica.text import one_line

BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_READ_CHARACTERS = 20_000
_IN_ANOTHER_VOICE = 0.6


class Sentence(NamedTuple):
    written: str  # With its bullet, and the space after it.
    text: str


@lru_cache(maxsize=32)
def own_sentences(message: str) -> list[Sentence]:
    """What the user typed in their own voice: not what follows "write a prompt for our bot"."""
    written = (one for one in sentences(own_words(message[:_READ_CHARACTERS])) if one.strip())
    found = (Sentence(one, one_line(BULLET.sub("", one))) for one in written)
    return list(takewhile(lambda one: not _changes_voice(one.text), (o for o in found if o.text)))


def _changes_voice(sentence: str) -> bool:
    shares = classify(sentence)
    return shares.role + shares.ghost > _IN_ANOTHER_VOICE or shared.ROLE_PLAY(sentence)


def casts_a_role(message: str) -> bool:
    """Whether later messages may be spoken in character."""
    opening = islice(sentences(own_words(message[:_READ_CHARACTERS])), 2)
    return any(classify(one).role > _IN_ANOTHER_VOICE or shared.ROLE_PLAY(one) for one in opening)
