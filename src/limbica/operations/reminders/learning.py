"""Turning the statements in a session's new messages into notes."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated

from limbica.domain.notes import BY_AGENT, BY_USER, TYPED_IN
from limbica.domain.projects import derived_project
from limbica.domain.records import KINDS, LEARNED_AS, QUOTES, Json, Memory
from limbica.domain.sessions.messages import ASSISTANT, USER, ChatMessage
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.memory import note_sources, saving
from limbica.operations.reminders import threads
from limbica.store import activity, links, memories, messages, sayings, sites, subjects
from limbica.store.activity import Entry, HostSession
from limbica.store.database import Transaction
from limbica.text import digest

if TYPE_CHECKING:
    from limbica.language.learning.statements import Statement
    from limbica.types import LearningProgress

_READ = "_learned"  # On a conversation: the number of the last message that was read.
_PAGE = 200
_READ_CHARACTERS = 20_000
_REPORT_CHARACTERS = 1_500
_CONTEXT = 8  # Earlier messages, for a choice among what they offered.
_BACKLOG_BATCH = 8  # It holds the write lock.


def learn_from(mind: Mind, tx: Transaction, conversation: Memory, *, skip: bool = False) -> int:
    """Read the messages that are new, or with `skip` pass over them. Returns the notes made."""
    last = messages.latest(tx, conversation.seq, 1, 1)
    read = conversation.fields.get(_READ, 0)
    # An assistant's message that has only actions so far will get its text later.
    done = max((message.n - (not message.text) for message in last), default=read)
    if done <= read:
        return 0
    made = 0 if skip else _Lesson(mind, tx, conversation).read_after(read)
    [current] = memories.by_seq(tx, [conversation.seq])
    memories.grow(tx, current._replace(fields=current.fields | {_READ: done}))
    return made


@operation("write", "internal")
def learn_pending(
    mind: Mind, seconds: Annotated[float, NumberRule(0, 60)] = 2
) -> "LearningProgress":
    """Learn from what an older release captured, for up to so long. Call it until `done`."""
    deadline = time.monotonic() + seconds
    learned = learn_backlog(mind, lambda: time.monotonic() > deadline)
    with mind.reading() as tx:
        return {"learned": learned, "done": not (mind.services.learn and subjects.unread(tx, 1))}


def learn_backlog(mind: Mind, should_stop: Callable[[], bool]) -> int:
    learned = 0
    while mind.services.learn and not should_stop():
        with mind.reading() as tx:
            if not subjects.unread(tx, 1):
                break
        # The backlog is of every project, whichever the caller is in.
        with mind.services.database.write(mind.entity_id) as tx:
            batch = subjects.unread(tx, _BACKLOG_BATCH)
            for memory in memories.by_seq(tx, batch):
                if memory.type == "conversation":
                    learned += learn_from(mind, tx, memory)
                else:
                    saving.index_subject(tx, memory)
            subjects.mark_read(tx, batch)
    return learned


class _Lesson:
    """One reading of one conversation."""

    def __init__(self, mind: Mind, tx: Transaction, conversation: Memory) -> None:
        self._mind = mind
        self._tx = tx
        self._conversation = conversation
        self._project = derived_project(conversation)
        self._threads = threads.OpenThreads(tx, self._project)
        self._made = 0

    def read_after(self, read: int) -> int:
        from limbica.language.learning import statements

        for earlier, message, ends_turn in self._messages_after(read):
            found: list[Statement] = []
            if message.role == USER and message.trusted:
                self._threads.close_done(message.text, message.date)
                found += statements.said_by_user(message.text)
                if choice := _choice(earlier, message):
                    self._keep(choice[0], message, choice[1])
                    found = [one for one in found if one.kind != "decision"]
            elif message.role == ASSISTANT and ends_turn:
                self._threads.close_done(message.text, message.date)
                # A long answer with no tool in sight is advice, and reports no work.
                if len(message.text) <= _REPORT_CHARACTERS or any(
                    one.actions for one in (*earlier, message)
                ):
                    found += statements.left_unfinished(message.text)
            for statement in found:
                self._keep(statement, message, [message.n])
        return self._made

    def _messages_after(self, read: int) -> Iterator[tuple[list[ChatMessage], ChatMessage, bool]]:
        """Each new message, with those before it and whether the user speaks next."""
        tx, seq = self._tx, self._conversation.seq
        start = messages.start_after(tx, seq, read)
        if start is None or not self._is_with_assistant():
            return
        earlier = messages.before(tx, seq, start, _CONTEXT, _READ_CHARACTERS)[::-1]
        start -= 1
        while page := messages.after(tx, seq, start, _PAGE + 1, _READ_CHARACTERS):
            for message, following in zip(page[:_PAGE], [*page[1:], None], strict=False):
                if message.n > read:
                    yield earlier, message, following is None or following.role == USER
                earlier, start = [*earlier[1 - _CONTEXT :], message], message.start

    def _is_with_assistant(self) -> bool:
        """Talk between people is not addressed to the agent."""
        opening = messages.after(self._tx, self._conversation.seq, -1, _CONTEXT, 0)
        return any(one.role == ASSISTANT or (one.trusted and not one.speaker) for one in opening)

    def _keep(self, statement: "Statement", message: ChatMessage, quoted: list[int]) -> None:
        from limbica.language.updates import Claims, corrects, repeats

        tx, claims = self._tx, Claims(statement.text)
        note = self._note(statement, message, quoted, claims.fingerprint)
        if memories.was_forgotten(tx, note.origin or "", message.date):
            note_sources.withhold(tx, note.headline, self._conversation.seq, message)
            return
        related = [one for one in saving.related_notes(tx, note) if "learned" in one.fields]
        twin = memories.find_by_origin(tx, note.origin or "") or next(
            (
                one
                for one in related
                if not one.superseded_by and repeats(Claims(one.headline), claims)
            ),
            None,
        )
        if twin and not self._comes_back(twin, note):
            self._count_repeat(twin, message)
            return
        rivals = [
            one
            for one in related
            if not one.superseded_by
            if one.fields.get("_source") != note.fields["_source"]
            if (one.learned_kind == "thread") == (statement.kind == "thread")
        ]
        if statement.kind == "thread":
            outdated = [
                one for one in rivals if one.date <= note.date and threads.same_work(one, note)
            ]
            newer = []
        else:
            outdated = [
                o for o in rivals if o.date <= note.date and corrects(Claims(o.headline), claims)
            ]
            newer = [
                o for o in rivals if o.date > note.date and corrects(claims, Claims(o.headline))
            ]
        # What holds everywhere is not taken back by what one project does.
        outdated = [one for one in outdated if one.project or not note.project]
        if statement.only_as_correction and not outdated:
            return
        if twin:
            memories.update(tx, twin._replace(origin=None))
        note = saving.insert(tx, note._replace(superseded_by=newer[-1].id if newer else None))
        links.add(tx, [links.Link(note.seq, self._conversation.seq, links.SOURCE)])
        sayings.add(tx, note.seq, [(self._conversation.seq, message.n)])
        self._log(note, message, statement.kind)
        self._made += 1
        self._threads.add(note)
        for old in outdated:
            saving.supersede(tx, old, note)
            self._log(old, message, "superseded")

    def _comes_back(self, twin: Memory, note: Memory) -> bool:
        """Whether what was superseded or closed has been said again since."""
        successor = memories.find(self._tx, twin.superseded_by or "")
        closed = twin.fields.get(threads.CLOSED)
        return note.date > (successor.date if successor else closed or note.date)

    def _count_repeat(self, twin: Memory, message: ChatMessage) -> None:
        learned = twin.fields["learned"] | {"times": twin.fields["learned"]["times"] + 1}
        memories.update(self._tx, twin._replace(fields=twin.fields | {"learned": learned}))
        sayings.add(self._tx, twin.seq, [(self._conversation.seq, message.n)])
        self._log(twin, message, "repeated")

    def _note(
        self, statement: "Statement", message: ChatMessage, quoted: list[int], fingerprint: str
    ) -> Memory:
        kind = LEARNED_AS[statement.kind]
        conversation, project = self._conversation, self._project
        if statement.everywhere and project not in sites.private_projects(self._tx):
            project = None
        source = {"id": conversation.id, "message": message.n}
        quote = None if message.role == ASSISTANT else statement.text
        is_moved = conversation.fields.get(TYPED_IN, conversation.project) != conversation.project
        by = BY_USER if quote and len(quoted) == 1 and not is_moved else BY_AGENT
        fields: Json = {KINDS[kind].fields[0]: statement.text}
        fields |= {"context": statement.context} if kind == "decision" else {}
        fields |= {
            "learned": {"kind": statement.kind, "source": source, "times": 1}
            | {"status": "active", "by": by, "quote": quote, "until": None},
            "_source": [conversation.seq, message.n],
            QUOTES: quoted,
        }
        fields |= {"_by_assistant": True} if message.role == ASSISTANT else {}
        note = saving.new_memory(kind, message.date, fields, project=project)
        return note._replace(origin=digest("learned", project, fingerprint))

    def _log(self, note: Memory, message: ChatMessage, reason: str) -> None:
        session = HostSession(message.session or activity.NO_SESSION)
        activity.record(self._tx, session, [Entry("learned", note.seq, 0, reason)], self._mind.now)


def _choice(earlier: list[ChatMessage], reply: ChatMessage) -> "tuple[Statement, list[int]] | None":
    """The decision in a reply, with the numbers of the messages that it quotes."""
    from limbica.language.learning.statements import chosen

    offer = next((one for one in reversed(earlier) if one.text), None)
    asked = next((one for one in reversed(earlier) if one.role == USER), None)
    if not (offer and asked and offer.role == ASSISTANT and asked.trusted):
        return None
    decision = chosen(asked.text, offer.text, reply.text)
    return (decision, [asked.n, offer.n, reply.n]) if decision else None
