"""Adding to a conversation's messages, changing them and erasing them."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from limbica.domain.choices import Author
from limbica.domain.notes import BY_USER
from limbica.domain.projects import Scope
from limbica.domain.records import GENERATED, QUOTES, Json, Memory, Passage
from limbica.domain.sessions.messages import ASSISTANT, ChatMessage, split_content
from limbica.domain.sessions.outline import summary_of, title_of
from limbica.operations.memory import note_sources, saving
from limbica.operations.memory.edited_quotes import follow_edits
from limbica.operations.memory.erasure import erase_all
from limbica.redaction.values import is_made_up
from limbica.store import (
    dream_queue,
    embedding_queue,
    links,
    memories,
    mentions,
    messages,
    passages,
    receipts,
    tombstones,
)
from limbica.store.database import Transaction, scoped
from limbica.text import one_line

ENDED = "_ended"  # When a conversation's last message was said.
_LAST_NUMBER = "_last_number"
# A summary reads this much, so that it costs the same however long the conversation is.
_OPENING, _ENDING, _READ_CHARACTERS = 12, 60, 3_000
_MOST_ACTIONS = 200  # In one message. Further ones start the next.


def append(
    tx: Transaction, conversation: Memory, pieces: Sequence[ChatMessage]
) -> tuple[Memory, list[int]]:
    """Add at the end, and return the number of the message that each piece became part of.

    A piece that has only actions joins the assistant's message before it, or else the next.
    """
    from limbica.retrieval.index.passages import (  # Loads the stemmer.
        action_passages,
        message_passages,
    )

    seq, fields = conversation.seq, dict(conversation.fields)
    if passages.is_stale(tx, seq):
        saving.reindex(tx, conversation)
    stored = messages.latest(tx, seq, 1)
    tail, number = list(stored), _last_number(tx, conversation)
    numbers: list[int] = []
    added: list[Passage] = []
    for piece in pieces:
        last = tail[-1] if tail else None
        if last and _joins(last, piece):
            tail[-1] = last._replace(
                text=last.text or piece.text, actions=last.actions + piece.actions
            )
        else:
            number += 1
            tail.append(
                piece._replace(n=number, start=last.start + len(last.line) + 1 if last else 0)
            )
        numbers.append(tail[-1].n)
    for message in tail[: len(stored)]:
        if message != (old := stored[0]):
            messages.update(tx, seq, [message])
            added += message_passages(message._replace(actions=())) if not old.text else []
            added += action_passages(message, message.actions[len(old.actions) :])
    messages.insert(tx, seq, tail[len(stored) :])
    added += [passage for message in tail[len(stored) :] for passage in message_passages(message)]
    fields |= {"length": tail[-1].start + len(tail[-1].line), _LAST_NUMBER: number}
    fields[ENDED] = max(fields.get(ENDED, tail[-1].date), *(piece.date for piece in pieces))
    conversation = _described(tx, conversation._replace(fields=fields))
    memories.grow(tx, conversation)
    embedding_queue.enqueue_from(tx, seq, passages.append(tx, seq, added))
    dream_queue.add(tx, seq)
    return conversation, numbers


def append_numbered(tx: Transaction, conversation: Memory, said: Sequence[ChatMessage]) -> Memory:
    """Add messages just as they are, with the numbers that they had in another store."""
    from limbica.retrieval.index.passages import message_passages

    seq, fields = conversation.seq, dict(conversation.fields)
    start, placed = fields.get("length", -1) + 1, []
    for message in said:
        placed.append(message._replace(start=start))
        start += len(message.line) + 1
    messages.insert(tx, seq, placed)
    fields["length"] = start - 1
    fields[_LAST_NUMBER] = max(fields.get(_LAST_NUMBER, 0), *(message.n for message in said))
    fields[ENDED] = max(fields.get(ENDED, said[0].date), *(message.date for message in said))
    memories.grow(tx, conversation := conversation._replace(fields=fields))
    added = [passage for message in placed for passage in message_passages(message)]
    embedding_queue.enqueue_from(tx, seq, passages.append(tx, seq, added))
    return conversation


def _joins(last: ChatMessage, piece: ChatMessage) -> bool:
    both_assistant = last.role == piece.role == ASSISTANT
    return both_assistant and not (last.text and piece.text) and len(last.actions) < _MOST_ACTIONS


def _last_number(tx: Transaction, conversation: Memory) -> int:
    """Version 0.1 was numbered by its migration, which could add no field."""
    if _LAST_NUMBER in conversation.fields:
        return int(conversation.fields[_LAST_NUMBER])
    return max((message.n for message in messages.latest(tx, conversation.seq, 1, 0)), default=0)


def _both_ends(tx: Transaction, seq: int) -> list[ChatMessage]:
    ending = messages.latest(tx, seq, _ENDING, _READ_CHARACTERS)
    if len(ending) < _ENDING:
        return ending
    opening = messages.after(tx, seq, -1, _OPENING, _READ_CHARACTERS)
    return [message for message in opening if message.start < ending[0].start] + ending


def _described(tx: Transaction, conversation: Memory) -> Memory:
    """With its title and summary made anew, unless a person wrote them."""
    if not (generated := conversation.fields.get(GENERATED)):
        return conversation
    read = _both_ends(tx, conversation.seq)
    has_assistant = any(message.role == ASSISTANT for message in read)
    made = {"title": title_of(read), "summary": summary_of(read) if has_assistant else None}
    return conversation._replace(fields=conversation.fields | {one: made[one] for one in generated})


def erase_messages(
    tx: Transaction, conversation: Memory, numbers: Sequence[int], now: int
) -> tuple[Memory, list[str]]:
    """Returns the conversation, and the ids of the memories that quoted them and went too."""
    stored = list(messages.every(tx, conversation.seq))
    gone = set(numbers)
    return save_messages(
        tx, conversation, stored, [one for one in stored if one.n not in gone], now
    )


def replace_content(
    tx: Transaction, conversation: Memory, content: str, now: int, author: Author
) -> tuple[Memory, list[str]]:
    """Make the content read like this. The messages that it leaves alone stay as they are."""
    stored = list(messages.every(tx, conversation.seq))
    first, start = 0, 0
    while first < len(stored) and content.startswith(f"{stored[first].line}\n", start):
        start, first = start + len(stored[first].line) + 1, first + 1
    last, end = len(stored), len(content)
    while last > first and content.endswith(f"\n{stored[last - 1].line}", start, end):
        end, last = end - len(stored[last - 1].line) - 1, last - 1
    middle = split_content(content[start:end], conversation.date)
    if first and not middle[0].prefix:  # It only goes on from the message before.
        first -= 1
        middle = split_content(f"{stored[first].line}\n{content[start:end]}", conversation.date)
    wanted = stored[:first] + _matched(stored[first:last], middle) + stored[last:]
    return save_messages(tx, conversation, stored, wanted, now, author)


def _written_by(
    author: Author, stored: list[ChatMessage], wanted: list[ChatMessage]
) -> list[ChatMessage]:
    """A message that an agent adds or rewords is not the user's, whatever its label says."""
    if author == BY_USER:
        return wanted
    before = {one.n: one.text for one in stored}
    return [one if before.get(one.n) == one.text else one._replace(trusted=False) for one in wanted]


