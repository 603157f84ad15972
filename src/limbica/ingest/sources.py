"""Find transcript files, tell which have changed, and keep one bad file from stopping the rest."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from limbica.domain.errors import InvalidInputError, LimbicaError, NotFoundError
from limbica.domain.records import Json
from limbica.ingest.readers.formats import UnknownFormatError, read_items, reader_for
from limbica.ingest.readers.messages import Message, Reading, digest
from limbica.ingest.readers.notes import holds_instructions
from limbica.ingest.routing import Route
from limbica.operations.intake.imports import get_watermarks
from limbica.text import counted

Item = TypeVar("Item")
Progress = Callable[[float, float], None]  # Takes the work done, and the work in all.

_NAMES_PER_CALL = 2000
_PROBLEMS_SHOWN = 3
_SUFFIXES = (".jsonl", ".jsonl.zst", ".json", ".zip", ".sqlite", ".txt", ".md", ".markdown")
_TOOL_OUTPUT = "tool-results"  # Where Claude Code keeps long output, beside a session.
_KEYED = -7  # Leads the stamp of a file that was imported message by message. It can be no size.


class Files:
    """The files of one run. `purpose` keeps the watermarks of import and encode apart."""

    def __init__(
        self,
        route: Route,
        purpose: str,
        paths: Iterable[Path],
        *,
        named: Iterable[Path] = (),
        include_groups: bool = False,
        include_actions: bool = False,
        day_first: bool | None = None,
        asked: bool = False,
    ) -> None:
        self.asked = asked  # Whether it is an import that the user asked for, unlike capture.
        self.problems: list[str] = []
        self.skipped = 0
        self.notices: list[str] = []  # Where the skipped entries are: the first few of each file.
        self.left_out: Counter[str] = Counter()  # What was not taken on purpose, by reason.
        self.unknown: list[Path] = []  # Found, rather than named, and of no known format.
        self.unchanged = 0
        self.route = route
        self._day_first = day_first
        self._purpose = purpose
        self._named = {path.resolve() for path in named}
        self._paths = list(dict.fromkeys(path.resolve() for path in paths))
        self._include_groups = include_groups
        self._include_actions = include_actions
        self._orders: dict[tuple[Path, str], bool | None] = {}
        self._stamps: dict[Path, list[int]] = {}

    def changed(self, *, from_start: bool = False) -> list[Reading]:
        """A reading for each file that has changed, oldest first. No other file is opened."""
        saved: dict[str, str] = {}
        names = [] if from_start else list(map(self._name, self._paths))
        for start in range(0, len(names), _NAMES_PER_CALL):
            chunk = names[start : start + _NAMES_PER_CALL]
            saved |= self.route.call(get_watermarks, chunk, self.asked)["bookmarks"]
        readings = []
        for path in self._paths:
            stamp, bookmark = json.loads(saved.get(self._name(path), "[null, {}]"))
            if self._purpose == "import" and not (stamp and stamp[0] == _KEYED):
                # Version 0.1 kept no keys and missed some messages, so its files are read again.
                stamp, bookmark = None, bookmark if "opening" in bookmark else {}
            with suppress(FileNotFoundError):  # Hosts delete old transcripts.
                self._stamps[path] = [_KEYED] * (self._purpose == "import") + _stamp(path)
                if self._stamps[path] == stamp:
                    self.unchanged += 1
                    continue
                reading = Reading(
                    path,
                    bookmark,
                    include_groups=self._include_groups,
                    include_actions=self._include_actions,
                )
                reading.dates.day_first = self._day_first
                reading.dates.ask_neighbours = partial(self._order_in, path.parent, path.suffix)
                readings.append(reading)
        return sorted(readings, key=lambda reading: reading.modified)

    def read(self, reading: Reading, reader: Callable[[Reading], Iterator[Item]]) -> Iterator[Item]:
        """What a reader yields for this route.

        If it fails, the problem is noted and the file stays unread.
        """
        try:
            for item in reader(reading):
                if not isinstance(item, Message):
                    yield from (
                        [item] if self.route.takes(self.route.subject(item, reading.path)) else []
                    )
                elif conversation := self.route.placed(item, reading.path):
                    yield cast(Item, item._replace(conversation=conversation))
            reading.finished = True
        except UnknownFormatError as error:
            if reading.path in self._named:
                self.problems.append(str(error))
            else:
                self.unknown.append(reading.path)
        except LimbicaError as error:
            self.problems.append(str(error))
        except OSError as error:
            self.problems.append(f"{reading.path} cannot be read: {error.strerror}.")
        self.skipped += reading.skipped
        self.left_out += reading.left_out
        if reading.notes:
            more = reading.skipped - len(reading.notes)
            rest = f"; and {more:,} more" if more > 0 else ""
            self.notices.append(f"{reading.path}: {'; '.join(reading.notes)}{rest}.")

    def settle(self) -> None:
        """Finish with what has been read so far. Call it before saving a watermark."""

    def watermarks(self, readings: Iterable[Reading]) -> list[Json]:
        return [
            {
                "name": self._name(reading.path),
                "bookmark": json.dumps([self._stamps[reading.path], reading.bookmark]),
            }
            for reading in readings
            if reading.finished
        ]

    def raise_problems(self) -> None:
        if self.problems:
            more = len(self.problems) - _PROBLEMS_SHOWN
            rest = f" And {counted(more, 'more problem')}." if more > 0 else ""
            raise InvalidInputError(" ".join(self.problems[:_PROBLEMS_SHOWN]) + rest)

    def _order_in(self, folder: Path, suffix: str) -> bool | None:
        """Whether a folder's files of one kind put the day first. None unless they agree."""
        if (folder, suffix) not in self._orders:
            alike = (one for one in self._paths if (one.parent, one.suffix) == (folder, suffix))
            shown = set(map(_order_shown_by, alike)) - {None}
            self._orders[folder, suffix] = shown.pop() if len(shown) == 1 else None
        return self._orders[folder, suffix]

    def _name(self, path: Path) -> str:
        return digest(self._purpose, self._include_groups, path)


