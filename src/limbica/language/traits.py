"""What kind of thing a passage says, whatever its subject."""

import re
from collections.abc import Callable
from enum import IntFlag, auto

from limbica.language import cues, grammar
from limbica.language.shorthand import spelled_out
from limbica.language.terms import terms


class Trait(IntFlag):
    """These numbers are stored. Add new ones at the end."""

    ASKS = auto()
    ENDS_ASKING = auto()
    SAYS_I = auto()
    SAYS_YOU = auto()
    TELLS_TIME = auto()
    HAS_NAME = auto()
    BY_USER = auto()
    BY_ASSISTANT = auto()
    CODE = auto()
    ACTION = auto()
    FILLER = auto()
    LEARNED = auto()
    ERROR = auto()
    FIX = auto()
    PUSHBACK = auto()
    CONFIRMATION = auto()
    CHOICE = auto()
    CHANGE = auto()
    UNFINISHED = auto()
    STANDING = auto()
    LEADS_IN = auto()  # It only announces what follows.
    APOLOGY = auto()
    WROTE = auto()  # Of actions: a file was written.


NOT_PROSE = Trait.CODE | Trait.ACTION | Trait.FILLER

Tests = dict[Trait, Callable[[str], object]]
_OF_ALL_PROSE: Tests = {
    Trait.ASKS: grammar.has_question_mark,
    Trait.ENDS_ASKING: grammar.ends_with_question_mark,
    Trait.HAS_NAME: re.compile(r" (?<=[a-z] )[\"“A-Z][A-Za-z]").search,
    Trait.UNFINISHED: cues.UNFINISHED,
}
_OF_THE_ASSISTANT: Tests = _OF_ALL_PROSE | {
    Trait.FIX: cues.FIX,
    Trait.CHANGE: grammar.tells_of_change,
    Trait.APOLOGY: cues.APOLOGY,
    Trait.LEADS_IN: lambda text: text.endswith((":", ":**")),
}
_OF_OTHERS: Tests = _OF_ALL_PROSE | {
    Trait.ERROR: cues.ERROR,
    Trait.PUSHBACK: cues.PUSHBACK,
    Trait.CONFIRMATION: cues.CONFIRMATION,
    Trait.CHOICE: cues.CHOICE,
    Trait.CHANGE: grammar.tells_of_change,
    Trait.STANDING: cues.STANDING,
}
_WORDS = {
    Trait.SAYS_I: frozenset(terms("I im me my we our")),
    Trait.SAYS_YOU: frozenset(terms("you your u")),
    Trait.TELLS_TIME: frozenset(
        terms(
            "yesterday today tonight tomorrow ago recently last next weekend week month year "
            "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March "
            "April June July August September October November December"
        )
        + terms(" ".join(map(str, range(1950, 2100))))
    ),
}
_BY_TERM = {term: trait for trait, telling in _WORDS.items() for term in telling}


def traits_of(text: str, found: list[int], kind: Trait) -> int:
    """`kind`, which says who spoke and in what form, with what the words add to it."""
    if kind & NOT_PROSE:
        is_pasted_error = kind == Trait.BY_USER | Trait.CODE and cues.ERROR(text)
        is_relieved = Trait.FILLER in kind and cues.RELIEF(text)
        return int(kind) | Trait.ERROR * is_pasted_error | Trait.CONFIRMATION * is_relieved
    tests = _OF_THE_ASSISTANT
    if Trait.BY_ASSISTANT not in kind:
        tests, text = _OF_OTHERS, spelled_out(text)
    marked = sum([trait for trait, test in tests.items() if test(text)])
    worded = sum({_BY_TERM[term] for term in _BY_TERM.keys() & found})
    return int(kind) | marked | worded
