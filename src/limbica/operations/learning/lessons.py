"""Turning the statements in a session's new messages into notes."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated

from limbica.domain.notes import BY_AGENT, CONFIRMED, is_proposed
from limbica.domain.records import Json, Memory
from limbica.domain.sessions.messages import ASSISTANT, USER, ChatMessage
from limbica.language.forget_requests import asks_to_forget
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.learning import corrections, habits
from limbica.operations.learning.keeping import Keeper
from limbica.operations.memory import note_sources, saving
from limbica.operations.memory.erasure import erase_all
from limbica.operations.reminders import threads
from limbica.store import distilling, memories, mentions, messages, project_roots, subjects
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.language.learning.kinds import Statement
    from limbica.types import LearningProgress

_READ = "_learned"  # On a conversation: the number of the last message that was read.
SKIPPED = "_skipped"  # On one: the last message that was stored with learning off.
UNLEARNED = "_unlearned"  # On one: the messages that were undone.
_HEADLESS = "_headless"  # On one: the prompts that a script may have sent.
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
    marks = dict.fromkeys((_READ, SKIPPED) if skip else (_READ,), done)
    memories.grow(tx, current._replace(fields=current.fields | marks))
    return made


def learn_from_import(mind: Mind, tx: Transaction, item: Json, *, skip: bool) -> int:
    """For a conversation that an import has just stored, as the import sent it."""
    if not (conversation := memories.find_by_origin(tx, item["origin"])):
        return 0
    read = conversation.fields.get(_READ, 0)
    requests = {
        one["key"]: one["text"]
        for one in item.get("messages", ())
        if one["role"] == USER and asks_to_forget(one["text"])
    }
    headless = [one["key"] for one in item.get("messages", ()) if one.get("headless")]
    found = messages.addresses_of(tx, [*requests, *headless]) if requests or headless else {}
    numbers = {key: n for key, (seq, n) in found.items() if seq == conversation.seq}
    if opening := [numbers[key] for key in headless if key in numbers]:
        conversation = conversation._replace(fields=conversation.fields | {_HEADLESS: opening})
        memories.grow(tx, conversation)
    made = learn_from(mind, tx, conversation, skip=skip)
    for last in messages.latest(tx, conversation.seq, 1, 0):
        distilling.grow(tx, conversation.seq, item["source"], last.n)
    for key, request in requests.items():
        for message in messages.numbered(tx, conversation.seq, [numbers.get(key, 0)]):
            if not skip and message.n > read and may_teach(conversation, message):
                _retract_rules(Keeper(mind, tx, conversation), request, message)
    return made


@operation("write", "internal")
def learn_pending(
    mind: Mind, seconds: Annotated[float, NumberRule(0, 60)] = 2
) -> "LearningProgress":
    """Learn from what an older version captured, for up to so long. Call it until `done`."""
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


def mark_unlearned(tx: Transaction, keys: list[str]) -> None:
    """For turns that were undone. What only they taught is erased."""
    for seq, n in messages.addresses_of(tx, keys).values() if keys else ():
        note_sources.lose_messages(tx, seq, [n])
        taught = memories.learned_from(tx, seq, n)
        erase_all(tx, [one for one in taught if one.learned_kind and not _is_chosen(one)])
        mentions.remove(tx, seq, [n])
        for talk in memories.by_seq(tx, [seq]):
            numbers = sorted({n, *talk.fields.get(UNLEARNED, ())})
            memories.grow(tx, talk._replace(fields=talk.fields | {UNLEARNED: numbers}))


def _is_chosen(note: Memory) -> bool:
    return bool(note.fields.get("pinned") or note.fields.get(CONFIRMED))


def may_teach(conversation: Memory, message: ChatMessage) -> bool:
    """Whether it is the user's own, and was neither undone nor sent by a script."""
    from limbica.language.learning.scripts import reads_as_a_script

    is_own = message.role == USER and message.trusted
    if message.n in conversation.fields.get(_HEADLESS, ()) and reads_as_a_script(message.text):
        return False
    return is_own and message.n not in conversation.fields.get(UNLEARNED, ())


def is_with_assistant(tx: Transaction, conversation: Memory) -> bool:
    """Talk between people is not addressed to the agent."""
    opening = messages.after(tx, conversation.seq, -1, _CONTEXT, 0)
    return any(one.role == ASSISTANT or (one.trusted and not one.speaker) for one in opening)


