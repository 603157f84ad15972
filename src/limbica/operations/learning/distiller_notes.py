"""Taking in the distiller's notes. Only what a quote of the user's supports is believed."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated, NamedTuple

from limbica.domain import notes
from limbica.domain.projects import derived_project
from limbica.domain.records import Json, Memory
from limbica.domain.sessions.messages import ChatMessage
from limbica.operations.core.arguments import ID, TEXT
from limbica.operations.core.concealing import Concealer, known_to
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import BatchRule, FlagRule, ListRule, MappingRule
from limbica.operations.learning import corrections
from limbica.operations.learning.distiller_requests import (
    Source,
    Spans,
    record_answer,
    typed_after,
    words_of,
)
from limbica.operations.learning.keeping import Keeper, was_dropped
from limbica.operations.memory import saving
from limbica.operations.memory.erasure import erase_all
from limbica.store import distilling, memories
from limbica.store.database import Transaction
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.language.learning.kinds import Statement
    from limbica.types import Distilled

MOST_NOTES = 200
_LONGEST_TEXT = 500
_PROPOSAL_WORTH = 0.8
_SAYS_THE_SAME = 0.5
_NOTE = MappingRule(
    dict.fromkeys(("kind", "text", "quote", "until"), TEXT)
    | {"repeats": ID, "replaces": ListRule(ID), "everywhere": FlagRule(), "unsure": FlagRule()}
)


class _Said(NamedTuple):
    talk: Memory
    message: ChatMessage
    words: str


@operation("write", "internal", all_projects=True)
def save_distilled(
    mind: Mind,
    spans: Spans,
    written: Annotated[Sequence[Json], BatchRule(_NOTE, MOST_NOTES)] = (),
    source: Source = None,
) -> "Distilled":
    """Store the notes of a reply, and mark the messages of its request as read."""
    conceal, learned, refused = Concealer(known_to(mind)), list[Memory](), 0
    with mind.writing() as tx:
        said: list[_Said] = []
        for span in spans:
            if talk := memories.find(tx, span["id"]):
                typed = typed_after(tx, talk, span["after"])
                read = takewhile(lambda one, upto=span["upto"]: one.n <= upto, typed)  # type: ignore[misc]
                said += [_Said(talk, one, words_of(one, conceal)) for one in read]
                distilling.mark_done(tx, talk.seq, span["upto"])
        said.sort(key=lambda one: one.message.date, reverse=True)
        for entry in written:
            made = _take(mind, tx, entry, said)
            learned += made or []
            refused += made is None
        if written or any(one.words for one in said):
            record_answer(mind, tx, source, refused)
    return {
        "learned": [
            {"id": one.id, "text": one.headline, "status": one.fields["learned"]["status"]}
            for one in learned
        ],
        "refused": refused,
    }


def _take(mind: Mind, tx: Transaction, entry: Json, said: list[_Said]) -> list[Memory] | None:
    """The notes that an entry has made, or None if it is refused."""
    from limbica.language.learning import distiller
    from limbica.language.overlap import share_repeated

    places = ((one, distiller.find_quote(entry.get("quote", ""), one.words)) for one in said)
    place, quote = next(((one, quote) for one, quote in places if quote), (None, None))
    if not (place and quote):
        return None
    keeper, message = Keeper(mind, tx, place.talk), place.message
    named = _named(keeper, [entry.get("repeats", "")])
    text = one_line(entry.get("text") or (named[0].headline if named else ""))
    kind = entry.get("kind", "").casefold() or (named[0].learned_kind if named else "")
    if kind not in distiller.KINDS or not 0 < len(text) <= _LONGEST_TEXT:
        return None
    statement = _statement(kind, text, quote, entry, message)
    draft = keeper.draft(statement, message, by=notes.BY_MODEL)
    if named and not named[0].superseded_by:
        keeper.repeat(named[0], draft, message, only_count=True)
        return []
    local = [
        one
        for one in memories.learned_from(tx, place.talk.seq, message.n)
        if notes.voice(one) != "summary" and one.learned_kind not in (None, "thread")
        if share_repeated(quote, one.fields["learned"]["quote"] or "") > _SAYS_THE_SAME
    ]
    is_known = any(notes.voice(one) == "own" for one in local)
    if is_known or was_dropped(tx, keeper.draft(statement._replace(text=quote), message)):
        return []
    erase_all(tx, [one for one in local if notes.is_unlisted(one)])
    return _keep(keeper, statement, message, draft, entry)


def _statement(kind: str, text: str, quote: str, entry: Json, message: ChatMessage) -> "Statement":
    from limbica.language.learning.distiller import is_surely_own
    from limbica.language.learning.kinds import Statement
    from limbica.language.learning.wordings.rules import EVERYWHERE

    last_day = None
    with suppress(ValueError):
        last_day = date.fromisoformat(entry.get("until", ""))
    # A fact or a decision is told as data. An order must not come from an unannounced paste.
    is_believed = kind in ("fact", "decision") or is_surely_own(quote, message.text)
    return Statement(
        "fact" if kind == "withdrawal" else kind,  # type: ignore[arg-type]
        text,
        everywhere=bool(entry.get("everywhere")) and EVERYWHERE(quote),
        is_plain=is_believed and not entry.get("unsure"),
        worth=_PROPOSAL_WORTH,
        withdraws=kind == "withdrawal",
        quote=quote,
        last_day=last_day,
    )


def _keep(
    keeper: Keeper, statement: "Statement", message: ChatMessage, draft: Memory, entry: Json
) -> list[Memory]:
    """A true quote can get a false summary, so what the quote does not bear out is proposed."""
    from limbica.language.learning.distiller import ends, is_surely_own

    tx, quote = keeper.tx, statement.quote or ""
    related = [one for one in saving.related_notes(tx, draft) if one.learned_kind]
    rivals = corrections.outdated_by(notes.with_learned(draft, by=notes.BY_USER), related)
    rivals = list(
        {one.id: one for one in _named(keeper, entry.get("replaces", ())) + rivals}.values()
    )
    rivals = [one for one in rivals if not (one.superseded_by or notes.is_proposed(one))]
    older = [one for one in rivals if one.date <= message.date]
    is_borne_out = all(
        any(ends(quote, words or "") for words in (one.headline, one.fields["learned"]["quote"]))
        and (one.project or not draft.project)
        and (not notes.is_order(one) or is_surely_own(quote, message.text))
        for one in older
    )
    if statement.withdraws and not older:
        return []
    statement = statement._replace(is_plain=statement.is_plain and is_borne_out)
    note = keeper.keep(statement, message, by=notes.BY_MODEL)
    made = [note] if note and note.fields["learned"]["times"] == 1 else []
    if note and notes.is_proposed(note) and older:
        replaces = {notes.REPLACES: [one.id for one in older]}
        memories.update(tx, note._replace(fields=note.fields | replaces))
    elif note and not note.superseded_by:
        for old in memories.by_seq(tx, [one.seq for one in older if one.seq != note.seq]):
            if not old.superseded_by:
                saving.supersede(tx, old, note)
                keeper.log(old, message, "superseded")
    if entry.get("everywhere") and note and note.project:
        wider = statement._replace(everywhere=True, is_plain=False)
        made += filter(None, [keeper.keep(wider, message, by=notes.BY_MODEL)])
    return made


def _named(keeper: Keeper, ids: Sequence[str]) -> list[Memory]:
    """Those of the notes that the request could have held."""
    found = filter(None, (memories.find(keeper.tx, one) for one in ids))
    project = derived_project(keeper.conversation)
    return [one for one in found if one.learned_kind and one.project in (project, None)]
