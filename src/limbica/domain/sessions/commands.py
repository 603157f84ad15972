"""What an assistant's command is for, so that two runs can be seen as attempts at one thing."""

import re
from collections.abc import Iterator, Sequence

from limbica.domain.records import Action
from limbica.language import error_cues
from limbica.language.reactions import Verdict

# These only look, and fail as a matter of course when there is nothing to see.
_LOOKING = re.compile(
    r"\A(?:(?:grep|rg|ag|find|fd|ls|cat|head|tail|less|wc|which|type|test|\[|diff|cmp|stat|file|"
    r"tree|pwd|cd|sleep|ps|pgrep|lsof|env|printenv|echo(?!.*>)|sed -n|awk|jq|du|df|true|false|"
    r"git (?:status|log|diff|show|branch|blame|grep|ls-files)|(?:kubectl|docker) (?:get|ps|logs|"
    r"describe))(?!\S)|.* --(?:help|version)\b)"
)
_OTHER_TOOL = re.compile(
    r"\A(?:[A-Z][A-Za-z]+|mcp__\S+|edit|write|read|apply_patch|replace|\w+_file)(?!\S)"
)
_SCRATCH = re.compile(r"\b(?:python3?|node|ruby|perl) (?:-[ce] |- ?<<|<<)")
_READ_OUT = re.compile(r"\| *(?:head|grep|rg|wc|jq|less)\b")
_TESTS = re.compile(r"\b(?:test|pytest|jest|vitest|rspec|mocha)\b")
_CHECKS = re.compile(rf"{_TESTS.pattern}|\b(?:build|check|lint|tsc|mypy|ruff)\b")
_SETTING_UP = re.compile(
    r"(?:cd|source|export|\.) [^&;]*(?:&&|;) *|(?:\w+=\S* +|sudo |time |timeout \S+ )"
)


def core_of(command: str) -> str:
    """A command without its set-up, such as `cd`, and without the filters on its output."""
    while prefix := _SETTING_UP.match(command):
        command = command[prefix.end() :]
    return without_trimming(command)


def without_trimming(command: str) -> str:
    return re.split(r" \|\|? | 2>", command, maxsplit=1)[0].strip()


def only_looks(command: str) -> bool:
    return all(_LOOKING.search(core_of(part.strip())) for part in core_of(command).split("&&"))


def is_everyday(command: str, error: str) -> bool:
    """Whether a failure is part of ordinary work: a search, a scratch script, or a typo."""
    return _SCRATCH.search(command) is not None or needs_no_fix(command, error)


def needs_no_fix(command: str, error: str) -> bool:
    """Whether it is a search or a typo. A scratch script can run into a known error."""
    if _LOOKING.search(error.partition(": ")[0]):
        return True
    return bool(only_looks(command) or _OTHER_TOOL.search(command) or error_cues.SLIP(error))


def cannot_start(error: str | None) -> bool:
    return error is not None and error_cues.NOT_THERE(error)


def changes_something(command: str) -> bool:
    """Whether it is run for its effect, rather than to look, to try or to check."""
    is_for_output = _READ_OUT.search(command) or _SCRATCH.search(command)
    return not (is_for_output or only_looks(command) or only_checks(command))


def only_checks(command: str) -> bool:
    return _CHECKS.search(" ".join(subject_of(command)[:3])) is not None


def subject_of(command: str) -> tuple[str, ...]:
    """The program and what it works on, without flags and numbers."""
    return tuple(w for w in core_of(command).split() if not w.startswith("-") and not w.isdigit())


def does_the_same(command: str, failed: str) -> bool:
    """Whether a command that succeeds shows that the one that failed is mended."""
    if only_looks(command):
        return False
    # It may follow its own remedy, as in `rm -rf build && make`.
    new, old = subject_of(command), subject_of(failed)
    if old and old in (new, subject_of(command.rpartition("&&")[2].strip())):
        return True
    if _TESTS.search(failed):  # A wider run covers a narrower one, but not the other way round.
        return bool(new) and new == old[: len(new)] and bool(_TESTS.search(command))
    return len(old) > 1 and new[: len(old)] == old and " -" in command


def with_errors(actions: Sequence[Action]) -> Iterator[tuple[Action, str | None]]:
    """Each thing that was written or run, with its error if it failed."""
    for action, following in zip(actions, [*actions[1:], None], strict=False):
        if action.kind != "failed":
            has_failed = action.kind == "ran" and following and following.kind == "failed"
            yield action, following.text if following and has_failed else None


def runs_in(actions: Sequence[Action]) -> Iterator[tuple[str, str | None]]:
    return ((one.text, error) for one, error in with_errors(actions) if one.kind == "ran")


def last_check(actions: Sequence[Action]) -> Verdict:
    """How the last test or build went, if one ran after the last change."""
    changed = max((n for n, action in enumerate(actions) if action.kind == "wrote"), default=-1)
    checks = [error for command, error in runs_in(actions[changed + 1 :]) if only_checks(command)]
    return "unknown" if not checks else "failed" if checks[-1] else "worked"
