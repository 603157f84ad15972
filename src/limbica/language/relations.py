"""How two memories stand to each other: related, the same, or at odds."""

import re
from collections import Counter
from collections.abc import Sequence

from limbica.bounds import Bounds
from limbica.language import grammar
from limbica.language.query import STOP_WORDS
from limbica.language.terms import fold, is_unspaced, word_terms, words
from limbica.lazy import cached_property

_READ_CHARACTERS = 2_000
_DISTRUST, _CONFIRMING_OVERLAP = 0.35, 0.25
_TOPIC_LETTERS = range(4, 25)

_OPPOSITES = ({"before", "after"}, {"enable", "disable"}, {"more", "fewer"}, {"more", "less"})
_MODALS = frozenset({"always", "never", "avoid", "don't", "must"})
_STATES_A_FACT = re.compile(r"\b(?:is|are|be|has|uses?|runs?|lives?|costs?|works?|at|on)\b|[=:]")
_GIVES_A_VALUE = frozenset({"is", "are", "use", "uses", "lives", "works", "prefers", "costs"})
_BLAND = re.compile(
    "always|never|really|today|yesterday|tomorrow|things?|went|going|made|makes?|want(?:ed)?|needs?"
    "|like|last|next|first|time|good|well|still|even|something|user|assistant|think|know|said|says"
    "|came|come|took|take|back"
)


class Wording:
    """The features of one text that the judgements below compare."""

    def __init__(self, text: str) -> None:
        self.text = text[:_READ_CHARACTERS]
        self.words = words(self.text)

    @cached_property
    def is_foreign(self) -> bool:
        """Whether it is unlikely to be English."""
        text = self.text
        if not text.isascii() and sum(letter > "\u02ff" for letter in text) > len(text) / 3:
            return True
        common = sum(fold(word) in STOP_WORDS for word in self.words)
        return len(self.words) >= 5 and common < len(self.words) / 8

    @cached_property
    def values(self) -> set[str]:
        """Numbers and identifiers: what a model reads past, though a fact may turn on them."""
        return {
            fold(word) for word in self.words if not word.isalpha() and any(map(str.isdigit, word))
        }

    @cached_property
    def subject(self) -> dict[int, str]:
        """The words that say what it is about, by their terms."""
        least_letters = 5 if self.is_foreign else 1  # We know only English stop words.
        subject: dict[int, str] = {}
        ignored = STOP_WORDS | self.values
        for word in self.words:
            if is_unspaced(word):
                subject |= dict.fromkeys(word_terms(word)[: len(word) - 1], "")
            elif len(word) >= least_letters and fold(word) not in ignored:
                subject[word_terms(word)[0]] = word
        return subject

    @cached_property
    def is_negated(self) -> bool:
        return grammar.is_negated(self.text)

    @cached_property
    def folded(self) -> list[str]:
        return list(map(fold, self.words))

    def covers(self, other: "Wording") -> bool:
        """Whether one of the two has all of the other's subject."""
        return self.overlap(other) == 1

    def overlap(self, other: "Wording") -> float:
        """The share of the shorter subject that both have."""
        shared = self.subject.keys() & other.subject.keys()
        return len(shared) / max(min(len(self.subject), len(other.subject)), 1)


def affinity(cosine: float, first: Wording, second: Wording, bounds: Bounds) -> float:
    """A cosine that can be trusted.

    An English model finds any two texts in one other language alike, so there words must agree.
    """
    if bounds.is_multilingual or not (first.is_foreign and second.is_foreign):
        return cosine
    return cosine - _DISTRUST * max(1 - first.overlap(second) / _CONFIRMING_OVERLAP, 0.0)


def are_related(cosine: float, first: Wording, second: Wording, bounds: Bounds) -> bool:
    least = bounds.related if first.overlap(second) else bounds.related_with_no_common_word
    return affinity(cosine, first, second, bounds) >= least


def are_duplicates(cosine: float, first: Wording, second: Wording, bounds: Bounds) -> bool:
    """A model reads past numbers, a "not", and who did what to whom, so those are compared too."""
    if cosine < bounds.duplicate or first.overlap(second) < 0.5:
        return False
    names = {fold(word) for one in (first, second) for word in one.words[1:] if word[0].isupper()}
    essentials = [
        (one.values, one.is_negated, [word for word in one.folded if word in names])
        for one in (first, second)
    ]
    return essentials[0] == essentials[1] and not are_opposed(first, second)


def are_opposed(first: Wording, second: Wording) -> bool:
    """Whether two texts are in the same words, but one denies what the other says."""
    own, other = set(first.folded) - set(second.folded), set(second.folded) - set(first.folded)
    turned = any(pair & own and pair & other for pair in _OPPOSITES)
    # "A before B" and "B after A" agree.
    turned = turned and list(first.subject)[:2] == list(second.subject)[:2]
    if turned == (first.is_negated != second.is_negated) or first.values != second.values:
        return False
    mine, theirs = (
        {term for term, word in one.subject.items() if fold(word) not in _MODALS}
        for one in (first, second)
    )
    return len(mine & theirs) >= 0.6 * len(mine | theirs)


def may_conflict(cosine: float, older: Wording, newer: Wording, bounds: Bounds) -> bool:
    """Whether two texts on one subject differ in a value or a "not", or one tells of a change."""
    if affinity(cosine, older, newer, bounds) < bounds.same_subject or older.overlap(newer) < 0.3:
        return False
    changed = grammar.tells_of_change(newer.text) and not grammar.tells_of_change(older.text)
    if (changed and cosine < bounds.duplicate) or are_opposed(older, newer):
        return True
    differing = min(len(older.values - newer.values), len(newer.values - older.values))
    states_facts = all(_STATES_A_FACT.search(one.text) for one in (older, newer))
    return (differing == 1 and older.covers(newer) and states_facts) or _end_apart(older, newer)


def _end_apart(first: Wording, second: Wording) -> bool:
    """Whether two statements are the same but for their last word: "The database is MySQL"."""
    *opening, last = first.folded or [""]
    *other_opening, other_last = second.folded or [""]
    is_statement = not _GIVES_A_VALUE.isdisjoint(opening[-2:])
    return is_statement and opening == other_opening and word_terms(last) != word_terms(other_last)


def topic(own: Wording, related: Sequence[Wording], known_tags: Sequence[str]) -> str | None:
    """A tag for a memory, from the words that it shares with related ones.

    It is always a form of one of the memory's own words, so it gives nothing away about the others.
    """
    fitting = {
        term: word.casefold()
        for term, word in own.subject.items()
        if word.isalpha() and len(word) in _TOPIC_LETTERS and not _BLAND.fullmatch(fold(word))
    }
    for tag in known_tags:
        if tag.isalpha() and word_terms(tag)[0] in fitting:
            return tag
    shared = Counter(term for other in related for term in fitting.keys() & other.subject.keys())
    best = max(shared, key=lambda term: (shared[term], len(fitting[term]), term), default=None)
    if best is None or shared[best] < 2:
        return None
    # "payment" and "payments" must get one tag.
    return min(
        (one.subject.get(best, fitting[best]).casefold() for one in (own, *related)), key=len
    )
