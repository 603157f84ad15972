"""Instants, held as whole microseconds since the epoch so that they compare and sort exactly."""

from contextvars import ContextVar
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from limbica.domain.errors import InvalidInputError
from limbica.text import one_line

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_YEARS = range(1000, 9000)  # Far enough from datetime's own limits for any arithmetic on them.

# Set by the resident process, whose client may be in another zone than it is.
reader_zone: ContextVar[tzinfo | None] = ContextVar("reader_zone", default=None)


def from_datetime(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK


def to_datetime(instant: int, zone: tzinfo = UTC) -> datetime:
    return (_EPOCH + instant * _TICK).astimezone(zone)


def to_iso(instant: int) -> str:
    return to_datetime(instant).isoformat().replace("+00:00", "Z")


def local_day(instant: int, zone: tzinfo) -> str:
    return to_datetime(instant, zone).date().isoformat()


def local_time(iso: str, form: str = "%Y-%m-%d %H:%M", zone: str | None = None) -> str:
    """For a person to read: in their own zone, or in this one, named if their clock differs."""
    moment = datetime.fromisoformat(iso)
    try:
        theirs = moment.astimezone(reader_zone.get()).strftime(form)
    except (OSError, OverflowError):  # Windows has no local time before 1970.
        theirs = iso
    shown = moment.astimezone(find_zone(zone)).strftime(form) if zone else theirs
    return shown if shown == theirs else f"{shown} {zone}"


def parse_time(text: str, zone: tzinfo, field: str, *, end_of_day: bool = False) -> int:
    """Read ISO 8601. With no offset it is a time in `zone`; a bare date starts or ends its day."""
    moment = _read_iso(text.strip().upper(), time.max if end_of_day else time.min)
    if moment is None or moment.year not in _YEARS:
        raise InvalidInputError(
            f"{field} must be an ISO 8601 date or time, such as 2026-03-14 or "
            f"2026-03-14T09:30:00Z, in the years {_YEARS[0]} to {_YEARS[-1]}; "
            f"got {one_line(text, 40)!r}."
        )
    return from_datetime(moment if moment.tzinfo else moment.replace(tzinfo=zone))


def _read_iso(text: str, time_of_bare_date: time) -> datetime | None:
    try:
        return datetime.combine(date.fromisoformat(text), time_of_bare_date)
    except ValueError:
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return None


def find_zone(name: str) -> tzinfo:
    """The zone with this IANA name, or with this fixed offset, such as +05:30."""
    from zoneinfo import ZoneInfo  # Costs a few milliseconds that most commands do not need.

    try:
        if name.startswith(("+", "-")):
            return datetime.strptime(name, "%z").tzinfo or UTC
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InvalidInputError(
            f"timezone {one_line(name, 40)!r} is unknown; use a name such as Europe/Berlin."
        ) from None