def _retract_rules(keeper: Keeper, request: str, message: ChatMessage) -> None:
    """ "Forget what I said about X" is not stored, but it still takes back a rule about X."""
    from limbica.language.learning import withdrawals
    from limbica.language.learning.statements import said_by_user

    tx, address = keeper.tx, (keeper.conversation.seq, message.n)
    for statement in said_by_user(request):
        if statement.withdraws and withdrawals.names_a_rule(statement.text):
            note = keeper.draft(statement, message)
            related = [one for one in saving.related_notes(tx, note) if one.learned_kind == "rule"]
            if keeper.project in project_roots.private_projects(tx):
                related = [one for one in related if one.project]
            if rules := corrections.outdated_by(note, related):
                keeper.retract(rules, message)
            if len(pair := withdrawals.subject_of(statement.text)[:2]) == 2:
                key = corrections.retraction_key(keeper.project, pair)
                mentions.add(tx, [key], address, message.date)


class _Lesson:
    """One reading of one conversation."""

    def __init__(self, mind: Mind, tx: Transaction, conversation: Memory) -> None:
        self._tx = tx
        self._conversation = conversation
        self._keeper = Keeper(mind, tx, conversation)
        self._threads = threads.OpenThreads(tx, self._keeper.project)

    def read_after(self, read: int) -> int:
        from limbica.language.learning.threads import left_unfinished

        is_undone = False
        for earlier, message, ends_turn in self._messages_after(read):
            if message.role == USER:
                is_undone = message.n in self._conversation.fields.get(UNLEARNED, ())
            if may_teach(self._conversation, message):
                self._threads.close_done(message.text, message.date)
                self._hear(earlier, message)
            elif message.role == ASSISTANT and ends_turn and not is_undone:
                self._threads.close_done(message.text, message.date)
                # A long answer with no tool in sight is advice, and reports no work.
                acted = any(one.actions for one in (*earlier, message))
                if acted or len(message.text) <= _REPORT_CHARACTERS:
                    for statement in left_unfinished(message.text):
                        self._keep(statement, message)
        return len(self._keeper.made)

    def _hear(self, earlier: list[ChatMessage], message: ChatMessage) -> None:
        from limbica.language.learning.own_voice import casts_a_role
        from limbica.language.learning.statements import said_by_user

        found = said_by_user(message.text)
        if message.n in self._conversation.fields.get(_HEADLESS, ()):
            # A short task may come from a script too, which would repeat it for ever.
            for statement in filter(lambda one: one.is_plain, found):
                self._keep(statement, message)
            return
        if found and any(one.role == USER and casts_a_role(one.text) for one in earlier):
            # It may be said in character.
            found = [one for one in found if not one.only_as_correction]
            found = [one._replace(is_plain=False, worth=0.3) for one in found]
        if choice := _choice(earlier, message):
            self._keeper.keep(choice[0], message, choice[1], BY_AGENT)
            found = [one for one in found if one.kind != "decision"]
        for statement in found:
            self._keep(statement, message)
        habits.count_requests(self._keeper, message)

    def _keep(self, statement: "Statement", message: ChatMessage) -> None:
        note = self._keeper.keep(statement, message)
        if note and note.learned_kind == "thread" and not is_proposed(note):
            self._threads.add(note)
            if self._keeper.mind.now - note.date < threads.BRIEFED_FOR:
                self._threads.close_if_done_since(note, self._conversation)

    def _messages_after(self, read: int) -> Iterator[tuple[list[ChatMessage], ChatMessage, bool]]:
        """Each new message, with those before it and whether the user speaks next."""
        tx, seq = self._tx, self._conversation.seq
        start = messages.start_after(tx, seq, read)
        if start is None or not is_with_assistant(tx, self._conversation):
            return
        earlier = messages.before(tx, seq, start, _CONTEXT, _READ_CHARACTERS)[::-1]
        start -= 1
        while page := messages.after(tx, seq, start, _PAGE + 1, _READ_CHARACTERS):
            for message, following in zip(page[:_PAGE], [*page[1:], None], strict=False):
                if message.n > read:
                    yield earlier, message, following is None or following.role == USER
                earlier, start = [*earlier[1 - _CONTEXT :], message], message.start


def _choice(earlier: list[ChatMessage], reply: ChatMessage) -> "tuple[Statement, list[int]] | None":
    """The decision in a reply, with the numbers of the messages that it quotes."""
    from limbica.language.learning.choices import chosen

    offer = next((one for one in reversed(earlier) if one.text), None)
    asked = next((one for one in reversed(earlier) if one.role == USER), None)
    if not (offer and asked and offer.role == ASSISTANT and asked.trusted):
        return None
    decision = chosen(asked.text, offer.text, reply.text)
    return (decision, [asked.n, offer.n, reply.n]) if decision else None
