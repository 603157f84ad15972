"""Making a note of a statement, or counting it toward the note that says it already."""

from datetime import datetime
from typing import TYPE_CHECKING

from limbica.domain import notes
from limbica.domain.choices import Author
from limbica.domain.projects import derived_project
from limbica.domain.records import KINDS, LEARNED_AS, QUOTES, Json, Memory
from limbica.domain.sessions.messages import ASSISTANT, ChatMessage
from limbica.domain.times import local_day, to_iso
from limbica.operations.core.mind import Mind
from limbica.operations.learning import corrections
from limbica.operations.memory import note_sources, saving
from limbica.operations.reminders import threads
from limbica.store import activity, links, memories, mentions, messages, project_roots, sayings
from limbica.store.activity import ActivityEntry, HostSession
from limbica.store.database import Transaction
from limbica.text import digest

if TYPE_CHECKING:
    from limbica.language.learning.kinds import Statement

WORTH = "_worth"  # On a proposal: how likely the user is to keep it.
_ASKS = "_asks"  # On one: the keys of the requests that it was proposed for.


class Keeper:
    """Keeps what is said in one conversation."""

    def __init__(self, mind: Mind, tx: Transaction, conversation: Memory) -> None:
        self.mind = mind
        self.tx = tx
        self.conversation = conversation
        self.project = derived_project(conversation)
        self.made: list[Memory] = []

    def keep(
        self,
        statement: "Statement",
        message: ChatMessage,
        quoted: list[int] | None = None,
        by: Author = notes.BY_USER,
    ) -> Memory | None:
        """The note that now holds it, if any. `quoted` numbers all the messages in its text."""
        tx, note = self.tx, self.draft(statement, message, quoted, by)
        if memories.was_forgotten(tx, note.origin or "", message.date):
            if statement.is_plain and not statement.only_as_correction:
                note_sources.withhold(tx, note.headline, self.conversation.seq, message)
            return None
        related = [one for one in saving.related_notes(tx, note) if one.learned_kind]
        twin = self._twin(note, related)
        # A correction takes effect though its words are only proposed as a note.
        if twin and not (statement.only_as_correction and notes.is_proposed(twin)):
            # A summary may be false, so it brings back nothing that was superseded.
            is_weak = statement.only_as_correction or (by == notes.BY_MODEL and twin.superseded_by)
            return self.repeat(twin, note, message, only_count=bool(is_weak))
        standing = [one for one in related if not notes.is_proposed(one)]
        if statement.only_as_correction and not corrections.outdated_by(note, standing):
            keys = corrections.change_keys(note)
            mentions.add(tx, keys, (self.conversation.seq, message.n), message.date)
            return None
        if twin:
            return self.repeat(twin, note, message)
        if notes.is_proposed(note) and was_dropped(tx, note):
            return None
        return self._settle(self.insert(note, message), message)

    def draft(
        self,
        statement: "Statement",
        message: ChatMessage,
        quoted: list[int] | None = None,
        by: Author = notes.BY_USER,
    ) -> Memory:
        kind, talk, project = LEARNED_AS[statement.kind], self.conversation, self.project
        if statement.everywhere and project not in project_roots.private_projects(self.tx):
            project = None
        is_moved = talk.fields.get(notes.TYPED_IN, talk.project) != talk.project
        by_assistant = message.role == ASSISTANT
        quote = None if by_assistant else statement.quote or statement.text
        until = self._end_of(statement, message)
        learned = {
            "kind": statement.kind,
            "source": {"id": talk.id, "message": message.n},
            "times": 1,
            "status": "active" if statement.is_plain else "proposed",
            "by": notes.BY_AGENT if by_assistant or is_moved else by,
            "quote": quote,
            "until": until,
        }
        fields: Json = {KINDS[kind].fields[0]: statement.text}
        fields |= {"context": statement.context} if kind == "decision" else {}
        fields |= {"learned": learned, "_source": [talk.seq, message.n]}
        fields |= {QUOTES: quoted or [message.n]}
        marks = {"_by_assistant": by_assistant, notes.WITHDRAWS: statement.withdraws}
        fields |= {name: True for name, is_set in marks.items() if is_set}
        fields |= {} if statement.is_plain else {WORTH: statement.worth}
        fields |= {_ASKS: _phrase_keys(project, statement.core)} if statement.core else {}
        note = saving.new_memory(kind, message.date, fields, project=project)
        return note._replace(origin=origin_of(note))

    def insert(self, note: Memory, message: ChatMessage) -> Memory:
        note = saving.insert(self.tx, note)
        talk = note.fields["_source"][0]
        links.add(self.tx, [links.Link(note.seq, talk, links.SOURCE)])
        sayings.add(self.tx, note.seq, [(talk, message.n)])
        if not notes.is_proposed(note):
            self.made.append(note)
            self.log(note, message, note.learned_kind or "")
        return note

    def repeat(
        self, twin: Memory, said: Memory, message: ChatMessage, *, only_count: bool = False
    ) -> Memory:
        """A note has the fullest wording and the latest date, in whatever order they are read."""
        tx, address = self.tx, (self.conversation.seq, message.n)
        note = twin
        if address not in sayings.of(tx, twin.seq):
            sayings.add(tx, twin.seq, [address])
            note = notes.with_learned(twin, times=twin.fields["learned"]["times"] + 1)
        mine, theirs = _firmness(twin), -1 if only_count else _firmness(said)
        if min(theirs, _PLAIN) >= min(mine, _PLAIN):
            is_first_plain = mine < _PLAIN <= theirs
            note = note._replace(date=said.date if is_first_plain else max(twin.date, said.date))
        if (closed := twin.fields.get(threads.CLOSED)) and closed < note.date:
            note = threads.Thread(note, note.headline).with_closed(note, None)
        if theirs > mine or (theirs == mine and self._is_better_worded(said, twin)):
            note = self._take_words(note, said)
        else:
            memories.update(tx, note)
        if not notes.is_proposed(note):
            self.made += [note] if notes.is_proposed(twin) else []
            self.log(note, message, "repeated")
        return self._settle(note, message)

    def log(self, note: Memory, message: ChatMessage, reason: str) -> None:
        session = HostSession(message.session or activity.NO_SESSION)
        activity.record(
            self.tx, session, [ActivityEntry("learned", note.seq, 0, reason)], self.mind.now
        )

    def _twin(self, note: Memory, related: list[Memory]) -> Memory | None:
        """A note that has been edited or moved is no twin of its old words."""
        from limbica.language.updates import Claims, repeats

        if same := memories.find_by_origin(self.tx, note.origin or ""):
            if origin_of(same) == note.origin:
                return same
            memories.update(self.tx, same._replace(origin=None))
        claims = Claims(note.headline)
        is_private = self.project in project_roots.private_projects(self.tx)
        alike = (
            one
            for one in related
            if one.project == note.project or (one.origin == origin_of(one) and not is_private)
            if one.fields["learned"]["until"] == note.fields["learned"]["until"]
            if (one.learned_kind == "thread") == (note.learned_kind == "thread")
            if repeats(Claims(one.headline), claims)
        )
        # Read again, as its origin may just have been taken from it.
        return next((memories.find(self.tx, one.id) for one in alike), None)

    def _is_better_worded(self, said: Memory, twin: Memory) -> bool:
        if said.project != twin.project or _firmness(twin) == _HABIT:
            return False
        if len(said.headline) != len(twin.headline):
            return len(said.headline) > len(twin.headline)
        talk, n = twin.fields.get("_source", (0, 0))
        return any(said.date < one.date for one in messages.numbered(self.tx, talk, [n or 0], 0))

    def _take_words(self, note: Memory, said: Memory) -> Memory:
        if note.project != said.project:  # It holds everywhere, and this was said for one project.
            memories.update(self.tx, note)
            return note
        kept = {name: note.fields[name] for name in note.fields.keys() & {"pinned"}}
        said = notes.with_learned(said, times=note.fields["learned"]["times"])
        if note.type != said.type:
            kind, text = note.learned_kind, {KINDS[note.type].fields[0]: said.headline}
            own = {k: v for k, v in said.fields.items() if k not in KINDS[said.type].fields}
            said = said._replace(fields=own | dict.fromkeys(KINDS[note.type].fields) | text)
            said = notes.with_learned(said, kind=kind)
        for far in links.of(self.tx, note.seq):
            if far.is_source:
                links.remove(self.tx, links.Link(note.seq, far.seq, links.SOURCE))
        links.add(self.tx, [links.Link(note.seq, self.conversation.seq, links.SOURCE)])
        return saving.rewrite(self.tx, note._replace(fields=said.fields | kept, origin=said.origin))

    def _settle(self, note: Memory, message: ChatMessage) -> Memory:
        for old in corrections.settle(self.tx, note):
            self.log(old, message, "superseded")
        if not notes.is_proposed(note):
            self._read_later_changes(note)
        return note

    def _read_later_changes(self, note: Memory) -> None:
        """A later session may have been read first, when what it changes was not known."""
        from limbica.language.learning.statements import said_by_user

        for talk, message in corrections.later_changes(self.tx, note):
            keeper = Keeper(self.mind, self.tx, talk)
            if corrections.is_retraction(message):
                keeper.retract([note], message)
            for statement in said_by_user(message.text):
                if not statement.only_as_correction:
                    continue
                change = keeper.draft(statement, message)
                corrects = corrections.outdated_by(change, [note])
                known = memories.find_by_origin(self.tx, change.origin or "") if corrects else None
                if corrects and (not known or notes.is_proposed(known)):
                    keeper.keep(statement, message)

    def retract(self, rules: list[Memory], message: ChatMessage) -> None:
        """Supersede rules by a note with no words of the user's: those asked to be forgotten."""
        from limbica.language.learning.kinds import Statement

        current = memories.by_seq(self.tx, [rule.seq for rule in rules])
        if rules := [one for one in current if notes.is_order(one) and not one.superseded_by]:
            note = self.draft(Statement("fact", _RETRACTED, withdraws=True), message)
            ended = {"by": notes.BY_AGENT, "quote": None, "until": to_iso(message.date)}
            note = self.insert(notes.with_learned(note, **ended)._replace(origin=None), message)
            for rule in rules:
                saving.supersede(self.tx, rule, note)
                self.log(rule, message, "superseded")

    def _end_of(self, statement: "Statement", message: ChatMessage) -> str | None:
        from limbica.language.learning.ends import last_day

        if statement.kind not in notes.ORDERS:
            return None
        today = datetime.fromisoformat(local_day(message.date, self.mind.zone)).date()
        last = statement.last_day or last_day(statement.quote or statement.text, today)
        return to_iso(self.mind.time(last.isoformat(), end_of_day=True)) if last else None


