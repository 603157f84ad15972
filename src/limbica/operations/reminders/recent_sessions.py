"""What a briefing says of earlier sessions, and after a compaction of its own."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from limbica.domain.filters import Filters
from limbica.domain.projects import PERSONAL
from limbica.domain.records import GENERATED, Memory
from limbica.domain.sessions.messages import ASSISTANT
from limbica.domain.times import MINUTE, local_day
from limbica.language.prose import plain
from limbica.lazy import cached_property
from limbica.operations.core.mind import Mind
from limbica.operations.memory.message_writing import ENDED
from limbica.operations.reminders.parts import ReminderLine, ReminderPart, part_of
from limbica.store import memories, messages, sayings
from limbica.store.activity import SESSION_PARTS, HostSession
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.domain.sessions.units import Exchange

_CANDIDATES = 50
_SESSIONS_READ = 12
_UNITS = (7, 3, 2, 1)  # How many units of work are told of each session, the latest first.
_HEADINGS = ("The last session", "The session before", *["An earlier session"] * 3)
_LINE_CHARACTERS, _FULL_CHARACTERS, _SHORT_CHARACTERS = 760, 700, 400
_TOLD_IN_FULL = 2
_LAST_LINES = 8
_CLOSING_WORDS = 10 * MINUTE  # A recorded session covers the goodbyes that follow it.


class RecentSessions:
    def __init__(
        self, mind: Mind, tx: Transaction, current: Filters, state: HostSession, notes: list[Memory]
    ) -> None:
        """Statements that one of the current `notes` corrects are left out."""
        self._mind = mind
        self._tx = tx
        self._current = current
        self._audience = current.audience
        self._state = state
        self._notes = notes
        self._own = messages.in_session(tx, state.session) if state.session else []

    @cached_property
    def _recorded(self) -> list[Memory]:
        sessions = memories.newest(
            self._tx, self._current._replace(types=("session",)), _CANDIDATES
        )
        return sorted(sessions, key=lambda session: bool(self._audience) and not session.project)

    def left_off(self) -> list[ReminderPart]:
        if not self._recorded:
            return []
        session = self._recorded[0]
        labels = {"where_left_off": "", "summary": "Session: ", "anticipating": "Expected next: "}
        lines = [
            ReminderLine(
                f"{label}{session.fields[name]}",
                session.seq,
                session.date,
                part=SESSION_PARTS[name],
            )
            for name, label in labels.items()
            if session.fields[name]
        ]
        heading = f"Where we left off ({local_day(session.date, self._mind.zone)})"
        return [part_of("session", heading, lines, 900, leads=True)]

    def _conversations(self) -> list[Memory]:
        """The project's latest, by their last message: one may have been resumed."""
        projects = self._audience.projects if self._audience else ("",)
        projects += ("",) if PERSONAL in projects else ()
        found = [
            one
            for project in projects
            for one in memories.newest(
                self._tx, Filters(("conversation",), project, include_superseded=False), _CANDIDATES
            )
            if one.seq not in self._own or self._state.compacted
        ]
        return sorted(found, key=_ended, reverse=True)[:_SESSIONS_READ]

    def latest(self) -> list[ReminderPart]:
        """The sections on the latest sessions. Those that did work are preferred."""
        real: list[list[ReminderLine]] = []
        slight: list[list[ReminderLine]] = []
        conversations = self._unrecorded(self._conversations())
        for conversation in conversations:
            exchanges = self._exchanges(conversation)
            is_real = len(exchanges) > 1 or any(one.actions or one.delivers for one in exchanges)
            rank = len(real) if is_real else len(_UNITS) - 1
            if lines := self._lines(conversation, exchanges, _UNITS[rank]):
                (real if is_real else slight).append(lines)
            if len(real) == len(_UNITS):
                break
        chosen = real + slight[: max(len(_UNITS) - len(real), 1)]
        parts = [
            part_of("session", heading, lines, _LINE_CHARACTERS, reverse=True)
            for heading, lines in zip(_HEADINGS, chosen, strict=False)
        ]
        for conversation in conversations[:1]:
            # One that a tool archived may not be a work session, so its end is simply quoted.
            if not conversation.origin:
                parts.append(self._ending(conversation, "How the last one ended"))
        return parts

    def _exchanges(self, conversation: Memory) -> list["Exchange"]:
        from limbica.operations.reminders.outcomes import last_exchanges  # Loads the stemmer.

        return last_exchanges(self._tx, conversation.seq) if conversation.origin else []

    def _lines(
        self, conversation: Memory, exchanges: list["Exchange"], most: int
    ) -> list[ReminderLine]:
        """A session's lines, the latest first. A written summary replaces the session's words."""
        line = ReminderLine("", conversation.seq, _ended(conversation))
        generated, is_outdated = (
            conversation.fields.get(GENERATED, ()),
            self._is_outdated(conversation),
        )
        names = [
            one for one in ("title", "summary") if not conversation.origin or one not in generated
        ]
        written = [
            text for one in names if (text := conversation.fields[one]) and not is_outdated(text)
        ]
        is_summed_up = "summary" in names and conversation.fields["summary"]
        lines = [] if is_summed_up else list(self._settled(conversation, exchanges, most, line))
        if not lines and (texts := written or self._only_asked(conversation, exchanges)):
            lines = [line._replace(text=" | ".join(texts))]
        day, tail = local_day(line.date, self._mind.zone), f" ({conversation.id})"
        return [
            one._replace(text=f"{day} {one.text}", tail="" if place else tail)
            for place, one in enumerate(lines)
        ]

    def _settled(
        self, conversation: Memory, exchanges: list["Exchange"], most: int, line: ReminderLine
    ) -> Iterator[ReminderLine]:
        """What a session left open, and then how its last units of work ended."""
        from limbica.domain.sessions.outcomes import about, left_open, outcome_of
        from limbica.domain.sessions.units import units_of

        units, unfinished, told = list(units_of(exchanges)), left_open(exchanges), 0
        if still_open := self._still_open(unfinished):
            asked = f"About: “{subject}” | " if (subject := about(units[-1])) else ""
            yield line._replace(text=f"{asked}Left open: {' '.join(still_open)}")
        without = self._is_outdated(conversation, unfinished)
        for unit in reversed(units):
            room = _FULL_CHARACTERS if most > 1 and told < _TOLD_IN_FULL else _SHORT_CHARACTERS
            outcome = outcome_of(unit, room, without=without)
            if outcome and (outcome.about or any(one.delivers for one in unit)):
                numbers = outcome.messages if outcome.is_whole else ()
                yield line._replace(text=outcome.text, messages=numbers)
                if (told := told + 1) == most:
                    return

    def _only_asked(self, conversation: Memory, exchanges: list["Exchange"]) -> list[str]:
        """The last request of a session with no outcome, unless a note was learned from it."""
        from limbica.domain.sessions.outcomes import about

        noted = {
            n for said in sayings.in_conversation(self._tx, conversation.seq).values() for n in said
        }
        requests = (about([one]) for one in reversed(exchanges) if one.messages[0].n not in noted)
        subject = next(filter(None, requests), "")
        if not subject or self._is_outdated(conversation)(subject):
            return []
        return [f"About: “{subject}”", "It was answered, with no details."]

    def _is_outdated(self, conversation: Memory, told: Sequence[str] = ()) -> Callable[[str], bool]:
        """A test for the sentences that a later note corrects, or that are told elsewhere."""
        from limbica.language.updates import Claims, corrects

        newer = [Claims(note.headline) for note in self._notes if note.date > conversation.date]

        def is_outdated(text: str) -> bool:
            claims = Claims(text)
            return text in told or any(corrects(claims, note) for note in newer)

        return is_outdated

    def _still_open(self, unfinished: list[str]) -> list[str]:
        """The unfinished work that has not become a thread. Threads have their own section."""
        threads = self._current._replace(
            types=("moment",), learned=("thread",), include_superseded=True
        )
        found = memories.newest(self._tx, threads, _CANDIDATES) if unfinished else []
        learned = " ".join(one.headline for one in found)
        return [text for text in unfinished if text[:60] not in learned]

    def _unrecorded(self, conversations: list[Memory]) -> list[Memory]:
        """The conversations, without the one that the last recorded session already describes."""
        at = self._recorded[0].date if self._recorded else None
        covered = (
            one
            for one in conversations
            if at is not None and max(one.date, _ended(one) - _CLOSING_WORDS) <= at
        )
        told = next(covered, None)
        return [one for one in conversations if one is not told]

    def _ending(self, conversation: Memory, heading: str) -> ReminderPart:
        said = messages.latest(self._tx, conversation.seq, _LAST_LINES, 2_000)[::-1]
        withheld = sayings.withheld(self._tx, [conversation.seq])
        lines = [
            ReminderLine(f"{one.name}: {text}", conversation.seq, _ended(conversation))
            for one in said
            if (conversation.seq, one.n) not in withheld
            if (text := plain(one.text) if one.role == ASSISTANT else one.text)
        ]
        return part_of("session", heading, lines, 500, reverse=True)

    def own_thread(self) -> list[ReminderPart]:
        own = memories.by_seq(self._tx, self._own)
        if not (own := [one for one in own if not self._audience or self._audience.allows(one)]):
            return []
        conversation = max(own, key=_ended)
        lines = self._lines(conversation, self._exchanges(conversation), _UNITS[0])
        heading = f"This session so far ({conversation.id})"
        return [
            part_of("session", heading, lines, _LINE_CHARACTERS, leads=True, reverse=True),
            self._ending(conversation, "Its last messages"),
        ]


def _ended(conversation: Memory) -> int:
    return int(conversation.fields.get(ENDED, conversation.date))
