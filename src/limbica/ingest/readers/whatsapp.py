"""WhatsApp's export, and any chat in which each message starts with its date, time and sender."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from limbica.ingest.readers import plain
from limbica.ingest.readers.messages import ASSISTANT, USER, Conversation, Message, Reading, digest
from limbica.ingest.readers.turns import ROLES, Turn, lines_of, messages_of
from limbica.ingest.readers.wrappers import spoken_text

NO_TEXT = "attachments and notices of a messenger"
FILE_NAME = re.compile(r"(?:^|/)(?:_chat|[^/]*WhatsApp[^/]*)\.txt$", re.IGNORECASE)

_SAMPLE_LINES = 500
_MORNING = r"a\. ?m\.|am|vorm\.|上午|午前|오전"
_HALF_DAY = rf"{_MORNING}|p\. ?m\.|pm|nachm\.|下午|午後|오후"
# The phone's language decides the spelling. Android puts a dash after it, and iOS brackets it.
_START = re.compile(
    r"(?P<bracket>\[)?(?P<day>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4})\.?,? +(?:(?:klo|kl\.|à|at|um) )?"
    rf"(?:(?P<before>{_HALF_DAY}) ?)?(?P<time>\d\d?[:.]\d\d(?:[:.]\d\d)?)"
    rf"(?: ?(?P<after>{_HALF_DAY}))?"
    r"(?(bracket)\] +(?:[-–] +)?| +[-–] +)(?:(?P<name>[^:\"“]{1,80}?):(?: |$))?(?P<text>.*)",
    re.IGNORECASE,
)
_MARK = "\u200e"  # On iOS it leads whatever nobody typed.
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_PLACEHOLDER = re.compile(
    r"<[^<>\n]{0,30}(?:omit|ocult|ausgeschlossen|omis|omess|weggelaten)[^<>\n]{0,20}>"
    r"|<attached: [^<>\n]*>|\S+\.\w{2,4} \(file attached\)|null"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|(?:This message was deleted|You deleted this message)\.?|Missed (?:voice|video) call"
    r"|Messages and calls are end-to-end encrypted\..*"
)
_EDITED = "<This message was edited>"
_LOG_LEVEL = re.compile(r"\b(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|CRITICAL|NOTICE)\b")
_TITLE = re.compile(r"WhatsApp Chat (?:with|-) (.+)", re.IGNORECASE)


class _Start(NamedTuple):
    stamp: str
    name: str | None  # A notice, such as "Ann left", has none.
    text: str


def recognises(path: Path) -> bool:
    lines = list(islice(filter(None, lines_of(path)), _SAMPLE_LINES))
    if not any(map(_start, lines[:3])):
        return False
    starts = list(filter(None, map(_start, lines)))
    names = [start.name for start in starts if start.name]
    if {USER, ASSISTANT} <= {ROLES.get(name.lower()) for name in names}:
        return False
    if FILE_NAME.search(path.name):
        return True
    if not names or len(names) * 4 < len(starts) or any(map(_LOG_LEVEL.search, names)):
        return False
    return path.suffix.lower() in (".txt", "") or plain.recognises(path)


def read(reading: Reading, zip_name: str = "") -> Iterator[Message]:
    """On iOS only the name of the zip says whose chat it is."""
    path, bookmark = reading.path, reading.bookmark
    reading.dates.learn_order(start.stamp for start in map(_start, lines_of(path)) if start)
    turns = _turns(lines_of(path), reading)
    if not (first := next(turns, None)):
        return
    conversation = Conversation("whatsapp", digest(*first))
    # A file that passes for plain text keeps the id that version 0.1 gave it.
    if bookmark.get("id") != conversation.id and plain.recognises(path):
        conversation = plain.conversation_of(reading)
    else:
        bookmark["id"] = conversation.id
    if named := _TITLE.fullmatch(path.stem) or _TITLE.fullmatch(zip_name):
        conversation = conversation._replace(title=f"WhatsApp: {named[1]}")
    yield from messages_of(conversation, chain([first], turns))


def _turns(lines: Iterable[str], reading: Reading) -> Iterator[Turn]:
    done = 0
    for start, following in _entries(lines, reading):
        first = "" if _PLACEHOLDER.fullmatch(start.text) else start.text
        text = spoken_text("\n".join([first, *following]).strip().removesuffix(_EDITED))
        done += len(start.stamp) + len(text)
        reading.advance(done / reading.size)
        if start.name and text:
            yield Turn(start.name, reading.date_of(start.stamp), text)
        else:
            reading.leave_out(NO_TEXT)


def _entries(lines: Iterable[str], reading: Reading) -> Iterator[tuple[_Start, list[str]]]:
    entry: tuple[_Start, list[str]] | None = None
    for number, line in enumerate(lines, 1):
        if start := _start(line):
            if entry:
                yield entry
            entry = (start, [])
        elif entry:
            entry[1].append(line.replace(_MARK, ""))
        elif line:
            reading.skip(f"line {number} comes before the first message")
    if entry:
        yield entry


def _start(line: str) -> _Start | None:
    match = _START.fullmatch(_DIRECTION_MARKS.sub("", line).lstrip())
    if not match:
        return None
    stamp = f"{match['day'].replace(' ', '')} {match['time'].replace('.', ':')}"
    if half := match["before"] or match["after"]:
        stamp += " AM" if re.fullmatch(_MORNING, half, re.IGNORECASE) else " PM"
    name = match["name"] and match["name"].removeprefix("~").strip()
    is_typed = not (match["bracket"] and line.partition(": ")[2].startswith(_MARK))
    return _Start(stamp, name, match["text"].strip() if is_typed else "")
