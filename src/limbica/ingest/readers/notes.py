"""Markdown notes: a memory for each paragraph and top-level bullet, led by its headings."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from limbica.domain import limits
from limbica.domain.errors import InvalidInputError
from limbica.domain.records import INSTRUCTIONS, Json
from limbica.files import front_matter
from limbica.files.text import read_text
from limbica.ingest.readers.dates import DATE, date_in_name
from limbica.ingest.readers.messages import Reading, digest, json_text
from limbica.ingest.readers.wrappers import spoken_text
from limbica.redaction import PRIVATE, hide_private
from limbica.text import one_line

DREAM_LOG = "OpenClaw's dream logs"

_PRIVATE_PARTS = "parts marked <private>"
_OUR_OWN = "AMYGDALA_STATE.md"
_HEADING_CHARACTERS = 200
_LABEL_LEVEL = 7  # A line in bold heads what follows it, below any real heading.

_INSTRUCTIONS = re.compile(
    r"(?:/(?:CLAUDE|AGENTS|GEMINI)(?:\.local|\.override)?\.md|/copilot-instructions\.md|\.mdc"
    r"|/\.cursorrules|/\.(?:cursor|claude)/rules/.+\.md)\Z"
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_DREAMING = re.compile(
    r"<!-- openclaw:dreaming:\w+:start -->.*?(?:<!-- openclaw:dreaming:\w+:end -->|(?=\n## )|\Z)",
    re.DOTALL,
)
_PROMOTION_SCORE = re.compile(r"\[score=[\d.]+ [^\[\]\n]{0,300}\]\Z")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_LABEL = re.compile(r"(?:\*\*|__)(?P<bold>[^\n*_.!]{1,40})(?:\*\*|__):?")
_UNDERLINED = re.compile(r"([^\n|]{1,80})\n(={3,}|-{3,})(?:\n|\Z)")
_BULLET = re.compile(r"(?:[-*+•]|\d+[.)])\s+")
_DATE = re.compile(DATE)
_EMPTY_BRACKETS = re.compile(r" ?(?:\( ?\)|\[ ?\])")
# A title that says only what kind of file this is.
_GENERIC = re.compile(
    r"\W*(?:(?:my|long[- ]term|project|auto|daily|session|agent) )?"
    r"(?:memory(?:\.md| index)?|memories|notes?|log|journal|readme)\b"
    r"(?:\W+long[- ]term memory)?\W*",
    re.IGNORECASE,
)


class Note(NamedTuple):
    key: str
    text: str
    date: datetime
    tags: list[str]
    lead: int = 0  # How many of its first words are headings.
    former_key: str | None = None  # What version 0.1 knew it by, if that differs.
    person: str | None = None
    folders: tuple[str, ...] = ()  # Those that it is about, if its file says.
    sessions: tuple[str, ...] = ()  # The host's ids of those that it was written from.


class _Block(NamedTuple):
    headings: list[str]  # From the outermost in.
    text: str
    former_headings: list[str]  # Version 0.1 knew only those that start with `#`.
    former_text: str


def find_notes(agent_folder: Path) -> list[Path]:
    """The notes of an OpenClaw workspace."""
    memory = agent_folder / "memory"
    paths = [agent_folder / "MEMORY.md", *sorted(memory.glob("**/*.md")), memory / "index.json"]
    return [path for path in paths if path.is_file() and not is_dream_log(path)]


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in (".md", ".markdown") or holds_instructions(path)


def holds_instructions(path: Path) -> bool:
    """Whether a host gives this file to its model by itself."""
    return bool(_INSTRUCTIONS.search(path.as_posix()))


def is_memory_file(path: Path) -> bool:
    """These are notes even where they quote a dialogue."""
    is_named_so = path.name.lower() == "memory.md" or "memory" in path.parts[:-1]
    return holds_instructions(path) or (is_markdown(path) and is_named_so)


def is_dream_log(path: Path) -> bool:
    """OpenClaw's record of how it sorted its notes, which tells nothing about anyone."""
    posix = path.as_posix()
    if "/memory/dreaming/" in posix or "/memory/.dreams/" in posix:
        return True
    beside = (path.parent / "memory" / name for name in (".dreams", "dreaming"))
    return path.name.lower() == "dreams.md" and any(folder.is_dir() for folder in beside)


def read(reading: Reading) -> Iterator[Note]:
    if reading.path.name == _OUR_OWN:
        return iter(())
    named_date = reading.dates.read(date_in_name(reading.path))
    return notes_in(read_text(reading.path), reading, named_date)


def notes_in(markdown: str, reading: Reading, file_date: datetime | None = None) -> Iterator[Note]:
    markdown, hidden = hide_private(markdown)  # Before it is cut into paragraphs.
    reading.leave_out(_PRIVATE_PARTS, hidden)
    header, document = front_matter.split(spoken_text(markdown))
    properties = front_matter.parse_leniently(header)
    if not properties:  # It was only text between two rules.
        document = f"{header}\n{document}"
    document, dreamt = _DREAMING.subn("", document)
    reading.leave_out(DREAM_LOG, dreamt)
    document = _COMMENT.sub("", document)
    reading.dates.learn_order(re.findall(r"^#.*", document, re.MULTILINE))
    title = json_text(properties.get("title")) or json_text(properties.get("name"))
    stated = _stated_date(properties, reading)
    is_instruction = holds_instructions(reading.path)
    if is_instruction:  # Cursor says in these what a rule is for, and which files it covers.
        scope = (properties.get(name) for name in ("description", "globs"))
        title = title or ", ".join(filter(None, map(json_text, scope)))
    tags = tags_of("note", is_instruction and INSTRUCTIONS, *_listed(properties))
    for block in _blocks(document):
        topic = _topic(block, title)
        body = _PROMOTION_SCORE.sub("", block.text).rstrip()
        if body == PRIVATE:
            continue
        text = f"{topic}: {body}" if topic else body
        date = _date(block.headings, reading) or file_date
        former = _former_keys(block, _date(block.former_headings, reading) or file_date)
        for number, piece in enumerate(pieces_of(text)):
            key = _key(date, piece)
            old_key = former[number] if number < len(former) and former[number] != key else None
            lead = 0 if number else len(topic.split())
            yield Note(key, piece, date or stated or reading.modified, tags, lead, old_key)


