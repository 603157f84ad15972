"""What the user asks for in session after session, in any language."""

from collections import Counter
from itertools import pairwise, takewhile
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from limbica.domain import notes
from limbica.domain.projects import derived_project
from limbica.domain.records import Memory
from limbica.domain.sessions.messages import ChatMessage
from limbica.operations.learning.keeping import Keeper, phrase_key, requests_of
from limbica.operations.memory import saving
from limbica.operations.memory.erasure import erase_all
from limbica.store import memories, mentions, messages, sayings
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.language.learning.phrases import Phrase

_PROPOSED_FROM, ACTIVE_FROM = 3, 5  # Sessions.
_READ_CHARACTERS = 20_000
_MOST_READ = 20


class _Saying(NamedTuple):
    talk: Memory
    message: ChatMessage
    phrase: "Phrase"


def count_requests(keeper: Keeper, message: ChatMessage) -> None:
    from limbica.language.learning.phrases import phrases_in

    tx, address = keeper.tx, (keeper.conversation.seq, message.n)
    for phrase in phrases_in(message.text):
        key = phrase_key(keeper.project, phrase.key)
        mentions.add(tx, [key], address, message.date)
        known = memories.find_by_origin(tx, key)
        if known and (known.project != keeper.project or not _asks(known.headline, phrase)):
            memories.update(tx, known._replace(origin=None))  # It was edited or moved.
            known = None
        if known and not notes.is_proposed(known):
            sayings.add(tx, known.seq, [address])
            counted = notes.with_learned(known, times=len(sayings.of(tx, known.seq)))
            is_habit = notes.voice(known) == "habit"
            memories.update(tx, counted._replace(date=max(known.date, is_habit * message.date)))
            _absorb(tx, memories.learned_from(tx, *address), key)
            continue
        sessions = {seq for seq, _ in mentions.of(tx, [key])}
        if len(sessions) >= _PROPOSED_FROM and not mentions.dropped(tx, [key]):
            _note_habit(keeper, key, _sayings(keeper, key, phrase), known)


def _absorb(tx: Transaction, others: list[Memory], key: str) -> None:
    """Erase the proposals that were made for this request alone: its habit stands for them."""
    unlisted = (one for one in others if notes.is_unlisted(one) and one.origin != key)
    erase_all(tx, [one for one in unlisted if requests_of(one) == [key]])


def _asks(text: str, phrase: "Phrase") -> bool:
    from limbica.language.learning.phrases import phrases_in

    return any(one.key == phrase.key for one in phrases_in(text))


def _sayings(keeper: Keeper, key: str, phrase: "Phrase") -> list[_Saying]:
    """As the messages read now: one may have been edited, moved or forgotten since."""
    from limbica.language.learning.phrases import phrases_in, share_a_template

    tx = keeper.tx
    addresses = mentions.of(tx, [key])[-_MOST_READ:]
    talks = {one.seq: one for one in memories.by_seq(tx, list({seq for seq, _ in addresses}))}
    withheld = sayings.withheld(tx, list(talks))
    said = [
        _Saying(talks[seq], message, one)
        for seq, n in addresses
        if seq in talks and derived_project(talks[seq]) == keeper.project
        for message in messages.numbered(tx, seq, [n], _READ_CHARACTERS)
        if message.trusted and (seq, n) not in withheld
        for one in phrases_in(message.text)
        if one.key == phrase.key
    ]
    # A host's button or a saved prompt repeats itself, and is no request of the user's.
    pairs = (pair for pair in pairwise(said) if share_a_template(*(o.message.text for o in pair)))
    templated = {(one.talk.seq, one.message.n) for pair in pairs for one in pair}
    return [one for one in said if (one.talk.seq, one.message.n) not in templated]


def _note_habit(keeper: Keeper, key: str, said: list[_Saying], known: Memory | None) -> None:
    from limbica.language.learning.classifier import classify
    from limbica.language.learning.kinds import Statement

    tx, sessions = keeper.tx, len({one.talk.seq for one in said})
    if sessions < _PROPOSED_FROM:
        return
    others = [one for one in _notes_of(keeper, said) if one.origin != key]
    if any(not notes.is_proposed(one) and notes.voice(one) != "data" for one in others):
        return  # It was said plainly, or kept.
    typical, text = _typical(said)
    if not text:
        return
    shares = classify(text)
    kind = shares.lasting_kind if shares.fact + shares.preference > 0.5 else "rule"
    is_habit = sessions >= ACTIVE_FROM
    statement = Statement(kind, text, is_plain=is_habit, worth=0.4 + sessions / 10)
    source = Keeper(keeper.mind, tx, typical.talk)
    note = source.draft(statement, typical.message)._replace(origin=key)
    note = notes.with_learned(note, times=len(said), habit=is_habit, until=None)
    note = note._replace(date=max(one.message.date for one in said))
    if known and known.type == note.type and known.fields["_source"] == note.fields["_source"]:
        note = saving.rewrite(tx, known._replace(fields=note.fields, date=note.date))
    else:
        erase_all(tx, [known] if known else [])
        note = source.insert(note, typical.message)
    _absorb(tx, others, key)
    sayings.add(tx, note.seq, [(one.talk.seq, one.message.n) for one in said])
    keeper.made += [note] if is_habit else []


def _notes_of(keeper: Keeper, said: list[_Saying]) -> list[Memory]:
    """The notes that these messages gave for the same words."""
    seqs = {
        seq
        for one in said
        for seq, numbers in sayings.in_conversation(keeper.tx, one.talk.seq).items()
        if one.message.n in numbers
    }
    found = memories.by_seq(keeper.tx, sorted(seqs))
    return [one for one in found if _asks(one.fields["learned"]["quote"] or "", said[0].phrase)]


def _typical(said: list[_Saying]) -> tuple[_Saying, str]:
    """The commonest wording. If each ends differently, it is the opening that they share.

    That is empty if it is no more than half of them, as "I would like you to" is in any language.
    """
    from limbica.language.query import STOP_WORDS

    counts = Counter(one.phrase.stems for one in said)
    best = min(said, key=lambda o: (-counts[o.phrase.stems], len(o.phrase.text), o.message.date))
    if counts[best.phrase.stems] > 1:
        return best, best.phrase.text
    columns = zip(*(one.phrase.text.casefold().split() for one in said), strict=False)
    shared = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    while shared and shared[-1] in STOP_WORDS:
        shared.pop()
    opening = " ".join(best.phrase.text.split()[: len(shared)])
    if 2 * len(shared) <= median(len(one.phrase.text.split()) for one in said):
        return best, ""
    return best, opening if _asks(opening, best.phrase) else best.phrase.text
