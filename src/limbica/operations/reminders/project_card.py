"""The project card: what a project is, in the user's words, and the commands that work in it."""

from limbica.domain.filters import Filters
from limbica.domain.projects import PERSONAL, Audience
from limbica.domain.records import Memory
from limbica.operations.reminders.parts import ReminderLine, ReminderPart, part_of
from limbica.store import memories, messages
from limbica.store.database import Transaction

_SESSIONS = 12  # How many of the first sessions are read, and how many of the latest.
_OPENING_MESSAGES, _ACTING_MESSAGES = 3, 150
_DESCRIPTIONS = 2


def project_card(tx: Transaction, audience: Audience | None) -> ReminderPart:
    lines: list[ReminderLine] = []
    if audience and audience.projects and PERSONAL not in audience.projects:
        own = Filters(("conversation",), audience.projects[0], include_superseded=False)
        latest = memories.newest(tx, own, _SESSIONS)
        first = memories.oldest(tx, own, _SESSIONS) if len(latest) == _SESSIONS else []
        sessions = {one.seq: one for one in latest + first if one.origin}
        lines = _described(tx, list(sessions.values())) + _commands(tx, latest)
    return part_of("project", "This project", lines, 500, leads=True)


def _described(tx: Transaction, sessions: list[Memory]) -> list[ReminderLine]:
    from limbica.language.descriptions import descriptions_in  # Loads the stemmer.

    found: dict[str, tuple[float, ReminderLine]] = {}
    for session in sessions:
        outdated = memories.corrected_messages(tx, session.seq)
        for message in messages.first_prompts(tx, session.seq, _OPENING_MESSAGES, 2_000):
            is_own = message.trusted and message.n not in outdated
            for odds, text in descriptions_in(message.text) if is_own else ():
                found.setdefault(
                    text, (odds, ReminderLine(f"User: {text}", session.seq, message.date))
                )
    best = [line for _, line in sorted(found.values(), reverse=True)[:_DESCRIPTIONS]]
    return sorted(best, key=lambda line: line.date)


def _commands(tx: Transaction, latest: list[Memory]) -> list[ReminderLine]:
    from limbica.domain.sessions.commands import runs_in
    from limbica.domain.sessions.project_commands import working_commands

    acted = (messages.last_actions(tx, one.seq, _ACTING_MESSAGES) for one in reversed(latest))
    working = working_commands(run for each in acted for one in each for run in runs_in(one))
    text = " ".join(f"{job}: `{command}`." for job, command in working.items())
    return [ReminderLine(f"Commands that have worked here. {text}")] if text else []
