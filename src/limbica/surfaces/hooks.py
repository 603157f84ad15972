"""The hooks: from what a host sends to what it is told. Whatever happens, the host goes on."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from limbica import guard_files
from limbica.domain.choices import SessionSource
from limbica.domain.errors import InvalidInputError, LimbicaError
from limbica.domain.records import Json
from limbica.hosts import hook_failures, session_state
from limbica.hosts.adapter import Host
from limbica.hosts.hook_events import LIMIT_BYTES, Hook, HookEvent, unavailable
from limbica.hosts.install.records import INSTALL_VARIABLE, Install, list_installs, read_install
from limbica.hosts.registry import DEFAULT_HOST, HOSTS, host_named
from limbica.operations.core.caller import Caller
from limbica.runtime.app import App
from limbica.settings import load_settings
from limbica.surfaces.entry.hook_input import folder_of, payload_in
from limbica.text import digest

_PLUGIN_HOST = "LIMBICA_PLUGIN"  # The host whose plugin runs the hook, where no install does.
_ARCHIVE_SECONDS = 3.0
_BRIEFING_CHARACTERS, _REMINDER_CHARACTERS = 6_000, 3_000
_LEAST_FOR_REMINDERS = 1_000  # Kept for reminders when a prompt also carries a briefing.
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
    folder_key: str  # Names the file of its bans.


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
    host = host_named(install.host if install else app.environment.get(_PLUGIN_HOST, DEFAULT_HOST))
    payload = _payload(hook, data)
    sender = next((other for other in map(host_named, HOSTS) if other.sent(payload)), host)
    if sender.name != host.name and any(one.is_current for one in list_installs(home, sender.name)):
        return None  # It runs another host's hooks as well as its own.
    if (event := sender.read_event(hook, payload, install)) is None:
        return None
    place = app.projects.place(event.folder or app.folder, personal=event.is_personal)
    call = app.caller(entity=place.entity, project=place.project)
    return _HookCall(
        app, hook, host, install, event, call, place.project, folder_of(payload, str(app.folder))
    )


def _payload(hook: Hook, data: bytes) -> Json:
    if (payload := payload_in(data)) is not None:
        return payload
    if hook == "session-start":  # A briefing needs no input.
        return {}
    raise InvalidInputError("Its standard input was not a JSON object.")


def _session_start(turn: _HookCall) -> bytes:
    from limbica.jobs import capture

    settings, event = turn.app.settings, turn.event

    def archive_last_conversation() -> None:
        with suppress(LimbicaError, OSError):  # The background capture tries again, and logs why.
            capture.before_briefing(turn.app.routes(), settings, turn.project)

    if not event.is_first_turn:
        return _encode(turn.host, turn.hook, _briefing(turn, event.source, record=False))
    archiving = threading.Thread(target=archive_last_conversation, daemon=True)
    archiving.start()
    archiving.join(_ARCHIVE_SECONDS)
    state = session_state.read_state(settings.home, event.session)
    is_named = event.source != "resume" or turn.host.keeps_transcript_name
    context = session_state.context_of(turn.host, event.transcript) if is_named else None
    source = "clear" if event.source == "resume" and state.has_lost(context) else event.source
    is_heard = source != "clear" or turn.host.hears_after_clear
    text = _briefing(turn, source) if is_heard else ""
    if event.session:
        # Read again, as a prompt hook may have changed it.
        state = session_state.read_state(settings.home, event.session)
        state = state._replace(context=context or state.context, needs_briefing=not is_heard)
        session_state.save_state(settings.home, event.session, state)
        session_state.drop_old_states(settings.home)
    capture.start_in_background(settings, turn.app.environment)
    return _encode(turn.host, turn.hook, text)


def _subagent_start(turn: _HookCall) -> bytes:
    # With no id of its own, what it is told must not count as told to its parent.
    return _encode(turn.host, turn.hook, _briefing(turn, "subagent", record=bool(turn.event.agent)))


def _briefing(
    turn: _HookCall,
    source: SessionSource,
    *,
    record: bool = True,
    budget: int = _BRIEFING_CHARACTERS,
) -> str:
    from limbica.operations.reminders.startup import get_startup

    def briefing(dry_run: bool) -> str:
        listener, host = turn.event.listener, turn.host.name if turn.install else None
        return turn.call(get_startup, turn.project, budget, listener, source, dry_run, host)["text"]

    # Hosts count bytes, and a character can take up to four, so the budget shrinks to fit.
    while (size := len(_encode(turn.host, turn.hook, text := briefing(True)))) > _ROOM:
        budget = int(len(text) * 0.95 * _ROOM / size)
    return briefing(False) if record and turn.event.session else text


def _prompt(turn: _HookCall) -> bytes:
    from limbica.ingest.readers.wrappers import spoken_text, without_added_context
    from limbica.operations.reminders.reminding import get_reminders

    prompt, end = turn.event.prompt, _PROMPT_END_CHARACTERS
    if len(prompt) > 2 * end:
        prompt = f"{prompt[:end]}\n{prompt[-end:]}"
    prompt, room = spoken_text(without_added_context(prompt)), _REMINDER_CHARACTERS
    texts = []
    if not turn.event.agent and _begin_turn(turn, prompt):
        texts.append(_briefing(turn, "clear", budget=room - _LEAST_FOR_REMINDERS))
        room -= len(texts[0]) + 1
    if prompt:
        host = turn.host.name if turn.install else None
        listener, repeat = turn.event.listener, not turn.host.keeps_context
        texts.append(
            turn.call(
                get_reminders, prompt, listener, turn.project, room, repeat=repeat, host=host
            )["text"]
        )
    return _encode(turn.host, turn.hook, "\n".join(filter(None, texts)))


def _begin_turn(turn: _HookCall, prompt: str) -> bool:
    """Note what the user asks for, and say whether the model has lost its briefing."""
    from limbica.language.bans import Ban, asks_for

    home, session = turn.app.settings.home, turn.event.session
    state = session_state.read_state(home, session)
    context = session and session_state.context_of(turn.host, turn.event.transcript)
    asked = [digest(*ban) for ban in map(Ban._make, _bans(turn)) if asks_for(prompt, ban)]
    session_state.save_state(
        home, session, session_state.SessionState(context or state.context, False, asked)
    )
    return state.has_lost(context)


def _bans(turn: _HookCall) -> list[list[str]]:
    """The kind and text of each ban in force. They are left in a file for the next calls."""
    from limbica.operations.learning.guard import get_guards

    settings, environment, install = turn.app.settings, turn.app.environment, turn.install
    if install and not install.guard:
        return []
    home = str(settings.home)
    path = guard_files.path_for(home, install and install.name, environment, turn.folder_key)
    # The file's name comes from the environment, so it is not valid for a store that a flag chose.
    usual = settings if install else load_settings({"home": home}, environment)
    has_file = (usual.entity, usual.store) == (settings.entity, settings.store)
    if has_file and (kept := guard_files.read(path)) is not None:
        return kept
    bans = [[one["kind"], one["text"]] for one in turn.call(get_guards, turn.project)["items"]]
    if has_file:
        session_state.write_quietly(Path(path), bans)
    return bans


def _before_tool(turn: _HookCall) -> bytes:
    from limbica.ingest.readers.actions import ToolCall
    from limbica.operations.learning.guard import guard_call
    from limbica.projects import absolute

    event = turn.event
    call = ToolCall.of("", event.tool, event.arguments)
    if not (_bans(turn) and (call.command or call.written)):
        return b""
    folder = absolute(event.folder or turn.app.folder or "")
    tops = (one for one in (Path(folder), *Path(folder).parents) if (one / ".git").exists())
    root = next(tops, Path(folder)).as_posix()
    written = [absolute(path, folder) for path in call.written]
    asked = session_state.read_state(turn.app.settings.home, event.session).asked
    stop = turn.call(
        guard_call, folder, root, call.command or "", written, asked, event.listener, turn.project
    )
    return _as_json(turn.host.denial(stop["text"])) if stop["text"] else b""


def _tool_failure(turn: _HookCall) -> bytes:
    if not turn.event.error:
        return b""
    from limbica.domain.sessions.tool_output import error_lines
    from limbica.ingest.readers.actions import first_line
    from limbica.operations.reminders.reminding import get_past_fix

    command = turn.event.command
    error = error_lines(turn.event.error, first_only=not command)
    fix = turn.call(get_past_fix, error, command and first_line(command), turn.event.listener)
    return _encode(turn.host, turn.hook, fix["text"])


def _stop(turn: _HookCall) -> bytes:
    from limbica.jobs import capture

    if turn.event.transcript:
        paths = [Path(turn.event.transcript)]
    else:  # The host keeps all its sessions in one database.
        paths = turn.host.transcripts(turn.install)[:1] if turn.install else []
    if paths and (turn.install is None or turn.install.capture):
        turn.host.before_capture(turn.event, turn.install)
        capture.start_in_background(turn.app.settings, turn.app.environment, only=paths)
    return b""


def _encode(host: Host, hook: Hook, context: str) -> bytes:
    return _as_json(host.reply(hook, context)) if context else b""


def _as_json(reply: Json) -> bytes:
    return json.dumps(reply, ensure_ascii=False).encode("utf-8", "replace")


_ANSWERS: dict[Hook, Callable[[_HookCall], bytes]] = {
    "session-start": _session_start,
    "prompt": _prompt,
    "tool-failure": _tool_failure,
    "stop": _stop,
    "before-tool": _before_tool,
    "subagent-start": _subagent_start,
}
