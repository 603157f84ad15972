"""The commands that have worked in a project for testing, checking, building and running it."""

import re
from collections import Counter
from collections.abc import Iterable

from limbica.domain.sessions import commands

_LONGEST = 100
# By the program and its first arguments, as tools and task runners name these jobs.
_JOBS = {
    "Test": {
        "test",
        "tests",
        "pytest",
        "jest",
        "vitest",
        "rspec",
        "mocha",
        "unittest",
        "tox",
        "ctest",
        "phpunit",
    },
    "Check": {"lint", "check", "vet", "clippy", "typecheck", "mypy", "ruff", "eslint", "tsc"},
    "Build": {"build", "compile", "package", "assemble"},
    "Run": {"dev", "start", "serve", "runserver", "up", "run", "uvicorn"},
}
_INTERPRETERS = {"python", "python3", "node", "ruby", "php"}


def working_commands(runs: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """For each job, the command that worked most often. `runs` go from the oldest to the newest."""
    worked: Counter[str] = Counter()
    for command, error in runs:
        parts = [commands.without_trimming(one.strip()) for one in re.split(r"&&|;", command)]
        for part in parts if len(parts) == 1 or not error else ():
            # A failing test is no fault of its command, but one that cannot start is.
            worked[part] = (0 if commands.cannot_start(error) else worked[part]) + (not error)
    chosen: dict[str, str] = {}
    for command in sorted(+worked, key=lambda one: (_names_a_part(one), -worked[one], len(one))):
        if len(command) <= _LONGEST and (job := _job_of(command, worked[command])):
            chosen.setdefault(job, command)
    return {job: chosen[job] for job in _JOBS if job in chosen}


def _names_a_part(command: str) -> bool:
    """Whether it works on one folder or file, and so was for one piece of work."""
    return any(re.search(r"\w/\w|::", word) for word in command.split()[1:])


def _job_of(command: str, times: int) -> str | None:
    words = commands.subject_of(command)
    if not words or commands.is_everyday(command, "") or re.search(r"[\"'<>$…]", command):
        return None
    if (
        words[0] in ("git", "gh", "pre-commit", "mkdir", "rm", "mv", "cp", "touch", "chmod")
        or "install" in words
    ):
        return None
    names = {part for word in words[:4] for part in re.split(r"[:-]", word.rpartition("bin/")[2])}
    job = next((job for job, known in _JOBS.items() if not known.isdisjoint(names)), None)
    is_script = words[0] in _INTERPRETERS and len(words) == 2 and "." in words[1]
    # Many commands start with "run", so one counts as running the project only if it was repeated.
    if (job == "Run" and names & _JOBS["Run"] == {"run"}) or (not job and is_script):
        return "Run" if times > 1 else None
    return job
