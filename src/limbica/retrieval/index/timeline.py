"""Which passages lie next to each other, and how far that says anything about them."""

import numpy as np

from limbica.domain.times import HOUR
from limbica.language.terms import name_term
from limbica.language.traits import Trait
from limbica.lazy import cached_property
from limbica.retrieval.arrays import Floats, Ints, Mask
from limbica.retrieval.index.table import TYPE_CODES, PassageTable

QUESTION_REACH = 4  # How many passages back the question that one answers may be.

_EPISODE_GAP = 6 * HOUR  # In a messenger, an answer can take hours.
# A passage's lead is how much more it is like the two before it than like two strangers.
_REACH = 200  # Leads are added up over this many passages each way.
_DOUBT = 20  # A few leads prove little, so they are averaged with this many zeros.
_CLEARLY_ALIKE = (0.03, 0.07)  # Mean leads at which neighbours begin to count, and count fully.
_LEAD_SPREAD = 0.13
_NOT_RANDOM = (1.5, 3.0)  # The same, in standard errors.
_SHORT_REPLY = 40  # In terms.
_SOME_CODE = 0.05  # Of its passages. A table counts as code.
_TALKATIVE_SHARE = 0.15
_TALKATIVE_LINES = 3
_ROLES = frozenset(map(name_term, ("user", "human", "assistant", "agent", "ai", "system", "tool")))


