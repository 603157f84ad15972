"""What a hook is told and what it prints, in Claude Code's shape, which most hosts share."""

from typing import Literal, NamedTuple, get_args

from limbica.domain.choices import SessionSource
from limbica.domain.injected import BRIEFING_BEGIN, BRIEFING_END, defuse
from limbica.domain.limits import NAME_CHARACTERS
from limbica.domain.records import Json
from limbica.text import clean, one_line

Hook = Literal["session-start", "prompt", "tool-failure", "stop", "before-tool", "subagent-start"]

CLAUDE_EVENTS: dict[Hook, str] = {
    "session-start": "SessionStart",
    "prompt": "UserPromptSubmit",
    "tool-failure": "PostToolUseFailure",
    "stop": "Stop",
    "before-tool": "PreToolUse",
    "subagent-start": "SubagentStart",
}
# Our plugins speak in the same shape, and hear of no sub-agent's start.
PLUGIN_EVENTS: dict[Hook, str] = {
    hook: name for hook, name in CLAUDE_EVENTS.items() if hook != "subagent-start"
}
MID_SESSION: tuple[Hook, ...] = ("prompt", "tool-failure")  # What --no-reminders leaves out.
LIMIT_BYTES = 10_000  # Of a longer reply, hosts show the model only a part.
_HALF_NAME = NAME_CHARACTERS // 2 - 1


class HookEvent(NamedTuple):
    session: str | None = None
    folder: str | None = None
    is_personal: bool = False  # The host has no working folder: this is a private chat.
    source: SessionSource = "startup"
    is_first_turn: bool = True  # False where the briefing is asked for again on every turn.
    transcript: str | None = None
    prompt: str = ""
    command: str | None = None
    error: str = ""  # Empty if the tool did not fail.
    agent: str | None = None  # The id of the sub-agent that it is about.
    tool: str = ""
    arguments: object = None  # The tool's.

    @property
    def listener(self) -> str | None:
        """The session name under which to record what is told. A sub-agent gets its own."""
        if not self.agent:
            return self.session
        return f"{(self.session or '')[:_HALF_NAME]}/{self.agent[-_HALF_NAME:]}"

    @classmethod
    def of(cls, payload: Json) -> "HookEvent":
        tool_input = payload.get("tool_input")
        return cls(
            session=one_line(text_in(payload, "session_id") or "", NAME_CHARACTERS) or None,
            folder=text_in(payload, "cwd"),
            source=next(
                (one for one in get_args(SessionSource) if one == payload.get("source")), "startup"
            ),
            transcript=text_in(payload, "transcript_path"),
            prompt=text_in(payload, "prompt") or "",
            command=text_in(tool_input, "command"),
            error=text_in(payload, "error") or "",
            agent=one_line(text_in(payload, "agent_id") or "") or None,
            tool=text_in(payload, "tool_name") or "",
            arguments=tool_input,
        )


def text_in(fields: object, name: str) -> str | None:
    value = fields.get(name) if isinstance(fields, dict) else None
    return clean(value) or None if isinstance(value, str) else None


def reply(event_name: str, context: str) -> Json:
    return {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": context}}


def denial(reason: str) -> Json:
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


def unavailable(cause: str) -> str:
    return (
        f"{BRIEFING_BEGIN} Your Limbica memory is unavailable in this session, which does not mean "
        f"that it is empty. Tell the user. {defuse(one_line(cause, 600))} {BRIEFING_END}"
    )
