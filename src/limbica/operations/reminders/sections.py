"""What goes into a briefing, section by section."""

from collections.abc import Sequence

from limbica.domain import notes
from limbica.domain.filters import Filters
from limbica.domain.projects import Audience
from limbica.domain.records import INSTRUCTIONS, NOTE_TYPES, SEARCHABLE_TYPES, Memory
from limbica.domain.times import local_day
from limbica.lazy import cached_property
from limbica.operations.core.mind import Mind
from limbica.operations.learning.standing import standing_rules
from limbica.operations.memory.group_chat import unread
from limbica.operations.reminders import threads
from limbica.operations.reminders.parts import ReminderLine, ReminderPart, part_of
from limbica.operations.reminders.project_card import project_card
from limbica.operations.reminders.recent_sessions import RecentSessions
from limbica.store import activity, memories, messages, profile
from limbica.store.activity import HostSession
from limbica.store.database import Transaction

_PER_SECTION = 12
_STANDING = 60
_CANDIDATES = 50
_TRUSTED = 0.3
_FINDINGS = ("new_wisdom", "strengthened_wisdom", "duplicates", "contradictions", "problems")
_SELF = {"identity": "Who I am", "values": "My values", "steering_rules": "My steering rules"}


class Gatherer:
    def __init__(
        self, mind: Mind, tx: Transaction, audience: Audience | None, state: HostSession
    ) -> None:
        self._mind = mind
        self._tx = tx
        self._state = state
        self._current = Filters((), include_superseded=False, audience=audience)
        self._sessions = RecentSessions(mind, tx, self._current, state, self._notes)

    def at_start(self) -> list[ReminderPart]:
        return [
            project_card(self._tx, self._current.audience),
            *self._sessions.left_off(),
            self._threads(),
            *self._standing(),
            *self._sessions.latest(),
            *self._knowledge(),
            *self._news(),
        ]

    def after_compaction(self) -> list[ReminderPart]:
        return [
            *self._sessions.own_thread(),
            project_card(self._tx, self._current.audience),
            self._threads(),
            *self._standing(),
            *self._knowledge(),
        ]

    def for_subagent(self) -> list[ReminderPart]:
        return [*self._standing(), project_card(self._tx, self._current.audience)]

    def only_new(self, parts: list[ReminderPart]) -> list[ReminderPart]:
        """What was stored or said since the session's last briefing, and has not been told."""
        state, told = self._state, {seq for seq, _ in activity.told(self._tx, self._state)}

        def is_new(part: ReminderPart, line: ReminderLine) -> bool:
            if part.reason == "pinned":
                return line.seq not in told
            is_later = line.date > (state.briefed or 0)
            if part.reason == "session":
                return is_later or line.seq > (state.briefed_change or 0)
            return line.seq not in told and (is_later or line.seq > (state.briefed_change or 0))

        own = messages.in_session(self._tx, state.session)
        said_here = {note.seq for note in self._notes if note.fields.get("_source", [0])[0] in own}
        return [
            part._replace(
                lines=[one for one in part.lines if is_new(part, one) and one.seq not in said_here]
            )
            for part in parts
        ]

    def _newest(self, types: Sequence[str], limit: int, *learned: str) -> list[Memory]:
        filters = self._current._replace(types=tuple(types), learned=learned)
        return memories.newest(self._tx, filters, limit)

    def _dated(self, memory: Memory, text: str = "", tail: str = "") -> ReminderLine:
        day = local_day(memory.date, self._mind.zone)
        return ReminderLine(f"{day} {text or _with_reason(memory)}", memory.seq, memory.date, tail)

    @cached_property
    def _rules(self) -> list[Memory]:
        return standing_rules(self._tx, self._current.audience, self._mind.now)

    @cached_property
    def _notes(self) -> list[Memory]:
        """The notes that could be told, newest first, less those that a newer one corrects."""
        from limbica.retrieval.corrected import without_corrected  # Loads the stemmer.

        found = self._rules + self._newest(NOTE_TYPES, _STANDING, "fact", "decision")
        for kind in NOTE_TYPES:
            recent = self._current._replace(types=(kind,), learned=("",), without_tag=INSTRUCTIONS)
            found += memories.newest(self._tx, recent, _PER_SECTION)
        found += [pinned for pinned in self._pinned if pinned.type in NOTE_TYPES]
        unique = {one.seq: one for one in found if notes.is_standing(one, self._mind.now)}.values()
        return without_corrected(sorted(unique, key=lambda one: (one.date, one.seq), reverse=True))

    @cached_property
    def _pinned(self) -> list[Memory]:
        pinned = self._current._replace(types=SEARCHABLE_TYPES, pinned=True)
        found = memories.newest(self._tx, pinned, 2 * _STANDING)
        return [one for one in found if notes.is_standing(one, self._mind.now)]

    def _of_kind(self, *kinds: str) -> list[Memory]:
        """The notes of these kinds. A note that is not in the user's words goes by its type."""
        return [
            note
            for note in self._notes
            if (note.type if notes.voice(note) == "data" else note.learned_kind) in kinds
            if note.learned_kind != "thread"
            if not note.fields.get("pinned")
        ]

    def _threads(self) -> ReminderPart:
        recent = self._current._replace(since=self._mind.now - threads.BRIEFED_FOR)
        unique: dict[str, threads.Thread] = {}
        for thread in threads.open_threads(self._tx, recent):
            unique.setdefault(thread.text.casefold(), thread)
        lines = [
            self._dated(one.memory, one.text, f" ({one.id})")._replace(part=one.place)
            for one in unique.values()
        ]
        return part_of("thread", "Unfinished work and open threads", lines, 460, leads=True)

    def _standing(self) -> list[ReminderPart]:
        pinned = [one for one in self._pinned if not notes.is_order(one)]
        habits = [one for one in self._of_kind(*notes.ORDERS) if notes.voice(one) == "habit"]
        selves = [
            part_of(
                "self",
                heading,
                [
                    ReminderLine(f"{now.name}: {now.text}", 0, now.date)
                    for now, *_ in profile.entries(self._tx, section)
                ],
                500,
            )
            for section, heading in _SELF.items()
        ]
        return [
            part_of("pinned", "Pinned", list(map(self._dated, pinned)), 600, always=True),
            *self._orders("own", "The user's rules and preferences, in their own words"),
            *self._orders("summary", "Summaries of the user's rules and preferences"),
            part_of("habit", "Habits, which are no orders", list(map(self._dated, habits))),
            *selves,
        ]

    def _orders(self, voice: notes.Voice, heading: str) -> list[ReminderPart]:
        """The sections for the rules in one voice. Pinned rules get their room first."""
        current = {note.seq for note in self._notes}
        rules = [one for one in self._rules if one.seq in current and notes.voice(one) == voice]

        def lines(pinned: bool) -> list[ReminderLine]:
            return [
                self._dated(rule, f"“{rule.headline}", "”")
                if voice == "own"
                else self._dated(rule, rule.headline)
                for rule in rules
                if bool(rule.fields.get("pinned")) == pinned
            ]

        return [
            part_of("pinned", f"{heading} (pinned)", lines(True), 600, always=True, said=True),
            part_of("rule", heading, lines(False), 500, leads=True, said=True),
        ]

    def _knowledge(self) -> list[ReminderPart]:
        def dated(*kinds: str) -> list[ReminderLine]:
            return list(map(self._dated, self._of_kind(*kinds)))

        told = {note.headline for note in self._notes if note.learned_kind}
        wisdom = [w for w in self._newest(["wisdom"], _CANDIDATES) if w.headline not in told]
        wisdom.sort(key=lambda memory: -memory.fields["confidence"])
        trusted = [
            ReminderLine(one.headline, one.seq)
            for one in wisdom[:_PER_SECTION]
            if one.fields["confidence"] >= _TRUSTED and not one.fields.get("pinned")
        ]
        return [
            part_of("fact", "Facts that the user gave", dated("fact")),
            part_of("decision", "Decisions", dated("decision"), 400),
            part_of("wisdom", "Wisdom", trusted),
            part_of("recent", "Recent moments", dated("moment")),
            part_of("recent", "Recent insights", dated("insight")),
        ]

    def _news(self) -> list[ReminderPart]:
        sent = [
            ReminderLine(f"{sender.name.name}: {message.headline}", 0, message.date)
            for sender, message in unread(self._mind, _PER_SECTION)
        ]
        dreams = [
            self._dated(dream, dream.headline, f" ({dream.id})")
            for dream in memories.newest(self._tx, Filters(("dream",)), 1)
            if any(dream.fields[name] for name in _FINDINGS)
        ]
        return [
            part_of(
                "message", "Unread messages (get_messages marks them read)", sent, reverse=True
            ),
            part_of("dream", "Last dream", dreams),
        ]


def _with_reason(memory: Memory) -> str:
    text, context = notes.worded(memory, memory.headline), memory.fields.get("context")
    return f"{text} (why: {context})" if context else text
