"""Which of OpenClaw's turns are private. A turn that is in doubt counts as not private."""

import os
import re
from typing import Any

from limbica.domain.records import Json
from limbica.hosts.hook_events import Hook, HookEvent, text_in
from limbica.hosts.install.records import Install

_NOT_PRIVATE = re.compile(r":(?:group|channel|room|subagent|cron|hook):|incognito-")
_IN_GROUP = re.compile(r'^ *"is_group_chat": ?true', re.MULTILINE)


def read_event(hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
    """The plugin adds `turn`, with what OpenClaw knows of the turn and the settings that apply."""
    event, turn = HookEvent.of(payload), payload.get("turn")
    event = event._replace(is_personal=True, is_first_turn=not payload.get("is_repeat"))
    if not isinstance(turn, dict):
        return event
    if install and not _is_for(install, turn):
        return None
    if hook == "stop":
        # Capture has its own rules for groups. It may start a sub-agent as its judge, so the end
        # of such a turn must not start capture again.
        return None if ":subagent:" in str(turn.get("key")) else event
    if not _is_private(turn) or _IN_GROUP.search(event.prompt):
        return None
    if hook == "prompt":
        from limbica.ingest.readers.openclaw_events import typed_prompt

        return event._replace(prompt=typed_prompt(event.prompt))
    return event


def _is_for(install: Install, turn: Json) -> bool:
    """A plugin hears every agent of its gateway."""
    workspace = text_in(turn, "workspace")
    if workspace is None or "sandbox" in workspace:  # A sandbox has a copy of the workspace.
        return turn.get("agent") == install.agent_id
    return os.path.realpath(workspace) == str(install.agent_folder)


def _is_private(turn: Json) -> bool:
    key, sender = text_in(turn, "key"), text_in(turn, "sender")
    if not turn.get("may_search") or not key or _NOT_PRIVATE.search(key):
        return False
    if turn.get("trigger") not in (None, "user") or turn.get("origin") not in (
        None,
        "external_user",
    ):
        return False
    # With `groupScope: "main"`, rooms share the main session's key. In a direct chat, the chat's id
    # is the sender's.
    if turn.get("rooms_share_main") and turn.get("chat") not in (None, sender):
        return False
    return sender is None or _is_owner(sender, turn)


def _is_owner(sender: str, turn: Json) -> bool:
    """OpenClaw tells a plugin nothing of owners, so this follows its settings."""
    owners, allowed = _ids(turn.get("owners"), turn), _ids(turn.get("allowed"), turn)
    if owners - {"*"}:
        return sender in owners or not turn.get("channel")
    is_open = "*" in allowed or turn.get("dm_policy") == "open"
    return sender in allowed or not is_open


def _ids(entries: Any, turn: Json) -> set[str]:
    """An entry is an id, or `CHANNEL:ID`."""
    prefix = f"{turn.get('channel')}:"
    listed = entries if isinstance(entries, list) else []
    return {str(entry).removeprefix(prefix).removeprefix("user:") for entry in listed}
