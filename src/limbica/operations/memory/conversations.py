"""Archived conversations: lists of messages, which are read a page at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, cast

from limbica.domain import limits
from limbica.domain.errors import InvalidInputError, NotFoundError, TooLargeError
from limbica.domain.records import Json, Memory
from limbica.domain.sessions.forget_markers import without_forget_requests
from limbica.domain.sessions.messages import (
    ASSISTANT,
    ROLES,
    USER,
    ChatMessage,
    split_content,
    spoken,
)
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import (
    OPTIONAL_NAME,
    TIME,
    Flag,
    Id,
    OptionalName,
    OptionalText,
    Text,
    Time,
    WorkingProject,
)
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import (
    BatchRule,
    ChoiceRule,
    DialogueRule,
    MappingRule,
    NumberRule,
    TextRule,
)
from limbica.operations.memory import message_writing
from limbica.operations.memory.saving import insert, new_memory, present, require
from limbica.operations.traces.episodes import trace_new_messages
from limbica.store import messages as stored_messages
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import Conversation, Message

PAGE_CHARACTERS = 20_000
CONTENT = DialogueRule(limits.CONVERSATION_CHARACTERS)
_MESSAGE_TEXT = TextRule(limits.CONVERSATION_CHARACTERS)
MESSAGE_NUMBER = NumberRule(1, 2**31 - 1, whole=True)
_LENGTH = NumberRule(1, limits.CONVERSATION_CHARACTERS, whole=True)
_NEIGHBOURS = 200  # On each side, at most.


class _RoleRule(ChoiceRule):
    def check(self, value: Any, field: str) -> str:
        return super().check(ROLES.get(str(value).strip().casefold(), value), field)


_MESSAGE = MappingRule(
    {
        "role": _RoleRule([USER, ASSISTANT]),
        "text": _MESSAGE_TEXT,
        "content": _MESSAGE_TEXT,
        "speaker": OPTIONAL_NAME,
        "date": TIME,
    },
    required=["role"],
)


@operation("write")
def archive_conversation(
    mind: Mind,
    title: Text,
    content: Annotated[str | None, CONTENT, "One 'Speaker: text' line per turn"] = None,
    source: OptionalText = None,
    summary: OptionalText = None,
    project: WorkingProject = None,
    date: Time = None,
    person: OptionalName = None,
    messages: Annotated[
        Sequence[Json] | None, BatchRule(_MESSAGE, limits.MESSAGES), "In place of content"
    ] = None,
) -> "Conversation":
    """Keep a whole transcript. Search finds its best lines."""
    if bool(content) == bool(messages):
        raise InvalidInputError("archive_conversation needs content or messages, but not both.")
    at = mind.time(date or next((one["date"] for one in messages or () if one.get("date")), None))
    pieces = split_content(content, at) if content else _given(mind, messages or (), at)
    fields = {"title": title, "source": source, "summary": summary}
    conversation = new_memory("conversation", at, fields, project=project, person=person)
    with mind.writing() as tx:
        conversation, numbers = message_writing.append(tx, insert(tx, conversation), pieces)
        trace_new_messages(tx, conversation, numbers)
        return cast("Conversation", present(tx, conversation))


def _given(mind: Mind, given: Sequence[Json], at: int) -> list[ChatMessage]:
    """A message with no date has that of the one before it."""
    pieces = []
    for number, one in enumerate(given, 1):
        if ("text" in one) == ("content" in one):
            raise InvalidInputError(f"Message {number} needs text or content, but not both.")
        at = mind.time(one["date"]) if one.get("date") else at
        text = one.get("text") or one["content"]
        pieces.append(spoken(one["role"], one.get("speaker") or None, at, text))
    if sum(len(piece.text) for piece in pieces) > limits.CONVERSATION_CHARACTERS:
        raise TooLargeError(
            f"messages are over the limit of {limits.CONVERSATION_CHARACTERS:,} characters in all. "
            "Split the conversation."
        )
    return list(without_forget_requests(pieces))


@operation("read")
def get_conversation(
    mind: Mind,
    id: Id,
    offset: Annotated[int, NumberRule(0, 2**40, whole=True)] = 0,
    max_chars: Annotated[int, _LENGTH] = PAGE_CHARACTERS,
    around: Annotated[int | None, MESSAGE_NUMBER, "A message's number, from excerpts"] = None,
    context_chars: Annotated[int, _LENGTH] = 6_000,
    as_messages: Flag = False,
) -> "Conversation":
    """Read one message of a conversation with its neighbours, or its content. Go on from
    next_offset."""
    with mind.reading() as tx:
        conversation = require(tx, id, "conversation")
        if around:
            page = _message_page(conversation, _around(tx, conversation, around, context_chars))
        elif as_messages:
            found = stored_messages.overlapping(tx, conversation.seq, offset, offset + max_chars)
            page = _message_page(conversation, [one for one in found if _end(one) > offset])
        else:
            page = content_page(tx, conversation, offset, max_chars)
        return cast("Conversation", present(tx, conversation) | page)


@operation("destroy")
def update_message(
    mind: Mind,
    id: Id,
    message: Annotated[int, MESSAGE_NUMBER],
    text: Annotated[str | None, _MESSAGE_TEXT] = None,
    date: Time = None,
) -> "Conversation":
    """Correct one message of a conversation. What quoted words that are gone is erased."""
    if not text and not date:
        raise InvalidInputError("Nothing to change; give text or date.")
    with mind.writing() as tx:
        conversation = require(tx, id, "conversation")
        old = require_message(tx, conversation, message)
        new = old._replace(text=text or old.text, date=mind.time(date) if date else old.date)
        stored = list(stored_messages.every(tx, conversation.seq))
        wanted = [new if one.n == message else one for one in stored]
        conversation, erased = message_writing.save_messages(
            tx, conversation, stored, wanted, mind.now, mind.author
        )
        record = present(tx, conversation) | _message_page(conversation, [new])
    mind.services.database.scrub()
    return cast("Conversation", record | {"derived_released": erased})


def require_message(tx: Transaction, conversation: Memory, number: int) -> ChatMessage:
    for message in stored_messages.numbered(tx, conversation.seq, [number]):
        return message
    raise NotFoundError(f"{conversation.id} has no message {number}. It may have been erased.")


def content_page(
    tx: Transaction, conversation: Memory, offset: int = 0, length: int = PAGE_CHARACTERS
) -> Json:
    end, total = offset + length, conversation.fields["length"]
    found = stored_messages.overlapping(tx, conversation.seq, offset, end)
    start = found[0].start if found else 0
    lines = "".join(f"{message.line}\n" for message in found)
    return {
        "content": lines[offset - start : min(end, total) - start],
        "next_offset": end if end < total else None,
    }


def present_message(message: ChatMessage) -> "Message":
    shown = {
        "n": message.n,
        "role": message.role,
        "speaker": message.name,
        "date": to_iso(message.date),
        "text": message.text,
        "offset": message.start,
    }
    if message.role == ASSISTANT:
        shown["actions"] = [action._asdict() for action in message.actions]
    return cast("Message", shown)


def _message_page(conversation: Memory, found: list[ChatMessage]) -> Json:
    following = _end(found[-1]) + 1 if found else None
    more = following is not None and following < conversation.fields["length"]
    return {
        "messages": list(map(present_message, found)),
        "next_offset": following if more else None,
    }


def _end(message: ChatMessage) -> int:
    return message.start + len(message.line)


def _around(tx: Transaction, conversation: Memory, number: int, room: int) -> list[ChatMessage]:
    """The message, whole, and as many whole neighbours as fit, from each side in turn."""
    centre = require_message(tx, conversation, number)
    seq, found = conversation.seq, [centre]
    room -= len(centre.text)
    # One character more than fits is enough to show that a neighbour is too long.
    sides = [
        side(tx, seq, centre.start, min(_NEIGHBOURS, max(room, 1)), max(room, 0) + 1)
        for side in (stored_messages.after, stored_messages.before)
    ]
    while any(sides):
        for side in filter(None, sides):
            if len(side[0].text) > room:
                side.clear()
            else:
                room -= len(side[0].text)
                found.append(side.pop(0))
    return sorted(found, key=lambda message: message.start)
