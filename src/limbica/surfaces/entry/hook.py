"""A hook's input, output and time limit. `surfaces.hooks` has what it says."""

import os
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from limbica.domain.errors import LimbicaError
from limbica.runtime.resident import client
from limbica.settings import Settings, load_settings
from limbica.surfaces.entry.hook_input import read_input

if TYPE_CHECKING:
    from limbica.hosts.hook_events import Hook

# The time limits. 4.5 seconds leave room for Python's start within five.
SECONDS = {
    "session-start": 8.0,
    "subagent-start": 8.0,
    "before-tool": 4.5,
    "prompt": 4.5,
    "tool-failure": 4.5,
    "stop": 4.5,
}
_INPUT_SECONDS = 1.0

Result = TypeVar("Result")


def run_hook(hook: "Hook", flags: Mapping[str, object]) -> None:
    deadline = time.monotonic() + SECONDS[hook]
    try:
        settings = load_settings(flags)
    except LimbicaError as error:
        _print(_failure(None, hook, str(error)))
        return
    data = _within(_INPUT_SECONDS, read_input) or b""
    request = {"want": "hook", "hook": hook, "input": data.decode("latin-1")}
    start = hook != "before-tool"  # A new resident process would load the model first.
    if reply := client.ask(settings, request, start=start, deadline=deadline):
        output = reply["output"].encode("latin-1")
    elif (left := deadline - time.monotonic()) > 0:
        output = _within(left, lambda: _answer_here(settings, hook, data))
    else:
        output = None
    if output is None:
        cause = "It gave no answer in time. `limbica doctor` may say why."
        output = _failure(settings.home, hook, cause)
    _print(output)
    if threading.active_count() > 1:
        os._exit(0)  # A thread that still waits must not hold up the host.


def _answer_here(settings: Settings, hook: "Hook", data: bytes) -> bytes:
    from limbica.runtime.app import App
    from limbica.surfaces import hooks

    with App(settings) as app:
        return hooks.answer(app, hook, data)


def _failure(home: Path | None, hook: "Hook", cause: str) -> bytes:
    from limbica.surfaces import hooks

    return hooks.failure(home, hook, cause, os.environ)


def _print(output: bytes) -> None:
    with suppress(OSError, AttributeError):  # The host may have stopped listening.
        if output:
            sys.stdout.buffer.write(output + b"\n")
            sys.stdout.buffer.flush()


def _within(seconds: float, task: Callable[[], Result]) -> Result | None:
    """A task's result, or None if it takes too long."""
    results: list[Result] = []
    thread = threading.Thread(target=lambda: results.append(task()), daemon=True)
    thread.start()
    thread.join(seconds)
    return results[0] if results else None
