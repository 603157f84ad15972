"""Turning ranked passages into the texts that a search shows, within its budget."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from limbica.language import cues
from limbica.language.prose import sentences
from limbica.language.terms import terms
from limbica.language.traits import Trait
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.index.passages import MAX_CHARS
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.results.context import Context
from limbica.store import index_rows, messages
from limbica.text import one_line

GAP = " … "
_CODE_LINES = 3
_LEAST_CONTEXT = 60
_LAST_HEADING = re.compile(r"\n\n(?:#{1,6} .*|\*\*[^*\n]+\*\*:?)\Z")  # Of code that is not shown.


class Line(NamedTuple):
    """A passage as it is shown."""

    slot: int
    place: int  # Neighbours in a conversation have neighbouring places.
    message: int  # 0 for a field of the memory.
    speaker: str
    date: int
    text: str

    @property
    def size(self) -> int:
        return len(self.speaker) + len(self.text) + len(GAP)


Group = list[Line]  # A hit, and then the lines that it needs to make sense.


def groups_for(
    view: View, prepared: PreparedQuery, slots: Sequence[int], generous: int
) -> list[Group]:
    """The first `generous` of the hits get all the context that helps; the rest, what they need."""
    table, timeline = view.table, view.timeline
    in_session = timeline.in_session(np.array(slots, np.intp)).tolist()
    context = Context(view, prepared) if any(in_session) else None
    wanted = []
    for rank, slot in enumerate(slots):
        others = []
        if not table.message[slot]:
            others = timeline.opening_after(slot)
        elif context and in_session[rank]:
            others = context.of(slot, generous=rank < generous)
        elif rank < generous:
            others = timeline.reply_to(slot)
        wanted.append(list(dict.fromkeys([slot, *others])))
    lines = _lines(view, prepared, list({slot for group in wanted for slot in group}))
    return [[lines[slot] for slot in group] for group in wanted]


def _lines(view: View, prepared: PreparedQuery, wanted: list[int]) -> dict[int, Line]:
    table, slots = view.table, np.array(wanted, np.intp)
    keys, numbers = table.keys(slots), table.message[slots].tolist()
    texts = index_rows.texts(view.tx, keys)
    addresses = [(seq, n) for (seq, _), n in zip(keys, numbers, strict=True) if n]
    speakers = messages.speakers(view.tx, addresses) if addresses else {}
    machine = table.has(Trait.CODE | Trait.ACTION, slots) & ~table.has(Trait.ERROR, slots)
    machine |= table.has(Trait.CODE, slots)
    lines = {}
    for row, (slot, key, n) in enumerate(zip(wanted, keys, numbers, strict=True)):
        speaker, date = speakers.get((key[0], n), ("", int(table.date[slot])))
        text = texts[key].removeprefix(f"{speaker}: ")
        if machine[row]:
            text = _telling_lines(text, prepared)
        elif speaker == "Assistant":
            text = _LAST_HEADING.sub("", text)
        lines[slot] = Line(slot, int(view.timeline.place[slot]), n, speaker, date, text)
    return lines


def _telling_lines(code: str, prepared: PreparedQuery) -> str:
    """Of code or a log, the few lines that hold the most of the query."""
    weights = {keyword.term: keyword.weight for keyword in prepared.keywords}
    lines = [line.strip() for line in code.splitlines() if not line.lstrip().startswith("```")]
    merits = [sum(weights.get(term, 0) for term in set(terms(line))) for line in lines]
    if prepared.query.asks_file:
        merits = [own + line.startswith("Wrote ") for own, line in zip(merits, lines, strict=True)]
    if not any(merits):  # It is shown for what stands around it, so its error says the most.
        merits = [cues.ERROR(line) for line in lines]
    shown = _CODE_LINES if any(merits) else 1
    best = sorted(range(len(lines)), key=lambda row: -merits[row])[:shown]
    kept = [row for row in sorted(best) if merits[row] >= merits[best[0]] / 2]
    return "\n".join(lines[row] for row in kept) or code


def shortened(group: Group, room: int = MAX_CHARS) -> Group:
    """The hit, and as much of the other lines as fits. A long request gives way to its answer."""
    hit, *others = group
    if others and hit.size + others[0].size > room:
        hit = _cut_to(hit, max(room - others[0].size, room // 2)) or hit
    kept = [hit if hit.size <= room + len(GAP) else _clipped(hit, room)]
    for line in others:
        left = room - sum(one.size for one in kept)
        if left >= min(line.size, _LEAST_CONTEXT) and (fitting := _cut_to(line, left)):
            kept.append(fitting)
    return kept


def _cut_to(line: Line, room: int) -> Line | None:
    """The line's first whole sentences. None if not even one fits."""
    if line.size <= room:
        return line
    text = ""
    for sentence in sentences(line.text):
        if line._replace(text=text + sentence).size > room:
            break
        text += sentence
    return line._replace(text=text.rstrip()) if text.strip() else None


def _clipped(line: Line, room: int) -> Line:
    shorter = one_line(line.text, room - len(line.speaker) - len(": "))
    return _cut_to(line, room) or line._replace(text=shorter)


def render(groups: Sequence[Group]) -> str:
    """The best group first, each in the order in which it was said and led by its speaker."""
    excerpts = []
    for group in groups:
        in_order = sorted(group, key=lambda line: line.place)
        for (_, speaker), lines in groupby(in_order, lambda line: (line.message, line.speaker)):
            text = GAP.join(line.text for line in lines)
            excerpts.append(f"{speaker}: {text}" if speaker else text)
    return "\n".join(excerpts)
