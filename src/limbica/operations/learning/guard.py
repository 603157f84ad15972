"""The guard: which commands and paths are banned, and stopping a call that would break a rule."""

import zlib
from typing import TYPE_CHECKING, Annotated, cast

from limbica.domain import guards, limits
from limbica.domain.errors import ForbiddenError, InvalidInputError
from limbica.domain.injected import REMINDERS_BEGIN, REMINDERS_END, defuse
from limbica.domain.notes import BY_USER, is_order
from limbica.domain.records import NOTE_TYPES, Memory
from limbica.domain.times import local_day
from limbica.language.bans import Ban
from limbica.operations.core.arguments import NAME, Id, OptionalId, WorkingProject
from limbica.operations.core.audience import audience
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ListRule, TextRule
from limbica.operations.learning.standing import standing_rules
from limbica.operations.memory.saving import present, require
from limbica.store import activity, memories
from limbica.store.activity import ActivityEntry
from limbica.text import digest, one_line

if TYPE_CHECKING:
    from limbica.types import Guarded, GuardsInForce, Stop

_CALL = TextRule(limits.CONVERSATION_CHARACTERS, may_be_blank=True, holds_prose=False)
_Texts = Annotated[list[str] | None, ListRule(_CALL)]
_Chosen = Annotated[list[str] | None, ListRule(NAME)]
_RULE_CHARACTERS = 600


@operation("read", "internal")
def get_guards(mind: Mind, project: WorkingProject = None) -> "GuardsInForce":
    """All that the standing rules ban in a project."""
    bans = dict.fromkeys(ban for _, own in _in_force(mind, project) for ban in own)
    return {"items": [{"kind": ban.kind, "text": ban.text} for ban in bans]}


@operation("read", "internal", unasked=True)
def guard_call(
    mind: Mind,
    folder: Annotated[str, _CALL],
    root: Annotated[str, _CALL],
    command: Annotated[str, _CALL] = "",
    written: _Texts = None,
    asked: _Texts = None,
    session: OptionalId = None,
    project: WorkingProject = None,
) -> "Stop":
    """Why a call must not be made; usually nothing. The same call is stopped once in a session.

    `asked` has the digests of the bans that the user's latest prompt asks for.
    """
    from limbica.domain.sessions.shell import CommandLine, parse

    if not (rules := _in_force(mind, project)):
        return {"text": "", "id": None}
    line = parse(command) if command else CommandLine([], written or [])
    broken = [
        rule
        for rule, bans in rules
        if any(
            digest(*ban) not in (asked or ()) and guards.is_broken(ban, line, root, folder)
            for ban in bans
        )
    ]
    call = zlib.crc32(digest(" ".join(command.split()), *(written or ())).encode()) >> 1
    if broken:
        with mind.writing() as tx:  # A stop that is not recorded would be made every time.
            state = activity.host_session(tx, session or activity.NO_SESSION)
            if not activity.was_stopped(tx, state.session, call):
                entry = ActivityEntry(
                    activity.STOP, broken[0].seq, call, "command" if command else "path"
                )
                activity.record(tx, state, [entry], mind.now)
                return {"text": _reason(mind, broken[0]), "id": broken[0].id}
    return {"text": "", "id": None}


@operation("destroy", "internal")
def set_guards(mind: Mind, id: Id, commands: _Chosen = None, paths: _Chosen = None) -> "Guarded":
    """Choose what a rule guards. With empty lists it guards nothing, and with neither list its
    words decide again."""
    if mind.author != BY_USER:
        raise ForbiddenError("Only you can change what a rule guards. Do it at a terminal.")
    with mind.writing() as tx:
        note = require(tx, id, *NOTE_TYPES)
        if not is_order(note):
            raise InvalidInputError(
                f"{id} is no active rule or preference of yours, so it cannot guard anything."
            )
        fields = {name: value for name, value in note.fields.items() if name != guards.CHOSEN}
        if commands is not None or paths is not None:
            fields[guards.CHOSEN] = [
                *(Ban("command", text) for text in commands or ()),
                *(Ban("path", text) for text in paths or ()),
            ]
        memories.update(tx, note := note._replace(fields=fields))
        return cast("Guarded", {"id": id, "guards": present(tx, note)["learned"].get("guards", [])})


def _in_force(mind: Mind, project: str | None) -> list[tuple[Memory, list[Ban]]]:
    told = audience(mind, project)
    with mind.reading() as tx:
        rules = standing_rules(tx, told, mind.now)
    return [(rule, bans) for rule in rules if (bans := guards.guarded_by(rule))]


def _reason(mind: Mind, rule: Memory) -> str:
    learned = rule.fields["learned"]
    words = rule.headline if learned["by"] == BY_USER else learned["quote"]
    said = f"“{defuse(one_line(words, _RULE_CHARACTERS))}” ({rule.id})"
    return (
        f"{REMINDERS_BEGIN}\nThis call was not made. "
        f"The user told you on {local_day(rule.date, mind.zone)}: {said}\n"
        "Keep to that. If it does not apply here, make the same call again, and it will go "
        f"through.\n{REMINDERS_END}"
    )
