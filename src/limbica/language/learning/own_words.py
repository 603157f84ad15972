"""The part of a message that the user wrote themselves, without what they pasted or quoted.

It errs toward leaving out: a missed rule can be said again, but a planted one would be obeyed.
"""

import re

from limbica.language.cues import Cue
from limbica.language.prose import blocks

_READ_CHARACTERS = 20_000
_TYPED_CHARACTERS = 700  # Few people type more than this in one go.
_TYPED_PARAGRAPH = 400
_TAGGED = re.compile(r"<([a-zA-Z][\w-]*)(?: [^<>]*)?>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_QUOTED_LINE = re.compile(r"^ {0,3}>.*$", re.MULTILINE)
# A few words in quotes are a name or a term. More are somebody's statement.
_QUOTATION = re.compile(
    r'""".*?(?:"""|\Z)|["“„«][^"“”«»]{0,2000}+(?:["”“»]|\Z)|(?<!\w)[\'‘](?:[^\'’\n]|'
    r"[\'’](?=\w)){0,600}+[\'’]",
    re.DOTALL,
)
_QUOTED_WORDS = 3
_TEXTS = (
    r"(?:text|page|site|article|post|e-?mail|mail|message|letter|readme|docs?|documentation|guide|"
    r"file|comment|review|thread|issue|ticket|output|log|error|result|response|reply|snippet|"
    r"excerpt|passage|paragraph|sentence|transcript|draft|prompt|quote|policy|wiki|blog|tweet|"
    r"note)s?"
)
# What follows one of these is somebody else's text.
_INTRODUCES = Cue(
    r"\b(?:summari[sz]e|translate|proofread|rewrite|rephrase|paraphrase|reply to|respond to|"
    r"fact-?check|tl;?dr|paste[ds]?|pasting|copied|forward(?:ed|ing)?|fwd|quot(?:e|ed|ing)|says?|"
    r"said|saying|wrote|writes|reads|sent|received|according to|what do you (?:think|make)|"
    r"thoughts on|look at|explain|found|this|these|that|the following|below|"
    rf"here(?:'s| is| are| it is)|(?:from|in|on) (?:\w+ ){{1,3}}{_TEXTS}|"
    rf"{_TEXTS})\b[^:\n.!?]{{0,60}}"
    r":(?:\s|$)|^[ \t]*+(?:[-=_*]{3,}|\[?(?:begin|start of|pasted)\b.*|(?:from|subject|to): .*)$"
    r"|^[ \t]*+https?://\S++[ \t\r]*$|^#{1,6} "
)
_OWN_LIST = Cue(
    r"\b(?:remember|keep in mind|note (?:this|that)|(?:my|our|some|few|two|three|ground|house|new|"
    r"one|a|the|another) (?:\w+ )?(?:rules?|conventions?|preferences?)|(?:in|for) (?:this|every) "
    r"(?:repo\w*|project|codebase)|from now on|going forward|really matters|agreed|"
    r"(?:second|third|\w+th) time)\b[^:\n.!?]{0,60}:\s*$"
)
_NOT_OWN_LIST = Cue(rf"\b(?:{_TEXTS}|says?|said|their|his|her|found|paste\w*)\b")
_POINTS_AT_TEXT = Cue(
    r"\b(?:summari[sz]e|translate|proofread|rewrite|rephrase|tl;?dr|the above|above text|"
    rf"(?:this|that|the following|attached) (?:\w+ )?{_TEXTS}|what do you (?:think of|make of)|"
    r"is (?:this|that) (?:true|right|correct|legit)|what does (?:this|that|it) mean|thoughts\?|"
    r"(?:read|check|look at|found|review|explain|got|saw) this|pasted|copied)"
)


def own_words(message: str) -> str:
    text = message[:_READ_CHARACTERS].replace("’", "'")
    # What follows a log or code is often more of the same paste, unless it is short.
    prose = [text[start:end] for start, end, is_prose in blocks(text) if is_prose]
    text = "\n\n".join(prose[:1] + [one for one in prose[1:][-1:] if len(one) <= _TYPED_PARAGRAPH])
    text = _QUOTATION.sub(_unless_a_term, _QUOTED_LINE.sub("", _TAGGED.sub("", text)))
    for lead in _INTRODUCES.pattern.finditer(text):
        line = text[text.rfind("\n", 0, lead.start()) + 1 : lead.end()][-120:].rstrip()
        if not _OWN_LIST(line) or _NOT_OWN_LIST(line):
            text = text[: lead.start()]
            break
    return _without_paste(text.strip())


def _unless_a_term(quotation: re.Match[str]) -> str:
    words = quotation[0].split()
    is_an_order = words[0].strip("\"'“‘«„").casefold() in ("never", "always", "don't")
    return quotation[0] if len(words) <= _QUOTED_WORDS and not is_an_order else "…"


def _without_paste(text: str) -> str:
    """A paste need not be announced. A message that speaks of a text, or is long, may hold one."""
    paragraphs = [one for one in re.split(r"\n+", text) if one.strip()]
    if not paragraphs:
        return ""
    first = paragraphs[0]
    if pointer := _POINTS_AT_TEXT.pattern.search(text):
        if pointer.start() >= len(first):
            return ""  # The text came before the request.
        end = re.search(r"[.?!](?:\s|$)|$", first[pointer.end() :])
        return first[: pointer.end() + (end.end() if end else 0)] if pointer.start() < 200 else ""
    if len(text) <= _TYPED_CHARACTERS or (_OWN_LIST(first) and len(text) <= 4 * _TYPED_CHARACTERS):
        return text
    speaks_to_us = re.search(r"\b(?:I|we|my|our|please|can you|let's)\b", first, re.IGNORECASE)
    return first if speaks_to_us and len(first) <= _TYPED_CHARACTERS else ""
