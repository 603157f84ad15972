"""The four hooks: from what a host sends to what it is told. Whatever happens, the host goes on."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from limbica.domain.errors import InvalidInputError, LimbicaError
from limbica.domain.records import Json
from limbica.hosts import hook_failures
from limbica.hosts.adapter import Host
from limbica.hosts.hook_events import LIMIT_BYTES, Hook, HookEvent, unavailable
from limbica.hosts.install.records import INSTALL_VARIABLE, Install, list_installs, read_install
from limbica.hosts.registry import DEFAULT_HOST, HOSTS, host_named
from limbica.operations.core.caller import Caller
from limbica.runtime.app import App

_ARCHIVE_SECONDS = 3.0
_BRIEFING_CHARACTERS, _REMINDER_CHARACTERS = 6_000, 3_000
_ROOM = LIMIT_BYTES - 200  # The mood's words may change between two calls.
_PROMPT_END_CHARACTERS = 50_000  # In a longer prompt, the request stands before or after a paste.


class _HookCall(NamedTuple):
    """One run of a hook."""

    app: App
    hook: Hook
    host: Host
    install: Install | None
    event: HookEvent
    call: Caller
    project: str


def answer(app: App, hook: Hook, data: bytes) -> bytes:
    """What the hook prints for this input."""
    home = app.settings.home
    try:
        turn = _hook_call(app, hook, data)
        output = _ANSWERS[hook](turn) if turn else b""
    except Exception as error:  # noqa: BLE001 - no fault of ours may harm the host's turn.
        # Only our own messages are known to quote nothing private.
        is_known = isinstance(error, LimbicaError | OSError)
        cause = str(error) if is_known else f"Limbica has a fault ({type(error).__name__})."
        return failure(home, hook, cause, app.environment)
    hook_failures.clear(home, hook)
    return output


def failure(home: Path | None, hook: Hook, cause: str, environment: Mapping[str, str]) -> bytes:
    """Record why a hook failed. Only the briefing's failure is told to the model."""
    if home:
        hook_failures.record(home, hook, cause)
    name = environment.get(INSTALL_VARIABLE, "").rpartition("-")[0]
    host = host_named(name if name in HOSTS else DEFAULT_HOST)
    return _encode(host, hook, unavailable(cause)) if hook == "session-start" else b""


def _hook_call(app: App, hook: Hook, data: bytes) -> _HookCall | None:
    """None where the hook has nothing to do."""
    home, name = app.settings.home, app.environment.get(INSTALL_VARIABLE)
    install = read_install(home, name) if name else None
    host = host_named(install.host if install else DEFAULT_HOST)
    payload = _payload(hook, data)
    sender = next((other for other in map(host_named, HOSTS) if other.sent(payload)), host)
    if sender.name != host.name and any(one.is_current for one in list_installs(home, sender.name)):
        return None  # It runs another host's hooks as well as its own.
    if (event := sender.read_event(hook, payload, install)) is None:
        return None
    place = app.projects.place(event.folder or app.folder, personal=event.is_personal)
    call = app.caller(entity=place.entity, project=place.project)
    return _HookCall(app, hook, host, install, event, call, place.project)


def _payload(hook: Hook, data: bytes) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(payload := json.loads(data), dict):
            return payload
    if hook == "session-start":  # A briefing needs no input.
        return {}
    raise InvalidInputError("Its standard input was not a JSON object.")


def _session_start(turn: _HookCall) -> bytes:
    from limbica.jobs import capture
    from limbica.operations.reminders.startup import get_startup

    settings, event = turn.app.settings, turn.event

    def archive_last_conversation() -> None:
        with suppress(LimbicaError, OSError):  # The background capture tries again, and logs why.
            capture.before_briefing(turn.app.routes(), settings, turn.project)

    if event.is_first_turn:
        archiving = threading.Thread(target=archive_last_conversation, daemon=True)
        archiving.start()
        archiving.join(_ARCHIVE_SECONDS)

    def briefing(budget: int, dry_run: bool) -> str:
        return turn.call(get_startup, turn.project, budget, event.session, event.source, dry_run)[
            "text"
        ]

    # Hosts count bytes, and a character can take up to four, so the budget shrinks to fit.
    budget = _BRIEFING_CHARACTERS
    while (size := len(_encode(turn.host, turn.hook, text := briefing(budget, True)))) > _ROOM:
        budget = int(len(text) * 0.95 * _ROOM / size)
    if event.is_first_turn:
        text = briefing(budget, False) if event.session else text  # Records what was told.
        capture.start_in_background(settings, turn.app.environment)
    return _encode(turn.host, turn.hook, text)


def _prompt(turn: _HookCall) -> bytes:
    from limbica.ingest.readers.wrappers import spoken_text, without_added_context
    from limbica.operations.reminders.reminding import get_reminders

    prompt, end = turn.event.prompt, _PROMPT_END_CHARACTERS
    if len(prompt) > 2 * end:
        prompt = f"{prompt[:end]}\n{prompt[-end:]}"
    if not (prompt := spoken_text(without_added_context(prompt))):
        return b""
    repeat = not turn.host.keeps_context
    told = turn.call(
        get_reminders, prompt, turn.event.session, turn.project, _REMINDER_CHARACTERS, repeat=repeat
    )
    return _encode(turn.host, turn.hook, told["text"])


def _tool_failure(turn: _HookCall) -> bytes:
    if not turn.event.error:
        return b""
    from limbica.domain.sessions.tool_output import error_lines
    from limbica.ingest.readers.actions import first_line
    from limbica.operations.reminders.reminding import get_past_fix

    command = turn.event.command
    error = error_lines(turn.event.error, first_only=not command)
    fix = turn.call(get_past_fix, error, command and first_line(command), turn.event.session)
    return _encode(turn.host, turn.hook, fix["text"])


def _stop(turn: _HookCall) -> bytes:
    from limbica.jobs import capture

    if turn.event.transcript:
        paths = [Path(turn.event.transcript)]
    else:  # The host keeps all its sessions in one database.
        paths = turn.host.transcripts(turn.install)[:1] if turn.install else []
    if paths and (turn.install is None or turn.install.capture):
        capture.start_in_background(turn.app.settings, turn.app.environment, only=paths)
    return b""


def _encode(host: Host, hook: Hook, context: str) -> bytes:
    if not context:
        return b""
    return json.dumps(host.reply(hook, context), ensure_ascii=False).encode("utf-8", "replace")


_ANSWERS: dict[Hook, Callable[[_HookCall], bytes]] = {
    "session-start": _session_start,
    "prompt": _prompt,
    "tool-failure": _tool_failure,
    "stop": _stop,
}