_RETRACTED = "The user took a rule back."
_PROPOSED, _HABIT, _AGENTS, _PLAIN = range(4)


def _firmness(note: Memory) -> int:
    """Which of two wordings stands. The user's own beat a summary, and a confirmed one all."""
    if notes.CONFIRMED in note.fields and notes.voice(note) != "data":
        return _PLAIN + 2
    if notes.is_proposed(note):
        return _PROPOSED
    by_voice = {"habit": _HABIT, "data": _AGENTS, "summary": _PLAIN, "own": _PLAIN + 1}
    return by_voice[notes.voice(note)]


def origin_of(note: Memory) -> str:
    from limbica.language.updates import Claims

    ending = filter(None, [note.fields["learned"]["until"]])
    return digest("learned", note.project, Claims(note.headline).fingerprint, *ending)


def phrase_key(project: str | None, key: str) -> str:
    return digest("phrase", project, key)


def requests_of(note: Memory) -> list[str]:
    return list(note.fields.get(_ASKS) or _phrase_keys(note.project, note.headline))


def _phrase_keys(project: str | None, text: str) -> list[str]:
    from limbica.language.learning.phrases import phrases_in

    return [phrase_key(project, one.key) for one in phrases_in(text)]


def was_dropped(tx: Transaction, note: Memory) -> bool:
    """Whether the user has dropped this proposal, or ones that held all that it asks."""
    phrases = requests_of(note)
    dropped = mentions.dropped(tx, [note.origin or "", *phrases])
    return note.origin in dropped or (bool(phrases) and dropped.issuperset(phrases))