def _matched(old: list[ChatMessage], new: list[ChatMessage]) -> list[ChatMessage]:
    """The new messages, each with the number, time and actions of the old one in its place."""
    matcher = SequenceMatcher(None, [one.line for one in old], [one.line for one in new])
    matched = list(new)
    for _, old_start, old_end, start, end in matcher.get_opcodes():
        for before, place in zip(old[old_start:old_end], range(start, end), strict=False):
            if (after := new[place]).name == before.name:
                matched[place] = before._replace(
                    text=after.text, prefix=after.prefix, suffix=after.suffix
                )
    return matched


def save_messages(
    tx: Transaction,
    conversation: Memory,
    stored: list[ChatMessage],
    wanted: list[ChatMessage],
    now: int,
    author: Author = BY_USER,
) -> tuple[Memory, list[str]]:
    """Turn the stored messages into the wanted ones, of which the new ones have no number.

    What quoted words that are gone is erased, unless it has other sources. Returns its ids too.
    """
    wanted = _written_by(author, stored, wanted)
    staying = {one.n: one for one in wanted}
    pairs = ((old, staying.get(old.n)) for old in stored)
    edits = {old.n: (old, new) for old, new in pairs if new is None or new.text != old.text}
    with scoped(tx, Scope()):
        spared = follow_edits(tx, conversation.seq, edits, author)
        note_sources.lose_messages(tx, conversation.seq, edits.keys(), spared)
    conversation, outdated = store_messages(tx, conversation, stored, wanted)
    tombstones.bury_messages(tx, conversation.seq, outdated, now)
    receipts.forget_replies(tx)
    return conversation, _erase_quoting(tx, conversation, outdated, spared)


