"""Finding errors in a text, and telling whether two are the same.

Line numbers, addresses, ids, times and folders differ each time, so only the words are compared.
"""

# ruff: noqa: E501 - a pattern is easier to read on one line.

import re
from typing import NamedTuple

from limbica.domain.sessions.tool_output import COLOURS
from limbica.language.cues import Cue
from limbica.text import one_line

_LINE_CHARACTERS = 300
_END_CHARACTERS = 20_000  # Of a long text, so much of each end is searched.
_MOST_ERRORS = 3
_MOST_WORDS = 16

_CLASS = r"(?:\b[a-z][\w.]{0,60}\.)?\b(?:[A-Z]\w{0,60}(?:Error|Exception|Fault)|(?<=errors\.)[A-Z]\w+|(?<=exceptions\.)[A-Z]\w+)\b"
_CODE = r"\b(?:E(?:CONN[A-Z]+|NOENT|ACCES|PERM|ADDR[A-Z]+|TIMEDOUT|RESOLVE|NOTFOUND|NOSPC|MFILE|PIPE|BUSY|XIST|INTEGRITY|AI_AGAIN|HOSTUNREACH|NOMEM|ROFS|ISDIR)|ERR_[A-Z_]{4,}|SIG(?:SEGV|ABRT|BUS)|OOMKilled|CrashLoopBackOff|ImagePullBackOff|ORA-\d{5})\b"
_NAMED = Cue(
    rf"{_CLASS}(?: \[\w+\])?(?=: \S|$)|{_CODE}|\b(?i:error|fatal(?: error)?|panic|exception)(?: ?\[?[A-Z]{{0,3}}\d+\]?(?: \(\w+\))?)?: +(?=\S)"
    r"|\b(?:ERROR|FATAL|CRITICAL)\]? +(?=\S)|^npm (?:ERR!|error) |^E {2,}(?=\S)|panicked at|Segmentation fault",
    0,
)
_HINTED = Cue(r"\b(?:cannot|can't|could not|couldn't|unable to|failed|not found|no such|denied|refused|timed out|invalid|unexpected|undefined|unknown|unsupported|missing|mismatch|exceeded|already|expired|locked|rejected|not (?:set|allowed|permitted|supported))\b")  # fmt: skip
_NO_ERROR = Cue(
    r"\s*(?:except|raise|throw|catch|class|def|return|import|from|if|assert|expect|at|File|console\.|log(?:ger|ging)?\.|print|//|#|\*|[+-] |error: \w+[,;]?$)\b"
    r"|.*(?:\*\*\* .*Error \d|ELIFECYCLE|[Cc]ommand failed|exit(?:ed with)? (?:code|status)|complete log of|aborting due to|could not compile|[;{]$)",
    0,
)
_VARYING = Cue(
    r"(?<!\S)\S{1,200}?(?::\d+(?::\d+)?|\(\d+,\d+\)):(?=\s)|\b(?:at|in) \S{1,200}:\d+\S*|\b\w{1,10}://\S+|(?<![\w@'\"/-])(?:[A-Za-z]:|~|\.{1,2})?[\\/](?:[\w.@ -]{1,80}[\\/])+|(?<=['\"])/(?:[\w.@-]{1,80}/)+"
    r"|\b(?:on |at )?(?:line|column|col|position|pid|port|offset) \d+|\b(?:mon|tue|wed|thu|fri|sat|sun)\b,? \w{3} +\d+|\b[0-9a-f]{8,}\b|\b[0-9a-f-]{36}\b| \[\w+\]$|\blocalhost\b|\btmp\w{6,}|\b(?:[\w-]+\.)+(?:com|net|org|io|internal|local)\b"
)
_STATUS = Cue(r"\b(?:status(?: code)?|http(?:/[\d.]+)?|returned|responded with|error:?) ?[:=]? ?([45]\d\d)\b")  # fmt: skip
_SERVICE_PORT = Cue(r"(?::|\bport )(5432|3306|6379|27017|9200|5672|9092|11211|1433)\b")
_FILLER = frozenset(
    "a an the to of in on at for from with by is are was be been has have it this that and or as error errors fatal err npm e exception uncaught unhandled".split()  # noqa: SIM905
)
# An error that has only these words says nothing of its cause.
_COMMON = frozenset(
    """assert assertion assertionerror failed failure fail fails failing test tests passed expected
    received got equal true false none null not no found such file directory command exit code status
    process message something went wrong unknown occurred internal server request build check checks
    syntax invalid unexpected token permission denied operation aborted interrupted cancelled timed
    out timeout enoent eacces open but problem problems warning warnings skipped total running after s
    ms seconds minutes usage lint type compilation one more some previous user""".split()  # noqa: SIM905
)


