"""The last day on which a rule holds, where its words give one. They are English."""

import calendar
from datetime import date, timedelta

from limbica.language.cues import Cue
from limbica.language.grammar import tells_of_change, without_reason
from limbica.language.periods import named_periods
from limbica.language.prose import sentences
from limbica.language.shorthand import spelled_out

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "sprint": 14, "month": 30}
_COUNTS = {"a": 1, "one": 1, "two": 2, "couple of": 2, "three": 3, "few": 4, "four": 4, "five": 5}
_UNIT = "day|weekend|week|sprint|month|quarter|year"
_UNTIL = Cue(r"\b(?:until|till|through)\s+(?:after |the end of |end of )?(?:the )?(.{1,30})")
_BEFORE = Cue(r"\bbefore (?=next |tomorrow|\w+day\b)(.{1,30})")
_DURING = Cue(
    r"(?<!from )(?<!as of )(?<!starting )(?<!since )(?<!after )\b(?:(today|tonight|tomorrow)(?!'s)|"
    rf"(?:this|rest of the) (?:morning|afternoon|evening|({_UNIT})))\b(?! on)"
)
_SPAN = Cue(
    rf"\bfor (?:the next |the coming |another |a (?=few|couple))?(\d{{1,3}}|{'|'.join(_COUNTS)}) "
    rf"({'|'.join(_DAYS)})s?\b|\bfor the (?:next|coming) ({'|'.join(_DAYS)})\b"
)
_NEW_SUBJECT = Cue(r"(?:[,;:]| as) (?:it|we|I|the|that|there)\b")


def last_day(rule: str, today: date) -> date | None:
    """A day in the rule's reason ends nothing: "never force push, it broke the build today"."""
    text = without_reason(spelled_out(next(sentences(rule), ""))).casefold()
    reasons = (one.start() for one in _NEW_SUBJECT.pattern.finditer(text))
    text = text[: next((at for at in reasons if len(text[:at].split()) > 3), None)]
    until = _UNTIL.pattern.search(text) or _BEFORE.pattern.search(text)
    if until and (day := _named_day(until[1], today)):
        return day
    # "Keep logs for 30 days" gives a length to the logs, and none to the rule.
    if (span := _SPAN.pattern.search(text)) and not span[0].split()[1].isdigit():
        count = _COUNTS.get(span[1] or "a") or int(span[1])
        return today + timedelta(int(count * _DAYS[span[2] or span[3]]))
    # "We are moving from one to another this week" dates the move, which then lasts.
    if (during := _DURING.pattern.search(text)) and not (
        tells_of_change(text) and " from " in text
    ):
        return today + timedelta(1) if during[1] == "tomorrow" else _end_of(during[2], today)
    return None


def _named_day(text: str, today: date) -> date | None:
    first, *rest = text.replace(".", " ").replace(",", " ").split() or [""]
    is_next = first == "next"
    name = rest[0] if first in ("next", "this") and rest else first
    if name in _WEEKDAYS:
        return today + timedelta((_WEEKDAYS.index(name) - today.weekday()) % 7 or 7)
    if name in ("today", "tonight", "tomorrow"):
        return today + timedelta(name == "tomorrow")
    if name in _UNIT.split("|"):
        return _end_of(name, today) + timedelta(is_next)
    ahead = (one for one in named_periods(f"in {text}", today) if one.last >= today)
    return min((max(one.first, today) for one in ahead), default=None)


def _end_of(unit: str | None, today: date) -> date:
    if unit in ("week", "weekend"):
        return today + timedelta(6 - today.weekday())
    if unit == "sprint":
        return today + timedelta(_DAYS[unit])
    months = {"month": today.month, "quarter": -(-today.month // 3) * 3, "year": 12}
    if month := months.get(unit or ""):
        return date(today.year, month, calendar.monthrange(today.year, month)[1])
    return today
