"""What a session-start hook prints. Claude Code and Codex take the same."""

from limbica.domain.injected import BRIEFING_BEGIN, BRIEFING_END, defuse
from limbica.domain.records import Json
from limbica.domain.text import one_line

LIMIT_BYTES = 10_000


def reply(context: str) -> Json:
    return {"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": context}}


def unavailable(cause: str) -> str:
    return (
        f"{BRIEFING_BEGIN} Your Limbica memory is unavailable in this session, which does not mean "
        f"that it is empty. Tell the user. {defuse(one_line(cause, 600))} {BRIEFING_END}"
    )
