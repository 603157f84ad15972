"""The one test for pasted text: which parts of a message the user typed themselves.

A paste carries no mark, so each part gets one of four origins. A caller says how much doubt it can
bear. A planted rule would be obeyed, so learning bears none.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from limbica.language.cues import Cue
from limbica.language.prose import blocks, sentences
from limbica.memo import KEPT_MESSAGES, memoized
from limbica.patterns import LazyPattern


class Origin(IntEnum):
    TYPED = 0
    PROBABLY_TYPED = 1  # Nothing speaks of a paste, but the message is long or holds logs.
    PROBABLY_PASTED = 2  # It stands beside words that speak of a text.
    PASTED = 3  # It was announced as somebody else's text.


class Part(NamedTuple):
    text: str
    origin: Origin


_TYPED_CHARACTERS = 700  # Few people type more than this in one go.
_TYPED_PARAGRAPH = 400
_POINTER_REACH = 200
_TAGGED = LazyPattern(
    r"<([a-zA-Z][\w-]*)(?: [^<>]*)?>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|```.*?(?:```|\Z)", re.DOTALL
)
# Quotes, error messages and single lines of code. Search reads these as prose.
_COPIED_LINE = LazyPattern(
    r"""^(?:(?:\ {4}|\t)(?!\s*(?:[-*•]|\d+[.)])\ )|[ \t]*+(?:
        >(?![:.<_]) | &gt; | %\ [a-z./] | // | /\* | \#include | \[?\d{4}[-/]\d\d[-/]\d\d[ T]\d
      | \[?(?:NOTICE|ERR(?:OR)?|FATAL|CRITICAL|FAIL(?:ED)?|PANIC)\b
      | \[(?i:debug|info|warn|warning|error|fatal)\]
      | (?i:fatal|error|warning|panic|hint|usage|fatal\ error)(?:\[\w+\])?:
      | [\w.]*(?:Error|Exception|Warning)(?::|$) | File\ " | [\w./\\-]+\.\w+:\d+
      | (?:def|class|function|fn|func)\ \w+[(:<] | (?:const|let|var)\ \w+\ ?= | import\ [\w.]+$
      | [\w.\[\]]+\ ?[-+:]?=\ ?[\w"'\[{(-] | [\w.]+\(.*\);?$ | \{\s*" | "[\w-]+":\  | [\w.]+\(["']
    )).*""",
    re.VERBOSE | re.MULTILINE,
)
# A few words in quotes are a name or a term. More are somebody's statement.
_QUOTATION = LazyPattern(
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
    r":(?:\s|$)"
)
# A rule, a mail's header, a bare address or a heading: how a document starts.
_OPENS_DOCUMENT = Cue(
    r"^[ \t]*+(?:[-=_*]{3,}|\[?(?:begin|start of|pasted)\b.*|(?:from|subject|to): .*)$"
    r"|^[ \t]*+https?://\S++[ \t\r]*$|^#{1,6} "
)
_OWN_LIST = Cue(
    r"\b(?:remember|keep in mind|note (?:this|that)|(?:my|our|some|few|two|three|ground|house|new|"
    r"one|a|the|another) (?:\w+ )?(?:rules?|conventions?|preferences?)|(?:in|for) (?:this|every) "
    r"(?:repo\w*|project|codebase)|from now on|going forward|agreed|"
    r"(?:second|third|\w+th) time)\b[^:\n.!?]{0,60}:\s*$"
)
_NOT_OWN_LIST = Cue(rf"\b(?:{_TEXTS}|says?|said|their|his|her|found|paste\w*)\b")
_POINTS_AT_TEXT = Cue(
    r"\b(?:summari[sz]e|translate|proofread|rewrite|rephrase|tl;?dr|the above|above text|"
    rf"(?:this|that|the following|attached) (?:\w+ )?{_TEXTS}|what do you (?:think of|make of)|"
    r"is (?:this|that) (?:true|right|correct|legit)|what does (?:this|that|it) mean|thoughts\?|"
    r"(?:read|check|look at|found|review|explain|got|saw) this|pasted|copied)"
)
_SPEAKS_TO_US = Cue(r"\b(?:I|we|my|our|please|can you|let's)\b")
_GAP = "\n\n\n"  # Stands where code or a log was.


def own_words(message: str, doubt: Origin = Origin.TYPED) -> str:
    """What the user typed, without code, logs, quotations and the parts beyond this doubt."""
    kept = (part.text if part.origin <= doubt else "\n" for part in parts(message))
    return re.sub(r"\n\n\n+", "\n\n", "".join(kept)).strip()


@memoized(KEPT_MESSAGES)
def parts(message: str) -> tuple[Part, ...]:
    """A message's prose in order. Code, logs and quotations are nobody's words, and left out."""
    return tuple(_parts(message))


def _parts(message: str) -> Iterator[Part]:
    text = message.replace("’", "'").replace("\r\n", "\n").lstrip()
    stretches = [text[start:end] if is_prose else "" for start, end, is_prose in blocks(text)]
    text = _GAP.join(re.sub(r"\n\n\n+", "\n\n", one).strip("\n") for one in stretches if one)
    text = _COPIED_LINE.sub(_GAP, _TAGGED.pattern.sub("", text))
    text = _QUOTATION.pattern.sub(_unless_a_term, text).strip()
    announced = _announcement_end(text) if ":" in text else None
    document = _OPENS_DOCUMENT.pattern.search(text, 0, announced or len(text))
    if document:
        yield from _unannounced(text[: document.start()])
        yield Part(text[document.start() :], Origin.PROBABLY_PASTED)
    elif announced:
        yield from _unannounced(text[:announced])
        yield from _announced(text[announced:])
    else:
        yield from _unannounced(text)


def _unless_a_term(quotation: re.Match[str]) -> str:
    words = quotation[0].split()
    is_an_order = words[0].strip("\"'“‘«„").casefold() in ("never", "always", "don't")
    return quotation[0] if len(words) <= _QUOTED_WORDS and not is_an_order else "…"


def _announcement_end(text: str) -> int | None:
    """The place after the colon of "Draft a reply to this email:"."""
    for lead in _INTRODUCES.finditer(text):
        line = text[max(lead.end() - 120, 0) : lead.end()].rstrip().rpartition("\n")[2]
        if not _OWN_LIST(line) or _NOT_OWN_LIST(line):
            return lead.start() + len(lead[0].rstrip())
    return None


def _announced(text: str) -> Iterator[Part]:
    """Nothing marks where a paste ends, so the user may be speaking again at the end."""
    if text.lstrip(" ").startswith(_GAP):  # What was announced is the code or log that was here.
        yield Part(text, Origin.PROBABLY_TYPED)
        return
    body = text.strip()
    if text.lstrip(" ").startswith("\n"):
        end = body.rfind("\n\n") if "\n\n" in body else len(body)
    else:
        end = len(next(sentences(body), ""))
    yield Part(body[:end], Origin.PASTED)
    yield Part(body[end:], Origin.PROBABLY_PASTED)


def _unannounced(text: str) -> Iterator[Part]:
    """A message that speaks of a text, or is long, may hold a paste all the same."""
    if _POINTS_AT_TEXT(text) and (pointer := _POINTS_AT_TEXT.pattern.search(text)):
        yield from _around_pointer(text, pointer)
        return
    # What follows a log or code is often more of the same paste, unless it is short and last.
    first, *later = re.split(rf"(?<!\n)(?={_GAP})", text) if _GAP in text else [text]
    last = later.pop() if later and len(later[-1].strip()) <= _TYPED_PARAGRAPH else ""
    opening, size = first.partition("\n")[0], len(first) + len(last)
    if size <= _TYPED_CHARACTERS * (4 if _OWN_LIST(opening) else 1):
        yield Part(first, Origin.TYPED)
        yield Part("".join(later), Origin.PROBABLY_TYPED)
        yield Part(last, Origin.TYPED)
    else:
        end = len(opening) if len(opening) <= _TYPED_CHARACTERS and _SPEAKS_TO_US(opening) else 0
        yield Part(text[:end], Origin.TYPED)
        yield Part(text[end:], Origin.PROBABLY_TYPED)


def _around_pointer(text: str, pointer: re.Match[str]) -> Iterator[Part]:
    """The line that says "summarize this" is the user's. The text is before it or after it."""
    start = text.rfind("\n", 0, pointer.start()) + 1
    line, _, _ = text[start:].partition("\n")
    end = start + len(line)
    sentence_end = pointer.end() + len(next(sentences(text[pointer.end() - 1 : end]))) - 1
    opens = pointer.start() < _POINTER_REACH and not start
    yield Part(text[:start], Origin.PROBABLY_PASTED)
    yield Part(text[start:sentence_end], Origin.TYPED if opens else Origin.PROBABLY_TYPED)
    yield Part(text[sentence_end:end], Origin.PROBABLY_TYPED)
    yield Part(text[end:], Origin.PROBABLY_PASTED)
