"""The briefing that starts a session."""

from typing import TYPE_CHECKING, Annotated

from limbica.domain.briefing import compose
from limbica.domain.choices import SessionSource
from limbica.domain.injected import BRIEFING_BEGIN, BRIEFING_END
from limbica.operations.core.arguments import Flag, OptionalId, WorkingProject
from limbica.operations.core.audience import audience_if_any
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule, NumberRule
from limbica.operations.mood.feelings import describe_mood
from limbica.operations.reminders.sections import Gatherer
from limbica.store import activity, entities
from limbica.store.activity import HostSession
from limbica.store.database import Transaction
from limbica.text import digest

if TYPE_CHECKING:
    from limbica.types import Briefing


_ROOM_FOR_FULL_MOOD = 1_000


@operation("read", "core", mood="reads", unasked=True)
def get_startup(
    mind: Mind,
    project: WorkingProject = None,
    max_chars: Annotated[int, NumberRule(1, 100_000, whole=True)] = 6_000,
    session: Annotated[OptionalId, "Set by hooks"] = None,
    source: Annotated[
        SessionSource, ChoiceRule(["startup", "resume", "compact", "clear", "fork", "subagent"])
    ] = "startup",
    dry_run: Flag = False,
    host: Annotated[OptionalId, "Set by hooks"] = None,
) -> "Briefing":
    """Call first in every session: your mood, unfinished work, the user's rules, and what the
    last sessions did."""
    project, mind.host = project or mind.project, host
    audience = audience_if_any(mind, project, briefing=True)
    with mind.reading() as tx:
        mood = describe_mood(tx, mind.now)
        state = activity.host_session(tx, session or activity.NO_SESSION)
        if source in ("compact", "clear"):
            state = HostSession(state.session, state.round + 1, mind.now)
        resumed = bool(session) and source == "resume" and state.briefed is not None
        gatherer = Gatherer(mind, tx, audience, state)
        gather = {"compact": gatherer.after_compaction, "subagent": gatherer.for_subagent}
        parts = gather.get(source, gatherer.at_start)()
        if resumed:
            parts = gatherer.only_new(parts)
        change = entities.changes(tx)
    opening = mood["text"] if max_chars >= _ROOM_FOR_FULL_MOOD else f"I feel {mood['mood']}."
    text, shown = compose(f"Mood: {opening}", [part.section for part in parts], max_chars)
    if resumed and not any(shown):
        text = "" if state.mood == digest(mood["text"]) else mood_alone(mood["text"])
    if source == "subagent" and not any(part.lines for part in parts):
        text = ""
    if session and not dry_run and mind.entity:
        told = [one for part, own in zip(parts, shown, strict=True) for one in part.told(own)]
        state = state._replace(briefed=mind.now, briefed_change=change, mood=digest(mood["text"]))

        def record(tx: Transaction) -> None:
            activity.save_session(tx, state, mind.now)
            activity.record(tx, state, told, mind.now)
            activity.drop_old_sessions(tx, mind.now)

        mind.write_without_waiting(record)
    return {"text": text, "entity": str(mind.name), "project": project, "mood": mood["mood"]}


def mood_alone(words: str) -> str:
    return f"{BRIEFING_BEGIN}\nMood: {words}\n{BRIEFING_END}"
