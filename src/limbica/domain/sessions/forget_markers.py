"""Keeping a request to forget, and the reply to it, out of the store."""

from collections.abc import Iterable, Iterator

from limbica.domain.records import Action
from limbica.domain.sessions.messages import USER, ChatMessage
from limbica.language.forget_requests import agrees_to_forget, asks_to_forget, is_forget_command

# What is stored in place of such a request, and of the reply to it.
REQUEST_MARKER = "[a request to forget something]"
REPLY_MARKER = "[the reply to a request to forget something]"

HOW_TO_RELEASE = (
    "The user asks to erase something from memory. Nothing is erased yet, and this turn is not "
    "stored. Find it with search_memories, then erase whole memories with release_memory and "
    "single messages of a conversation with release_messages, and say what `not_reached` names. "
    "In a shell, `limbica forget --about TEXT` lists what it would erase."
)


def without_forget_requests(
    said: Iterable[ChatMessage], before: ChatMessage | None = None
) -> Iterator[ChatMessage]:
    """Each message, with markers in place of a request to forget and of the rest of its turn.

    `before` is the message that they follow. A plain yes to the reply goes on with that turn.
    """
    last = before.text if before else ""
    for message in said:
        is_hiding = last in (REQUEST_MARKER, REPLY_MARKER)
        if message.role == USER:
            agrees = is_hiding and agrees_to_forget(message.text)
            last = REQUEST_MARKER if agrees or asks_to_forget(message.text) else ""
            yield message._replace(text=last or message.text)
        elif is_hiding:  # A piece with no text joins the one before it.
            yield message._replace(text=REPLY_MARKER if last == REQUEST_MARKER else "", actions=())
            last = REPLY_MARKER
        else:
            yield message._replace(actions=tuple(map(_without_subject, message.actions)))


def _without_subject(action: Action) -> Action:
    return action._replace(text=REQUEST_MARKER) if is_forget_command(action.text) else action
