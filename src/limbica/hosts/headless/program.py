"""Running a host's command once, and leaving no process behind."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from limbica.domain.errors import UnavailableError
from limbica.hosts.install.records import Install
from limbica.redaction import redact
from limbica.text import one_line


class Done(NamedTuple):
    status: int
    output: str
    errors: str


class HeadlessHost(ABC):
    program: str
    # They choose who gets the requests. A run that another host's hook has started may lack them.
    provider_variables: tuple[str, ...]

    def __init__(self, install: Install, environment: Mapping[str, str], seconds: float) -> None:
        self._install = install
        self._seconds = seconds
        inherited = {k: v for k, v in environment.items() if not k.startswith("LIMBICA_")}
        self._variables = inherited | install.distiller_variables

    @classmethod
    def variables_to_keep(cls, environment: Mapping[str, str]) -> dict[str, str]:
        """What an install must remember, so that the same provider is asked later."""
        return {name: environment[name] for name in cls.provider_variables if environment.get(name)}

    def complete(self, system: str, user: str) -> str:
        # In an empty folder, no project's settings or instructions are found.
        with tempfile.TemporaryDirectory(prefix="limbica-", ignore_cleanup_errors=True) as name:
            (instructions := Path(name, "instructions.txt")).write_text(system, encoding="utf-8")
            return self._ask(instructions, user)

    @abstractmethod
    def _ask(self, instructions: Path, request: str) -> str:
        """`instructions` lies in a scratch folder."""

    def _run(self, arguments: list[str], folder: Path, request: str = "") -> Done:
        """The request goes by standard input, as any user can read a command line."""
        program = shutil.which(self.program, path=self._variables.get("PATH", os.defpath))
        if program is None:
            raise UnavailableError(f"The distiller needs `{self.program}` on PATH.")
        # Files, since a pipe would stay open for as long as any child of the host lives.
        with (
            tempfile.TemporaryFile() as given,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            given.write(request.encode(errors="replace"))
            given.seek(0)
            try:
                process = subprocess.Popen(
                    [program, *arguments],
                    stdin=given,
                    stdout=out,
                    stderr=err,
                    cwd=folder,
                    env=self._variables,
                    start_new_session=True,
                )
            except OSError as error:
                raise UnavailableError(f"{program} cannot be run: {error.strerror}.") from error
            try:
                status = process.wait(self._seconds)
            except subprocess.TimeoutExpired:
                raise UnavailableError(
                    f"`{self.program}` gave no reply in {self._seconds} seconds. Check that it "
                    "answers, or raise LIMBICA_LLM_TIMEOUT."
                ) from None
            finally:
                _end(process)
            out.seek(0)
            err.seek(0)
            return Done(status, *(file.read().decode(errors="replace") for file in (out, err)))

    def _failure(self, cause: str) -> UnavailableError:
        said = one_line(redact(cause)[0], 200) or "it gave no reason"
        return UnavailableError(
            f"`{self.program}` failed: {said.rstrip('.')}. Check its login and its usage limit."
        )


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Kill a process together with all its children."""
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
