"""What a briefing says of earlier sessions, and after a compaction of its own."""

from collections.abc import Sequence
from functools import partial

from limbica.domain.filters import Filters
from limbica.domain.projects import PERSONAL
from limbica.domain.records import GENERATED, Memory
from limbica.domain.sessions.messages import ASSISTANT
from limbica.domain.sessions.outline import Outline
from limbica.domain.times import MINUTE, local_day
from limbica.language.prose import plain
from limbica.lazy import cached_property
from limbica.operations.core.mind import Mind
from limbica.operations.memory.message_writing import ENDED, read_outline
from limbica.operations.reminders.parts import Line, Part, part_of
from limbica.store import memories, messages, sayings
from limbica.store.activity import HostSession
from limbica.store.database import Transaction

_CANDIDATES = 50
_SESSIONS, _SESSIONS_READ = 5, 12
_LAST_LINES = 8
_CLOSING_WORDS = 10 * MINUTE  # A recorded session covers the goodbyes that follow it.


class RecentSessions:
    def __init__(
        self, mind: Mind, tx: Transaction, current: Filters, state: HostSession, notes: list[Memory]
    ) -> None:
        """What the current `notes` correct is left out."""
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

    def left_off(self) -> list[Part]:
        if not self._recorded:
            return []
        session = self._recorded[0]
        labels = {"where_left_off": "", "summary": "Session: ", "anticipating": "Expected next: "}
        lines = [
            Line(f"{label}{session.fields[name]}", session.seq, session.date)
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

    def latest(self) -> list[Part]:
        """A session that only asked one thing takes no place from one that did work."""
        real: list[tuple[Memory, Outline]] = []
        slight: list[tuple[Memory, Outline]] = []
        for conversation in self._unrecorded(self._conversations()):
            outdated = memories.corrected_messages(self._tx, conversation.seq)
            outline = read_outline(self._tx, conversation.seq, outdated)
            is_real = outline.requests > 1 or outline.acted or (outline.left_open and outline.done)
            (real if is_real else slight).append((conversation, outline))
            if len(real) == _SESSIONS:
                break
        chosen = real + slight[: max(_SESSIONS - len(real), 1)]
        lines = [line for pair in chosen if (line := self._session_line(*pair))]
        parts = [part_of("session", "The last sessions", lines, 900)]
        parts += [self._steps(*pair) for pair in real[:1] if pair[0].origin]
        for conversation, _ in sorted(chosen, key=lambda pair: -_ended(pair[0]))[:1]:
            if not conversation.origin:  # It need be no session, so it is quoted as it is.
                parts.append(self._ending(conversation, "How the last one ended"))
        return parts

    def _unrecorded(self, conversations: list[Memory]) -> list[Memory]:
        """Without the one that the last recorded session tells of already."""
        at = self._recorded[0].date if self._recorded else None
        covered = (
            one
            for one in conversations
            if at is not None and max(one.date, _ended(one) - _CLOSING_WORDS) <= at
        )
        told = next(covered, None)
        return [one for one in conversations if one is not told]

    def _uncorrected(self, conversation: Memory, texts: Sequence[str]) -> list[str]:
        from limbica.language.updates import Claims, corrects

        newer = [Claims(note.headline) for note in self._notes if note.date > conversation.date]
        claims = map(Claims, texts)
        return [one.text for one in claims if not any(corrects(one, note) for note in newer)]

    def _steps(self, conversation: Memory, outline: Outline) -> Part:
        steps = [f"Asked: {asked}" + (done and f" | Done: {done}") for asked, done in outline.steps]
        lines = [
            Line(text, conversation.seq, _ended(conversation))
            for text in self._uncorrected(conversation, steps[::-1])
        ]
        return part_of("session", f"The last steps of {conversation.id}", lines, 400, reverse=True)

    def _session_line(self, conversation: Memory, outline: Outline) -> Line | None:
        current = partial(self._uncorrected, conversation)
        generated = conversation.fields.get(GENERATED, ())
        summary = conversation.fields["summary"] if "summary" not in generated else None
        outline = outline._replace(asked=current(outline.asked), done=current(outline.done))
        if conversation.origin and not summary:
            summary = outline._replace(left_open=self._still_open(outline)).summary
        is_own_title = "title" not in generated and conversation.headline[:40] not in (
            summary or ""
        )
        title = current([conversation.headline]) if is_own_title else []
        text = " | ".join([*title, *(summary or "").splitlines()])
        if not text:  # All that it said is told as notes, or has been corrected.
            return None
        day = local_day(_ended(conversation), self._mind.zone)
        return Line(f"{day} {text} ({conversation.id})", conversation.seq, _ended(conversation))

    def _still_open(self, outline: Outline) -> list[str]:
        """What learning made a thread is told as one, for as long as that is open."""
        threads = self._current._replace(types=("moment",), learned=("thread",))
        learned = " ".join(one.headline for one in memories.newest(self._tx, threads, _CANDIDATES))
        return [text for text in outline.left_open if text[:60] not in learned]

    def _ending(self, conversation: Memory, heading: str) -> Part:
        said = messages.latest(self._tx, conversation.seq, _LAST_LINES, 2_000)[::-1]
        withheld = sayings.withheld(self._tx, [conversation.seq])
        lines = [
            Line(f"{one.name}: {text}", conversation.seq, _ended(conversation))
            for one in said
            if (conversation.seq, one.n) not in withheld
            if (text := plain(one.text) if one.role == ASSISTANT else one.text)
        ]
        return part_of("session", heading, lines, 500, reverse=True)

    def own_thread(self) -> list[Part]:
        own = memories.by_seq(self._tx, self._own)
        if not (own := [one for one in own if not self._audience or self._audience.allows(one)]):
            return []
        conversation = max(own, key=_ended)
        summary = read_outline(self._tx, conversation.seq).summary or ""
        lines = [Line(text, conversation.seq) for text in summary.splitlines()]
        heading = f"This session so far ({conversation.id})"
        return [
            part_of("session", heading, lines, 700, leads=True),
            self._ending(conversation, "Its last messages"),
        ]


def _ended(conversation: Memory) -> int:
    return int(conversation.fields.get(ENDED, conversation.date))
