"""Finding errors in a text, and telling whether two are the same.

Line numbers, addresses, ids, times and folders differ each time, so only the words are compared.
"""

import re
from typing import NamedTuple

from limbica.domain.sessions.tool_output import COLOURS
from limbica.language import error_cues
from limbica.memo import KEPT_MESSAGES, memoized
from limbica.text import one_line

_LINE_CHARACTERS = 300
_END_CHARACTERS = 20_000  # Of a long text, so much of each end is searched.
_MOST_ERRORS = 3
_MOST_WORDS = 16


class Signature(NamedTuple):
    """What stays the same each time that an error occurs."""

    kind: str  # Its class, such as "keyerror", if it has one.
    words: tuple[str, ...]  # Those of its first sentence.
    names: tuple[str, ...]  # Those of the words that are in quotes.
    numbers: tuple[str, ...]  # An HTTP status or a service's usual port: these are no accident.

    @property
    def anchor(self) -> str:
        """The word by which it is looked up. Empty for an error that anything could cause."""
        telling = [
            word for word in self.words if word not in error_cues.COMMON_WORDS or word in self.names
        ]
        return max(telling, key=lambda word: (len(word), word), default="")

    def is_in(self, line: str) -> bool:
        """Whether a line reports this error."""
        other, present = signature_of(line), set(words_of(line))
        if self.kind and other.kind and self.kind != other.kind:
            return False
        if self.numbers and other.numbers and set(self.numbers).isdisjoint(other.numbers):
            return False
        missing = set(self.words) - present
        if len(missing) > len(self.words) // 10 or not missing.isdisjoint(self.names):
            return False
        # A word or two also occur in other errors, and in plain talk.
        is_code = any(re.fullmatch(error_cues.ERROR_CODE, word.upper()) for word in self.words)
        if len(self.words) > 3 or is_code:
            return True
        if len(self.words) == 1 and self.kind != other.kind:
            return False
        return len(other.words) <= len(self.words) + bool(error_cues.NAMED(line))


def words_of(text: str) -> list[str]:
    """In lower case, and without any that holds a digit, unless it is an error's code."""
    found = re.findall(r"[^\W_][\w-]*", error_cues.VARYING.pattern.sub(" ", text))
    kept = (
        w
        for w in found
        if not re.search(r"\d", w) or re.fullmatch(r"[A-Z]{1,4}-?\d{3,5}|[a-z]{2,}\d{1,2}", w)
    )
    return [
        word for word in dict.fromkeys(map(str.lower, kept)) if word not in error_cues.FILLER_WORDS
    ]


def signature_of(line: str) -> Signature:
    named = error_cues.NAMED.pattern.search(line)
    kind = re.search(error_cues.ERROR_CLASS, line)
    message = line[named.start() :] if named else line
    if kind and kind.end() < len(line):
        message = line[kind.end() :]
    sentences = re.split(r"(?<=[a-z)'\"][.?!]) +(?=[A-Z])", message, maxsplit=1)
    words = words_of(sentences[0])
    words = (words if len(words) > 3 else words_of(message))[:_MOST_WORDS]
    quoted = words_of(" ".join(re.findall(r"(?<!\w)['\"`‘]([^'\"`’]{1,80})['\"`’]", message)))
    return Signature(
        kind[0].rpartition(".")[2].lower() if kind else "",
        tuple(words),
        tuple(word for word in quoted if word in words),
        (*error_cues.STATUS.pattern.findall(line), *error_cues.SERVICE_PORT.pattern.findall(line)),
    )


def lines_of(text: str) -> list[str]:
    if len(text) > 2 * _END_CHARACTERS:
        text = f"{text[:_END_CHARACTERS]}\n{text[-_END_CHARACTERS:]}"
    lines = (line[: 4 * _LINE_CHARACTERS] for line in COLOURS.sub("", text).splitlines())
    return list(dict.fromkeys(filter(None, (one_line(line).strip("`") for line in lines))))


@memoized(KEPT_MESSAGES)
def pasted_errors(text: str) -> list[str]:
    """The errors in a message, each from where it starts, the most telling first."""
    if "\n" not in text and not error_cues.NAMED(text[: 4 * _LINE_CHARACTERS]):
        return []
    found, lines = [], lines_of(text)
    for before, line in zip(["", *lines], lines, strict=False):
        named = error_cues.NAMED.search(line)
        if not (named or before.endswith(":")) or error_cues.NO_ERROR.pattern.match(line):
            continue
        if named:
            lead, error = line[: named.start()], line[named.start() :]
            quote = next((mark for mark in '"`' if lead.count(mark) % 2), "\n")
            found.append(error.partition(quote)[0])  # A sentence may go on after the error.
        elif error_cues.ANNOUNCED(before) and error_cues.HINTED(line):
            found.append(line)
    if (
        "Traceback (most" in text
    ):  # Of a chain of exceptions, the last is the one that was not caught.
        found.reverse()
    telling = (one_line(line, _LINE_CHARACTERS) for line in found if signature_of(line).anchor)
    return list(dict.fromkeys(telling))[:_MOST_ERRORS]


def without_errors(text: str) -> str:
    """Each line up to where an error starts in it."""
    lines = ((line, error_cues.NAMED.search(line)) for line in text.splitlines())
    return "\n".join(line[: named.start()] if named else line for line, named in lines)


def tool_errors(output: str) -> list[str]:
    """The same for the output of a failed tool, where an error need not call itself one."""
    if named := pasted_errors(output):
        return named
    lines = [line for line in lines_of(output) if not error_cues.NO_ERROR.pattern.match(line)]
    likely = [line for line in lines if error_cues.HINTED(line)] or lines[: len(lines) == 1]
    return [one_line(line, _LINE_CHARACTERS) for line in likely if signature_of(line).anchor][:1]
