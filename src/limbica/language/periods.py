"""Find the days, months and years that a query names."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

_MONTHS = (
    "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? "
    "sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?"
)
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTS = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_YEARS_BACK = 10  # A date with no year may be in any of these.

_YEAR = r"(?:19|20)\d\d"
_DAY = r"([0-3]?\d)(?:st|nd|rd|th)?\b"
_WRITTEN = re.compile(
    rf"\b(?:(in|of|during|since|last|this|early|late|mid)[ -])?(?:{_DAY}\.? ?(?:of )?)?"
    rf"({_MONTHS.replace(' ', '|')})\b\.?(?: (?:the )?{_DAY})?(?:(?:,| of)? ?({_YEAR})\b)?"
)
_YEAR_FIRST = re.compile(rf"\b({_YEAR})[-/.年]([01]?\d)(?:[-/.月]([0-3]?\d))?(?!\d)", re.ASCII)
_YEAR_LAST = re.compile(rf"\b([0-3]?\d)([-/.])([0-3]?\d)\2({_YEAR})\b")
_BARE_YEAR = re.compile(rf"\b(?:in|of|during|early|late|spring|summer|autumn|fall) ({_YEAR})\b")
_AGO = re.compile(rf"\b(\d{{1,3}}|one|{'|'.join(_COUNTS)}) ({'|'.join(_UNIT_DAYS)})s? ago\b")
_SPAN = re.compile(
    rf"\b(?:last|past|previous|recent) (\d{{1,3}}|few|couple(?: of)?|{'|'.join(_COUNTS[1:])})"
    rf" ({'|'.join(_UNIT_DAYS)}|hour)s\b"
)
_VAGUE_COUNTS = {"one": 1, "few": 4, "couple": 2, "couple of": 2}
_RECENT = re.compile(
    # A weekday alone, at the end of a question about the past, is the last one.
    rf"\b(?:(last|this|past|on|do|doing|did|done|happened) (week|month|year|{'|'.join(_WEEKDAYS)})"
    r"|(yesterday|last night)|today|tonight|this (?:morning|afternoon|evening))\b"
)
_COMING = re.compile(
    rf"\b(?:((?:day after )?tomorrow)|next (week|month|year|{'|'.join(_WEEKDAYS)}))\b"
)


class Period(NamedTuple):
    """Whole local days, `last` included."""

    first: date
    last: date

    def meets(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last


def named_periods(query: str, today: date) -> list[Period]:
    """Every reading of the query's dates. A calendar date outweighs words such as "last week"."""
    text = " ".join(query.lower().split())
    periods = []
    for year, month, day in _calendar_dates(text):
        for candidate in [year] if year else range(today.year - _YEARS_BACK, today.year + 2):
            with suppress(ValueError):  # There is no such day.
                last = day or calendar.monthrange(candidate, month)[1]
                periods.append(
                    Period(date(candidate, month, day or 1), date(candidate, month, last))
                )
    periods = periods or [_year(int(year)) for year in _BARE_YEAR.findall(text)]
    return list(dict.fromkeys(periods or _relative_periods(text, today)))


def _calendar_dates(text: str) -> Iterator[tuple[int, int, int]]:
    """Year, month and day, with 0 for a part that is left out."""
    for lead, day_before, month, day_after, year in _WRITTEN.findall(text):
        day = day_before or day_after
        # Alone, "may" is a verb, "june" a name and "dec" anything.
        if lead or day or year or len(month) > len("august"):
            yield int(year or 0), _MONTH_NUMBERS[month[:3]], int(day or 0)
    for year, month, day in _YEAR_FIRST.findall(text):
        yield int(year), int(month), int(day or 0)
    for first, separator, second, year in _YEAR_LAST.findall(text):
        yield int(year), int(second), int(first)
        if separator != "." or int(second) > 12:
            yield int(year), int(first), int(second)


def _relative_periods(text: str, today: date) -> Iterator[Period]:
    def days_ago(most: int, least: int) -> Period:
        return Period(today - timedelta(most), today - timedelta(least))

    for count, unit in _AGO.findall(text):
        days, slack = _number(count) * _UNIT_DAYS[unit], _UNIT_DAYS[unit] // 2
        yield days_ago(days + slack, days - slack)
    for count, unit in _SPAN.findall(text):
        number = _number(count)
        yield days_ago(-(-number // 24) if unit == "hour" else number * _UNIT_DAYS[unit], 0)
    for which, unit, yesterday in _RECENT.findall(text):
        if not unit:
            yield days_ago(1, 1) if yesterday else days_ago(0, 0)
        elif unit in _WEEKDAYS:
            days = (today.weekday() - _WEEKDAYS.index(unit)) % 7 or 7 * (which != "this")
            yield days_ago(days, days)
        elif which == "past":
            yield days_ago(_UNIT_DAYS[unit], 0)
        else:
            start = _start_of(unit, today)
            eve = start - timedelta(1)
            yield Period(_start_of(unit, eve), eve) if which == "last" else Period(start, today)


def _number(count: str) -> int:
    return _COUNTS.index(count) + 1 if count in _COUNTS else _VAGUE_COUNTS.get(count) or int(count)


def _start_of(unit: str, day: date) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    return day.replace(day=1, month=1 if unit == "year" else day.month)


def _year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def days_meant(text: str, said_on: date) -> list[Period]:
    """The days that words such as "tomorrow" and "last week" meant on the day they were said."""
    text = " ".join(text.lower().split())
    return [*_relative_periods(text, said_on), *_coming_periods(text, said_on)]


def _coming_periods(text: str, today: date) -> Iterator[Period]:
    for tomorrow, unit in _COMING.findall(text):
        if tomorrow:
            day = today + timedelta(1 + tomorrow.startswith("day after"))
            yield Period(day, day)
        elif unit in _WEEKDAYS:  # People differ on which of two days that is.
            day = today + timedelta((_WEEKDAYS.index(unit) - today.weekday()) % 7 or 7)
            yield from (Period(one, one) for one in (day, day + timedelta(7)))
        else:
            longest = timedelta(_UNIT_DAYS[unit] + (unit != "week"))
            start = _start_of(unit, _start_of(unit, today) + longest)
            yield Period(start, _start_of(unit, start + longest) - timedelta(1))