class Timeline:
    """The living passages in order of type, project and date, cut into episodes.

    An episode is one conversation, or a run of memories with no long pause in it.
    """

    def __init__(self, table: PassageTable) -> None:
        self._table = table
        self.holder_counts: dict[int, int] = {}  # Of common terms, as searches come upon them.
        slots = np.flatnonzero(table.alive)
        stream = table.project[slots] * len(TYPE_CODES) + table.type[slots]
        within = table.message[slots].astype(np.int64) << 32 | table.position[slots]
        by_stream = np.lexsort((within, table.seq[slots], table.opened[slots], stream))
        self.order = order = slots[by_stream]
        self.place = np.zeros(len(table), np.intp)
        self.place[order] = np.arange(len(order))

        dates = table.date[order]
        opens = np.diff(stream[by_stream], prepend=-1) != 0
        opens |= np.diff(dates, prepend=dates[:1]) > _EPISODE_GAP
        next_memory = np.diff(table.seq[order], prepend=-1) != 0
        opens |= (table.type[order] == TYPE_CODES["conversation"]) & next_memory
        next_message = np.diff(table.message[order], prepend=-1) != 0
        self._turn = np.cumsum(next_memory | (next_message & table.has(Trait.BY_USER, order)))
        self.turns = int(self._turn[-1]) if len(order) else 0
        self.episode = np.cumsum(opens)
        self._openings = np.flatnonzero(opens)
        self._memory = np.cumsum(next_memory, dtype=np.int32)
        self._cohesion = self._measure_cohesion()

    def prepare(self) -> None:
        """Work out now what the first search would."""
        for name in ("recency", "changes", "changed_turns", "people", "_questions", "is_worked_on"):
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

    def turn(self, slots: Ints) -> Ints:
        """A number for each passage's turn: a user's message and the assistant's after it."""
        return np.asarray(self._turn[self.place[slots]])

    def slots_of_turn(self, slot: int, offset: int, reach: int) -> list[int]:
        """The turn that is so many after a passage's own, or of a long one the part in reach."""
        place = int(self.place[slot])
        wanted = int(self._turn[place]) + offset
        start, end = self._turn.searchsorted([wanted, wanted + 1]).tolist()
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
    def turn_openings(self) -> Ints:
        """The first slot of each turn, by its number. Numbers start at 1."""
        return np.asarray(self.order[self._turn.searchsorted(np.arange(self.turns + 1))])

    @cached_property
    def turn_lengths(self) -> Floats:
        """How many terms each turn has."""
        return np.bincount(self._turn, self._table.postings.lengths[self.order]) + 1.0

    @cached_property
    def is_worked_on(self) -> Mask:
        """Which slots are the assistant's, or a user's that got more than a short reply."""
        table = self._table
        is_reply = table.has(Trait.BY_ASSISTANT, self.order)
        replied = np.bincount(self._turn, table.postings.lengths[self.order] * is_reply)
        is_long = replied[self._turn[self.place]] > _SHORT_REPLY
        return np.asarray(self.in_sessions & (is_long | table.has(Trait.BY_ASSISTANT, slice(None))))

    @cached_property
    def is_about_life(self) -> Mask:
        """Which slots are the user's, in a session with no code or action."""
        table, order = self._table, self.order
        sizes = np.bincount(self._memory)
        is_work = np.bincount(self._memory, table.has(Trait.CODE, order)) > _SOME_CODE * sizes
        is_work |= np.bincount(self._memory, table.has(Trait.ACTION, order)) > 0
        is_own = table.has(Trait.BY_USER, slice(None))
        return np.asarray(is_own & ~is_work[self._memory[self.place]])

    @cached_property
    def recency(self) -> Floats:
        """From 0 for the oldest slot to 1 for the newest."""
        age = self._table.date - self._table.date.min()
        return np.asarray(age / max(age.max(), 1), np.float32)

    @cached_property
    def changes(self) -> Ints:
        """The slots of the notes and the user's lines that tell of a change."""
        table = self._table
        telling = table.alive & table.has(Trait.CHANGE, slice(None))
        telling &= ~table.has(Trait.BY_ASSISTANT, slice(None))
        return np.flatnonzero(telling & (self.in_sessions | ~self._spoken))

    @cached_property
    def changed_turns(self) -> Ints:
        """The slots of the user's lines in turns where either side tells of a change."""
        table = self._table
        is_changed = np.zeros(self.turns + 1, np.bool_)
        is_changed[self._turn[table.has(Trait.CHANGE, self.order)]] = True
        slots = self.order[is_changed[self._turn] & table.has(Trait.BY_USER, self.order)]
        return np.sort(slots[self.in_sessions[slots]])

    @cached_property
    def _questions(self) -> Mask:
        voices, asks = self._table.voices(self.order), self._table.has(Trait.ASKS, self.order)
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
        table, every = self._table, slice(None)
        unnamed = table.has(Trait.BY_USER | Trait.BY_ASSISTANT, every) & (table.speaker == 0)
        sessions = np.unique(table.seq[table.alive & unnamed])
        return np.asarray(np.isin(table.seq, sessions) & (table.message > 0))

    @cached_property
    def talkers(self) -> frozenset[int]:
        """The labels of those who talk. One such as "TODO:" seldom asks, or says I or you."""
        table = self._table
        labelled = table.alive & (table.speaker != 0)
        talk = labelled & table.has(Trait.ASKS | Trait.SAYS_I | Trait.SAYS_YOU, slice(None))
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
        in_dialogue = (self._table.person != 0) & (self._cohesion[self.place] == 1)
        by_talker = np.isin(self._table.speaker, list(self.talkers))
        return np.asarray(in_dialogue | by_talker | self.in_sessions)

    def _measure_cohesion(self) -> Floats:
        """From 0, among unrelated notes, to 1, in a dialogue or a run of work on one thing."""
        count = len(self.order)
        last, second_last, far, farther = self._table.vectors.rough_pairs(
            self.order, (1, 2, count // 3 | 1, count // 2 & ~1)
        )
        embedded = self._table.vectors.present[self.order]
        seqs = self._table.seq[self.order]
        counts = embedded & np.roll(embedded, 1) & np.roll(embedded, 2)
        counts &= (self.episode == np.roll(self.episode, 2)) & (seqs != np.roll(seqs, 1))
        leads = _nearby_sum((last + second_last - far - farther) / 2 * counts)
        pairs = _nearby_sum(counts)
        # Notes must be clearly alike. Messages are often too short for that, so for them it is
        # enough that their order is not random.
        clearly = _ramp(leads / (pairs + _DOUBT), *_CLEARLY_ALIKE)
        surely = _ramp(leads / (_LEAD_SPREAD * np.sqrt(pairs + 1)), *_NOT_RANDOM)
        return np.asarray(np.maximum(clearly, surely * (self._table.voices(self.order) != 0)))


def _nearby_sum(values: Floats | Mask) -> Floats:
    totals = np.cumsum(np.pad(values, (_REACH + 1, _REACH)), dtype=np.float64)
    return (totals[2 * _REACH + 1 :] - totals[: len(values)]).astype(np.float32)


def _ramp(values: Floats, low: float, high: float) -> Floats:
    return np.clip((values - low) / (high - low), 0, 1)