class Signature(NamedTuple):
    """What stays the same each time that an error occurs."""

    kind: str  # Its class, such as "keyerror", if it has one.
    words: tuple[str, ...]  # Those of its first sentence.
    names: tuple[str, ...]  # Those of the words that are in quotes.
    numbers: tuple[str, ...]  # An HTTP status or a service's usual port: these are no accident.

    @property
    def anchor(self) -> str:
        """The word by which it is looked up. Empty for an error that anything could cause."""
        telling = [word for word in self.words if word not in _COMMON or word in self.names]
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
        is_code = any(re.fullmatch(_CODE, word.upper()) for word in self.words)
        if len(self.words) > 3 or is_code:
            return True
        if len(self.words) == 1 and self.kind != other.kind:
            return False
        return len(other.words) <= len(self.words) + bool(_NAMED(line))


def words_of(text: str) -> list[str]:
    """In lower case, and without any that holds a digit, unless it is an error's code."""
    found = re.findall(r"[^\W_][\w-]*", _VARYING.pattern.sub(" ", text))
    kept = (
        w
        for w in found
        if not re.search(r"\d", w) or re.fullmatch(r"[A-Z]{1,4}-?\d{3,5}|[a-z]{2,}\d{1,2}", w)
    )
    return [word for word in dict.fromkeys(map(str.lower, kept)) if word not in _FILLER]


def signature_of(line: str) -> Signature:
    named = _NAMED.pattern.search(line)
    kind = re.search(_CLASS, line)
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
        (*_STATUS.pattern.findall(line), *_SERVICE_PORT.pattern.findall(line)),
    )


def lines_of(text: str) -> list[str]:
    if len(text) > 2 * _END_CHARACTERS:
        text = f"{text[:_END_CHARACTERS]}\n{text[-_END_CHARACTERS:]}"
    lines = (line[: 4 * _LINE_CHARACTERS] for line in COLOURS.sub("", text).splitlines())
    return list(dict.fromkeys(filter(None, (one_line(line).strip("`") for line in lines))))


def pasted_errors(text: str) -> list[str]:
    """The errors in a message, each from where it starts, the most telling first."""
    if "\n" not in text and not _NAMED(text[: 4 * _LINE_CHARACTERS]):
        return []
    found, lines = [], lines_of(text)
    for before, line in zip(["", *lines], lines, strict=False):
        if _NO_ERROR.pattern.match(line):
            continue
        if named := _NAMED.pattern.search(line):
            lead, error = line[: named.start()], line[named.start() :]
            quote = next((mark for mark in '"`' if lead.count(mark) % 2), "\n")
            found.append(error.partition(quote)[0])  # A sentence may go on after the error.
        elif re.search(
            r"(?i)\b(?:error|fails?|failing|getting|get|says|output)\b.{0,20}:$", before
        ) and _HINTED(line):
            found.append(line)
    if (
        "Traceback (most" in text
    ):  # Of a chain of exceptions, the last is the one that was not caught.
        found.reverse()
    telling = (one_line(line, _LINE_CHARACTERS) for line in found if signature_of(line).anchor)
    return list(dict.fromkeys(telling))[:_MOST_ERRORS]


def without_errors(text: str) -> str:
    """Each line up to where an error starts in it."""
    lines = ((line, _NAMED.pattern.search(line)) for line in text.splitlines())
    return "\n".join(line[: named.start()] if named else line for line, named in lines)


def tool_errors(output: str) -> list[str]:
    """The same for the output of a failed tool, where an error need not call itself one."""
    if named := pasted_errors(output):
        return named
    lines = [line for line in lines_of(output) if not _NO_ERROR.pattern.match(line)]
    likely = [line for line in lines if _HINTED(line)] or lines[: len(lines) == 1]
    return [one_line(line, _LINE_CHARACTERS) for line in likely if signature_of(line).anchor][:1]
