"""What must be shown with a line of a session so that it makes sense.

A question needs its answer, an error its fix, a choice its options, and an answer its request.
"""

from functools import reduce
from operator import or_

import numpy as np

from limbica.language.traits import NOT_PROSE, Trait
from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.prepared_query import PreparedQuery

_REACH = 400  # Passages on either side.
_ATTEMPTS = 8  # The turns that a struggle with one error is followed through.
_SHORT_TERMS = 40
# Against a cosine's weight of 1, in choosing the passage that answers.
_CONCLUDES, _FIXES, _ONLY_LEADS_IN, _BY_KEYWORD = 0.2, 0.15, 0.2, 0.25
_USER, _NOT_PROSE = Trait.BY_USER.value, NOT_PROSE.value


class _TurnLines:
    """The slots of a user's message, and of all that the assistant said and did after it."""

    def __init__(self, view: View, slots: list[int]) -> None:
        traits = view.table.traits[slots].tolist()
        self.traits = dict(zip(slots, traits, strict=True))
        self.request = [slot for slot, bits in self.traits.items() if bits & _USER]
        self.said = [slot for slot in self.request if not self.traits[slot] & _NOT_PROSE]
        self.reply = [s for s, bits in self.traits.items() if not bits & (_USER | _NOT_PROSE)]
        self._of_request = reduce(or_, (bits for bits in traits if bits & _USER), 0)
        self._of_reply = reduce(or_, (bits for bits in traits if not bits & _USER), 0)

    def request_has(self, trait: Trait) -> bool:
        return bool(self._of_request & int(trait))

    def reply_has(self, trait: Trait) -> bool:
        return bool(self._of_reply & int(trait))

    @property
    def confirms(self) -> bool:
        """Whether the user says that it works, going by their words or by the reply to them."""
        return self.request_has(Trait.CONFIRMATION) or self.reply_has(Trait.CONFIRMATION)

    @property
    def objects(self) -> bool:
        return self.request_has(Trait.PUSHBACK) or self.reply_has(Trait.APOLOGY)


