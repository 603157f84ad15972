"""A briefing's section, with the memory behind each of its lines."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from limbica.domain.briefing import Section, Shown
from limbica.store.activity import ActivityEntry


class ReminderLine(NamedTuple):
    text: str
    seq: int = 0  # Of its memory, if it has one here.
    date: int = 0
    tail: str = ""
    messages: tuple[int, ...] = ()  # Those whose outcome it tells in full.
    part: int = 0  # Of a recorded session: the number under which this piece of it is logged.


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
