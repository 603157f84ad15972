"""The commands that a resident process serves. All else goes to the whole command line."""

import gc
import io
import os
import sys
from typing import TYPE_CHECKING, NoReturn, cast

from limbica.domain.errors import LimbicaError
from limbica.runtime.resident import client
from limbica.settings import Settings, load_settings
from limbica.surfaces.entry import hook

if TYPE_CHECKING:
    from limbica.hosts.hook_events import Hook

_OPTIONS = ("--home", "--entity", "--url", "--database-url")
_TOOLS = {(): False, ("--tools", "all"): False, ("--tools", "core"): True}


def run() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in `cli.main`.
    flags, words = _split(sys.argv[1:])
    if len(words) == 2 and words[0] == "hook" and words[1] in hook.SECONDS:
        hook.run_hook(cast("Hook", words[1]), flags)
        _exit(0)
    if words == ["mcp", "--tools", "none"]:
        from limbica.surfaces.entry.idle_server import serve_nothing

        serve_nothing(sys.stdin.buffer, sys.stdout.buffer)
        _exit(0)
    command = _THIN.get(words[0]) if words and not {"-h", "--help"} & set(words) else None
    if command and (settings := _settings(flags)) and client.is_wanted(settings):
        command(settings, words[1:])
    gc.set_threshold(50_000)  # Few of a command's objects are in cycles.
    from limbica.surfaces.cli.main import main as run_here

    run_here()


def _search(settings: Settings, words: list[str]) -> None:
    if reply := client.ask(settings, {"want": "command", "arguments": sys.argv[1:]}):
        _exit(reply["status"], reply["stdout"], reply["stderr"])


def _mcp(settings: Settings, words: list[str]) -> None:
    only_core = _TOOLS.get(tuple(part for word in words for part in word.split("=")))
    if only_core is not None:
        from limbica.surfaces.entry.lines import claim_stdout
        from limbica.surfaces.entry.relay import Relay

        Relay(settings, claim_stdout(), only_core=only_core).run(sys.stdin.buffer)
        _exit(0)


# Each ends the process, or returns to have the command run here.
_THIN = {"search": _search, "mcp": _mcp}


def _split(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    """The global options, and the command with its arguments."""
    flags, rest = {}, list(arguments)
    while rest and rest[0].partition("=")[0] in _OPTIONS:
        option, equals, value = rest.pop(0).partition("=")
        flags[option[2:].replace("-", "_")] = value if equals or not rest else rest.pop(0)
    return flags, rest


def _settings(flags: dict[str, str]) -> Settings | None:
    try:
        return load_settings(flags)
    except (LimbicaError, OSError):
        return None  # The command reports it in its own way.


def _exit(status: int, stdout: str = "", stderr: str = "") -> NoReturn:
    """Ends without the interpreter's teardown, which is a tenth of a warm search."""
    try:
        for stream, text in ((sys.stderr, stderr), (sys.stdout, stdout)):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
                stream.write(text)
                stream.flush()
    except OSError:
        status = status or 1
    os._exit(status)