def store_messages(
    tx: Transaction, conversation: Memory, stored: list[ChatMessage], wanted: list[ChatMessage]
) -> tuple[Memory, list[ChatMessage]]:
    """The same, but it only returns the old form of the messages that were erased or reworded."""
    from limbica.retrieval.index.passages import message_passages

    seq, old = conversation.seq, {message.n: message for message in stored}
    number, start, placed = _last_number(tx, conversation), 0, list[ChatMessage]()
    for message in wanted:
        if not message.n:
            number += 1
            message = message._replace(n=number, date=placed[-1].date if placed else message.date)
        placed.append(message._replace(start=start))
        start += len(message.line) + 1
    new = {message.n: message for message in placed}
    outdated = [one for n, one in old.items() if n not in new or _words(new[n]) != _words(one)]
    mentions.remove(tx, seq, [one.n for one in outdated])
    messages.delete(tx, seq, list(old.keys() - new.keys()))
    messages.update(tx, seq, (one for n, one in new.items() if old.get(n, one) != one))
    messages.insert(tx, seq, (one for n, one in new.items() if n not in old))
    fields: Json = conversation.fields | {"length": max(start - 1, 0), _LAST_NUMBER: number}
    if quoting := _quoting_fields(conversation, outdated, new):
        fields[GENERATED] = sorted({*fields.get(GENERATED, ()), *quoting})
    conversation = _described(tx, conversation._replace(fields=fields))
    if passages.is_stale(tx, seq):
        saving.reindex(tx, conversation)
    else:
        changed = [one for n, one in new.items() if n not in old or one[:-1] != old[n][:-1]]
        pieces = [passage for message in changed for passage in message_passages(message)]
        passages.replace(tx, seq, pieces, [one.n for one in (*outdated, *changed)])
    return saving.rewrite(tx, conversation), outdated


def _words(message: ChatMessage) -> tuple[object, ...]:
    return message.text, message.actions


def _quoting_fields(
    conversation: Memory, outdated: list[ChatMessage], left: dict[int, ChatMessage]
) -> list[str]:
    """Which of the title and the summary has a word that goes with these messages.

    A correction leaves what a person wrote alone, unless that holds what looks like a secret.
    """
    from limbica.language.query import STOP_WORDS
    from limbica.language.terms import fold, terms, word_terms, words

    written = [f for f in ("title", "summary") if f not in conversation.fields.get(GENERATED, ())]
    if not (written and outdated):
        return []
    staying = {term for message in left.values() for term in terms(message.text)}
    erased = {term for one in outdated if one.n not in left for term in terms(one.text)} - staying
    edited = {term for one in outdated if one.n in left for term in terms(one.text)} - staying

    def goes(word: str) -> bool:
        term = word_terms(word)[0]
        return term in erased or (term in edited and is_made_up(word))

    return [
        field
        for field in written
        if any(
            goes(w) for w in words(conversation.fields[field] or "") if fold(w) not in STOP_WORDS
        )
        or (field == "title" and any(_opens_with(one, conversation.headline) for one in outdated))
    ]


def _opens_with(message: ChatMessage, title: str) -> bool:
    """Version 0.1 made a title from a message too, but left no mark of that."""
    return one_line(message.text[:2_000]).startswith(title.removesuffix("…"))


def _erase_quoting(
    tx: Transaction, conversation: Memory, gone: Sequence[ChatMessage], spared: set[int]
) -> list[str]:
    """Erase what was derived from these messages, and return its ids."""
    numbers, texts = {message.n for message in gone}, [one_line(one.text) for one in gone]

    def quotes(memory: Memory) -> bool:
        if memory.seq in spared:
            return False
        if QUOTES in memory.fields:
            return not numbers.isdisjoint(memory.fields[QUOTES])
        # A feeling of version 0.1 names no message, but its trigger is a piece of one.
        triggers = [one.removesuffix("…") for one in memory.fields.get("contributing_factors", ())]
        return any(trigger in text for trigger in triggers for text in texts)

    with scoped(tx, Scope()):
        derived = [far.seq for far in links.of(tx, conversation.seq) if far.is_derived and gone]
        return erase_all(tx, list(filter(quotes, memories.by_seq(tx, derived))))


def move_dates(tx: Transaction, seq: int, dates: dict[int, int]) -> None:
    """Give messages, by their numbers, other times. The caller updates the conversation."""
    found = messages.numbered(tx, seq, list(dates))
    messages.update(tx, seq, (message._replace(date=dates[message.n]) for message in found))
    passages.set_dates(tx, seq, dates)
