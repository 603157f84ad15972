"""What other memories export: a list of entries, a knowledge graph, or Claude.ai's summaries."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from limbica.domain import limits
from limbica.domain.errors import InvalidInputError
from limbica.domain.records import Json
from limbica.files.json_text import JsonText
from limbica.files.text import open_text, read_text
from limbica.ingest.readers.json_lines import parse_row, read_rows
from limbica.ingest.readers.messages import Reading, digest, json_object, json_objects, json_text
from limbica.ingest.readers.notes import Note, notes_in, pieces_of, tags_of
from limbica.ingest.readers.wrappers import spoken_text
from limbica.text import one_line

_HEAD_CHARACTERS = 2**16
_CORE_IMPORTANCE = 0.7
_INACTIVE = ("deleted", "archived", "paused")  # OpenMemory shows none of these to its clients.
_CLAUDE_FIELDS = {"conversations_memory", "project_memories", "memory_files"}

_OPENING = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/)*+[\[{]", re.DOTALL)
_TELLING_FIELD = re.compile(
    rf"""["'\s{{,](?:memories["']?\s*:\s*\[|memory"\s*:\s*"|(?:{"|".join(_CLAUDE_FIELDS)})"\s*:)"""
    r'|"(?:entityType|relationType)"\s*:|\A\s*\{\s*"results"\s*:\s*\[\s*\]'
)
_GRAPH_FIELDS = {"entityType", "relationType"}


def recognises(path: Path) -> bool:
    head = _head(path)
    return bool(_OPENING.match(head) and _TELLING_FIELD.search(head))


def read(reading: Reading) -> Iterator[Note]:
    lines = _head(reading.path).split("\n")
    if any(_is_graph_row(parse_row(line)) for line in lines if line.startswith("{")):
        reading.whole = True  # The server writes its whole file anew at each change.
        return _graph(read_rows(reading), reading)
    return notes_of(parse(read_text(reading.path), str(reading.path)), reading)


def parse(text: str, name: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    try:
        # People tidy these files by hand, and leave comments and trailing commas.
        return JsonText(f'{{"document": {text}\n}}').get(["document"])
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(
            f"{name} is not valid JSON: {error}. Mend it and import it again."
        ) from error


def notes_of(document: object, reading: Reading) -> Iterator[Note]:
    top = json_object(document)
    if isinstance(top.get("entities"), list):
        yield from _graph(top["entities"] + json_objects(top.get("relations")), reading)
        return
    if any(map(_is_graph_row, json_objects(document))):
        yield from _graph(json_objects(document), reading)
        return
    entries = top.get("memories", top.get("results", [top])) if top else document
    if not isinstance(entries, list):
        raise InvalidInputError(f"{reading.path} has an unknown format: `memories` is no list.")
    entries = [{"content": one} if isinstance(one, str) else json_object(one) for one in entries]
    reading.dates.learn_order(str(one.get("created") or one.get("created_at")) for one in entries)
    names = {str(one.get("id")): one.get("name") for one in json_objects(top.get("categories"))}
    is_index = "memories" in top and not top.keys() & {"export_metadata", "export_meta", "user"}
    for number, entry in enumerate(entries, 1):
        if entry.keys() & _CLAUDE_FIELDS:
            yield from _claude_summaries(entry, reading)
        elif entry.get("state") in _INACTIVE or entry.get("deleted_at"):
            state = entry["state"] if entry.get("state") in _INACTIVE else "deleted"
            reading.leave_out(f"{state} in the memory that they come from")
        elif notes := list(_entry(entry, reading, names, is_index)):
            yield from notes
        else:
            reading.skip(f"entry {number} has no text")


def _head(path: Path) -> str:
    with open_text(path) as file:
        return file.read(_HEAD_CHARACTERS)


def _is_graph_row(row: Json | None) -> bool:
    return bool(row and row.keys() & _GRAPH_FIELDS)


def _entry(entry: Json, reading: Reading, categories: Json, is_index: bool) -> Iterator[Note]:
    """One entry of hippocampus, mem0, OpenMemory or mcp-memory-service."""
    found = (json_text(entry.get(name)) for name in ("content", "text", "memory"))
    text = spoken_text(next(filter(None, found), ""))
    names = [entry.get("domain"), entry.get("category")]
    if is_index and not entry.keys() & {"created_at", "memory"}:
        names.insert(0, "hippocampus")
        with suppress(ValueError):
            names += ["core"] * (float(str(entry.get("importance"))) >= _CORE_IMPORTANCE)
    for field in ("keywords", "tags", "categories"):
        names += _as_list(entry.get(field))
    names += [categories.get(str(one)) for one in _as_list(entry.get("category_ids"))]
    fields = ("created", "created_at", "created_at_iso", "lastAccessed", "updated_at")
    dates = (reading.dates.read(entry.get(field)) for field in fields)
    date = next(filter(None, dates), reading.modified)
    # mem0 leaves the subject out of its sentences: "Bakes on Saturdays".
    user = json_text(entry.get("user_id")) if "memory" in entry else None
    person = one_line(user or "", limits.NAME_CHARACTERS) or None
    for piece in pieces_of(text):
        # Version 0.1 took every such list for a hippocampus index, and named its entries so.
        key = digest("hippocampus", *filter(None, [person]), *piece.split())
        yield Note(key, piece, date, tags_of(*names), person=person)


def _as_list(value: object) -> list[object]:
    if isinstance(value, str):
        return list(value.split(","))
    return value if isinstance(value, list) else []


def _claude_summaries(account: Json, reading: Reading) -> Iterator[Note]:
    """Markdown about the user, about each project, and in newer exports about each topic."""
    projects = account.get("project_memories")
    documents = [account.get("conversations_memory")]
    documents += projects.values() if isinstance(projects, dict) else _as_list(projects)
    for document in documents + _as_list(account.get("memory_files")):
        file = json_object(document)
        date = reading.dates.read(file.get("updated_at"))
        markdown = json_text(document) or json_text(file.get("content") or file.get("memory"))
        # Its headings are lines in bold, with or without a gap below.
        markdown = re.sub(r"^\*\*([^*\n]+)\*\*[ \t\r]*$", r"## \1", markdown or "", flags=re.M)
        markdown = re.sub(r"^\*([^*\n]{1,60})\*[ \t\r]*$", r"### \1", markdown, flags=re.M)
        for note in notes_in(markdown, reading):
            yield note._replace(date=date or note.date, tags=["claude.ai"], former_key=None)


def _graph(rows: Iterable[object], reading: Reading) -> Iterator[Note]:
    """The reference MCP memory server's entities and relations. It keeps no dates."""
    for number, row in enumerate(map(json_object, rows), 1):
        name = one_line(json_text(row.get("name")) or "", limits.NAME_CHARACTERS)
        kind = json_text(row.get("entityType"))
        ends = [json_text(row.get(field)) for field in ("from", "relationType", "to")]
        if name:
            said = filter(None, (spoken_text([one]) for one in _as_list(row.get("observations"))))
            texts = [f"{name}: {text}" for text in said] or [f"{name}: {kind or 'known'}"]
        elif all(ends):
            texts = [f"{ends[0]} {str(ends[1]).replace('_', ' ')} {ends[2]}"]
        else:
            reading.skip(f"entry {number} is neither an entity nor a relation")
            continue
        for piece in (piece for text in texts for piece in pieces_of(text)):
            key = digest("graph", *piece.split())
            yield Note(key, piece, reading.modified, tags_of(kind), len(name.split()))
