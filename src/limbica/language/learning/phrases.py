"""The requests in a message, in a form by which a repeat is known in any language."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from limbica.language import grammar
from limbica.language.cues import Cue
from limbica.language.learning.classifier import classify
from limbica.language.learning.own_voice import own_sentences
from limbica.language.query import STOP_WORDS
from limbica.language.reactions import verdict_of
from limbica.language.shorthand import spelled_out
from limbica.language.terms import fold, is_unspaced, word_terms, words
from limbica.memo import KEPT_MESSAGES, KEPT_WORDS, memoized
from limbica.patterns import LazyPattern

_CONJUNCTION = LazyPattern(r"^\s*(?:(?:and|but|so|then) )+")
_BANS = Cue(r"^\W*(?:no|don'?t|do not) (?!thanks?\b)\w")
_PATH = LazyPattern(r"[@\\]|/\S*/")
_KEY_WORDS = 3
_TEMPLATE_SENTENCES, _TEMPLATE_CHARACTERS = 3, 150
_LONGEST = 160
_MOST_IN_A_MESSAGE = 24
_SAYS_NOTHING = 0.5
# Beside the English stop words: those of politeness, and Russian's, but for its negation.
_FUNCTION_WORDS = frozenset(
    """please let ok okay now sure yes а бы в во вот все да давай для до еще же за и из или к как
    меня мне мы на нам нас но ну о он она они от по пожалуйста с со так там тебе теперь то тут ты у
    уже что чтобы это этот я""".split()  # noqa: SIM905
)


class Phrase(NamedTuple):
    text: str
    key: str  # Its first few stems: people end a request differently each time.
    stems: tuple[int, ...]


@memoized(KEPT_MESSAGES)
def phrases_in(message: str) -> list[Phrase]:
    found = (one for sentence in own_sentences(message) for one in _phrases(sentence.text))
    return list({one.key: one for one in islice(found, _MOST_IN_A_MESSAGE)}.values())


def share_a_template(first: str, second: str) -> bool:
    """Whether two messages have more sentences in common than a person would type again."""
    mine, theirs = ({one.text for one in own_sentences(text)} for text in (first, second))
    shared = mine & theirs
    return len(shared) >= _TEMPLATE_SENTENCES and sum(map(len, shared)) >= _TEMPLATE_CHARACTERS


def _phrases(sentence: str) -> Iterator[Phrase]:
    if sentence.endswith(":") or sentence.startswith("/") or grammar.is_question(sentence):
        return
    for clause in (_CONJUNCTION.pattern.sub("", one) for one in grammar.clauses(sentence)):
        # A number, a path or an identifier points at the work in hand.
        if len(clause) > _LONGEST or _PATH.pattern.search(clause):
            continue
        telling = list(filter(_is_telling, words(spelled_out(clause))))
        if not all(one.isalpha() for one in telling[:_KEY_WORDS]):
            continue
        stems = tuple(stem for word in telling for stem in _stems(word))
        if _asks_something(clause, len(stems)):
            yield Phrase(
                clause.strip(), repr((stems[:_KEY_WORDS], grammar.is_negated(clause))), stems
            )


def _asks_something(clause: str, stems: int) -> bool:
    """One word is enough for a ban, as in "no code"."""
    if not stems or (stems == 1 and not _BANS(clause)):
        return False
    shares = classify(clause)
    if stems == 1:
        return max(shares.report, shares.bare) < _SAYS_NOTHING and verdict_of(clause) == "unknown"
    return shares.bare + shares.report + shares.question < _SAYS_NOTHING


@memoized(KEPT_WORDS)
def _is_telling(word: str) -> bool:
    return not (
        fold(word) in STOP_WORDS or fold(word) in _FUNCTION_WORDS or word.casefold().endswith("n't")
    )


def _stems(word: str) -> tuple[int, ...]:
    """Without spaces, every two characters count as a word."""
    return (
        word_terms(word)[: max(len(word) - 1, 1) : 2] if is_unspaced(word) else word_terms(word)[:1]
    )
