"""Finding everything about one subject, and then releasing exactly what was found."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, cast

from limbica.bounds import Bounds
from limbica.domain import limits
from limbica.domain.errors import InvalidInputError, UnavailableError
from limbica.domain.records import GENERATED, Json, Memory, texts_in
from limbica.domain.sessions.forget_markers import REPLY_MARKER, REQUEST_MARKER
from limbica.domain.sessions.messages import ASSISTANT, ChatMessage
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import ID, Query
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import BatchRule, ChoiceRule, LineRule, MappingRule
from limbica.operations.memory import erasure, message_writing
from limbica.operations.memory.conversations import MESSAGE_NUMBER
from limbica.operations.memory.forgetting import release_all
from limbica.operations.memory.index_keeping import index_view
from limbica.operations.memory.profile import SECTIONS
from limbica.operations.memory.search import search_memories
from limbica.store import entities, index_rows, memories, messages, passages, profile, statistics
from limbica.store.database import Transaction
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import FoundAbout, FoundText, MemoryType, ReleasedFound

_PAGE = 500
_SHOWN_CHARACTERS = 160
_EMBEDDED_CHARACTERS = 600
_DESCRIPTIONS = ("title", "summary")
_LABELS = ("source", "person", "tags")

_TAG = LineRule(limits.TAG_CHARACTERS, holds_prose=False)
_FOUND = MappingRule(
    {
        "id": ID,
        "message": MESSAGE_NUMBER,
        "field": ChoiceRule(_DESCRIPTIONS + _LABELS),
        "tag": _TAG,
    },
    required=["id"],
)


class _Subject:
    """The words of a subject, each of which a text may have in any form."""

    def __init__(self, about: str, bounds: Bounds) -> None:
        from limbica.language.query import STOP_WORDS
        from limbica.language.sieve import Sieve
        from limbica.language.terms import fold, is_unspaced, terms, word_terms, words

        wanted = [word for word in words(about) if fold(word) not in STOP_WORDS]
        if not wanted:
            raise InvalidInputError("Say what to forget in words of its own, such as 'my biopsy'.")
        self.words = wanted
        self._bounds = bounds
        self._terms: Callable[[str], list[int]] = terms
        self._wanted = [set(word_terms(w) if is_unspaced(w) else word_terms(w)[:1]) for w in wanted]
        self.may_be_in = Sieve(wanted).passes

    def is_in(self, text: str, cosine: float | None) -> bool:
        if self.has_all(text):
            return True
        if cosine is None:
            return False
        bounds = self._bounds
        return cosine >= (bounds.about_with_a_word if self.has_any(text) else bounds.about)

    def has_all(self, text: str) -> bool:
        return self.may_be_in(text) and all(self._found(text))

    def has_any(self, text: str) -> bool:
        return any(self._found(text))

    def _found(self, text: str) -> list[bool]:
        present = set(self._terms(text))
        return [word <= present for word in self._wanted]


@operation("read", "internal", uses_model=True)
def find_about(mind: Mind, about: Query) -> "FoundAbout":
    """The memories and messages that are about a subject, and the replies to those messages."""
    subject = _Subject(about, mind.bounds)
    warning = None
    try:
        strong = _strong_matches(mind, about)
    except UnavailableError as error:
        strong, warning = {}, f"Only its words were looked for, not its meaning. {error}"
    items: list[FoundText] = []
    holding, as_of = _conversations_holding(mind, subject)
    with mind.reading() as tx:
        holding |= {row.seq for row in index_rows.changed_since(tx, as_of)}
        holding.update(passages.stale(tx))
        worded = {seq for seq, text in memories.raw_texts(tx, _PAGE) if subject.may_be_in(text)}
        for memory in _in_order(tx, holding | worded | strong.keys()):
            near = strong.get(memory.seq, {})
            if memory.type == "conversation":
                items += _in_labels(memory, subject)
                if near or memory.seq in holding:
                    items += _in_messages(tx, memory, subject, near)
            elif memory.type != "dream" and subject.is_in(_text_of(memory), near.get(0)):
                items.append(_found(memory, _text_of(memory), subject))
        entries = [
            f"{section}: {versions[0].name}"
            for section in SECTIONS
            for versions in profile.entries(tx, section)
            if any(subject.has_all(f"{one.name} {one.text}") for one in versions)
        ]
        projects = list(filter(subject.has_all, statistics.by(tx, "project")))
        left_out = bool(tx.scope.hidden)
    return {
        "items": items,
        "profile": entries,
        "projects": projects,
        "private_left_out": left_out,
        "warning": warning,
    }


@operation("destroy", "internal", mood="changes")
def release_found(
    mind: Mind, items: Annotated[Sequence[Json], BatchRule(_FOUND, limits.MESSAGES)]
) -> "ReleasedFound":
    """Erase these memories, messages and labels together. Any that is gone is passed."""
    parts: dict[str, list[Json]] = defaultdict(list)
    for item in items:
        parts[item["id"]].append(item)
    whole, erased, message_count = [], [], 0
    with mind.writing() as tx:
        for memory in filter(None, [memories.find(tx, one) for one in parts]):
            if any(item.keys() == {"id"} for item in parts[memory.id]):
                whole.append(memory)
            elif memory.type == "conversation":
                numbers = [item["message"] for item in parts[memory.id] if "message" in item]
                message_count += len(messages.numbered(tx, memory.seq, numbers, 0))
                memory = _without_labels(memory, parts[memory.id])
                erased += message_writing.erase_messages(tx, memory, numbers, mind.now)[1]
        released, sources = release_all(mind, tx, whole)
    return {
        "memories": erased + released,
        "messages": message_count,
        "not_reached": erasure.scrub(mind, sources=[one for one in sources if one not in parts]),
    }


def _strong_matches(mind: Mind, about: str) -> dict[int, dict[int, float]]:
    """The cosine of each strong match, by memory and then by message, or 0 for a note.

    An excerpt may be shown only for its neighbour or its title, so each is measured by itself.
    """
    import numpy as np

    items = search_memories(mind, about, limits.PAGE_ITEMS, include_superseded=True)["items"]
    texts: dict[tuple[int, int], str] = {}
    with mind.reading() as tx:
        for item in items:
            if item["match"] != "strong" or not (memory := memories.find(tx, item["id"])):
                continue
            numbers = [one["message"] for one in item.get("excerpts", ())]
            quoted = messages.numbered(tx, memory.seq, numbers, _EMBEDDED_CHARACTERS)
            texts |= {(memory.seq, one.n): one.text for one in quoted if one.text}
            if memory.type != "conversation":
                texts[memory.seq, 0] = item["text"][:_EMBEDDED_CHARACTERS]
    embeddings = mind.embedder.embed([about, *texts.values()])
    asked, *vectors = (np.frombuffer(one.vector, "<f2").astype(np.float32) for one in embeddings)
    found: dict[int, dict[int, float]] = defaultdict(dict)
    for (seq, number), vector in zip(texts, vectors, strict=True):
        found[seq][number] = float(asked @ vector)
    return found


def _conversations_holding(mind: Mind, subject: _Subject) -> tuple[set[int], int]:
    """Those with a message that may have all of the words, and the change that this is as of."""
    from limbica.retrieval.index.lookup import memories_holding

    with index_view(mind) as view:
        return memories_holding(view.table, subject.words), entities.changes(view.tx)


def _in_order(tx: Transaction, seqs: set[int]) -> Iterator[Memory]:
    ordered = sorted(seqs)
    for first in range(0, len(ordered), _PAGE):
        yield from memories.by_seq(tx, ordered[first : first + _PAGE])


def _text_of(memory: Memory) -> str:
    texts = (memory.headline, *texts_in(memory.fields), *memory.tags, memory.person)
    return " · ".join(dict.fromkeys(filter(None, texts)))


def _without_labels(conversation: Memory, items: list[Json]) -> Memory:
    """A title or a summary that goes is made anew from the messages that are left."""
    fields = {item["field"] for item in items if "field" in item}
    generated = sorted({*conversation.fields.get(GENERATED, ()), *fields.difference(_LABELS)})
    cleared = {"source": None} if "source" in fields else {}
    tags = {item["tag"] for item in items if "tag" in item}
    return conversation._replace(
        fields=conversation.fields | cleared | {GENERATED: generated},
        person=None if "person" in fields else conversation.person,
        tags=tuple(tag for tag in conversation.tags if tag not in tags),
    )


def _in_labels(conversation: Memory, subject: _Subject) -> "Iterator[FoundText]":
    labels = {field: conversation.fields[field] for field in _DESCRIPTIONS}
    labels["person"] = conversation.person
    if not conversation.origin:  # An import's source is the name of its host or format.
        labels["source"] = conversation.fields["source"]
    for field, label in labels.items():
        if field not in conversation.fields.get(GENERATED, ()) and subject.has_all(label or ""):
            yield {**_found(conversation, label, subject), "field": field}
    for tag in filter(subject.has_all, conversation.tags):
        yield {**_found(conversation, tag, subject), "field": "tags", "tag": tag}


def _in_messages(
    tx: Transaction, conversation: Memory, subject: _Subject, near: dict[int, float]
) -> "Iterator[FoundText]":
    asked: ChatMessage | None = None  # The last message that was taken for its own words.
    for message in messages.every(tx, conversation.seq):
        text = " · ".join(filter(None, [message.text, *(one.text for one in message.actions)]))
        is_about = subject.is_in(f"{message.speaker or ''} {text}", near.get(message.n))
        is_about = is_about and message.text not in (REQUEST_MARKER, REPLY_MARKER)
        is_reply = asked is not None and asked.role != ASSISTANT and message.name != asked.name
        if is_about or is_reply:
            found = _found(conversation, text, subject)
            yield {
                **found,
                "message": message.n,
                "speaker": message.name,
                "date": to_iso(message.date),
            }
        # An assistant's reply goes on to the user's next message. A person's is one message.
        if not (is_reply and message.role == ASSISTANT):
            asked = message if is_about else None


def _found(memory: Memory, text: str, subject: _Subject) -> "FoundText":
    from limbica.language.prose import sentences

    telling = next(filter(subject.has_any, sentences(text)), "")
    is_far = text.find(telling) + len(telling) > _SHOWN_CHARACTERS
    return {
        "id": memory.id,
        "type": cast("MemoryType", memory.type),
        "date": to_iso(memory.date),
        "project": memory.project,
        "text": one_line(telling if is_far else text[: 4 * _SHOWN_CHARACTERS], _SHOWN_CHARACTERS),
    }
