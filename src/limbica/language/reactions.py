"""What a user's message does: it reacts to a reply, asks for something, or states something."""

from itertools import islice
from typing import Literal

from limbica.language.ngram_model import NgramModel, tokens_of
from limbica.memo import KEPT_MESSAGES, memoized
from limbica.patterns import LazyPattern

Verdict = Literal["worked", "failed", "unknown"]

BARE_MODEL, MODEL = NgramModel("bare"), NgramModel("reactions")
_WORKED, _FAILED, _STATES, _ORDERS = range(4)

_BARE_CHARACTERS = 200
_HAS_SUBJECT, _HAS_NONE, _NEAR_BARE = -10.0, 0.5, 1.5  # In log odds.
_OPENING_CHARACTERS, _OPENING_CLAUSES, _CLAUSE_TOKENS = 240, 3, 10
_SURE = 1.0  # In log odds. A wrong verdict misleads, and a missing one does not.
_CLAUSE_END = LazyPattern(r"[.!?;:,…]+(?:\s|$)|[。！？；：，、\n]| [-—–] ")
_ATTACHMENT = LazyPattern(r"(?<![\w`\])])\[[^\W\d][\w ]{1,16}(?:#\d+[^\]\n]{0,14})?\](?!\()")


def without_attachments(text: str) -> str:
    """Hosts leave a mark such as "[Image #2]" in a prompt."""
    return _ATTACHMENT.pattern.sub(" ", text)


def is_bare(text: str) -> bool:
    """Whether a message says nothing by itself, as "yes, do the second one" and "still broken"."""
    return bareness(text) == 1


def bareness(text: str) -> float:
    """From 0 for a message with a subject of its own, to 1 for one that surely has none."""
    if len(text) > _BARE_CHARACTERS:
        return 0
    tokens = tokens_of(without_attachments(text))
    if not tokens or (len(tokens) == 2 and tokens[1] == "0"):  # A number points into the reply.
        return 1
    [odds] = BARE_MODEL.odds(tokens)
    if odds < _NEAR_BARE and MODEL.odds(tokens)[_FAILED] > 0:
        return 0  # "The upload still fails" names what it returns to.
    return min(max((odds - _HAS_SUBJECT) / (_HAS_NONE - _HAS_SUBJECT), 0), 1)


def is_statement(sentence: str) -> bool:
    """Whether it gives a fact, a decision or a liking, rather than a task, question or fault."""
    return MODEL.odds(tokens_of(sentence[:_OPENING_CHARACTERS]))[_STATES] > 0


def is_task(text: str) -> bool:
    """Whether it opens by asking for some work."""
    return MODEL.odds(tokens_of(text[:_OPENING_CHARACTERS])[:_CLAUSE_TOKENS])[_ORDERS] > _SURE


@memoized(KEPT_MESSAGES // 4)
def verdict_of(text: str) -> Verdict:
    """What the opening of a message says of the work before it."""
    clauses = _CLAUSE_END.pattern.split(without_attachments(text[:_OPENING_CHARACTERS]))
    opening = islice(filter(None, map(tokens_of, clauses)), _OPENING_CLAUSES)
    odds = [MODEL.odds(tokens[:_CLAUSE_TOKENS]) for tokens in opening]
    if any(one[_FAILED] > _SURE for one in odds):
        return "failed"
    return "worked" if any(one[_WORKED] > _SURE for one in odds[:2]) else "unknown"
