"""A learned note rests on every message in which it was said, and stays while one is left."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from limbica.domain.notes import BY_AGENT, BY_MODEL
from limbica.domain.projects import derived_project
from limbica.domain.records import KINDS, QUOTES, Memory
from limbica.domain.sessions.messages import ASSISTANT, USER, ChatMessage
from limbica.operations.memory import saving
from limbica.operations.traces.wisdom import reword_derived
from limbica.store import links, memories, messages, project_roots, sayings
from limbica.store.database import Transaction
from limbica.store.messages import Address

_ECHO = 0.5  # The share of a note's words that a reply must have to be saying it again.
_REPLIES = 50
_READ_CHARACTERS = 20_000


def said_in(tx: Transaction, note: Memory) -> Iterator[tuple[int, ChatMessage]]:
    """Each message that says a note, with the seq of its conversation."""
    for talk, n in sayings.of(tx, note.seq):
        if n == sayings.UNNUMBERED:
            yield from ((talk, one) for one in _likeliest(tx, note, talk))
        else:
            yield from ((talk, one) for one in messages.numbered(tx, talk, [n]))


def _likeliest(tx: Transaction, note: Memory, talk: int) -> list[ChatMessage]:
    from limbica.language.overlap import share_repeated

    first = tuple(note.fields.get("_source", ()))
    shares = {
        one: share_repeated(note.headline, one.text[:_READ_CHARACTERS])
        for one in messages.every(tx, talk)
        if one.role == USER and (talk, one.n) != first
    }
    return [max(shares, key=shares.__getitem__)] if any(shares.values()) else []


def lose_messages(
    tx: Transaction, talk: int, numbers: Collection[int] | None = None, spared: Collection[int] = ()
) -> None:
    """Call it before these messages go, or with no numbers their whole conversation.

    A note that was also said elsewhere comes to rest there, and so does not go with them.
    """
    for note in memories.by_seq(tx, sorted(sayings.in_conversation(tx, talk).keys() - spared)):
        said = list(said_in(tx, note))
        left = [
            (seq, one)
            for seq, one in said
            if seq != talk or (numbers is not None and one.n not in numbers)
        ]
        if not left or len(left) == len(said):
            continue
        sayings.remove(tx, note.seq, sayings.of(tx, note.seq))
        sayings.add(tx, note.seq, [(seq, one.n) for seq, one in left])
        learned = note.fields["learned"]
        times = max(learned["times"] - len(said) + len(left), 1)
        note = note._replace(fields=note.fields | {"learned": learned | {"times": times}})
        quoted = note.fields.get(QUOTES, ())
        rests_here = note.fields.get("_source", [None])[0] == talk
        if rests_here and (numbers is None or any(n in numbers for n in quoted)):
            _rest_on(tx, note, left)
        else:
            memories.update(tx, note)


def _rest_on(tx: Transaction, note: Memory, left: list[tuple[int, ChatMessage]]) -> None:
    """The note takes the words of the earliest message that is left, a public one if it can."""
    from limbica.language.overlap import holds, nearest_sentence

    private = project_roots.private_projects(tx)
    talks = {one.seq: one for one in memories.by_seq(tx, [seq for seq, _ in left])}
    seq, message = min(left, key=lambda one: (talks[one[0]].project in private, one[1].date))
    learned = note.fields["learned"] | {"source": {"id": talks[seq].id, "message": message.n}}
    fields = note.fields | {"learned": learned, "_source": [seq, message.n], QUOTES: [message.n]}
    before, n = note.fields["_source"]
    was_rewritten = learned.get("by") != BY_MODEL and not any(
        holds(one.text, note.headline) for one in messages.numbered(tx, before, [n])
    )
    words = learned.get("quote") or note.headline
    if not holds(message.text, words):
        words = nearest_sentence(words, message.text[:_READ_CHARACTERS])
        if "quote" in learned:
            learned["quote"] = words
        if not was_rewritten or note.type == "decision":
            fields[KINDS[note.type].fields[0]] = words
            learned |= {} if message.trusted else {"by": BY_AGENT}
    if note.type == "decision":
        fields["context"] = None  # It quoted the question that led to the first.
    project = derived_project(talks[seq]) if talks[seq].project in private else note.project
    links.remove(tx, links.Link(note.seq, before, links.SOURCE))
    links.add(tx, [links.Link(note.seq, seq, links.SOURCE)])
    moved = note._replace(fields=fields, date=message.date, project=project)
    reword_derived(tx, saving.rewrite(tx, moved))


def withhold(tx: Transaction, statement: str, talk: int, message: ChatMessage) -> list[Address]:
    """Never again tell a forgotten statement's message unasked, nor the replies that repeat it."""
    from limbica.language.overlap import share_repeated

    following = messages.after(tx, talk, message.start, _REPLIES, _READ_CHARACTERS)
    replies = takewhile(lambda one: one.role == ASSISTANT, following)
    echoes = [one for one in replies if share_repeated(statement, one.text) >= _ECHO]
    said = [(talk, one.n) for one in (message, *echoes)]
    sayings.withhold(tx, said)
    return said


def withhold_sources(tx: Transaction, note: Memory) -> list[Memory]:
    """For a note that is being forgotten. Returns the feelings and traces that quote its words."""
    from limbica.language.overlap import share_repeated

    quoting = []
    for talk, message in said_in(tx, note):
        numbers = {n for _, n in withhold(tx, note.headline, talk, message)}
        derived = [far.seq for far in links.of(tx, talk) if far.is_derived]
        for one in memories.by_seq(tx, derived):
            if one.learned_kind or numbers.isdisjoint(one.fields.get(QUOTES, ())):
                continue
            words = " ".join([one.headline, *one.fields.get("contributing_factors", ())])
            if share_repeated(note.headline, words) >= _ECHO:
                quoting.append(one)
    return quoting
