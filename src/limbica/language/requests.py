"""What a prompt asks for, without the code, logs and boilerplate around it."""

from limbica.language.cues import Cue
from limbica.language.grammar import has_question_mark, is_question
from limbica.language.prose import plain
from limbica.language.reactions import without_attachments
from limbica.patterns import LazyPattern

_END_CHARACTERS = 2_000  # A request stands before or after a long paste.
_QUESTION_CHARACTERS = 300  # A longer prompt is a task, whatever it asks on the way.
_OPENING_CHARACTERS = 40
# A saved prompt is a document with headings, and sets what was typed in a fence of plain text.
_TEMPLATE = LazyPattern(
    r"\A#{1,3} .*\n(?:.*\n){0,12}?```(?:text|txt|markdown|md)?\n((?:.*\n){0,60}?)```\n"
    r"(?:.*\n){0,12}?#{1,3} "
)
_ABOUT_THE_PAST = Cue(
    r"\b(?:(?:did|have|had|do|am|was|were|are)(?:n't)? (?:I|we)|did you|(?:I|we) (?:said|"
    r"mentioned|told|decided|chose|picked|discussed)|remind me|last time|(?:is|'s) left)\b"
    r"|\b(?:what|when|where|who|which|how (?:many|much|long|did))\b[^.?!]*\b(?:my|our|the)\b"
)
_WHY_OR_HOW = Cue(r"\b(?:why|how (?:come|was|were)|what \w+ed|(?:did|have) (?:we|you))\b")


def asks(prompt: str) -> bool:
    return has_question_mark(prompt) or is_question(prompt)


def is_short_question(prompt: str) -> bool:
    return len(prompt) <= _QUESTION_CHARACTERS and asks(prompt)


def asks_to_recall(prompt: str) -> bool:
    """Whether it asks what was said or done, rather than for something new."""
    return is_short_question(prompt) and _ABOUT_THE_PAST(prompt)


def asks_for_an_outcome(query: str) -> bool:
    """Whether it asks why or how a thing was done. In another script, any question may."""
    opens_so = _WHY_OR_HOW(query[:_OPENING_CHARACTERS])
    return opens_so or (has_question_mark(query) and not query[:1].isascii())


def typed_request(prompt: str) -> str:
    if len(prompt) > 2 * _END_CHARACTERS:
        head, tail = prompt[:_END_CHARACTERS], prompt[-_END_CHARACTERS:]
        is_fenced = prompt.count("```", 0, -_END_CHARACTERS) % 2
        ending = tail.partition("```" if is_fenced else "\n")[2]
        return f"{typed_request(head)}\n{typed_request(ending)}".strip()
    if prompt.startswith("#") and (template := _TEMPLATE.pattern.match(prompt)):
        prompt = template[1]
    return plain(without_attachments(prompt))
