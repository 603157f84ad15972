"""A message on its way from a file into a conversation."""

from typing import NamedTuple

from limbica.domain.sessions.messages import ChatMessage


class Piece(NamedTuple):
    message: ChatMessage
    key: str
    place: int = 0  # About where its line starts in the conversation's file.
    dated: bool = True  # Else its date is only that of the file.