def pieces_of(text: str) -> list[str]:
    size = limits.TEXT_CHARACTERS
    return [text[start : start + size] for start in range(0, len(text), size)]


def tags_of(*names: object) -> list[str]:
    tags = (one_line(name)[: limits.TAG_CHARACTERS] for name in map(json_text, names) if name)
    return list(filter(None, tags))[: limits.TAGS]


def _stated_date(properties: Json, reading: Reading) -> datetime | None:
    try:
        return reading.dates.read(properties.get("date") or properties.get("created"))
    except InvalidInputError:
        reading.note("the date in its front matter could start with the day or with the month")
        return None


def _listed(properties: Json) -> list[object]:
    tags = properties.get("tags")
    if isinstance(tags, str):
        return list(re.split(r"[,\s#]+", tags))
    return tags if isinstance(tags, list) else []


def _key(date: datetime | None, text: str) -> str:
    return digest("note", date and date.date(), *text.split())


def _date(headings: list[str], reading: Reading) -> datetime | None:
    dated = [match[0] for match in map(_DATE.search, reversed(headings)) if match]
    return next(filter(None, map(reading.dates.read, dated)), None)


def _topic(block: _Block, title: str | None) -> str:
    """What a note needs to stand alone: "Sesame" is of no use without "Ann" and "Allergies"."""
    names = [_undated(heading) for heading in block.headings]
    if title and not any(title.lower() in text.lower() for text in (*names, block.text)):
        names.insert(0, _undated(title))
    outer = [name for name in names[:-1] if not _GENERIC.fullmatch(name)]
    return " › ".join(filter(None, dict.fromkeys(outer + names[-1:])))


def _undated(heading: str) -> str:
    name, dates = _DATE.subn("", one_line(heading, _HEADING_CHARACTERS))
    return (_EMPTY_BRACKETS.sub("", name) if dates else name).strip(" :–—-")


def _former_keys(block: _Block, date: datetime | None) -> list[str]:
    """Version 0.1 led a note with its nearest heading alone."""
    nearest = block.former_headings[-1] if block.former_headings else ""
    topic = _DATE.sub("", nearest).strip(" :–—-()")
    text = f"{topic}: {block.former_text}" if topic else block.former_text
    return [_key(date, piece) for piece in pieces_of(text)]


def _blocks(document: str) -> Iterator[_Block]:
    marked: dict[int, str] = {}
    headings: dict[int, str] = {}
    paragraphs = list(_paragraphs(document))
    for (level, text), following in zip(paragraphs, [*paragraphs[1:], None], strict=False):
        body = text
        if level:
            text = text[: limits.TEXT_CHARACTERS // 100]
            marked, headings = _under(marked, level, text), _under(headings, level, text)
            continue
        if underlined := _UNDERLINED.match(text):
            headings = _under(headings, 1 if "=" in underlined[2] else 2, underlined[1])
            body = text[underlined.end() :]
        elif (label := _LABEL.fullmatch(text)) and _is_body(following):
            headings, body = _under(headings, _LABEL_LEVEL, label["bold"]), ""
        bullet = _BULLET.match(text)
        start = bullet.end() if bullet and body is text else 0
        if any(map(str.isalnum, body[start:])):
            yield _Block(list(headings.values()), body[start:], list(marked.values()), text[start:])


def _is_body(paragraph: tuple[int, str] | None) -> bool:
    return paragraph is not None and not paragraph[0] and not _LABEL.fullmatch(paragraph[1])


def _under(headings: dict[int, str], level: int, text: str) -> dict[int, str]:
    return {above: name for above, name in headings.items() if above < level} | {level: text}


def _paragraphs(document: str) -> Iterator[tuple[int, str]]:
    """Each heading with its level, and each paragraph or top-level bullet with level 0."""
    lines: list[str] = []
    in_code = after_gap = False
    for line in map(str.rstrip, document.split("\n")):
        if line == "" and not in_code:
            after_gap = True
            continue
        heading = None if in_code else _HEADING.fullmatch(line)
        if lines and (heading or (not in_code and _starts_block(line, lines, after_gap))):
            yield 0, "\n".join(lines)
            lines = []
        if heading:
            yield len(heading[1]), heading[2].strip("#* ")
        else:
            lines.append(line)
            in_code ^= line.lstrip().startswith("```")
        after_gap = False
    if lines:
        yield 0, "\n".join(lines)


def _starts_block(line: str, block: list[str], after_gap: bool) -> bool:
    """Code and indented lines belong to what comes before, as does a list to its lead-in."""
    if _BULLET.match(line):
        return not block[0].rstrip("*").endswith(":")
    return after_gap and not line.startswith((" ", "\t", "```"))
