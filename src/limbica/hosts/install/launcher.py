"""The one file through which scripts, hooks and registered servers start Python.

It is run as `LAUNCHER INSTALL ARGUMENTS...`, and needs no PATH and no variables.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from limbica.domain.records import Json
from limbica.hosts.hook_events import CLAUDE_EVENTS, Hook, reply, unavailable
from limbica.hosts.install.plan import Plan
from limbica.hosts.install.records import Install

_IS_WINDOWS = sys.platform == "win32"
_START = (
    "import sys; sys.path.append(sys.argv.pop(1)); import limbica.surfaces.launch as m; m.main()"
)
_MOVED = "Its Python environment has moved or is broken. Run `limbica doctor` to mend that."
_CHECK_SECONDS = 30

_SHELL = """\
#!/bin/sh
# Written by Limbica. `limbica doctor` mends it when the Python environment has moved.
python={python}
packages={packages}
home={home}
start={start}

if [ "$2" = hook ]; then
  "$python" -EP -X utf8 -c "$start" "$packages" "$home" "$@" && exit 0
  [ "$3" = session-start ] && printf '%s\\n' {hook_reply}
  exit 0
fi
if [ -x "$python" ] && [ -f "$packages/limbica/__init__.py" ]; then
  exec "$python" -EP -X utf8 -c "$start" "$packages" "$home" "$@"
fi
printf '%s\\n' {message} >&2
exit 1
"""

_BATCH = """\
@echo off
rem Written by Limbica. `limbica doctor` mends it when the Python environment has moved.
rem Left to itself, chcp would swallow the piped input.
chcp 65001 >nul <nul
if not exist "{python}" goto moved
"{python}" -EP -X utf8 -c "{start}" "{packages}" "{home}" %*
if "%2"=="hook" exit /b 0
exit /b
:moved
if "%3"=="session-start" echo {hook_reply}
if "%2"=="hook" exit /b 0
echo {message} 1>&2
exit /b 1
"""


def shell_path(home: Path) -> Path:
    return home / "bin" / "limbica-launch"


def command(install: Install, *arguments: str) -> list[str]:
    """What a host must run to get `limbica ARGUMENTS` with an install's store and entity."""
    return [*_program(install.home), install.name, *arguments]


def server_command(install: Install) -> list[str]:
    return command(install, "mcp", "--tools", install.tools)


def hook_command(install: Install, hook: Hook, *, in_any_shell: bool = False) -> Json:
    """The fields of a hook's entry. `in_any_shell` is for a host whose shell on Windows may be
    Git Bash, PowerShell or cmd."""
    words = command(install, "hook", hook)
    if not _IS_WINDOWS:
        return {"command": shlex.join(words)}
    if not in_any_shell:
        # PowerShell takes a quoted path for a string, but runs `cmd` with it, as cmd itself does.
        return {"command": subprocess.list2cmdline(words)}
    # Not through `cmd`: if it loses its arguments, as Git Bash makes a path of `/c`, it runs its
    # standard input, which holds the prompt.
    path, arguments = f"{shell_path(install.home).as_posix()}.cmd", f"{install.name} hook {hook}"
    if re.fullmatch(r"[\w:/.-]+", path):
        return {"command": f"{path} {arguments}"}
    quoted = re.sub("(['‘’])", r"\1\1", path)
    return {"command": f"& '{quoted}' {arguments}", "shell": "powershell"}


def write(plan: Plan, home: Path) -> None:
    """Point the launcher at the Python environment that is running."""
    values = {
        "python": sys.executable,
        "packages": str(Path(__file__).parents[3]),
        "home": str(home),
        "start": _START,
        "hook_reply": json.dumps(reply(CLAUDE_EVENTS["session-start"], unavailable(_MOVED))),
        "message": f"limbica: Limbica cannot start. {_MOVED}",
    }
    quoted = {name: shlex.quote(value) for name, value in values.items()}
    plan.write(shell_path(home), os.fsencode(_SHELL.format(**quoted)), 0o700)
    if _IS_WINDOWS:
        values["hook_reply"] = values["hook_reply"].replace("<", "\\u003c").replace(">", "\\u003e")
        escaped = {name: value.replace("%", "%%") for name, value in values.items()}
        plan.write(
            Path(_program(home)[-1]), _BATCH.format(**escaped).replace("\n", "\r\n").encode()
        )


def works(home: Path) -> bool:
    try:
        arguments = [*_program(home), "--check"]
        done = subprocess.run(arguments, capture_output=True, timeout=_CHECK_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0 and os.fsdecode(done.stdout).strip() == str(home)


def _program(home: Path) -> list[str]:
    path = str(shell_path(home))
    return ["cmd", "/d", "/c", f"{path}.cmd"] if _IS_WINDOWS else [path]
