"""How much of one text another repeats."""

from difflib import SequenceMatcher
from functools import partial

from limbica.language.grammar import is_negated
from limbica.language.prose import sentences
from limbica.language.query import STOP_WORDS
from limbica.language.terms import fold, word_terms, words
from limbica.text import one_line

_ALIKE = 0.8
_COMPARED_BY_LETTER = 600  # That takes time by the square of the length.
_CANDIDATES = 5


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


def removed_words(old: str, new: str) -> set[str]:
    """The words that an edit took out of a text, folded."""
    return set(map(fold, words(old))) - set(map(fold, words(new))) - STOP_WORDS


def _likeness(old: str, new: str) -> float:
    if max(len(old), len(new)) > _COMPARED_BY_LETTER:
        return SequenceMatcher(None, old.split(), new.split()).quick_ratio()
    return SequenceMatcher(None, old.casefold(), new.casefold(), autojunk=False).ratio()


def is_correction(old: str, new: str) -> bool:
    """Whether an edit leaves a text saying much the same, and does not turn it round."""
    is_alike = holds(new, old.rstrip(".!")) or _likeness(old, new) >= _ALIKE
    return is_alike and is_negated(old) == is_negated(new)


def corrected_quote(quote: str, old: str, new: str) -> str | None:
    """What a quote from a text reads once that is edited. None if it no longer says it."""
    before = [one for one in sentences(old) if holds(quote, one) or holds(one, quote)]
    candidates, after = list(sentences(new)), []
    for sentence in before or [nearest_sentence(quote, old)]:
        near = sorted(candidates, key=lambda one: -share_repeated(sentence, one))[:_CANDIDATES]
        after.append(max(near, key=partial(_likeness, sentence), default=""))
        if not is_correction(sentence, after[-1]):
            return None
    return quote if not before or holds(new, quote) else " ".join(dict.fromkeys(after))
