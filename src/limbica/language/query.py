"""Read a query. It has no syntax: whatever it holds is text."""

import re
from datetime import date
from itertools import chain, pairwise
from typing import NamedTuple

from limbica.language.periods import Period, named_periods
from limbica.language.shorthand import spelled_out
from limbica.language.terms import fold, is_unspaced, terms, word_terms, words
from limbica.memo import KEPT_WORDS, memoized

_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being both but by
    can could did do does doing during each for from had has have having he her here hers herself
    him himself his how i if in into is it its itself just kind many me more most much my no nor
    not of off on once only or other our out over own same she should so some such than that the
    their them then there these they this those through to too under until up us very was we were
    what when where which while who whom whose why will with would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_UNSPACED_STOP_WORDS = re.compile(
    "[我你他她]们|为?什么(?:时候)?|怎么样?|哪[里个些儿]|关于|多少|[这那]个|[吗呢]|について|[でま]すか?|いつ|どこ"
)
_PARTICLE = re.compile("[的了是在我你はがをにのでと]")
_MINOR_WEIGHT = 0.2
_PERIODS = 64
_ASKS_WHEN = re.compile(r"^\W*when\b|\bhow long\b|\b(?:what|which) (?:year|month|day|date|time)\b")
_ASKS_NAME = re.compile(r"\b(?:where|who|which|names?|called)\b")
_ASKS_FILE = re.compile(r"\b(?:where'?s?|files?|path|module|script)\b")
_ASKS_WHY = re.compile(r"\b(?:why|how come|originally|used to|previously|at first)\b")
_ASKS_ASSISTANT = re.compile(
    r"\b(?:did|had) (?:you|the (?:assistant|agent))\b|\byour (?:advice|recommendation|suggestion|"
    r"answer|plan|explanation)|\b(?:you|assistant)(?: had| have|'ve)? (?:recommended|suggested|"
    r"said|told|advised|proposed|explained|gave|wrote|mentioned|outlined|provided|listed|helped)\b"
)
_ASKS_OWN_WORDS = re.compile(
    r"\b(?:(?:did|have|had|do|am|was) i|my|the user|i (?:said|told|asked))\b"
)
_ASKS_UNFINISHED = re.compile(
    r"\b(?:unfinished|outstanding|incomplete|pending|loose ends|half[- ](?:done|finished|built|"
    r"baked)|(?:left|leave) (?:off|open|to (?:do|finish)|hanging|undone)|"
    r"still (?:open|to do|left|needs? (?:doing|finishing|to be))|"
    r"what(?:'s| is) left|remind(?:ing|ed|er)?(?! me (?:what|how|why|"
    r"where|when|who|which)\b)|nudge|nag|(?:forget|forgetting)(?=\W*$)|remains?|open (?:items|"
    r"threads|tasks)|to-?dos?|(?:not|n't) (?:\w+ ){0,2}(?:done|finish(?:ed)?))\b"
)
_ASKS_WHAT_HAPPENED = re.compile(
    r"\b(?:what (?:happened|went on|(?:did|have|was|were) (?:i|we|you))|recap|summar\w+)\b"
)
_ASKS_RULES = re.compile(
    r"\b(?:preferences?|rules|conventions?|guidelines|dislikes|corrected (?:me|you)|(?:told|tell) "
    r"you (?:off|not|to stop)|complain\w*|scold\w*|pet peeves?|must(?:n't| not| never))\b"
)
_FILE_NAME = re.compile(r"[\w./-]+\.([a-z]{1,5})")
_IDENTIFIER = re.compile(r"\w[_./:@]+\w\w|\w\w[_./:@]+\w|[a-z]{2}[A-Z]|[+#]$|^(?=.*\d).{3}")
_NOT_IDENTIFIER = re.compile(r"(?:19|20)\d\d(?:'?s)?|\d+(?:st|nd|rd|th)|and/or|\d+-[a-z-]+")
_OWNER = re.compile(r"[A-Z]\w+'s")
_CODE = re.compile(r"[A-Za-z]{2,}[-_]?\d{3,}")
_NOT_LATIN = re.compile(r"[^\x00-\u02ff]")


