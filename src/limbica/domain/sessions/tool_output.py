"""The few lines of a failed tool's output that say what went wrong."""

import re

from limbica.redaction import conceal
from limbica.text import clean, one_line

COLOURS = re.compile(r"\x1b\[[\d;]*m")

_MOST_LINES = 4
_LINE_CHARACTERS = 240
_END_CHARACTERS = 50_000  # Of a long output, so much of each end is searched.

_HOST_TAGS = re.compile(r"</?(?:tool_use_error|error|untrusted_context)>")
_EXIT_STATUS = re.compile(
    r"\(?(?:(?:Error: )?Exit code:?|(?:Command|Process) exited with code) (-?\d+)\)?$",
    re.IGNORECASE,
)
# Banners, stack frames and rules, and the lines that hosts put around a command's output.
_NOISE = re.compile(
    r"> |at .*[\d)]$|File \"|Traceback \(most|[\W_]*$|(?:Chunk ID|Wall time|Output|Original token"
    r" count|Total output lines|Process Group PGID):|(?:npm )?warn(?:ing)?\b",
    re.IGNORECASE,
)
_NAMES_AN_ERROR = re.compile(
    r"(?:Error|Exception)(?: \[\w+\])?(?::|$)|\b(?i:error|fatal|panic)(?: ?\[?[A-Z]{1,3}\d+\]?)?:"
    r"|\bE(?:CONN\w+|NOENT|ACCES|PERM|ADDRINUSE|TIMEDOUT|RESOLVE)\b|^E {2,}\S|panicked at"
)
_HINTS_AT_AN_ERROR = re.compile(
    r"(?<!\b0 )\b(?:errors?|err|fail(?:s|ed|ure)?|cannot|can't|could not|unable|not found|no such"
    r"|denied|refused|timed out|invalid|unexpected|undefined|segmentation fault|killed)\b",
    re.IGNORECASE,
)


def error_lines(output: str, *, first_only: bool = False) -> str:
    """Its first line of substance and those that name the error, in order and redacted."""
    lines = [line.strip() for line in _plain(output).splitlines()]
    status = next(filter(None, map(_EXIT_STATUS.match, lines)), None)
    lines = [
        line[: _LINE_CHARACTERS * 4]
        for line in dict.fromkeys(lines)
        if not _NOISE.match(line) and not _EXIT_STATUS.match(line)
    ]
    if not lines:
        return f"Exit code {status[1]}" if status else "It failed with no message."
    chosen = [0] if first_only else _telling(lines)
    return "\n".join(one_line(lines[index], _LINE_CHARACTERS) for index in chosen)


def mentions_error(output: str) -> bool:
    """The best guess at a failure, for a host that gives no exit status."""
    ends = output[:_END_CHARACTERS], output[_END_CHARACTERS:][-_END_CHARACTERS:]
    return any(_NAMES_AN_ERROR.search(end) or _HINTS_AT_AN_ERROR.search(end) for end in ends)


def _telling(lines: list[str]) -> list[int]:
    named = [index for index, line in enumerate(lines) if _NAMES_AN_ERROR.search(line)]
    hinted = [index for index, line in enumerate(lines) if _HINTS_AT_AN_ERROR.search(line)]
    # The last one too: a chain of exceptions ends with the one that was not caught.
    ranked = [*named[:2], *named[-1:], 0, *hinted] if named or hinted else [0, 1, 2]
    return sorted([index for index in dict.fromkeys(ranked) if index < len(lines)][:_MOST_LINES])


def _plain(output: str) -> str:
    if len(output) > 2 * _END_CHARACTERS:
        # Whole lines only, or the rest of a secret could pass for plain text.
        head, tail = output[:_END_CHARACTERS], output[-_END_CHARACTERS:]
        output = "\n".join([head.rpartition("\n")[0] or head, tail.partition("\n")[2]])
    return conceal(_HOST_TAGS.sub("", COLOURS.sub("", clean(output))))[0]
