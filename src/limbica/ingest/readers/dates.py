"""Read dates in the spellings that hosts, exports and people use."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from limbica.domain.errors import InvalidInputError

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
# Patterns that find a date and a time of day within a line of text.
DATE = (
    r"(?:(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|{_DAY}[ -]{_MONTH},?[ -]\d{{2,4}}"
    rf"|{_MONTH} {_DAY},? \d{{4}})"
)
TIME = (
    r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AaPp](?:[Mm]\b|\. ?[Mm]\.))?"
    r"(?: ?(?:Z|UTC|GMT|[A-Z]{1,2}[SDE]T)\b)?(?: ?[+-]\d\d?(?::?\d\d)?)?"
)

_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d\d?)([/.-])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)")
_DOTTED_HALF_DAY = re.compile(r"(?<![a-z])([ap])\. ?m\.", re.IGNORECASE)
_EPOCH = re.compile(r"\d{9,19}(?:\.\d+)?")
_LAST_EPOCH_SECOND = 1e11  # A larger count is in milliseconds or finer.
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONE_HOURS |= {"PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "JST": 9, "UTC": 0, "GMT": 0, "Z": 0}


class DateReader:
    """Reads the dates of one file. It never guesses whether 01/02/2026 is in January."""

    def __init__(self, path: Path, day_first: bool | None = None) -> None:
        self.latest: datetime | None = None
        self._path = path
        self.day_first = day_first
        # Asked for the order that the files beside this one have, if its own dates show none.
        self.ask_neighbours: Callable[[], bool | None] = lambda: None

    def learn_order(self, texts: Iterable[str]) -> None:
        """One date such as 25/12/2026 settles the order for the whole file."""
        for match in filter(None, map(_DAY_AND_MONTH.search, texts)):
            if max(int(match[1]), int(match[3])) > 12:
                self.day_first = int(match[1]) > 12
                return

    def read(self, value: object) -> datetime | None:
        """The date, or None if it is none. A time alone falls on the day last read."""
        try:
            date = self._parse(value.strip() if isinstance(value, str) else value)
            if date:
                date.utcoffset()  # The parser lets an offset of a day or more through.
        except (ValueError, OverflowError, OSError):
            return None
        if date is None or not 1971 <= date.year < 3000:  # Hosts write zero for "unknown".
            return None
        self.latest = date
        return date

    def _parse(self, value: object) -> datetime | None:
        if isinstance(value, int | float):
            return _from_epoch(value)
        if not isinstance(value, str) or not value:
            return None
        if _EPOCH.fullmatch(value):
            return _from_epoch(float(value))
        with suppress(ValueError):
            return datetime.fromisoformat(value)
        from dateutil import parser

        day = self.latest or datetime.fromtimestamp(self._path.stat().st_mtime).astimezone()
        return parser.parse(
            # The library reads GMT+2 as POSIX does, which is the opposite of what people mean.
            re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", _DOTTED_HALF_DAY.sub(r"\1m", value)),
            default=day.replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None),
            dayfirst=self._is_day_first(value),
            tzinfos={name: hours * 3600 for name, hours in _ZONE_HOURS.items()},
        )

    def _is_day_first(self, text: str) -> bool:
        match = _DAY_AND_MONTH.search(text)
        if not match:
            return False
        self.learn_order([text])
        if self.day_first is not None:
            return self.day_first
        if match[2] == "." or int(match[1]) == int(match[3]):
            return True
        if (day_first := self.ask_neighbours()) is not None:
            self.day_first = day_first
            return day_first
        raise InvalidInputError(
            f"{self._path}: the date {match[0]} could start with the day or with the month. "
            "Say which with --day-first or --month-first, or write it as YYYY-MM-DD."
        )


def date_in_name(path: Path) -> str | None:
    match = re.search(r"\d{4}-\d\d-\d\d", path.stem)
    return match[0] if match else None


def _from_epoch(count: float) -> datetime:
    while _LAST_EPOCH_SECOND < count < 1e20:
        count /= 1000
    return datetime.fromtimestamp(count, UTC)
