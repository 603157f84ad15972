"""Plain text or Markdown: `Speaker: text`, `**Speaker:** text`, or a heading for each turn."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from limbica.files.text import open_text
from limbica.ingest.readers.dates import DATE, TIME, date_in_name
from limbica.ingest.readers.messages import ASSISTANT, USER, Conversation, Message, Reading, digest
from limbica.ingest.readers.turns import LONGEST_LINE, ROLES, Turn, messages_of, tidy
from limbica.ingest.readers.wrappers import spoken_text, without_own_blocks
from limbica.redaction.private import lines_within_private

SOURCE = "text"

_MACHINES = ("system", "tool", "tool result", "tool output", "function")
_NOT_A_NAME = re.compile(
    r"(?:notes?|todo|warning|error|example|title|date|time|subject|summary|status|source|tags"
    r"|name|description|author|participants|topic|output|result|update|edit|ps|tip|step|pros"
    r"|cons|url|link|created|exported|updated|version|type|info|debug|warn)\b",
    re.IGNORECASE,
)

_STAMP = rf"(?:{DATE}(?:(?:,? (?:at )?|T){TIME})?|{TIME})"
_NAME = r"[^\W\d_][\w.'’-]{0,24}(?: [^\W\d_][\w.'’-]{0,24}){0,2}?"
_LABEL = (
    rf"(?:[^\w\s\[(*>#:]{{1,3}} )?(?:[\[(]?(?P<before>{_STAMP})[\])]?(?:\s+[-–|])?\s+)?[*_]{{0,2}}"
    rf"(?P<name>{_NAME})(?: said)?[*_]{{0,2}}(?: (?:[-–—] |[\[(])(?P<after>{_STAMP})[\])]?)?"
)
_INLINE_TURN = re.compile(
    rf"\s{{0,3}}(?:\* )?{_LABEL}[*_]{{0,2}} ?(?::(?!//)|：)(?:\*\*|__|\*(?=\s))?\s*(?P<text>.*)"
)
_HEADING_TURN = re.compile(rf"(?:#{{1,6}} +|(?=\*\*)){_LABEL}:?[*_]{{0,2}}(?P<text>)")
_DATE_LINE = re.compile(
    rf"[#*_\[( =-]*(?:(?:date|created|session|conversation|chat)(?: on| of)?[:*_ —–-]+)?"
    rf"(?P<date>{DATE}(?:(?:,? (?:at )?|T){TIME})?)[*_\]) =-]*",
    re.IGNORECASE,
)
_NAMING_TURNS = 3
_SAMPLE_LINES = 2000


class _Label(NamedTuple):
    """What starts a turn, if `name` proves to be a speaker."""

    name: str
    stamp: str | None
    text: str


def recognises(path: Path) -> bool:
    """Notes hold the odd `Label: text` too, so it takes a dialogue, or little but turns."""
    sample = [pair for pair in islice(_lines(path), _SAMPLE_LINES) if pair[0].strip()]
    speakers = _speakers(label for _, label in sample if label).difference(_MACHINES)
    turns = [label for _, label in sample if label and label.name.lower() in speakers]
    roles = {ROLES.get(name) for name in speakers}
    is_text = path.suffix.lower() in (".txt", "")
    take_turns = len(speakers) > 1 and (
        all(turn.stamp for turn in turns) or (is_text and len(turns) >= 2 * len(speakers))
    )
    if take_turns or {USER, ASSISTANT} <= roles:
        return True
    prose = [line for line, _ in sample if line[0] not in "#-" and not _DATE_LINE.fullmatch(line)]
    if not turns or len(turns) * 3 < len(prose):
        return False
    return is_text or USER in roles or (len(prose) >= len(turns) > len(speakers))


def read(reading: Reading) -> Iterator[Message]:
    conversation, turns = _open(reading)
    yield from messages_of(conversation, turns)


def conversation_of(reading: Reading) -> Conversation:
    return _open(reading)[0]


def _open(reading: Reading) -> tuple[Conversation, Iterator[Turn]]:
    path = reading.path
    speakers = _speakers(label for _, label in _lines(path) if label)
    reading.dates.learn_order(
        label.stamp if label and label.stamp else line
        for line, label in _lines(path)
        if (label and label.stamp) or _DATE_LINE.fullmatch(line)
    )
    reading.dates.read(date_in_name(path))
    turns = _spoken(_turns(reading, speakers))
    opening = list(islice(turns, _NAMING_TURNS))
    conversation = Conversation(SOURCE, _conversation_id(opening, reading), _title(path))
    return conversation, chain(opening, turns)


def _conversation_id(opening: list[Turn], reading: Reading) -> str:
    """A copy has the same opening. A file that grows keeps the id that it got at first."""
    bookmark = reading.bookmark
    words = [(turn.name.lower(), turn.text) for turn in opening]
    if not bookmark.get("turns") or digest(*words[: bookmark["turns"]]) != bookmark["opening"]:
        stated = [turn.date for turn in opening if turn.date != reading.modified]
        bookmark.update(turns=len(words), opening=digest(*words), id=digest(*words, *stated))
    return str(bookmark["id"])


def _spoken(turns: Iterable[tuple[str, datetime, list[str]]]) -> Iterator[Turn]:
    for name, date, lines in turns:
        text = spoken_text("\n".join(lines).strip().removesuffix("\n---"))
        if text and name.lower() not in _MACHINES:
            yield Turn(name, date, text)


def _turns(reading: Reading, speakers: set[str]) -> Iterator[tuple[str, datetime, list[str]]]:
    turn: tuple[str, datetime, list[str]] | None = None
    done = 0
    private = lines_within_private(_texts(reading.path))  # A dialogue may be quoted in there.
    for number, (line, label) in enumerate(_lines(reading.path)):
        done += len(line) + 1
        reading.advance(done / reading.size)
        if label and label.name.lower() in speakers and number not in private:
            if turn:
                yield turn
            turn = (label.name, reading.date_of(label.stamp), [label.text])
        elif (dated := _DATE_LINE.fullmatch(line)) and reading.dates.read(dated["date"]):
            continue
        elif turn:
            turn[2].append(line)
    if turn:
        yield turn


def _lines(path: Path) -> Iterator[tuple[str, _Label | None]]:
    in_code = False
    for line in map(tidy, _texts(path)):
        yield line, None if in_code else _label(line)
        in_code ^= line.count("```") % 2 == 1 and (in_code or _opens_code(line))


def _texts(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        yield from without_own_blocks(iter(lambda: file.readline(LONGEST_LINE), ""))


def _opens_code(line: str) -> bool:
    return re.search(r"```[\w+-]*$", line) is not None


def _label(line: str) -> _Label | None:
    match = _HEADING_TURN.fullmatch(line) or _INLINE_TURN.fullmatch(line)
    if not match:
        return None
    name = match["name"].rstrip("_")
    return _Label(name, match["before"] or match["after"], match["text"])


def _speakers(labels: Iterable[_Label]) -> set[str]:
    """Which labels are speakers. Beside both roles, `Reason: …` is only part of a message."""
    roles, stamped, named = set(), set(), set()
    for label in labels:
        name = label.name.lower()
        if name in ROLES:
            roles.add(name)
        elif _NOT_A_NAME.match(name):
            continue
        elif label.stamp:
            stamped.add(name)
        elif label.text and all(not word[0].islower() for word in label.name.split()[1:]):
            named.add(name)
    if stamped or {USER, ASSISTANT} <= {ROLES[name] for name in roles}:
        named.clear()
    return roles | stamped | named | set(_MACHINES)


def _title(path: Path) -> str | None:
    for line, label in islice(_lines(path), 5):
        if line.startswith("# ") and not (label and label.name.lower() in ROLES):
            return line[2:].strip()
    return None
