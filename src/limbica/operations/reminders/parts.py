"""A briefing's section, with the memory behind each of its lines."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from limbica.domain.briefing import Section, Shown
from limbica.store.activity import ActivityEntry


class ReminderLine(NamedTuple):
    text: str
    seq: int = 0  # The line's memory, or 0 if it has none.
    date: int = 0
    tail: str = ""
    messages: tuple[int, ...] = ()  # The messages whose outcome the line tells in full.
    part: int = 0  # Which piece of a recorded session this is. See SESSION_PARTS.


class ReminderPart(NamedTuple):
    reason: str
    layout: Section
    lines: Sequence[ReminderLine]

    @property
    def section(self) -> Section:
        texts, tails = [one.text for one in self.lines], [one.tail for one in self.lines]
        return self.layout._replace(lines=texts, tails=tails)

    def told(self, shown: Shown) -> Iterator[ActivityEntry]:
        for place, text in shown.items():
            line = self.lines[place]
            is_whole = len(text) >= len(line.text) + len(line.tail)
            if line.seq:
                yield ActivityEntry("briefing", line.seq, line.part, self.reason)
                for number in line.messages * is_whole:
                    yield ActivityEntry("briefing", line.seq, number, "context")


def part_of(
    reason: str, heading: str, lines: Sequence[ReminderLine], limit: int = 300, **how: Any
) -> ReminderPart:
    return ReminderPart(reason, Section(heading, (), limit, **how), lines)
