"""The group chat of a workspace. Each message is a memory of the entity that sent it."""

from typing import TYPE_CHECKING, cast

from limbica.domain.entities import Entity
from limbica.domain.filters import Filters
from limbica.domain.records import Json, Memory
from limbica.operations.core.arguments import Flag, Limit, OptionalId, OptionalName, Text, Time
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.lists import PAGE, next_cursor, read_cursor, read_filters
from limbica.operations.memory.saving import new_memory, present_all, remember
from limbica.store import entities, memories

if TYPE_CHECKING:
    from limbica.types import ChatMessage, Page

_READ = "messages_read"  # Per sender's id, the seq of the last message that was fetched.


@operation("write")
def send_message(
    mind: Mind, text: Text, date: Time = None, person: OptionalName = None
) -> "ChatMessage":
    """Post to the group chat of the agents in your workspace."""
    mind.refuse_if_private("The group chat is read by every agent")
    message = new_memory("message", mind.time(date), {"text": text}, person=person)
    return cast("ChatMessage", remember(mind, message) | {"sender": mind.name.name})


@operation("read")
def get_messages(
    mind: Mind,
    limit: Limit = PAGE,
    cursor: OptionalId = None,
    since: Time = None,
    until: Time = None,
    mark_read: Flag = True,
) -> "Page[ChatMessage]":
    """Read your workspace's group chat, newest first."""
    found = newest(mind, read_filters(mind, ["message"], since, until), limit + 1, cursor)
    items = [cast("ChatMessage", present(mind, *entry)) for entry in found[:limit]]
    if mark_read and (fetched := _unread_of(mind, found[:limit])):
        mind.creates_entity = True
        with mind.writing() as tx:
            read = entities.get_state(tx, _READ) or {}
            for sender, message in fetched:
                read[str(sender.id)] = max(message.seq, read.get(str(sender.id), 0))
            entities.set_state(tx, _READ, read)
    return {"items": items, "next_cursor": next_cursor([message for _, message in found], limit)}


def present(mind: Mind, sender: Entity, message: Memory) -> Json:
    with mind.services.database.read(sender.id) as tx:
        return present_all(tx, [message])[0] | {"sender": sender.name.name}


def unread(mind: Mind, limit: int) -> list[tuple[Entity, Memory]]:
    """The latest messages from others that `get_messages` has not fetched."""
    return _unread_of(mind, newest(mind, Filters(("message",)), limit, others_only=True))


def _unread_of(mind: Mind, found: list[tuple[Entity, Memory]]) -> list[tuple[Entity, Memory]]:
    with mind.reading() as tx:
        read = entities.get_state(tx, _READ) or {}
    return [
        (sender, message)
        for sender, message in found
        if sender.id != mind.entity_id and message.seq > read.get(str(sender.id), 0)
    ]


def newest(
    mind: Mind,
    filters: Filters,
    limit: int,
    cursor: str | None = None,
    *,
    others_only: bool = False,
) -> list[tuple[Entity, Memory]]:
    database, before = mind.services.database, read_cursor(cursor)
    with database.read() as tx:
        members = entities.every(tx, mind.name.workspace)
    found = []
    for member in members:
        if not (others_only and member.name == mind.name):
            with database.read(member.id) as tx:
                found += [(member, sent) for sent in memories.newest(tx, filters, limit, before)]
    return sorted(found, key=lambda entry: (entry[1].date, entry[1].seq), reverse=True)[:limit]
