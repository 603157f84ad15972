"""How much of one text another repeats."""

from limbica.language.prose import sentences
from limbica.language.query import STOP_WORDS
from limbica.language.terms import fold, word_terms, words
from limbica.text import one_line


def _stems(text: str) -> set[int]:
    every = list(words(text))
    telling = [word for word in every if fold(word) not in STOP_WORDS]
    return {term for word in telling or every for term in word_terms(word)}


def share_repeated(statement: str, text: str) -> float:
    """The share of a statement's words, in any form, that the text has too."""
    wanted = _stems(statement)
    return len(wanted & _stems(text)) / len(wanted) if wanted else 0.0


def nearest_sentence(statement: str, text: str) -> str:
    """The sentence of a text that has most of a statement's words."""
    return max(sentences(text), key=lambda one: share_repeated(statement, one), default=text)


def holds(text: str, quoted: str) -> bool:
    """Whether a text has these very words, which may have been cut short."""
    return one_line(quoted).removesuffix("…").casefold() in one_line(text).casefold()
