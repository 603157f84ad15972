"""Telling a message's prose from its code and logs, and cutting prose into sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from limbica.patterns import lazy_pattern
from limbica.text import one_line

_SENTENCE_END = lazy_pattern(
    r"(?<![.!?…])[.!?…]++[\"'”’)*_]{0,4}[ \t]+(?=\S)|[。！？।]\s*+(?=\S)|\n\s*"
)
_ABBREVIATION = lazy_pattern(
    r"(?:\b(?:mrs?|ms|dr|prof|st|vs|e\.g|i\.e|no|approx|[a-z])|^\s*(?:#+ *)?\**\d{1,2})\.\s+$",
    re.IGNORECASE,
)
_MACHINE_LINE = lazy_pattern(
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
_ENDS_AS_CODE = lazy_pattern(r"(?:[{\[(]|[)\]'\"\d];|\}[,;)]*)$")
_MARKUP = re.compile(r"^ *(?:[-*•]|\d+[.)])\s+|\*\*", re.MULTILINE)
# A heading, a bare path or slash command, or a marker in brackets.
_NO_WORDS = re.compile(
    r"^ *(?:#+ .*|['\"]?/\S+(?: [^\n]*\.\w{3,4}['\"])?|\[[^\]\n]*\]) *$", re.MULTILINE
)
_LINE_HEAD = 200  # Enough of a line to tell what it is.


class Block(NamedTuple):
    start: int
    end: int
    is_prose: bool


def blocks(text: str) -> Iterator[Block]:
    """The text as stretches of prose and stretches of code, logs or tables, with no gaps."""
    start = position = 0
    in_fence, was_prose = False, True
    for line in text.splitlines(keepends=True):
        head = line[:_LINE_HEAD].rstrip()
        fence = head.lstrip().startswith(("```", "~~~")) and head.count("```") < 2
        if head:
            is_prose = not (in_fence or fence or _is_machine_line(head, was_prose))
            if is_prose != was_prose and position > start:
                yield Block(start, position, was_prose)
                start = position
            was_prose = is_prose
        in_fence ^= fence
        position += len(line)
    if position > start:
        yield Block(start, position, was_prose)


def _is_machine_line(line: str, after_prose: bool) -> bool:
    if _MACHINE_LINE().match(line) or (_ENDS_AS_CODE().search(line) and line.count(" ") < 12):
        return True
    return not after_prose and line.startswith(("    ", "\t")) and line.lstrip()[0] not in "-*"


def prose_of(text: str) -> str:
    return "\n".join(text[start:end].strip() for start, end, is_prose in blocks(text) if is_prose)


def sentences(text: str) -> Iterator[str]:
    """Each sentence or line with the space after it, so that together they are the text."""
    start = 0
    for end in _SENTENCE_END().finditer(text):
        before = text[max(start, end.end() - 24) : end.end()]
        if "\n" in end[0] or not _ABBREVIATION().search(before):
            yield text[start : end.end()]
            start = end.end()
    if start < len(text):
        yield text[start:]


def plain(text: str) -> str:
    """A message's prose, without headings, bullets and emphasis."""
    return _MARKUP.sub("", _NO_WORDS.sub("", prose_of(text))).strip()


def leading(text: str, limit: int) -> str:
    """As many whole sentences as fit on a line of this length, or else its beginning."""
    line = one_line(text[: 4 * limit])
    kept = ""
    for sentence in sentences(line):
        if len(kept + sentence.rstrip()) > limit:
            break
        kept += sentence
    return kept.rstrip() if len(kept) > limit // 3 or kept == line else one_line(line, limit)
