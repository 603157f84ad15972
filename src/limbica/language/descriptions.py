"""The sentences in which a user says what their project is for, or what it is built with."""

from collections.abc import Iterator

from limbica.language.grammar import is_question
from limbica.language.ngram_model import NgramModel, tokens_of
from limbica.language.pasted import Origin, own_words
from limbica.language.prose import plain, sentences
from limbica.text import one_line

MODEL = NgramModel("projects")
OPENING_TOKENS = 9

_SURE = 1.5
_SHORTEST, _LONGEST = 5, 300  # In words, and in characters.
_READ_CHARACTERS = 1_500


def descriptions_in(message: str) -> Iterator[tuple[float, str]]:
    """Each with the log odds that it is one."""
    typed = own_words(message[:_READ_CHARACTERS], Origin.PROBABLY_TYPED)
    for sentence in map(one_line, sentences(plain(typed))):
        tokens = tokens_of(sentence)
        if len(tokens) >= _SHORTEST and len(sentence) <= _LONGEST and sentence[0] != "(":
            [odds] = MODEL.odds(tokens[:OPENING_TOKENS])
            if odds > _SURE and not is_question(sentence):
                yield odds, sentence