def _order_shown_by(path: Path) -> bool | None:
    with suppress(LimbicaError, OSError):
        reading = Reading(path)
        for _ in read_items(reading):
            if reading.dates.day_first is not None:
                return reading.dates.day_first
    return None


def read_messages(reading: Reading) -> Iterator[Message]:
    reader = reader_for(reading.path)
    if reader is None:
        raise UnknownFormatError(reading.path)
    return reader(reading)


def files_in(path: Path) -> list[Path]:
    """A file itself, or those in a folder that may be transcripts."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise NotFoundError(f"{path} is not a file or a folder. Check the path.")
    return sorted(filter(may_hold_talk, path.rglob("*")))


def may_hold_talk(path: Path) -> bool:
    is_named_so = path.name.lower().endswith(_SUFFIXES) or ".jsonl.reset." in path.name
    is_named_so = is_named_so or holds_instructions(path)
    return is_named_so and path.parent.name != _TOOL_OUTPUT and path.is_file()


def with_progress(readings: list[Reading], progress: Progress | None) -> Iterator[Reading]:
    """Each reading in turn, set to report the bytes read of them all."""
    total, before = sum(reading.size for reading in readings), 0
    for reading in readings:
        if progress:
            reading.on_progress = partial(_report, progress, before, reading.size, total)
        yield reading
        reading.advance(1)
        before += reading.size


def _report(progress: Progress, before: int, size: int, total: int, share: float) -> None:
    progress(before + share * size, total)


def _stamp(path: Path) -> list[int]:
    """Taken before reading, so that what is written meanwhile shows as a change next time."""
    statuses = [path.stat()]
    with suppress(OSError):
        statuses.append(Path(f"{path}-wal").stat())  # SQLite's newest rows are only here.
    return [number for status in statuses for number in (status.st_size, status.st_mtime_ns)]
