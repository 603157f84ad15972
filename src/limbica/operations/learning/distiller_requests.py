"""What is sent to the distiller, and the account of how much. Clients ask the model themselves."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated

from limbica.domain import notes
from limbica.domain.filters import Filters
from limbica.domain.projects import PERSONAL, Audience
from limbica.domain.records import LEARNED_AS, NOTE_TYPES, Json, Memory
from limbica.domain.sessions.forget_markers import REQUEST_MARKER
from limbica.domain.sessions.messages import ChatMessage
from limbica.domain.times import HOUR, MINUTE, local_day, to_iso
from limbica.operations.core.arguments import ID, NAME, Flag, OptionalName, Text
from limbica.operations.core.audience import audience
from limbica.operations.core.concealing import Concealer, known_to
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import BatchRule, MappingRule, NumberRule
from limbica.operations.learning.lessons import SKIPPED, is_with_assistant, may_teach
from limbica.operations.learning.places import FOLDER, SessionPlace, places_of
from limbica.store import distilling, entities, memories, messages, project_roots, sayings
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import DistillerBacklog, DistillerPlaces, DistillerRequest, DistillerStatus

_STATE = "distiller"
_BATCH_CHARACTERS = 16_000
_NOTES_CHARACTERS = 6_000
_READ_CHARACTERS = 20_000
_PAGE = 200
_CONVERSATIONS = 200  # In one request.
_CONTEXT, _CONTEXT_CHARACTERS = 2, 300
# Each request repeats the instructions and the notes, so a few new words wait for more.
_GAP, _WORTH_SENDING = 10 * MINUTE, 6_000
_FIRST_WAIT, _LONGEST_WAIT = 5 * MINUTE, 6 * HOUR

_COUNT = NumberRule(0, 2**53, whole=True)
_SPAN = MappingRule({"id": ID, "after": _COUNT, "upto": _COUNT}, ["id", "after", "upto"])
_PLACE = MappingRule({"project": NAME, "folder": FOLDER}, ["project"])
# The messages of conversations that a request covers.
Spans = Annotated[Sequence[Json], BatchRule(_SPAN, 100_000)]
Source = Annotated[OptionalName, "The host whose sessions are sent. Default: all"]


@operation("read", "internal", all_projects=True)
def get_distiller_backlog(mind: Mind, source: Source = None) -> "DistillerBacklog":
    """The projects with sessions to read, the latest first, and no private one."""
    with mind.reading() as tx:
        return {"items": list(dict.fromkeys(o.project or PERSONAL for o in _waiting(tx, source)))}


@operation("read", "internal", all_projects=True)
def get_distiller_places(
    mind: Mind, project: Annotated[str, NAME], source: Source = None
) -> "DistillerPlaces":
    """Where a project's waiting sessions and its notes were said. Clients know the rules there."""
    where = audience(mind, project)
    with mind.reading() as tx:
        seqs = [one.seq for one in _waiting(tx, source, project)]
        said = [*memories.by_seq(tx, seqs), *_told(tx, where)]
        places, known = (
            {place for one in said for place in places_of(tx, one)},
            project_roots.every(tx),
        )
    return {
        "places": [{"project": name, "folder": folder} for name, folder in places],
        "roots": {
            name: [root.folder for root in known if root.name == name]
            for name in {place.project for place in places}
        },
    }


@operation("write", "internal", all_projects=True)
def prepare_distillation(
    mind: Mind,
    project: Annotated[str, NAME],
    places: Annotated[Sequence[Json], BatchRule(_PLACE, 100_000), "Those that may be sent"],
    day_cap: Annotated[int, _COUNT],
    source: Source = None,
    background: Flag = False,
    dry_run: Flag = False,
    sent: Annotated[Spans, "What a dry run has shown already"] = (),
) -> "DistillerRequest":
    """The next request for a project, counted against the day's cap."""
    from limbica.language.learning.distiller import INSTRUCTIONS

    conceal, where = Concealer(known_to(mind)), audience(mind, project)
    allowed = {SessionPlace(**one) for one in places}
    with mind.reading() if dry_run else mind.writing() as tx:
        state = _state(mind, tx)
        failure = state["failures"].get(source or "", {})
        if background and mind.now < failure.get("retry", 0):
            return {"outcome": "waiting", "request": "", "spans": []}
        told = [one for one in _told(tx, where) if places_of(tx, one) <= allowed]
        known = _notes(mind, told, conceal)
        # A smaller request may get the answer that a larger one did not.
        room = _BATCH_CHARACTERS >> min(failure.get("count", 0), 2)
        left = day_cap - state["sent"] - len(INSTRUCTIONS) - len(_as_text(known, []))
        batch = _Batch(mind, tx, conceal, room if dry_run else min(room, left))
        shown = {span["id"]: span["upto"] for span in sent}
        for waiting in _waiting(tx, source, project):
            [talk] = memories.by_seq(tx, [waiting.seq])
            if places_of(tx, talk) <= allowed and not batch.add(talk, waiting, shown):
                break
        request = _as_text(known, batch.sessions[::-1]) if batch.sessions else ""
        if not request and batch.is_full:
            return {"outcome": "capped", "request": "", "spans": []}
        is_soon = mind.now - state["last"] < _GAP and batch.size < _WORTH_SENDING
        if request and background and is_soon and not batch.is_full:
            return {"outcome": "waiting", "request": "", "spans": []}
        if request and not dry_run:
            spent = state["sent"] + len(INSTRUCTIONS) + len(request)
            entities.set_state(tx, _STATE, state | {"sent": spent, "last": mind.now})
    return {"outcome": "ready" if batch.spans else "done", "request": request, "spans": batch.spans}


