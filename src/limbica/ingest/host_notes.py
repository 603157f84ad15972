"""Reading the notes that Claude Code and Codex write by model, for the other hosts to be told."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from limbica.domain.records import Json
from limbica.files import front_matter
from limbica.files.text import read_text
from limbica.ingest.readers import claude_code, codex, codex_memories, notes
from limbica.ingest.readers.messages import Conversation, Reading, json_text
from limbica.ingest.readers.notes import Note
from limbica.ingest.routing import Route
from limbica.operations.intake.host_notes import sync_host_notes
from limbica.operations.intake.imports import BATCH_LIMIT, get_watermarks
from limbica.text import digest

# Each note comes with the origins of the conversations that it was written from.
Reader = Callable[[Path], Iterator[tuple[Note, list[str]]]]


def keep_up(route: Route, host: str, install: str, paths: Sequence[Path]) -> None:
    """Store what these files hold now, and erase what they no longer do."""
    paths, name = sorted(paths), digest("host notes", install)
    stamp = digest(*((path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths))
    if route.call(get_watermarks, [name])["bookmarks"].get(name, digest()) == stamp:
        return
    found: list[Json] = []
    for path in paths:
        for note, sources in _READERS[host](path):
            # With no folder, nothing says whether it is of a private one.
            if note.folders and route.takes(subject := route.subject(note, path)):
                project = route.project(subject)
                item = {"origin": digest(note.key, project), "text": note.text, "project": project}
                found.append(item | {"date": note.date.isoformat(), "sources": sources})
    newest = sorted(found, key=lambda item: str(item["date"]))[-BATCH_LIMIT:]
    route.call(sync_host_notes, host, name, stamp, newest)


def _of_claude_code(path: Path) -> Iterator[tuple[Note, list[str]]]:
    folder = claude_code.subject_of(path.parent)
    header = front_matter.parse_leniently(front_matter.split(read_text(path))[0])
    nested = header.get("metadata")
    session = json_text((nested if isinstance(nested, dict) else header).get("originSessionId"))
    transcript = path.parent.with_name(f"{Path(session or '').name}.jsonl")
    said = claude_code.read(Reading(transcript)) if session and transcript.is_file() else iter(())
    sources = [first.conversation.key for first in filter(None, [next(said, None)])]
    for note in notes.read(Reading(path)) if folder != path.parent else ():
        yield note._replace(folders=(str(folder),)), sources


def _of_codex(path: Path) -> Iterator[tuple[Note, list[str]]]:
    for note in codex_memories.read(Reading(path)):
        yield note, [Conversation(codex.SOURCE, thread).key for thread in note.sessions]


_READERS: dict[str, Reader] = {claude_code.SOURCE: _of_claude_code, codex.SOURCE: _of_codex}
