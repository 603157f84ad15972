"""The two recurring jobs, in OpenClaw's cron. They run scripts, and so spend no model tokens."""

import json
import shlex
import shutil
import subprocess
from typing import NamedTuple

from limbica.domain.errors import UnavailableError
from limbica.hosts.install.records import Install
from limbica.hosts.openclaw import skill
from limbica.text import one_line

_OLD_JOBS = ("amygdala-decay", "amygdala-encoding")
_SECONDS = 90


class CronJob(NamedTuple):
    purpose: str
    hours: int
    script: str

    def name(self, install: Install) -> str:
        return f"{install.server}-{self.purpose}"

    def command(self, install: Install) -> str:
        assert install.agent_folder
        scripts = skill.folder_in(install.agent_folder) / "scripts"
        paths = (scripts / name for name in (self.script, "sync-state.sh"))
        return " && ".join(shlex.quote(path.as_posix()) for path in paths)


_JOBS = (CronJob("decay", 6, "decay-emotion.sh"), CronJob("encoding", 3, "encode-pipeline.sh"))


def schedule(install: Install) -> list[str]:
    """Make the jobs in place of the old skill's, or else give the lines for a crontab."""
    report = []
    try:
        existing = _jobs()
        for job in _JOBS:
            name = job.name(install)
            _cron(
                *("add", "--name", name, "--declaration-key", name, "--every", f"{job.hours}h"),
                *("--command", job.command(install), "--no-deliver"),
            )
            report.append(f"Scheduled {name}, every {job.hours} hours.")
        # The old jobs' names do not say which workspace they serve; they count as the first one's.
        is_first = install.server == Install._field_defaults["server"]
        return report + _remove(existing, _OLD_JOBS if is_first else ())
    except UnavailableError as error:
        lines = [
            f"0 */{job.hours} * * * ({job.command(install)}) >/dev/null".replace("%", "\\%")
            for job in _JOBS[len(report) :]
        ]
        old = (
            f"Remove the jobs {' and '.join(_OLD_JOBS)} with `openclaw cron rm`, if you have them."
        )
        return [
            *report,
            f"{error} {old}",
            *["Add these lines with `crontab -e`:"] * bool(lines),
            *lines,
        ]


def cancel(install: Install) -> list[str]:
    names = tuple(job.name(install) for job in _JOBS)
    try:
        return _remove(_jobs(), names)
    except UnavailableError as error:
        return [f"{error} Remove {' and '.join(names)}, or their crontab lines, yourself."]


def _jobs() -> dict[str, str]:
    """The name of each job, by its id."""
    output = _cron("list", "--all", "--json")
    try:
        listing, _ = json.JSONDecoder().raw_decode(output, output.index("{"))
        return {str(job["id"]): job.get("name") for job in listing["jobs"]}
    except (ValueError, KeyError, TypeError):
        return {}


def _remove(jobs: dict[str, str], names: tuple[str, ...]) -> list[str]:
    found = {job_id: name for job_id, name in jobs.items() if name in names}
    for job_id in found:
        _cron("rm", job_id)
    return [f"Removed the job {name}." for name in found.values()]


def _cron(*arguments: str) -> str:
    try:
        if (program := shutil.which("openclaw")) is None:
            raise OSError("`openclaw` is not on PATH")
        done = subprocess.run(
            [program, "cron", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
        if done.returncode:
            raise OSError(one_line(done.stderr or done.stdout, 200) or "it failed")
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UnavailableError(f"OpenClaw's cron cannot be reached ({error}).") from error
    return done.stdout