@operation("write", "internal", all_projects=True)
def record_distiller_failure(mind: Mind, error: Text, source: Source = None) -> "DistillerStatus":
    """Make the background wait before it asks again, for longer after each failure."""
    with mind.writing() as tx:
        state = _state(mind, tx)
        count = state["failures"].get(source or "", {}).get("count", 0) + 1
        retry = mind.now + min(_FIRST_WAIT * 2 ** min(count - 1, 10), _LONGEST_WAIT)
        state["failures"][source or ""] = {"count": count, "retry": retry, "error": error}
        entities.set_state(tx, _STATE, state)
        return _status(state)


@operation("read", "internal", all_projects=True)
def get_distiller_status(mind: Mind) -> "DistillerStatus":
    """What was sent today, how many notes were refused, and which distillers are failing."""
    with mind.reading() as tx:
        return _status(_state(mind, tx))


def record_answer(mind: Mind, tx: Transaction, source: str | None, refused: int) -> None:
    state = _state(mind, tx)
    state["failures"].pop(source or "", None)
    entities.set_state(tx, _STATE, state | {"refused": state["refused"] + refused})


def _state(mind: Mind, tx: Transaction) -> Json:
    state: Json = {"last": 0, "refused": 0, "failures": {}} | (entities.get_state(tx, _STATE) or {})
    today = local_day(mind.now, mind.zone)
    return state if state.get("day") == today else state | {"day": today, "sent": 0}


def _status(state: Json) -> "DistillerStatus":
    return {
        "sent_today": state["sent"],
        "refused": state["refused"],
        "failures": [
            {"source": source or None, "error": one["error"], "retry": to_iso(one["retry"])}
            for source, one in state["failures"].items()
        ],
    }


def _waiting(
    tx: Transaction, source: str | None, project: str | None = None
) -> list[distilling.Waiting]:
    private = project_roots.private_projects(tx)
    found = (one for one in distilling.waiting(tx, source) if one.project not in private)
    return [one for one in found if project in (None, one.project or PERSONAL)]


def _told(tx: Transaction, where: Audience) -> list[Memory]:
    told = Filters(NOTE_TYPES, include_superseded=False, learned=tuple(LEARNED_AS), audience=where)
    return memories.newest(tx, told, _PAGE)


def _as_text(known: list[Json], sessions: list[Json]) -> str:
    return json.dumps({"notes": known, "sessions": sessions}, ensure_ascii=False)


def _notes(mind: Mind, found: list[Memory], conceal: Concealer) -> list[Json]:
    """The newest that fit, of those that any host would be told in this project."""
    known, room = [], _NOTES_CHARACTERS
    for note in found:
        if notes.is_standing(note, mind.now) and notes.voice(note) in ("own", "summary"):
            room -= len(note.headline) + len(note.id)
            if room > 0 and note.learned_kind != "thread":
                known.append({"id": note.id, "text": conceal(note.headline)[0]})
    return known


def typed_after(tx: Transaction, talk: Memory, after: int) -> Iterator[ChatMessage]:
    """The messages that may teach a note."""
    after = max(after, talk.fields.get(SKIPPED, 0))
    start, withheld = messages.start_after(tx, talk.seq, after), sayings.withheld(tx, [talk.seq])
    if start is None or not is_with_assistant(tx, talk):
        return
    start -= 1
    while page := messages.after(tx, talk.seq, start, _PAGE, _READ_CHARACTERS):
        for message in page:
            is_new = message.n > after and (talk.seq, message.n) not in withheld
            if is_new and may_teach(talk, message) and message.text != REQUEST_MARKER:
                yield message
        start = page[-1].start


def words_of(message: ChatMessage, conceal: Concealer) -> str:
    from limbica.language.learning.distiller import words_to_send

    return words_to_send(conceal(message.text)[0])


class _Batch:
    """The sessions of one request, the newest first."""

    def __init__(self, mind: Mind, tx: Transaction, conceal: Concealer, room: int) -> None:
        self._mind, self._tx, self._conceal, self._room = mind, tx, conceal, room
        self.sessions: list[Json] = []
        self.spans: list[Json] = []
        self.size = 0
        self.is_full = False

    def add(self, talk: Memory, waiting: distilling.Waiting, shown: dict[str, int]) -> bool:
        """Returns whether there is room for more."""
        after = upto = max(waiting.done, shown.get(talk.id, 0))
        session: Json = {}
        for message in typed_after(self._tx, talk, after) if after < waiting.last else ():
            if words := words_of(message, self._conceal):
                opening = session or self._opening(talk, message, after)
                cost = _size(words) + (0 if session else _size(opening))
                if self.size + cost > self._room:
                    self.is_full = True
                    break
                self.size += cost
                session = opening
                session["messages"].append(words)
            upto = message.n
        upto = upto if self.is_full else max(upto, waiting.last)
        self.sessions += [session] if session else []
        self.spans += [{"id": talk.id, "after": after, "upto": upto}] if upto > after else []
        return not self.is_full and len(self.spans) < _CONVERSATIONS

    def _opening(self, talk: Memory, first: ChatMessage, after: int) -> Json:
        earlier = typed_after(self._tx, talk, max(after - 10 * _CONTEXT, 0)) if after else ()
        read = takewhile(lambda one: one.n <= after, earlier)
        context = [w[:_CONTEXT_CHARACTERS] for one in read if (w := words_of(one, self._conceal))]
        day = {"date": local_day(first.date, self._mind.zone)}
        return day | ({"earlier": context[-_CONTEXT:]} if context else {}) | {"messages": []}


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False)) + len(", ")
