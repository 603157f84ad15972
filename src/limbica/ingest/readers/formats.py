"""Tell a file's format from its content, and read it."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from limbica.domain.errors import InvalidInputError
from limbica.files import zstd
from limbica.files.text import open_text
from limbica.ingest.readers import (
    archives,
    claude_code,
    claude_code_text,
    codex,
    codex_memories,
    copilot,
    cursor,
    editors,
    exports,
    gemini,
    memory_exports,
    memory_file,
    messengers,
    notes,
    openclaw_jsonl,
    openclaw_sqlite,
    opencode,
    plain,
    whatsapp,
)
from limbica.ingest.readers.json_lines import read_rows
from limbica.ingest.readers.messages import Message, Reading

Reader = Callable[[Reading], Iterator[Message]]

_SQLITE = b"SQLite format 3\0"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_TEXT_FORMATS = (editors, claude_code_text, whatsapp, plain)
_LINE_FORMATS = (claude_code, codex, gemini, copilot, openclaw_jsonl, cursor)
_JSON_DOCUMENT = re.compile(r'\s*(?:\[\s*(?:\{|null)|\{\s*")')
_EXPORT_FIELD = re.compile(r'"(?:mapping|chat_messages)"\s*:|"sender"\s*:\s*"human"')
_EMPTY = re.compile(r"\s*(?:\[\s*\]\s*)?")
_HEAD_CHARACTERS = 2**16
_SAMPLE_ROWS = 200


class UnknownFormatError(InvalidInputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} has an unknown format. To take it in, save it as notes in a .md file, or as "
            "text with `Name: message` lines. `limbica import --help` lists the formats."
        )


def read_items(reading: Reading) -> Iterator[Message | notes.Note | memory_file.Exported]:
    """All that an import takes from a file."""
    path = reading.path
    if _magic(path).startswith(_ZIP):
        return archives.read(reading)
    if memory_file.recognises(path):
        return memory_file.read(reading)
    if codex_memories.recognises(path):
        return codex_memories.read(reading)
    if not notes.is_memory_file(path) and (reader := reader_for(path)):
        return reader(reading)
    if notes.is_markdown(path):
        return notes.read(reading)
    if memory_exports.recognises(path):
        return memory_exports.read(reading)
    raise UnknownFormatError(path)


def reader_for(path: Path) -> Reader | None:
    """What reads the messages of a file, if it has any."""
    if codex_memories.recognises(path):
        return None
    magic = _magic(path)
    if magic.startswith(_SQLITE):
        return opencode.read if opencode.recognises(path) else openclaw_sqlite.read
    if magic.startswith(_ZIP):
        return _read_zipped_messages
    if magic.startswith(zstd.MAGIC):
        return _line_reader_for(path, "{")
    with open_text(path) as file:
        while (head := file.read(_HEAD_CHARACTERS)).isspace():
            pass
        head = (head.lstrip() + file.read(_HEAD_CHARACTERS))[:_HEAD_CHARACTERS]
    if _EMPTY.fullmatch(head) and len(head) < _HEAD_CHARACTERS:
        return _read_nothing
    if gemini.DOCUMENT_HEAD.match(head) and path.suffix != ".jsonl":
        return gemini.read_document
    is_json = _JSON_DOCUMENT.match(head)
    is_export = _EXPORT_FIELD.search(head) or messengers.TELEGRAM_HEAD.search(head)
    if is_json and is_export and not _line_reader_for(path, head):
        return exports.read_json
    if messengers.SLACK_HEAD.match(head):
        return exports.read_slack_day
    if is_json or ".jsonl" in path.name:
        return _line_reader_for(path, head)
    if head.count("\0") > 1:
        return None
    readers = (text_format.read for text_format in _TEXT_FORMATS if text_format.recognises(path))
    return next(readers, None) or _line_reader_for(path, head)


def _magic(path: Path) -> bytes:
    with path.open("rb") as binary:
        return binary.read(len(_SQLITE))


def _read_zipped_messages(reading: Reading) -> Iterator[Message]:
    return (item for item in archives.read(reading) if isinstance(item, Message))


def _line_reader_for(path: Path, head: str) -> Reader | None:
    if not re.search(r"^[ \t]*+\{", head, re.MULTILINE) or re.match(r"\s*\[\s*\{", head):
        return None
    sample = Reading(path)
    for row in islice(read_rows(sample), _SAMPLE_ROWS):
        for line_format in _LINE_FORMATS:
            if line_format.recognises(row):
                reader: Reader = line_format.read
                return reader
    is_half_written = path.suffix == ".jsonl" and sample.bookmark.get("offset") == 0
    return _read_nothing if is_half_written else None


def _read_nothing(_: Reading) -> Iterator[Message]:
    return iter(())
