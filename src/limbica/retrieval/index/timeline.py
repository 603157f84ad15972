"""Which passages lie next to each other, and how far that says anything about them."""

from typing import NamedTuple

import numpy as np

from limbica.domain.times import HOUR
from limbica.language.terms import name_term
from limbica.language.traits import NOT_PROSE, Trait
from limbica.lazy import cached_property
from limbica.retrieval.arrays import Floats, Ints, Mask, is_among, lengths_of, spans
from limbica.retrieval.index.lineup import Lineup
from limbica.retrieval.index.table import TYPE_CODES, PassageTable

QUESTION_REACH = 4  # How many passages back the question that one answers may be.

_EPISODE_GAP = 6 * HOUR  # In a messenger, an answer can take hours.
# A passage's lead is how much more it is like the two before it than like two strangers.
_REACH = 200  # Leads are added up over this many passages each way.
_DOUBT = 20  # A few leads prove little, so they are averaged with this many zeros.
_CLEARLY_ALIKE = (0.03, 0.07)  # Mean leads at which neighbours begin to count, and count fully.
_LEAD_SPREAD = 0.13
_NOT_RANDOM = (1.5, 3.0)  # The same, in standard errors.
_SHORT_REPLY, _REMARK = 40, 60  # In terms.
_SOME_CODE = 0.05  # Of its passages. A table counts as code.
_TALKATIVE_SHARE = 0.15
_TALKATIVE_LINES = 3
_ROLES = frozenset(map(name_term, ("user", "human", "assistant", "agent", "ai", "system", "tool")))


class _Ranges(NamedTuple):
    """All slots, cut wherever the turn changes. Most turns are one range."""

    bounds: Ints  # The start of each range, and the end of the last.
    turns: Ints  # Of each range; 0 if it is dead.
    by_turn: Ints  # The ranges in the order of their turns,
    firsts: Ints  # and where each turn's begin there.


