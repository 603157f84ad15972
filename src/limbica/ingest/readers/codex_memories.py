"""What Codex writes in its `memories` folder: notes, each under a header that names its folder."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from limbica.files.text import read_text
from limbica.ingest.readers import notes
from limbica.ingest.readers.messages import Reading
from limbica.ingest.readers.turns import lines_of

_HEAD_LINES = 12
_OWN_HEADER = re.compile(r"^(?:rollout_path: |applies_to: cwd=)", re.MULTILINE)
_SECTION = re.compile(r"^(?=# Task Group: |## Thread `)", re.MULTILINE)
_FOLDER = re.compile(r"^(?:cwd: |applies_to: cwd=)([^;\n]+)", re.MULTILINE)
_BETWEEN_FOLDERS = re.compile(r"(?:,| and| or) +(?:cwd=)?(?=[/~\\]|[A-Za-z]:)")
_THREAD = re.compile(r"(?:thread_id[:=] ?|## Thread `)([\w-]+)")
_UPDATED = re.compile(r"^updated_at: (.+)", re.MULTILINE)
# What only lets Codex find its own files.
_BOOKKEEPING = re.compile(
    r"^(?:## Thread `.*|# Raw Memories|Merged stage-1 .*|---|- rollout_summaries/.*"
    r"| ?(?:thread_id|updated_at|rollout_\w+|cwd|git_branch|applies_to|keywords|task\w*): .*)\n?",
    re.MULTILINE,
)


def recognises(path: Path) -> bool:
    if not notes.is_markdown(path):
        return False
    is_summary = path.name == "memory_summary.md"
    return is_summary or bool(_OWN_HEADER.search("\n".join(islice(lines_of(path), _HEAD_LINES))))


def read(reading: Reading) -> Iterator[notes.Note]:
    text = read_text(reading.path).removeprefix("v1\n")
    for section in _SECTION.split(text):
        named, updated = _FOLDER.search(section), _UPDATED.search(section)
        folders = _BETWEEN_FOLDERS.split(named[1]) if named else []
        about = tuple(one.strip("` ").removeprefix("\\\\?\\") for one in folders)
        threads = tuple(dict.fromkeys(_THREAD.findall(section)))
        date = reading.dates.read(updated[1]) if updated else None
        for note in notes.notes_in(_BOOKKEEPING.sub("", section), reading, date):
            yield note._replace(tags=[*note.tags, "codex"], folders=about, sessions=threads)
