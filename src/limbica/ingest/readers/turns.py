"""What the readers of chats in text share. Such chats have no ids, so words stand in for them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from limbica.domain.sessions.tool_output import COLOURS
from limbica.files.text import open_text
from limbica.ingest.readers.messages import ASSISTANT, USER, Conversation, Message, digest

ROLES = {
    **dict.fromkeys(("user", "human", "me", "you"), USER),
    **dict.fromkeys(("assistant", "ai", "agent", "bot", "model", "claude", "chatgpt"), ASSISTANT),
    **dict.fromkeys(("gpt", "codex", "gemini", "copilot", "openclaw"), ASSISTANT),
}
LONGEST_LINE = 2**20
_ODD_SPACE = re.compile("[\xa0\u202f]")


class Turn(NamedTuple):
    name: str  # A role, or a person.
    date: datetime
    text: str


def messages_of(conversation: Conversation, turns: Iterable[Turn]) -> Iterator[Message]:
    repeats: Counter[str] = Counter()
    for name, date, text in turns:
        # A message is known by its words, so an edit elsewhere in the file changes nothing.
        words = digest(name.lower(), text)[:8]
        repeats[words] += 1
        role = ROLES.get(name.lower())
        speaker = None if role else name
        message_id, has_role = f"#{words}-{repeats[words]}", role is not None
        yield Message(conversation, message_id, role or USER, text, date, speaker, trusted=has_role)


def lines_of(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        yield from map(tidy, iter(lambda: file.readline(LONGEST_LINE), ""))


def tidy(line: str) -> str:
    return _ODD_SPACE.sub(" ", COLOURS.sub("", line)).rstrip()