class Context:
    def __init__(self, view: View, prepared: PreparedQuery) -> None:
        self._view = view
        self._prepare = prepared
        self._hit = 0

    def of(self, slot: int, *, generous: bool) -> list[int]:
        """Unless `generous`, a statement comes without the reply to it."""
        self._hit = slot
        turn = self._turn(slot, 0)
        assert turn
        found = self._context(slot, turn, generous)
        if generous and self._prepare.query.asks_file:
            found += [one for one, bits in turn.traits.items() if bits & Trait.WROTE.value][-1:]
        return found

    def _context(self, slot: int, turn: _TurnLines, generous: bool) -> list[int]:
        traits = Trait(turn.traits[slot])
        is_request = bool(traits & Trait.BY_USER)
        if traits & Trait.ERROR or (is_request and self._reports_error(slot, turn)):
            context = self._short_request(turn) if traits & Trait.CODE else []
            return context + self._fix(slot, turn)
        if is_request and traits & Trait.CHOICE and (earlier := self._turn(slot, -1)):
            return self._short_request(earlier) + self._answer(earlier)
        if is_request:
            if traits & Trait.STANDING and not traits & Trait.ASKS:
                return []  # The reply to a rule is only a promise.
            only_asks = traits & Trait.ASKS and self._is_short(slot, _SHORT_TERMS // 2)
            return self._answer(turn) + self._choice(slot) if generous or only_asks else []
        if traits & NOT_PROSE:
            return self._short_request(turn) + self._answer(turn)
        if not generous:
            return []
        if self._prepare.query.asks_assistant:
            return turn.said[:1]
        attempt = turn.request_has(Trait.ERROR | Trait.PUSHBACK)
        return self._short_request(turn) + (
            self._fix(slot, turn) if attempt else self._choice(slot)
        )

    def _reports_error(self, slot: int, turn: _TurnLines) -> bool:
        """An error need not call itself one: it may be a paste whose answer did not help."""
        if turn.request_has(Trait.ERROR):
            return True
        following = self._turn(slot, 1) if turn.request_has(Trait.CODE) else None
        return following is not None and following.request_has(Trait.PUSHBACK)

    def _turn(self, slot: int, offset: int) -> _TurnLines | None:
        slots = self._view.timeline.slots_of_turn(slot, offset, _REACH)
        return _TurnLines(self._view, slots) if slots else None

    def _is_short(self, slot: int, terms: int = _SHORT_TERMS) -> bool:
        return bool(self._view.table.postings.lengths[slot] <= terms)

    def _short_request(self, turn: _TurnLines) -> list[int]:
        return [slot for slot in turn.said[:1] if self._is_short(slot)]

    def _choice(self, slot: int) -> list[int]:
        following = self._turn(slot, 1)
        return (
            self._short_request(following)
            if following and following.request_has(Trait.CHOICE)
            else []
        )

    def _answer(self, turn: _TurnLines) -> list[int]:
        """The reply's passage that is most to the point. An agent's last message sums up."""
        if not turn.reply:
            return []
        table, slots = self._view.table, np.array(turn.reply)
        merit = table.vectors.cosines(slots, self._subject())
        merit += _BY_KEYWORD * self._prepare.coverage(slots)
        merit += (
            _FIXES * table.has(Trait.FIX, slots) * turn.request_has(Trait.ERROR | Trait.PUSHBACK)
        )
        merit -= _ONLY_LEADS_IN * table.has(Trait.LEADS_IN, slots)
        merit[np.argmax(table.message[slots] == table.message[slots[-1]])] += _CONCLUDES
        return [turn.reply[int(merit.argmax())]]

    def _subject(self) -> Floats:
        """What an answer should be about: the query, and the hit."""
        vectors, prepared = self._view.table.vectors, self._prepare
        if not (prepared.by_meaning and vectors.present[self._hit]):
            return prepared.vector
        return unit(prepared.vector + vectors.of(np.array([self._hit]))[0])

    def _fix(self, slot: int, turn: _TurnLines) -> list[int]:
        """The last attempt, as long as the user keeps objecting, and the word that it worked."""
        fix = latest = self._answer(turn)
        is_struggle = is_sure = turn.objects
        is_rejected = False
        for offset in range(1, _ATTEMPTS):
            later = self._turn(slot, offset)
            if later is None:
                break
            if later.confirms and not later.reply_has(Trait.APOLOGY):
                return latest + self._short_request(later)
            # An assistant that only asked for more has its answer in the next turn.
            asked = not fix or self._view.table.has(Trait.ENDS_ASKING, np.array(fix))[0]
            goes_on = later.objects or (offset == 1 and (asked or self._objects_soon(slot, later)))
            if not goes_on and (not is_struggle or later.request_has(Trait.ERROR)):
                break
            # In a struggle people say all sorts of things. What follows those counts if it tells
            # of a fix, or if the struggle is then seen to end.
            is_sure = goes_on or (is_sure and later.reply_has(Trait.FIX))
            is_struggle, is_rejected = True, is_rejected or later.objects
            if (answer := self._answer(later)) and not self._only_apologises(answer):
                latest = answer
                fix, is_rejected = answer if is_sure or is_rejected else fix, False
        return fix

    def _objects_soon(self, slot: int, second: _TurnLines) -> bool:
        """A first objection can be too mild to see. A short remark before a plain one counts."""
        third = self._turn(slot, 2)
        is_remark = bool(second.said) and self._is_short(second.said[0], _SHORT_TERMS // 5)
        return is_remark and third is not None and third.reply_has(Trait.APOLOGY)

    def _only_apologises(self, reply: list[int]) -> bool:
        traits = [Trait(int(self._view.table.traits[slot])) for slot in reply]
        return any(Trait.APOLOGY in one and Trait.FIX not in one for one in traits)
