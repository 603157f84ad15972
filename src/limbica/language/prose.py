"""Telling a message's prose from its code and logs, and cutting prose into sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from limbica.memo import KEPT_MESSAGES, memoized
from limbica.patterns import LazyPattern
from limbica.text import one_line

_SENTENCE_END = LazyPattern(
    # With one class in front, `re` skips from one such mark to the next.
    r"[.!?…。！？।\n](?:(?<=\n)\s*|(?<=[。！？।])\s*+(?=\S)"
    r"|(?<=[.!?…])(?<![.!?…]{2})[.!?…]*+[\"'”’)*_]{0,4}(?P<gap>[ \t]+)(?=\S))"
)
_ABBREVIATION = LazyPattern(
    r"(?:\b(?:mrs?|ms|dr|prof|st|vs|e\.g|i\.e|no|approx|[a-z])|^\s*(?:#+ *)?\**\d{1,2})\.\s+$",
    re.IGNORECASE,
)
_MACHINE_LINE = LazyPattern(
    r"""\s*(?:
        (?:[A-Z][a-z]{2}\ )?[-\d/.,\[\ A-Z]{0,24}?\d\d:\d\d:\d\d | \[\ *\d+\.\d+\]    # a log
      | [-\d/.:\[\]\ ]{1,30}(?:INFO|DEBUG|WARN|WARNING|TRACE)\b | (?:\w+=\S+\ ){2}\w+=
      | \d+\.\d+\.\d+\.\d+\ -\s
      | at\ \S+(?:\ \S+)?\ ?\(?\S+:\d+ | File\ ".*",\ line\ \d+ | Traceback\ \(  # a stack trace
      | [$➜❯]\ | \|.*\|\s*$ | [─━═│┌└├]{2}                             # a shell, a table
      | (?:INFO|DEBUG|WARN|WARNING|TRACE)\b | npm\ (?:ERR|WARN)
      | diff\ --git | @@\ -\d | (?:\+\+\+|---)\ [ab]/ | [+-]\ ?\d+\ {1,}[-+ ]
      | (?:import|from)\ [\w.{*]+.*(?:\ import\ |\ from\ ['"]) | (?:def|class)\ \w+.*:$
      | </?[a-z][\w-]*(?:\ [^<>]*)?>\s*$ | [{}\[\]();,]+\s*$ | "[\w-]+":\ .*[,{\[]$
    )""",
    re.VERBOSE,
)
_ENDS_AS_CODE = LazyPattern(r"(?:[{\[(]|[)\]'\"\d];|\}[,;)]*)$")
_MARKUP = LazyPattern(r"^ *(?:[-*•]|\d+[.)])\s+|\*\*", re.MULTILINE)
# A heading, a bare path or slash command, or a marker in brackets.
_NO_WORDS = LazyPattern(
    r"^ *(?:#+ .*|['\"]?/\S+(?: [^\n]*\.\w{3,4}['\"])?|\[[^\]\n]*\]) *$", re.MULTILINE
)
_LINE_HEAD = 200  # Enough of a line to tell what it is.


class Block(NamedTuple):
    start: int
    end: int
    is_prose: bool


@memoized(KEPT_MESSAGES)
def blocks(text: str) -> tuple[Block, ...]:
    """The text as stretches of prose and stretches of code, logs or tables, with no gaps."""
    found: list[Block] = []
    start = position = 0
    fence, was_prose = "", True
    for line in text.splitlines(keepends=True):
        if head := line[:_LINE_HEAD].rstrip():
            was_fenced = fence
            if "```" in head or "~~~" in head:
                fence = _fence_after(head, fence)
            is_prose = not (was_fenced or fence or _is_machine_line(head, was_prose))
            if is_prose != was_prose and position > start:
                found.append(Block(start, position, was_prose))
                start = position
            was_prose = is_prose
        position += len(line)
    if position > start:
        found.append(Block(start, position, was_prose))
    return tuple(found)


def _fence_after(line: str, fence: str) -> str:
    """The code fence that is open after this line, by CommonMark's rule, at any indentation."""
    line = line.lstrip()
    if not line.startswith(("```", "~~~")):
        return fence
    rest = line.lstrip(line[0])
    marks = line[: len(line) - len(rest)]
    if fence:
        return "" if marks.startswith(fence) and not rest else fence
    return "" if marks[0] == "`" and "`" in rest else marks


def _is_machine_line(line: str, after_prose: bool) -> bool:
    ends_as_code = line[-1] in "{[(;},)" and _ENDS_AS_CODE.pattern.search(line[-8:])
    if (ends_as_code and line.count(" ") < 12) or _MACHINE_LINE.pattern.match(line):
        return True
    return not after_prose and line.startswith(("    ", "\t")) and line.lstrip()[0] not in "-*"


def prose_of(text: str) -> str:
    return "\n".join(text[start:end].strip() for start, end, is_prose in blocks(text) if is_prose)


def sentences(text: str) -> Iterator[str]:
    """Each sentence or line with the space after it, so that together they are the text."""
    start = 0
    for mark in _SENTENCE_END.pattern.finditer(text):
        end = mark.end()
        if not (mark.lastgroup and _ABBREVIATION.pattern.search(text[max(start, end - 24) : end])):
            yield text[start:end]
            start = end
    if start < len(text):
        yield text[start:]


@memoized(KEPT_MESSAGES)
def plain(text: str) -> str:
    """A message's prose, without headings, bullets and emphasis."""
    return _MARKUP.sub("", _NO_WORDS.sub("", prose_of(text))).strip()


def leading(text: str, limit: int) -> str:
    """As many whole sentences as fit on a line of this length, or else its beginning."""
    line = one_line(text[: 4 * limit])
    kept = whole_sentences(line, limit)
    return kept if len(kept) > limit // 3 or kept == line else one_line(line, limit)


def whole_sentences(text: str, limit: int) -> str:
    """As many of its first sentences as fit; nothing, if the first does not."""
    kept = ""
    for sentence in sentences(text):
        if len(kept) + len(sentence.rstrip()) > limit:
            break
        kept += sentence
    return kept.rstrip()