class Query(NamedTuple):
    keywords: dict[int, float]  # Each term that matters, with a weight of at most 1.
    # Those that a model cannot tell from look-alikes, each with how many terms it stands for.
    literals: dict[int, int]
    in_other_scripts: frozenset[int]  # Those of the literals that are not in Latin letters.
    names: tuple[int, ...]  # Those that could name a person, in order.
    pairs: tuple[tuple[int, int], ...]  # Adjacent terms, stop words included.
    periods: tuple[Period, ...]
    asks_when: bool
    asks_name: bool
    asks_file: bool
    asks_why: bool
    asks_assistant: bool  # For what the assistant said.
    asks_own_words: bool  # For what the user said.
    asks_unfinished: bool
    asks_rules: bool
    asks_what_happened: bool  # It names a time, and little else.
    asks_attribute: bool  # "Maya's address" is not answered by just anything about Maya.
    names_a_code: bool  # ERR-9999 is not answered by ERR-4471.
    is_a_file: bool  # Nor is throttle.ts by cart.ts.
    wording: str  # In lower case, with shorthand spelt out.


def parse_query(text: str, today: date) -> Query:
    written = words(text)
    telling = [word for n, word in enumerate(written) if not _is_stop_word(word, opens=not n)]
    keywords: dict[int, float] = {}
    literals: dict[int, int] = {}
    in_other_scripts: set[int] = set()
    for word in telling or written:
        weights = (
            _unspaced_terms(word) if is_unspaced(word) else dict.fromkeys(word_terms(word), 1.0)
        )
        if (file := _FILE_NAME.fullmatch(word)) and len(weights) > 2:
            weights[word_terms(file[1])[0]] = _MINOR_WEIGHT  # Most files share an extension.
        keywords |= weights
        if _NOT_LATIN.search(word):
            literals |= dict.fromkeys(weights, 1)
            in_other_scripts.update(weights)
        elif _IDENTIFIER.search(word) and not _NOT_IDENTIFIER.fullmatch(word):
            literals[word_terms(word)[0]] = len(weights)
    lowered = spelled_out(text).lower()
    return Query(
        keywords,
        literals,
        frozenset(in_other_scripts),
        tuple(dict.fromkeys(term for word in telling for term in word_terms(word))),
        tuple(dict.fromkeys(pairwise(terms(text)))),
        tuple(named_periods(text, today)[:_PERIODS]),
        asks_when=_ASKS_WHEN.search(lowered) is not None,
        asks_name=_ASKS_NAME.search(lowered) is not None,
        asks_file=_ASKS_FILE.search(lowered) is not None,
        asks_why=_ASKS_WHY.search(lowered) is not None,
        asks_assistant=_ASKS_ASSISTANT.search(lowered) is not None,
        asks_own_words=_ASKS_OWN_WORDS.search(lowered) is not None,
        asks_unfinished=_ASKS_UNFINISHED.search(lowered) is not None,
        asks_what_happened=len(telling) <= 4 and _ASKS_WHAT_HAPPENED.search(lowered) is not None,
        asks_rules=_ASKS_RULES.search(lowered) is not None,
        asks_attribute=any(_OWNER.fullmatch(word) for word in telling[:-1]),
        names_a_code=any(_CODE.fullmatch(word) for word in telling),
        is_a_file=len(telling) == 1 and _FILE_NAME.fullmatch(telling[0]) is not None,
        wording=lowered,
    )


def _unspaced_terms(run: str) -> dict[int, float]:
    """With no spaces to go by, a pair of characters is the best guess at a word."""
    weights: dict[int, float] = {}
    for part in filter(None, _UNSPACED_STOP_WORDS.split(run)) if len(run) > 2 else [run]:
        for piece in (*part, *map("".join, pairwise(part))):
            is_minor = (len(piece) == 1 < len(part)) or _PARTICLE.search(piece)
            weights[word_terms(piece)[0]] = _MINOR_WEIGHT if is_minor else 1.0
    return weights or dict.fromkeys(word_terms(run), 1.0)


def _is_stop_word(word: str, *, opens: bool) -> bool:
    """Capitals can make one a name: "Will", "US", "IT"."""
    return fold(spelled_out(word)) in STOP_WORDS and (
        opens or word.islower() or len(fold(word)) == 1
    )


def subject_terms(text: str) -> frozenset[int]:
    """A text's terms, without those of stop words and of single letters."""
    return frozenset(chain.from_iterable(map(_word_subject, words(text))))


@memoized(KEPT_WORDS)
def _word_subject(word: str) -> tuple[int, ...]:
    if is_unspaced(word):
        return word_terms(word)[: len(word) - 1]  # Its pairs of characters.
    return word_terms(word) if len(word) > 1 and word.lower() not in STOP_WORDS else ()
