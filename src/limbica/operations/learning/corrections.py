"""Which learned notes supersede which. It goes by their dates, not by the order of reading."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from limbica.domain import notes
from limbica.domain.records import Memory
from limbica.domain.sessions.forget_markers import REQUEST_MARKER
from limbica.domain.sessions.messages import ChatMessage
from limbica.operations.memory import saving
from limbica.operations.reminders import threads
from limbica.store import memories, mentions, messages, project_roots
from limbica.store.database import Transaction
from limbica.text import digest

_LATER_CHANGES = 30
_READ_CHARACTERS = 20_000


def settle(tx: Transaction, note: Memory) -> list[Memory]:
    """For a note that is new, or was said again. Returns those that it has superseded."""
    successor = memories.find(tx, note.superseded_by or "")
    if successor and successor.date < note.date:
        saving.pass_pin(tx, successor, note)
        [note] = memories.by_seq(tx, [note.seq])
        memories.update(tx, note := note._replace(superseded_by=None))
    related = [one for one in saving.related_notes(tx, note) if one.learned_kind]
    if note.project in project_roots.private_projects(tx):
        related = [one for one in related if one.project]
    outdated = [one for one in outdated_by(note, related) if not _follows(tx, note, one)]
    for old in outdated:
        saving.supersede(tx, old, note)
    newer = [one for one in related if one.date > note.date and _supersedes(one, note)]
    newer = [one for one in newer if not _follows(tx, one, note)]
    if newer and not note.superseded_by and "_reinstated" not in note.fields:
        [note] = memories.by_seq(tx, [note.seq])
        saving.supersede(tx, note, min(newer, key=lambda one: one.date))
    return outdated


def settle_kept(tx: Transaction, note: Memory) -> None:
    """For a proposal that the user has kept."""
    for old in filter(
        None, (memories.find(tx, one) for one in note.fields.get(notes.REPLACES, ()))
    ):
        if not old.superseded_by and not _follows(tx, note, old):
            saving.supersede(tx, old, note)
    settle(tx, memories.by_seq(tx, [note.seq])[0])


def _follows(tx: Transaction, note: Memory, other: Memory) -> bool:
    """Whether someone has made the other its successor, against their dates."""
    found = memories.find(tx, note.superseded_by or "")
    return found is not None and (found.id == other.id or _follows(tx, found, other))


def outdated_by(note: Memory, others: Sequence[Memory]) -> list[Memory]:
    current = (one for one in others if not one.superseded_by and one.date <= note.date)
    return [one for one in current if _supersedes(note, one)]


def _supersedes(new: Memory, old: Memory) -> bool:
    from limbica.language.learning.withdrawals import names_a_rule, takes_back, withdraws
    from limbica.language.updates import Claims, corrects

    if notes.is_proposed(new) or notes.voice(new) == "habit" or notes.are_both_true(new, old):
        return False
    if new.fields.get("_source") == old.fields.get("_source"):
        return False
    # A rule for this week suspends a lasting one, and does not end it.
    if new.fields["learned"]["until"] and not old.fields["learned"]["until"]:
        return False
    is_withdrawal = notes.WITHDRAWS in new.fields
    # A summary may be false, so only the words behind it can end another note.
    is_summary = notes.voice(new) == "summary" and notes.CONFIRMED not in new.fields
    said = new.fields["learned"]["quote"] if is_summary else new.headline
    if is_withdrawal and is_summary and not takes_back(said):
        return False
    # What holds everywhere is not taken back by what one project does.
    if new.project and not old.project and not (is_withdrawal and names_a_rule(said)):
        return False
    if "thread" in (new.learned_kind, old.learned_kind):
        return new.learned_kind == old.learned_kind and threads.same_work(old, new)
    # Who often says "no code" says "go on and code" as often, and takes nothing back by it.
    if is_withdrawal and notes.voice(old) == "habit" and not names_a_rule(said):
        return False
    if is_withdrawal and old.learned_kind in notes.ORDERS:
        return not notes.is_proposed(old) and withdraws(said, old.headline)
    # To ask once for what a rule bans is not to take the rule back.
    by_denial = new.learned_kind != "fact" or old.learned_kind != "rule"
    return corrects(Claims(old.headline), Claims(said), by_denial=by_denial)


def change_keys(note: Memory) -> list[str]:
    from limbica.language.updates import Claims

    return [digest("change", note.project, term) for term in Claims(note.headline).keys]


def retraction_key(project: str | None, pair: Sequence[int]) -> str:
    """Only 16 bits depend on the two terms, as the user asked that their words be forgotten."""
    return digest("retraction", project, digest(sorted(pair))[:4])


def is_retraction(message: ChatMessage) -> bool:
    return message.text == REQUEST_MARKER


def later_changes(tx: Transaction, note: Memory) -> Iterator[tuple[Memory, ChatMessage]]:
    """The stored messages since a note that tell of a change to its subject."""
    from limbica.language.learning.withdrawals import subject_of

    keys = change_keys(note)
    if note.learned_kind == "rule":
        pairs = combinations(subject_of(note.headline)[:6], 2)
        keys += [retraction_key(note.project, pair) for pair in pairs]
    for seq, n in mentions.of(tx, keys, after=note.date)[:_LATER_CHANGES] if keys else ():
        for talk in memories.by_seq(tx, [seq]):
            found = messages.numbered(tx, seq, [n], _READ_CHARACTERS)
            yield from ((talk, one) for one in found if one.trusted)
