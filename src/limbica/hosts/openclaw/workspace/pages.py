"""The mood in Markdown: `AMYGDALA_STATE.md`, and the marked block in `AGENTS.md`."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from limbica.domain.injected import BLOCK_BEGIN, BLOCK_END
from limbica.domain.mood.display import TITLES, two_places
from limbica.domain.times import local_time
from limbica.files import atomic
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import MoodView

STATE_PAGE = "AMYGDALA_STATE.md"
AGENTS = "AGENTS.md"
DASHBOARD = "brain-dashboard.html"
_READ_WHOLE = 20_000  # OpenClaw cuts a longer file short.
_FEELINGS_SHOWN = 5

# Group chats get the block too, so it holds no triggers, people or memories.
_GUIDE = """\
Your lasting memory is the MCP server `{server}`. Search for its tools if you do not see them.
- Call `get_startup` when a session starts, and `search_memories` before you answer from memory.
- Save what should outlive the session with `add_moment`, `add_decision` or `add_insight`.
- Call `record_emotional_state` when something moves you, and `record_session` when you stop.
- In a group chat use none of these tools: the memories are private."""


def write_state_page(path: Path, view: "MoodView") -> None:
    rows = [
        f"| {TITLES[name]} | {two_places(value)} | {view['words'][name]} |"
        for name, value in view["dimensions"].items()
    ]
    day = partial(local_time, form="%Y-%m-%d", zone=view["timezone"])
    feelings = [
        f"- {_as_text(event['label'])} ({(event['intensity'] or 0) / 10:g}), {day(event['date'])}"
        + (f": {_as_text(event['trigger'])}" if event["trigger"] else "")
        for event in view["recent"][:_FEELINGS_SHOWN]
    ]
    lines = [
        "# Emotional State",
        f"\n{view['text']}\n",
        "| Dimension | Value | Reads as |\n|---|---|---|",
        *rows,
        *(["\n## Recent feelings\n", *feelings] if feelings else []),
        f"\nWritten by Limbica at {view['at'][:19]}Z. Edits to this page are not kept.\n",
    ]
    style = atomic.Style.of(atomic.read_bytes(path) or b"")
    atomic.replace(path, style.encode(style.lines("\n".join(lines))), durable=False)


def write_block(workspace: Path, mood_text: str, server: str) -> None:
    """Put the block into `AGENTS.md`, unless it stands there in these very words."""
    old = atomic.read_bytes(workspace / AGENTS) or b""
    style = atomic.Style.of(old)
    guide = _GUIDE.format(server=server)
    block = f"{BLOCK_BEGIN}\n## Mood and memory\n{mood_text}\n\n{guide}\n{BLOCK_END}"
    new = style.encode(_with_block(style.decode(old), style.lines(block), style.newline))
    if new != old:
        atomic.replace(workspace / AGENTS, new)


def without_block(data: bytes) -> bytes:
    """`AGENTS.md` as it was before the block came."""
    style = atomic.Style.of(data)
    text = style.decode(data)
    for start, end in reversed(_blocks(text)):
        text = _cut(text, start, end, style.newline)
    return style.encode(text)


def _as_text(text: str) -> str:
    """Users' words on one line, where they can open no tag, comment, link or image."""
    return one_line(text, 300).replace("<", "&lt;").replace("-->", "--&gt;").replace("](", "]\\(")


def _blocks(text: str) -> list[tuple[int, int]]:
    """Each block's span. A marker that lost its partner, or stands within a line, is the user's."""
    spans, start, offset = [], None, 0
    for line in text.split("\n"):
        if line.strip() == BLOCK_BEGIN:
            start = offset + line.index("<")
        elif line.strip() == BLOCK_END and start is not None:
            spans.append((start, offset + line.index(">") + 1))
            start = None
        offset += len(line) + 1
    return spans


def _with_block(text: str, block: str, newline: str) -> str:
    spans = _blocks(text)
    for start, end in reversed(spans[1:]):
        text = _cut(text, start, end, newline)
    if spans:
        return text[: spans[0][0]] + block + text[spans[0][1] :]
    if len(text) + len(block) > _READ_WHOLE:
        front_matter = re.match(r"---\r?\n.*?\n---\r?\n", text, re.DOTALL)
        top = front_matter.end() if front_matter else 0
        return text[:top] + block + newline * 2 + text[top:]
    if text and not text.endswith("\n"):
        return text + newline * 2 + block
    return (text and text + newline) + block + newline


def _cut(text: str, start: int, end: int, newline: str) -> str:
    """Remove a block with the blank line that came with it."""
    before, after = text[:start], text[end:]
    if not after:
        return before.removesuffix(newline * 2)
    after = after.removeprefix(newline)
    if before.endswith("\n" + newline):
        return before.removesuffix(newline) + after
    return before + after.removeprefix(newline)
