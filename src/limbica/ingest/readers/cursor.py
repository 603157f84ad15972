"""Cursor: one JSON Lines file a session, under `projects/NAME/agent-transcripts/`.

It is written from reports of the format. The rows have no ids, no times and no results of tools.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from limbica.domain.records import Json
from limbica.files.text import read_text
from limbica.ingest.readers.actions import ToolCall, ToolCalls
from limbica.ingest.readers.json_lines import read_rows
from limbica.ingest.readers.messages import (
    ASSISTANT,
    USER,
    Conversation,
    Message,
    Reading,
    blocks_in,
    json_object,
    texts_in,
)
from limbica.ingest.readers.wrappers import spoken_text, without_added_context

SOURCE = "cursor"
FOLDER_FILE = "limbica-folder.txt"  # In `projects/NAME`, as NAME loses the path's separators.

_TRANSCRIPTS = "agent-transcripts"
_QUERY = re.compile(r"<user_query>(.*)</user_query>", re.DOTALL)


def find(folder: Path) -> list[Path]:
    patterns = (f"projects/*/{_TRANSCRIPTS}/{name}" for name in ("*/*.jsonl", "*.jsonl"))
    return [path for pattern in patterns for path in folder.glob(pattern)]


def recognises(row: Json) -> bool:
    has_content = "content" in json_object(row.get("message"))
    return row.get("role") in (USER, ASSISTANT) and has_content and "type" not in row


def project_of(transcript: Path) -> Path | None:
    """Cursor's own folder for the workspace that a transcript is from."""
    return next((one.parent for one in transcript.parents if one.name == _TRANSCRIPTS), None)


def read(reading: Reading) -> Iterator[Message]:
    session, bookmark, calls = reading.path.stem, reading.bookmark, ToolCalls()
    conversation = Conversation(SOURCE, session, folder=_folder_of(reading.path))
    for row in read_rows(reading):
        if not recognises(row):
            continue
        role, content = row["role"], row["message"]["content"]
        bookmark["count"] = count = bookmark.get("count", 0) + 1
        date = reading.date_of(row.get("timestamp"))
        if text := _typed(content) if role == USER else spoken_text(content):
            yield Message(conversation, f"#{count}", role, text, date, session=session)
        for place, block in enumerate(blocks_in(content, "tool_use") * reading.include_actions):
            call = ToolCall.of(place, block.get("name"), block.get("input"))
            steps = [*calls.begin(call, count, date), *calls.flush()]
            yield from (step.message(conversation, session) for step in steps)


def _typed(content: object) -> str:
    text = "\n\n".join(texts_in(content))
    if "<user_query>" in text and (query := _QUERY.match(text, text.index("<user_query>"))):
        return spoken_text(query[1])
    return "" if text.lstrip().startswith("<") else without_added_context(spoken_text(text))


def _folder_of(transcript: Path) -> str | None:
    """As a hook gave it, or else as the folders on this disk spell Cursor's name for it."""
    if (project := project_of(transcript)) is None:
        return None
    with suppress(OSError):
        return read_text(project / FOLDER_FILE).strip() or None
    name, top = _slug(project.name), "/"
    if os.name == "nt":
        top, name = f"{name[0]}:/", name[2:]
    _, folder = max(_spellings(Path(top), name))
    return folder if folder.count("/") > 1 else None  # A window with no folder has a bare name.


def _spellings(folder: Path, rest: str) -> Iterator[tuple[int, str]]:
    """The paths that a name may stand for, each with a score for how much of it exists."""
    yield -len(rest), (folder / rest).as_posix()
    with suppress(OSError):
        for entry in folder.iterdir() if rest else ():
            name = _slug(entry.name)
            if name and f"{rest.lower()}-".startswith(f"{name.lower()}-") and entry.is_dir():
                yield from _spellings(entry, rest[len(name) + 1 :])


def _slug(name: str) -> str:
    return re.sub(r"[^A-Za-z\d]+", "-", name).strip("-")
