"""A conversation's messages, and how they map to and from its `content`.

`content` is the messages' lines joined by newlines. A line is `prefix + text + suffix`, so any
content reads back exactly as it was given.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from limbica.domain.records import Action
from limbica.language.speakers import LABEL_OR_FENCE, is_label_of_a_person
from limbica.text import digest

USER = "user"
ASSISTANT = "assistant"
ROLES = {
    **dict.fromkeys(("user", "human", "me", "you"), USER),
    **dict.fromkeys(("assistant", "ai", "agent", "bot", "model", "claude", "chatgpt"), ASSISTANT),
    **dict.fromkeys(("gpt", "codex", "gemini", "copilot", "openclaw", "cursor"), ASSISTANT),
}
_MOST_MESSAGES = 50_000  # In one content. Past about this many, short lines share a message.


class ChatMessage(NamedTuple):
    role: str
    speaker: str | None  # A person's or a bot's name, where there is more than the role.
    date: int
    text: str
    prefix: str  # The label as it was written, with the space around it.
    suffix: str = ""
    actions: tuple[Action, ...] = ()
    session: str | None = None  # The host's id for the session that it was said in.
    trusted: bool = True  # False if it may not be the user's own words.
    n: int = 0  # Its number in the conversation. It is never changed or used again.
    start: int = 0  # Where its line starts in the content. Messages are in this order.

    @property
    def line(self) -> str:
        return f"{self.prefix}{self.text}{self.suffix}"

    @property
    def name(self) -> str:
        return self.speaker or self.role.title()


def spoken(role: str, speaker: str | None, date: int, text: str) -> ChatMessage:
    """A message that came as one, rather than as part of a content."""
    named = speaker if speaker and speaker.casefold() != role else None
    return ChatMessage(role, named, date, text, f"{speaker or role.title()}: ")


def text_digest(role: str, text: str) -> str:
    """The same for every copy of a message, whatever its file and id."""
    return digest(role, text.strip())


def split_content(content: str, date: int, *, imported: bool = False) -> list[ChatMessage]:
    """Split at `Name:` lines.

    Version 0.1 stripped the messages that it imported and joined them with one newline. So in an
    `imported` content, a label after an empty line is part of a message.
    """
    labels = _speaker_labels(content, imported)
    starts = [label.start() for label in labels]
    found = []
    if not starts or content[: starts[0]].strip():
        opening = content[: starts[0] - 1] if starts else content
        found.append(_message("", "", opening, date)._replace(trusted=False))
    else:
        starts[0] = 0
    ends = [start - 1 for start in starts[1:]] + [len(content)]
    for label, start, end in zip(labels, starts, ends, strict=False):
        prefix, rest = content[start : label.end()], content[label.end() : end]
        found.append(_message(label[1], prefix, rest, date))
    return _with_doubts(found)


def _message(label: str, prefix: str, rest: str, date: int) -> ChatMessage:
    text = rest.strip()
    lead = len(rest) - len(rest.lstrip())
    role = ROLES.get(label.casefold(), USER)
    speaker = label if label and label.casefold() != role else None
    return ChatMessage(role, speaker, date, text, prefix + rest[:lead], rest[lead + len(text) :])


def _speaker_labels(content: str, imported: bool) -> list[re.Match[str]]:
    least = len(content) // _MOST_MESSAGES
    labels: list[re.Match[str]] = []
    for label in _labels_outside_code(content):
        inside = imported and content.endswith("\n\n", 0, label.start())
        if not inside and not (labels and label.start() - labels[-1].start() < least):
            labels.append(label)
    roles = {ROLES.get(label[1].casefold()) for label in labels}
    if {USER, ASSISTANT} <= roles:  # Beside both roles, "Reason: …" is only part of a message.
        return [label for label in labels if label[1].casefold() in ROLES]
    return [label for label in labels if is_label_of_a_person(label[1])]


def _labels_outside_code(content: str) -> Iterator[re.Match[str]]:
    """A fence that is never closed hides nothing."""
    closing = None
    for match in LABEL_OR_FENCE.pattern.finditer(content):
        if match[1] is not None:
            if closing is None:
                yield match
        elif closing is not None:
            closing = None
        elif _opens_code(content, match.start()):
            closing = match


def _opens_code(content: str, start: int) -> bool:
    """A message can start with a fence after its label, so a bare fence may be a closing one."""
    before = content.rfind("```", 0, start)
    if before > 0 and content[before - 2 : before] == ": ":
        return False
    after = content.find("```", start + 6)
    return after >= 0 and content[after - 1] in "\n \t" and "\n" in content[start:after]


def _with_doubts(found: Sequence[ChatMessage]) -> list[ChatMessage]:
    """Mark as untrusted the messages that may be quotations within another.

    The signs are a colon at the end of the message before, and the same speaker coming next.
    """
    doubted = set()
    for place, (before, after) in enumerate(pairwise(found)):
        if before.text.endswith(":"):
            doubted.add(place + 1)
        if place and before.name == after.name:
            doubted.add(place)
    return [
        message._replace(trusted=False) if place in doubted else message
        for place, message in enumerate(found)
    ]
