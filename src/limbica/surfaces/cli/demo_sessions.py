"""The demo's sessions with a client. Each gets what that client's hooks would give and take."""

import tomllib
from collections.abc import Callable
from pathlib import Path

from limbica.domain.records import Json
from limbica.domain.sessions.messages import ASSISTANT, USER
from limbica.operations.core.caller import Caller
from limbica.operations.intake.imports import import_memories
from limbica.operations.memory.embedding import embed_pending
from limbica.operations.reminders.reminding import get_reminders
from limbica.operations.reminders.startup import get_startup
from limbica.text import digest


def sessions_by_day() -> dict[int, Json]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {session["day"]: session for session in tomllib.loads(text)["sessions"]}


def live(call: Caller, session: Json, later: Callable[[], str]) -> None:
    """`later` moves the clock on a little, and gives the time."""
    name, project = f"{session['host']}-day-{session['day']}", session["project"]
    conversation = {"origin": digest(name), "source": session["host"], "project": project}
    call(embed_pending)
    call(get_startup, project, session=name)
    for number, turn in enumerate(session["turns"]):
        said: list[Json] = [{"role": USER, "text": turn["user"], "date": later()}]
        call(get_reminders, turn["user"], name, project)
        actions = [{"kind": kind, "text": text} for kind, text in turn.get("actions", ())]
        said.append(
            {"role": ASSISTANT, "text": turn["assistant"], "date": later(), "actions": actions}
        )
        messages = [
            one | {"key": digest(name, number, one["role"]), "session": name} for one in said
        ]
        call(import_memories, [conversation | {"date": said[0]["date"], "messages": messages}])
