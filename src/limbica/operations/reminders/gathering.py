"""What bears on a prompt: rules, notes, what the user said, and how earlier work ended."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from limbica.domain import fading
from limbica.domain.filters import Filters
from limbica.domain.notes import is_order, is_proposed, is_standing, speaker_of
from limbica.domain.records import Memory
from limbica.domain.times import to_datetime
from limbica.language.paths import paths_in
from limbica.language.periods import days_meant
from limbica.language.prose import sentences, whole_sentences
from limbica.language.reactions import bareness, is_statement
from limbica.language.requests import asks_for_an_outcome, asks_to_recall, is_short_question
from limbica.language.traits import Trait
from limbica.operations.core.mind import Mind
from limbica.operations.reminders.file_history import history_of
from limbica.operations.reminders.outcomes import Found, outcomes_for, read_outcome
from limbica.operations.reminders.telling import Told
from limbica.retrieval.reminding import Relevant, relevant_passages
from limbica.retrieval.results.excerpts import groups_for, render, shortened
from limbica.store import index_rows, memories, messages, sayings, traces
from limbica.store.activity import HostSession
from limbica.store.messages import Address
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.retrieval.arrays import Mask
    from limbica.retrieval.index.entity_index import View
    from limbica.retrieval.ranking.prepared_query import PreparedQuery

_LONGEST = 600
_ACKNOWLEDGEMENT = 160  # In characters. A longer reply took the message as a request.
_RECALLED_OUTCOMES = 3
_FILES, _FILE_EVENTS = 2, 2
_SHORT_PROMPT = 12  # In keywords.


class Gathering:
    """`known` is what the session has been told. `room` is the most that one reminder may take."""

    def __init__(
        self,
        mind: Mind,
        view: "View",
        prepared: "PreparedQuery",
        prompt: str,
        state: HostSession,
        known: set[Address],
        room: int,
    ) -> None:
        self._mind, self._view, self._prepared, self._prompt = mind, view, prepared, prompt
        self._known, self._room = known, room
        self._asks, self._recalls = is_short_question(prompt), asks_to_recall(prompt)
        self._own = messages.in_session(view.tx, state.session) if state.session else []
        self._compacted = state.compacted or -(2**62)

    def reminders(self, filters: Filters) -> list[Told]:
        """The most wanted first."""
        view, table = self._view, self._view.table
        allowed = view.passing(filters)
        own = table.slots_of(self._own)
        allowed[own[table.date[own] > self._compacted]] = False
        doubt = 0 if self._recalls else bareness(self._prompt)
        outcomes = outcomes_for(view, self._prepared, allowed, self._room, doubt=doubt)
        relevant = relevant_passages(view, self._prepared, self._prompt, allowed)
        said = list(self._new(self._with_texts(relevant, outcomes)))
        covered = set[Address]().union(*(one.covered for one in outcomes))
        of_files = (
            one
            for one in self._of_named_files(allowed, bool(outcomes))
            if _address(one) not in covered
        )
        endings = sorted([*(one.told for one in outcomes), *of_files], key=lambda one: -one.date)
        notes = {one.memory.seq for one in said if not one.messages}
        endings = [one for one in endings if self._is_news(one) and one.memory.seq not in notes]
        wants_facts = self._recalls and not asks_for_an_outcome(self._prompt)
        if wants_facts or all(one.is_advice for one in outcomes):
            return said + endings
        said = [
            one for one in said if covered.isdisjoint((one.memory.seq, n) for n in one.messages)
        ]
        return sorted([*endings, *said], key=lambda told: not told.is_order)

    def _of_named_files(self, allowed: "Mask", is_answered: bool) -> Iterator[Told]:
        """Why a file that the prompt names is as it is.

        A file that is changed often says little of a long prompt's subject, so it is passed over.
        """
        is_subject = len(self._prepared.keywords) <= _SHORT_PROMPT
        for path in paths_in(self._prompt)[:_FILES] if is_subject or not is_answered else ():
            events = history_of(
                self._view, path, allowed, self._mind.now, min(self._room, _LONGEST)
            )
            latest = list(islice(events, _FILE_EVENTS + 1))
            if is_subject or len(latest) <= _FILE_EVENTS:
                for one in latest[:_FILE_EVENTS]:
                    text = f"Of {path} | {one.text}" if one.messages else one.text
                    yield one._replace(text=text, reason="file")

    def _is_news(self, told: Told) -> bool:
        return _address(told) not in self._known and not self._is_of_another_day(told)

    def _with_texts(self, relevant: list[Relevant], outcomes: list[Found]) -> Iterator[Told]:
        """A line of a session that cannot stand alone adds its outcome to `outcomes` instead."""
        view = self._view
        for slot, reason in {one.slot: one.reason for one in relevant}.items():
            seq, number = int(view.table.seq[slot]), int(view.table.message[slot])
            [memory] = memories.by_seq(view.tx, [seq])
            if memory.type != "conversation":
                yield from self._of_note(memory, slot, reason)
            elif (seq, number) in (withheld := sayings.withheld(view.tx, [seq])):
                continue
            elif not view.timeline.in_sessions[slot]:
                yield from self._of_talk(memory, slot, reason, withheld)
            elif told := self._of_statement(memory, slot, reason):
                yield told
            elif self._wants_outcome(reason, outcomes, (seq, number)):
                interest = {one.term: one.weight for one in self._prepared.keywords}
                found = read_outcome(view.tx, memory, number, interest, min(self._room, _LONGEST))
                outcomes += [found] if found else []

    def _wants_outcome(self, reason: str, outcomes: list[Found], address: Address) -> bool:
        is_asked_for = reason in ("date", "thread") or self._recalls
        is_told = any(address in one.covered for one in outcomes)
        return is_asked_for and not is_told and len(outcomes) < _RECALLED_OUTCOMES

    def _text_of(self, slot: int) -> str:
        [text] = index_rows.texts(self._view.tx, self._view.table.keys(np.array([slot]))).values()
        return text

    def _of_note(self, memory: Memory, slot: int, reason: str) -> Iterator[Told]:
        if is_proposed(memory):  # It is no order yet, but its words were said.
            quote, (seq, number) = memory.fields["learned"]["quote"], memory.fields["_source"]
            for source in memories.by_seq(self._view.tx, [seq]):
                yield Told(source, f"User: {quote}", "related", memory.date, "User", (number,))
            return
        whole = memory.headline if memory.type == "trace" else " … ".join(memory.indexed_texts())
        text = whole if len(whole) <= _LONGEST else self._text_of(slot)
        reason = memory.learned_kind or reason if reason == "standing" else reason
        yield Told(memory, text, reason, memory.date, speaker_of(memory))

    def _of_talk(
        self, memory: Memory, slot: int, reason: str, withheld: set[Address]
    ) -> Iterator[Told]:
        """A line between people, with the question that it answers. Or a title or a summary."""
        [group] = groups_for(self._view, self._prepared, [slot], generous=1)
        if group[0].message or not self._view.timeline.in_sessions[group[-1].slot]:
            group = [line for line in group if (memory.seq, line.message) not in withheld]
        else:  # A session's title must not bring up its opening request.
            group = group[:1]
        hit, group = group[0], shortened(group, _LONGEST)
        numbers = tuple(dict.fromkeys(line.message for line in group if line.message))
        yield Told(memory, render([group]), reason, hit.date, hit.speaker, numbers, len(hit.text))

    def _of_statement(self, memory: Memory, slot: int, reason: str) -> Told | None:
        """What the user stated in a line of a session. A request alone is never told.

        In talk about their own life, people give facts as they ask for things. A question about
        those facts gets the whole line.
        """
        table, one = self._view.table, np.array([slot])
        if not table.has(Trait.BY_USER, one)[0] or table.has(Trait.CODE, one)[0]:
            return None
        tx, text = self._view.tx, self._text_of(slot)
        message, *replies = messages.around(
            tx, memory.seq, int(table.message[slot]), 0, 0, _LONGEST
        )
        is_only_noted = not any(one.actions or len(one.text) > _ACKNOWLEDGEMENT for one in replies)
        if self._asks and (reason == "update" or self._view.timeline.is_about_life[slot]):
            stated = text
        elif self._recalls or is_only_noted:
            stated = "".join(filter(is_statement, sentences(text))).strip()
        else:
            return None
        if not stated or reason == "date":
            return None
        text = f"{message.name}: {whole_sentences(stated, _LONGEST) or stated}"
        return Told(memory, text, reason, message.date, message.name, (message.n,), len(stated))

    def _new(self, found: Iterator[Told]) -> Iterator[Told]:
        """Each thing once."""
        seen: set[Address] = set(self._known)
        texts = {one_line(self._prompt).casefold()}
        for told in filter(None, (self._as_it_stands(one, seen) for one in found)):
            memory = told.memory
            keys = [(memory.seq, n) for n in told.messages or (0,)]
            source = tuple(memory.fields.get("_source", (0, 0)))
            words = one_line(told.text).casefold().removeprefix("user: ")
            is_repeat = keys[0] in seen or source in seen or words in texts
            is_from_here = source[0] in self._own and memory.date > self._compacted
            if not (is_repeat or is_from_here or self._is_of_another_day(told)):
                seen.update(keys)
                texts.add(words)
                yield told

    def _as_it_stands(self, told: Told, seen: set[Address]) -> Told | None:
        """A note stands for the message that it was learned from, and ends what that said."""
        tx, now = self._view.tx, self._mind.now
        learned = (
            memories.learned_from(tx, told.memory.seq, told.messages[0]) if told.messages else []
        )
        if notes := [one for one in learned if not is_proposed(one) or one.superseded_by]:
            current = [note for note in notes if is_standing(note, now)]
            if not current or any((note.seq, 0) in seen for note in current):
                return None
            note = current[0]
            is_all_of_it = 2 * len(note.headline) > told.own_length
            if len(notes) > len(current) or (is_all_of_it and is_order(note)):
                told = Told(note, note.headline, told.reason, note.date, speaker_of(note))
        memory = told.memory
        if "episode" in memory.fields:
            return None  # It comes back with its own error, and not with one that is only like it.
        if memory.type == "trace":
            use = traces.uses(tx, [memory.seq])[memory.seq]
            return told if use.accessibility >= fading.SURFACES_FROM else None
        return told if is_standing(memory, now) else None

    def _is_of_another_day(self, told: Told) -> bool:
        """Whether the prompt's "tomorrow" and the text's "tomorrow" are different days."""
        zone = self._mind.zone
        wanted = days_meant(self._prompt, to_datetime(self._mind.now, zone).date())
        meant = days_meant(told.text, to_datetime(told.date, zone).date()) if wanted else []
        is_met = any(one.meets(other) for one in wanted for other in meant)
        return bool(meant) and not is_met and told.reason != "date" and not told.is_order


def _address(told: Told) -> Address:
    return told.memory.seq, told.messages[0] if told.messages else 0