class Timeline:
    """The living passages in order of type, project and date, cut into episodes.

    An episode is one conversation, or a run of memories with no long pause in it.
    """

    def __init__(self, table: PassageTable) -> None:
        self._table = table
        heads, lengths = table.stretches()
        streams = table.project[heads] * len(TYPE_CODES) + table.type[heads]
        by_stream = np.lexsort((table.seq[heads], table.opened[heads], streams))
        by_stream = by_stream[table.alive[heads[by_stream]]]
        heads, lengths, streams = heads[by_stream], lengths[by_stream], streams[by_stream]
        self.order = order = spans(heads, lengths)
        places = lengths.cumsum() - lengths
        self._memory_starts = firsts = places[np.diff(table.seq[heads], prepend=-1) != 0]
        self._memory = _numbered(firsts, len(order))
        messages = self._sort_by_message()
        self.place = np.zeros(len(table), np.intp)
        self.place[order] = np.arange(len(order))

        dates = table.date.take(order)
        opens = np.ones(len(order), np.bool_)
        opens[1:] = np.diff(dates) > _EPISODE_GAP
        opens[places[np.diff(streams, prepend=-1) != 0]] = True
        is_conversation = table.type[order[firsts]] == TYPE_CODES["conversation"]
        opens[firsts[is_conversation]] = True
        self._openings = np.flatnonzero(opens)
        self.episode = _numbered(self._openings, len(order))

        begins = table.having(Trait.BY_USER).take(order)
        begins[1:] &= messages[1:] != messages[:-1]
        begins[firsts] = True
        self._turn_starts = np.flatnonzero(begins)
        self._turn = _numbered(self._turn_starts, len(order))
        self.turns = len(self._turn_starts)
        self._cohesion = self._measure_cohesion(~is_conversation)

    def _sort_by_message(self) -> Ints:
        """An edited message or a new title has later slots than its place. Returns the numbers."""
        order, starts = self.order, self._memory_starts
        messages = self._table.message.take(order)
        [drops] = (messages[1:] < messages[:-1]).nonzero()
        memories = self._memory[drops]
        for memory in set(memories[memories == self._memory[drops + 1]].tolist()):
            own = slice(starts[memory - 1], starts[memory] if memory < len(starts) else None)
            by_message = messages[own].argsort(kind="stable")
            order[own], messages[own] = order[own][by_message], messages[own][by_message]
        return messages

    def prepare(self) -> None:
        """Work out now what the first search or reminder would."""
        for name, member in vars(Timeline).items():
            if isinstance(member, cached_property):
                getattr(self, name)

    def neighbours(self, slots: Ints, offsets: Ints) -> tuple[Ints, Floats]:
        """For each offset and passage: the passage there, and from 0 to 1 how much it counts."""
        places = self.place[slots]
        there = places + offsets[:, None]
        together = self.episode.take(there, mode="clip") == self.episode[places]
        together &= (there >= 0) & (there < len(self.order))
        same_memory = self._memory.take(there, mode="clip") == self._memory[places]
        links = np.maximum(self._cohesion[places], same_memory) * together
        return self.order.take(there, mode="clip"), links

    def answered(self, slots: Ints) -> Mask:
        """For each step back and passage, whether a question there is of the turn before its own.

        In a messenger a turn is several messages, and a question may be any of them.
        """
        return self._questions.take(self.place[slots], axis=1)

    def spoken(self, slots: Ints) -> Mask:
        """Which passages are lines of talk. The others are notes."""
        return self._spoken[slots]

    def in_session(self, slots: Ints) -> Mask:
        """Which passages are from the messages of a session with an assistant."""
        return self.in_sessions[slots]

    def is_remark(self, slots: Ints) -> Mask:
        """Which are lines of a user's prose that are short enough to be one fact."""
        table = self._table
        said = table.has(Trait.BY_USER, slots) & ~table.has(NOT_PROSE, slots)
        return np.asarray(
            said & self.in_session(slots) & (table.postings.lengths[slots] <= _REMARK)
        )

    def turn(self, slots: Ints) -> Ints:
        """A number for each passage's turn: a user's message and the assistant's after it."""
        return self._turn_of_slot.take(slots)

    def ranges_of(self, turns: Ints) -> tuple[Ints, Ints]:
        """The slots of some turns as ranges: the index of each one's turn, and its two bounds."""
        ranges = self._ranges
        counts = ranges.firsts[turns + 1] - ranges.firsts[turns]
        chosen = ranges.by_turn[spans(ranges.firsts[turns], counts)]
        bounds = ranges.bounds[chosen[:, None] + np.arange(2)]
        return np.arange(len(turns)).repeat(counts), bounds

    def over_slots(self, of_turns: Floats) -> tuple[Floats, Ints]:
        """The values of turns in the order of slots, each with how many slots in a row have it."""
        return of_turns.take(self._ranges.turns), np.diff(self._ranges.bounds)

    def turns_with(self, marked: Mask) -> Mask:
        """For each turn, whether one of these slots is in it."""
        found, ranges = np.zeros(self.turns + 1, np.bool_), self._ranges
        found[ranges.turns[np.logical_or.reduceat(marked, ranges.bounds[:-1])]] = True
        found[0] = False
        return found

    def slots_of_turn(self, slot: int, offset: int, reach: int) -> list[int]:
        """The turn that is so many after a passage's own, or of a long one the part in reach."""
        place = int(self.place[slot])
        wanted = int(self._turn[place]) + offset
        start, end = self._turn.searchsorted(np.array([wanted, wanted + 1], np.int32)).tolist()
        if start == end or self._table.seq[self.order[start]] != self._table.seq[slot]:
            return []
        slots = self.order[start:end]
        if end - start > 2 * reach:
            near = {*range(start, start + reach), *range(end - reach, end)}
            slots = self.order[sorted(near if offset else near | {place})]
        return list(slots[self._table.message[slots] > 0].tolist())

    def opening_after(self, slot: int) -> list[int]:
        """For a conversation's title or summary, the first passage of its messages."""
        following = self.order[self.place[slot] :][:8]
        table = self._table
        own = following[(table.seq[following] == table.seq[slot]) & (table.message[following] > 0)]
        return list(own[:1].tolist())

    def reply_to(self, slot: int) -> list[int]:
        """In talk between people, the line after a question, or the question before a line."""
        table, place = self._table, int(self.place[slot])
        asks = table.has(Trait.ENDS_ASKING, np.array([slot]))[0]
        others = (
            self.order[place + 1 : place + 2] if asks else self.order[max(place - 1, 0) : place]
        )
        fits = (table.seq[others] == table.seq[slot]) & (table.message[others] > 0)
        return list(others[fits & (asks | table.has(Trait.ENDS_ASKING, others))].tolist())

    def depth(self, slots: Ints) -> Ints:
        """How many passages come before each in its episode."""
        places = self.place[slots]
        return np.asarray(places - self._openings[self.episode[places] - 1])

    @cached_property
    def _turn_of_slot(self) -> Ints:
        return self._turn.take(self.place) * self._table.alive

    @cached_property
    def _ranges(self) -> "_Ranges":
        of_slot = self._turn_of_slot
        starts = np.append(0, np.flatnonzero(of_slot[1:] != of_slot[:-1]) + 1)
        turns = of_slot[starts].astype(np.intp)
        by_turn = turns.argsort(kind="stable")
        firsts = np.append(0, np.bincount(turns, minlength=self.turns + 1).cumsum())
        return _Ranges(np.append(starts, len(of_slot)), turns, by_turn, firsts)

    @cached_property
    def turn_openings(self) -> Ints:
        """The first slot of each turn, by its number. Numbers start at 1."""
        return np.asarray(self.order[np.append(0, self._turn_starts)])

    @cached_property
    def turn_lengths(self) -> Floats:
        """How many terms each turn has."""
        return self._sums_of_turns(self._table.postings.lengths) + 1

    @cached_property
    def is_worked_on(self) -> Mask:
        """Which slots are the assistant's, or a user's that got more than a short reply."""
        is_reply = self._table.having(Trait.BY_ASSISTANT)
        is_long = self._sums_of_turns(self._table.postings.lengths * is_reply) > _SHORT_REPLY
        return np.asarray(self.in_sessions & (is_long.take(self._turn_of_slot) | is_reply))

    @cached_property
    def is_about_life(self) -> Mask:
        """Which slots are the user's, in a session with no code or action."""
        table, sizes = self._table, lengths_of(self._memory_starts, len(self.order))
        has_code = self._counts_of_memories(table.having(Trait.CODE)) > _SOME_CODE * sizes
        return np.asarray(
            table.having(Trait.BY_USER) & ~self._of_memories(has_code) & ~self.has_actions
        )

    @cached_property
    def has_actions(self) -> Mask:
        """Which slots are of a conversation whose host stored what the assistant did."""
        return self._of_memories(self._counts_of_memories(self._table.having(Trait.ACTION)) > 0)

    @cached_property
    def recency(self) -> Floats:
        """From 0 for the oldest slot to 1 for the newest."""
        age = self._table.date - self._table.date.min()
        return np.asarray(age / max(age.max(), 1), np.float32)

    @cached_property
    def dates(self) -> tuple[Ints, Ints]:
        """The dates of all slots, each once with how many slots in a row have it."""
        dates = self._table.date
        starts = np.append(0, np.flatnonzero(dates[1:] != dates[:-1]) + 1)
        return dates[starts], lengths_of(starts, len(dates))

    @cached_property
    def said(self) -> Lineup:
        """All but the assistant's passages."""
        table = self._table
        return Lineup(table, np.flatnonzero(table.alive & ~table.having(Trait.BY_ASSISTANT)))

    @cached_property
    def changes(self) -> Lineup:
        """The notes and the user's lines that tell of a change."""
        table = self._table
        telling = table.alive & table.having(Trait.CHANGE) & ~table.having(Trait.BY_ASSISTANT)
        return Lineup(table, np.flatnonzero(telling & (self.in_sessions | ~self._spoken)))

    @cached_property
    def changed_turns(self) -> Lineup:
        """The user's remarks in turns where either side tells of a change."""
        table = self._table
        is_changed = self.turns_with(table.having(Trait.CHANGE))
        slots = np.flatnonzero(table.alive & table.having(Trait.BY_USER))
        slots = slots[is_changed[self.turn(slots)]]
        return Lineup(table, slots[self.is_remark(slots)])

    @cached_property
    def _questions(self) -> Mask:
        table = self._table
        voices = np.where(table.speaker != 0, table.speaker, table.person).take(self.order)
        asks = table.having(Trait.ASKS).take(self.order)
        takes_over = (voices != np.roll(voices, 1)) | (voices == 0)
        turns_back = np.zeros(len(voices), np.int8)
        questions = np.zeros((QUESTION_REACH, len(voices)), np.bool_)
        for step, row in enumerate(questions, start=1):
            turns_back += np.roll(takes_over, step - 1)
            row[step:] = (turns_back[step:] == 1) & asks[:-step]
        return questions

    @cached_property
    def in_sessions(self) -> Mask:
        """The same as `in_session`, for every slot."""
        table = self._table
        unnamed = table.having(Trait.BY_USER) | table.having(Trait.BY_ASSISTANT)
        is_session = self._counts_of_memories(unnamed & (table.speaker == 0)) > 0
        return np.asarray(self._of_memories(is_session) & (table.message > 0))

    @cached_property
    def talkers(self) -> frozenset[int]:
        """The labels of those who talk. One such as "TODO:" seldom asks, or says I or you."""
        table = self._table
        labelled = np.flatnonzero(table.alive & (table.speaker != 0))
        talk = labelled[table.has(Trait.ASKS | Trait.SAYS_I | Trait.SAYS_YOU, labelled)]
        labels, lines = np.unique(table.speaker[labelled], return_counts=True)
        talkers, talking = np.unique(table.speaker[talk], return_counts=True)
        least = np.maximum(_TALKATIVE_LINES, _TALKATIVE_SHARE * lines[labels.searchsorted(talkers)])
        return frozenset(talkers[talking >= least].tolist())

    @cached_property
    def people(self) -> frozenset[int]:
        """The terms by which a query can name a person."""
        persons = self._table.person[self._table.alive & (self._table.person != 0)]
        return self.talkers.union(persons.tolist()) - _ROLES

    @cached_property
    def _spoken(self) -> Mask:
        table, spoken = self._table, self.in_sessions.copy()
        [personal], [labelled] = (table.person != 0).nonzero(), (table.speaker != 0).nonzero()
        spoken[personal] |= self._cohesion[self.place[personal]] == 1
        spoken[labelled] |= is_among(table.speaker[labelled], self.talkers)
        return spoken

    def _sums_of_turns(self, of_slots: Ints) -> Floats:
        sums = np.add.reduceat(of_slots, self._ranges.bounds[:-1], dtype=of_slots.dtype)
        return np.asarray(np.bincount(self._ranges.turns, sums, self.turns + 1), np.float64)

    def _counts_of_memories(self, marked: Mask) -> Ints:
        return np.add.reduceat(marked.take(self.order), self._memory_starts, dtype=np.int32)

    def _of_memories(self, marked: Mask) -> Mask:
        """For every slot, whether its memory is marked."""
        heads, lengths = self._table.stretches()
        return marked[self._memory[self.place[heads]] - 1].repeat(lengths)

    def _measure_cohesion(self, is_note: Mask) -> Floats:
        """From 0, among unrelated notes, to 1, in a dialogue or a run of work on one thing.

        It is not measured in conversations, as each is an episode by itself.
        """
        table, order, count = self._table, self.order, len(self.order)
        starts = self._memory_starts
        places = spans(starts[is_note], lengths_of(starts, count)[is_note])
        slots = order[places]
        lags = np.array([1, 2, count // 3 | 1, count // 2 & ~1])[:, None]
        others = order.take(places - lags, mode="wrap")
        last, second_last, far, farther = table.vectors.rough_pairs(slots, others)
        embedded = table.vectors.present
        counts = embedded[slots] & embedded[others[0]] & embedded[others[1]]
        counts &= self.episode[places] == self.episode.take(places - 2, mode="wrap")
        counts &= table.seq[slots] != table.seq[others[0]]
        nearby = places.searchsorted(places - _REACH), places.searchsorted(places + _REACH, "right")
        leads = _sums_between((last + second_last - far - farther) / 2 * counts, *nearby)
        pairs = _sums_between(counts, *nearby)
        # Notes must be clearly alike. Messages are often too short for that, so for them it is
        # enough that their order is not random.
        clearly = _ramp(leads / (pairs + _DOUBT), *_CLEARLY_ALIKE)
        surely = _ramp(leads / (_LEAD_SPREAD * np.sqrt(pairs + 1)), *_NOT_RANDOM)
        cohesion = np.zeros(count, np.float32)
        cohesion[places] = np.maximum(clearly, surely * (table.voices(slots) != 0))
        return cohesion


def _numbered(starts: Ints, count: int) -> Ints:
    """For each place, the number of the range that it is in. Numbers start at 1."""
    return np.arange(1, len(starts) + 1, dtype=np.int32).repeat(lengths_of(starts, count))


def _sums_between(values: Floats | Mask, starts: Ints, ends: Ints) -> Floats:
    totals = np.append(0, np.cumsum(values, dtype=np.float64))
    return np.asarray(totals[ends] - totals[starts], np.float32)


def _ramp(values: Floats, low: float, high: float) -> Floats:
    return np.clip((values - low) / (high - low), 0, 1)
