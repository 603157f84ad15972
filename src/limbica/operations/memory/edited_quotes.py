"""What outlives a correction of the message that it was made from."""

from collections.abc import Mapping

from limbica.domain.choices import Author
from limbica.domain.notes import BY_AGENT, with_learned
from limbica.domain.records import KINDS, QUOTES, Memory, texts_in
from limbica.domain.sessions.messages import ChatMessage
from limbica.operations.memory import saving
from limbica.operations.traces.wisdom import reword_derived
from limbica.store import links, memories, sayings
from limbica.store.database import Transaction

# By number: a message as it was, and as it will be, or None if it is erased.
Edits = Mapping[int, tuple[ChatMessage, ChatMessage | None]]


def follow_edits(tx: Transaction, talk: int, edits: Edits, author: Author) -> set[int]:
    """Returns the seq of each memory that the edited messages still bear out.

    A note whose own words were corrected takes the correction.
    """
    if not any(new for _, new in edits.values()):
        return set()
    said = sayings.in_conversation(tx, talk)
    derived = {far.seq for far in links.of(tx, talk) if far.is_derived}
    staying = set()
    for memory in memories.by_seq(tx, sorted(derived | said.keys())):
        quoted = memory.fields.get(QUOTES, ()) if memory.seq in derived else ()
        stating = set(said.get(memory.seq, ()))
        followed: Memory | None = memory
        for n in sorted(edits.keys() & {*quoted, *stating}):
            old, new = edits[n]
            if followed and new and n in stating:
                followed = _restated(followed, old.text, new.text, n in quoted, author)
            elif followed and not (new and _is_borne_out(followed, old.text, new.text)):
                followed = None
        if followed and followed != memory:
            reword_derived(tx, saving.rewrite(tx, followed))
        if followed and (quoted or stating):
            staying.add(memory.seq)
    return staying


def _restated(note: Memory, old: str, new: str, rests_here: bool, author: Author) -> Memory | None:
    from limbica.language.overlap import corrected_quote

    quote = note.fields["learned"].get("quote") or note.headline
    if (words := corrected_quote(quote, old, new)) is None:
        return None
    if not rests_here:
        return note
    if words != quote:
        if note.headline == quote:
            note = note._replace(fields=note.fields | {KINDS[note.type].fields[0]: words})
        # Its old words, said again, are another statement.
        note = with_learned(note, quote=words)._replace(origin=None)
        note = with_learned(note, by=author) if author == BY_AGENT else note
    return None if _keeps_removed_words(note, old, new) else note


def _is_borne_out(memory: Memory, old: str, new: str) -> bool:
    from limbica.language.overlap import is_correction

    return is_correction(old, new) and not _keeps_removed_words(memory, old, new)


def _keeps_removed_words(memory: Memory, old: str, new: str) -> bool:
    from limbica.language.overlap import removed_words
    from limbica.language.terms import fold, words

    held = {fold(word) for text in texts_in(memory.fields) for word in words(text)}
    return not held.isdisjoint(removed_words(old, new))
