"""What a user's message does: it reacts to a reply, asks for something, or states something."""

from itertools import islice
from typing import Literal

from limbica.language.ngram_model import NgramModel, tokens_of
from limbica.patterns import LazyPattern

Verdict = Literal["worked", "failed", "unknown"]

MODEL = NgramModel("reactions")
_BARE, _WORKED, _FAILED, _STATES, _ORDERS = range(5)

_BARE_CHARACTERS = 200
_OPENING_CHARACTERS, _OPENING_CLAUSES, _CLAUSE_TOKENS = 240, 3, 10
_SURE = 1.0  # In log odds. A wrong verdict misleads, and a missing one does not.
_CLAUSE_END = LazyPattern(r"[.!?;:,…]+(?:\s|$)|[。！？；：，、\n]| [-—–] ")
_ATTACHMENT = LazyPattern(r"(?<![\w`\])])\[[^\W\d][\w ]{1,16}(?:#\d+[^\]\n]{0,14})?\](?!\()")


def without_attachments(text: str) -> str:
    """Hosts leave a mark such as "[Image #2]" in a prompt."""
    return _ATTACHMENT.pattern.sub(" ", text)


def is_bare(text: str) -> bool:
    """Whether a message says nothing by itself, as "yes, do the second one" and "still broken"."""
    if len(text) > _BARE_CHARACTERS:
        return False
    tokens = tokens_of(without_attachments(text))
    is_numbered = len(tokens) == 2 and tokens[1] == "0"  # It points into the last reply.
    return not tokens or is_numbered or MODEL.odds(tokens)[_BARE] > 0


def is_statement(sentence: str) -> bool:
    """Whether it gives a fact, a decision or a liking, rather than a task, question or fault."""
    return MODEL.odds(tokens_of(sentence[:_OPENING_CHARACTERS]))[_STATES] > 0


def is_task(text: str) -> bool:
    """Whether it opens by asking for some work."""
    return MODEL.odds(tokens_of(text[:_OPENING_CHARACTERS])[:_CLAUSE_TOKENS])[_ORDERS] > _SURE


def verdict_of(text: str) -> Verdict:
    """What the opening of a message says of the work before it."""
    clauses = _CLAUSE_END.pattern.split(without_attachments(text[:_OPENING_CHARACTERS]))
    opening = islice(filter(None, map(tokens_of, clauses)), _OPENING_CLAUSES)
    odds = [MODEL.odds(tokens[:_CLAUSE_TOKENS]) for tokens in opening]
    if any(one[_FAILED] > _SURE for one in odds):
        return "failed"
    return "worked" if any(one[_WORKED] > _SURE for one in odds[:2]) else "unknown"
