"""How the earlier work that a prompt returns to ended."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from limbica.bounds import Bounds
from limbica.domain.records import Memory
from limbica.domain.sessions.messages import USER, ChatMessage
from limbica.domain.sessions.outcomes import Interest, outcome_of
from limbica.domain.sessions.units import Exchange, exchanges_of, unit_around
from limbica.language.commit_messages import gist_of
from limbica.language.query import subject_terms
from limbica.operations.reminders.telling import Told
from limbica.store import memories, messages
from limbica.store.database import Transaction
from limbica.store.messages import Address

if TYPE_CHECKING:
    from limbica.retrieval.arrays import Mask
    from limbica.retrieval.earlier_work import Match, Scores, WorkIndex
    from limbica.retrieval.index.entity_index import View
    from limbica.retrieval.ranking.prepared_query import PreparedQuery

_MARGIN = 0.2  # An exchange must lead chance by so much.
_IF_BARE = 0.35  # On top, for a prompt that may say nothing by itself.
_BEHIND_BEST = 0.25
_LOOKED_AT, _TOLD = 6, 3
_AMENDMENT_MARGIN, _BEHIND_CHANCE = 0.2, 0.1
_ROOM, _ROOM_OF_OTHERS, _ROOM_OF_TALK = 660, 540, 1_400
_BEFORE, _AFTER = 6, 24  # The user's messages that are read around a match.
_READ_CHARACTERS = 8_000
_NEW_WORDS, _NEW_WORDS_OF_COMMIT = 2, 4  # An outcome must add so many to the prompt.


class Found(NamedTuple):
    told: Told
    covered: set[Address]  # The messages of its unit.
    is_advice: bool = False  # A long reply with no code and no action, which can be given again.


def outcomes_for(
    view: "View",
    prepared: "PreparedQuery",
    allowed: "Mask",
    budget: int,
    *,
    doubt: float = 0,
    is_asked: bool = False,
) -> list[Found]:
    """The newest first, so that an amendment comes before what it amends."""
    from limbica.retrieval import earlier_work  # Loads numpy.

    index, bounds = earlier_work.WorkIndex(view, allowed), view.bounds
    scores = index.for_prompt(prepared)
    bar = min(max(scores.chance + _MARGIN, bounds.work_lowest_bar), bounds.work_highest_bar)
    bar = bounds.work_lowest_bar if is_asked else bar + _IF_BARE * doubt
    matches = index.best(scores.of_turns * scores.shares_words, bar, _LOOKED_AT)
    found: list[Found] = []
    room = min(budget, _ROOM_OF_TALK)
    for match in matches:
        if len(found) >= _TOLD or match.score < matches[0].score - _BEHIND_BEST:
            break
        one = _new(view.tx, match, scores.interest, found, room, leads=not found)
        if one and one.is_advice and match.score < bounds.work_bar_for_advice and not is_asked:
            continue
        if one and not found:
            later = _on_its_subject(index, scores, match, one.told, prepared.model_can_read, bounds)
            amendments = (_new(view.tx, each, scores.interest, [one], room, True) for each in later)
            found += islice(filter(None, amendments), 1)
        found += [one] if one else []
    return sorted(found, key=lambda one: -one.told.date)


def _on_its_subject(
    index: "WorkIndex",
    for_prompt: "Scores",
    match: "Match",
    told: Told,
    by_meaning: bool,
    bounds: Bounds,
) -> list["Match"]:
    """What came later and may amend it, the newest first.

    An amendment is like the decision that it changes, and less like the report of a fault.
    """
    subject = index.for_subject(subject_terms(told.ending), match, by_meaning)
    is_near = for_prompt.of_turns >= for_prompt.chance - _BEHIND_CHANCE
    bar = max(subject.chance + _AMENDMENT_MARGIN, bounds.work_lowest_bar)
    later = index.best(subject.of_turns * (subject.shares_words & is_near), bar, _TOLD, told.date)
    return sorted(later, key=lambda one: -one.date)


def _new(
    tx: Transaction, match: "Match", interest: Interest, found: list[Found], most: int, leads: bool
) -> Found | None:
    if any((match.seq, match.message) in one.covered for one in found):
        return None
    [memory] = memories.by_seq(tx, [match.seq])
    one = read_outcome(tx, memory, match.message, interest, most if leads else _ROOM_OF_OTHERS)
    if one is None or any(
        (match.seq, n) in old.covered for old in found for n in one.told.messages
    ):
        return None
    least = _NEW_WORDS_OF_COMMIT if memory.type == "commit" else _NEW_WORDS
    return one if len(subject_terms(one.told.ending) - interest.keys()) >= least else None


def read_outcome(
    tx: Transaction, memory: Memory, number: int, interest: Interest, most: int
) -> Found | None:
    """Of a commit, or of the unit of work that holds this message of a conversation."""
    if memory.type == "commit":
        text = gist_of(memory.headline, most)
        return Found(Told(memory, text, "commit", memory.date, ending=text), {(memory.seq, 0)})
    exchanges = exchanges_around(tx, memory.seq, number)
    holding = (n for n, one in enumerate(exchanges) if any(m.n == number for m in one.messages))
    if (place := next(holding, None)) is None:
        return None
    unit, focus = unit_around(exchanges, place), exchanges[place]
    room = min(most, _ROOM if all(one.delivers for one in unit) else _ROOM_OF_TALK)
    if (outcome := outcome_of(unit, room, interest, focus)) is None:
        return None
    told = Told(memory, outcome.text, "outcome", outcome.date, "Assistant", outcome.messages)
    is_advice = focus.delivers and not any(one.actions or "`" in one.text for one in focus.replies)
    covered = {(memory.seq, message.n) for one in unit for message in one.messages}
    return Found(told._replace(ending=outcome.ending, status=outcome.status), covered, is_advice)


def exchanges_around(tx: Transaction, seq: int, number: int) -> list[Exchange]:
    said = messages.around(tx, seq, number, _BEFORE, _AFTER, _READ_CHARACTERS)
    return exchanges_of(tellable(tx, seq, said))


def last_exchanges(tx: Transaction, seq: int) -> list[Exchange]:
    last = messages.latest(tx, seq, 1, 0)
    said = messages.around(tx, seq, last[0].n, _AFTER, 0, _READ_CHARACTERS) if last else []
    return exchanges_of(tellable(tx, seq, said))


def tellable(tx: Transaction, seq: int, said: Iterable[ChatMessage]) -> Iterator[ChatMessage]:
    """Without the user's messages that were corrected or forgotten, and the replies to them."""
    outdated, leaving_out = memories.corrected_messages(tx, seq), False
    for message in said:
        leaving_out = message.n in outdated if message.role == USER else leaving_out
        if not (leaving_out or message.n in outdated):
            yield message
