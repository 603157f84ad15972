"""Taking an import's notes: each once, and a reworded line in the place of its old wording."""

from collections import Counter, defaultdict
from typing import NamedTuple

from limbica.domain.records import Json, Memory
from limbica.operations.core.mind import Mind
from limbica.operations.intake.conversation_intake import past_time
from limbica.operations.intake.format_6 import NOTE_KEY, claim_note, stored_note
from limbica.operations.memory import saving
from limbica.store import memories
from limbica.store.database import Transaction

_SAME_NOTE = 0.5  # The share of their words that two wordings of one note have in common.
_TELLING = 200  # A word that more of the lines have says nothing about which is which.


def take_note(mind: Mind, tx: Transaction, item: Json, dry_run: bool) -> str:
    """Returns the outcome that an import counts."""
    if stored := stored_note(tx, item):
        if stored.origin != item["origin"] and NOTE_KEY not in stored.fields and not dry_run:
            claim_note(tx, stored, item)
        return "known"
    if any(memories.was_released(tx, item[name]) for name in ("origin", "former") if name in item):
        return "released"
    if not dry_run:
        fields = {"event": item["text"]} | ({NOTE_KEY: item["origin"]} if "lead" in item else {})
        labels = {name: item.get(name) for name in ("project", "person", "tags")}
        note = saving.new_memory("moment", past_time(mind, item["date"]), fields, **labels)
        saving.insert(tx, note._replace(origin=item["origin"]))
    return "notes"


class _Line(NamedTuple):
    memory: Memory
    headings: list[str]
    words: set[int]  # The telling ones, as keyword terms.
    name: int | None  # Of those, the one that it starts with, if that has a capital.


def supersede_reworded(tx: Transaction, edit: Json) -> int:
    """Pair the lines that a file lost with those that it gained. Returns how many pairs."""
    gone = [line for line in _lines(tx, edit["gone"]) if not line.memory.superseded_by]
    holders = defaultdict(list)
    for place, line in enumerate(gone):
        for word in line.words:
            holders[word].append(place)
    pairs = []
    for added in _lines(tx, edit["added"]):
        telling = (holders[word] for word in added.words if len(holders[word]) <= _TELLING)
        for place, _ in Counter(p for places in telling for p in places).most_common(5):
            pairs.append((_likeness(gone[place], added), gone[place].memory, added.memory))
    paired: set[str] = set()
    for likeness, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _SAME_NOTE and old.id != new.id and not paired & {old.id, new.id}:
            paired |= {old.id, new.id}
            if new.superseded_by:  # The line went back to an earlier wording.
                memories.update(tx, new._replace(superseded_by=None))
            saving.supersede(tx, old, new._replace(superseded_by=None))
    return len(paired) // 2


def _likeness(old: _Line, new: _Line) -> float:
    from limbica.language.updates import Claims, corrects

    if old.headings != new.headings:  # It only moved, or its heading was renamed.
        return float(old.words == new.words)
    names = {old.name, new.name}
    if None not in names and names < old.words ^ new.words:
        return 0  # "Ann's phone is 555 1234" says nothing of "Ben's phone is 555 9876".
    shared = 2 * len(old.words & new.words) / (len(old.words) + len(new.words))
    texts = (line.memory.headline.split(maxsplit=len(line.headings))[-1] for line in (old, new))
    return _SAME_NOTE if shared < _SAME_NOTE and corrects(*map(Claims, texts)) else shared


def _lines(tx: Transaction, items: list[Json]) -> list[_Line]:
    from limbica.language.query import STOP_WORDS
    from limbica.language.terms import fold, word_terms, words

    found = []
    for item in items:
        if (memory := stored_note(tx, item)) is not None:
            *headings, text = memory.headline.split(maxsplit=item["lead"])
            body = words(text)
            telling = [word for word in body if fold(word) not in STOP_WORDS] or body
            terms = [word_terms(word)[0] for word in telling]
            is_named = body and telling[0] == body[0] and body[0][0].isupper()
            found.append(_Line(memory, headings, set(terms), terms[0] if is_named else None))
    return found
