"""What a memory is, and how each type differs."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Any, Literal, NamedTuple

Json = dict[str, Any]
# Runs an operation by name with its arguments, on a local store or on a server.
Call = Callable[[str, Json], Json]

GENERATED = "_generated"  # Lists the fields of a conversation that were made from its messages.
QUOTES = "_messages"  # On what is derived from a conversation: the numbers of its messages.
INSTRUCTIONS = "instructions"  # The tag of notes from a file that a host gives its model anyway.
_NOT_WORDS = {
    "id",
    "kind",
    "status",
    "by",
    "outcome",
    "image",
    "date",
    "replaced",
    "closed",
    "until",
}


def host_tag(host: str) -> str:
    """The tag of the notes that were taken from a host's own memory."""
    return f"{host} memory"


class Kind(NamedTuple):
    """A type of memory."""

    name: str
    fields: tuple[str, ...]  # What a user may write. The first one is required and heads it.
    indexed: tuple[str, ...] = ()  # The fields that get keywords and vectors.
    searchable: bool = False  # Traces are indexed, but recalled rather than searched.


KINDS = {
    kind.name: kind
    for kind in (
        Kind("moment", ("event",), ("event",), searchable=True),
        Kind("insight", ("content",), ("content",), searchable=True),
        Kind("decision", ("decision", "context"), ("decision", "context"), searchable=True),
        Kind(
            "session",
            ("summary", "where_left_off", "open_threads", "anticipating", "emotional_tone"),
            ("summary", "where_left_off", "open_threads", "anticipating"),
            searchable=True,
        ),
        Kind(
            "conversation",
            ("title", "summary", "source", "content"),
            ("title", "summary"),
            searchable=True,
        ),
        Kind(
            "wisdom",
            ("summary", "context_boundaries", "category", "confidence"),
            ("summary", "context_boundaries"),
            searchable=True,
        ),
        Kind("emotional_state", ("primary_state",)),
        Kind("adjustment", ("reason",)),  # An exact change to the mood, rather than a feeling.
        Kind("trace", ("narrative_kernel",), ("narrative_kernel",)),
        Kind("dream", ("report",)),
        Kind("message", ("text",)),
        Kind("commit", ("message",), ("message",)),  # Found and told, but never listed or changed.
    )
}
SEARCHABLE_TYPES = tuple(kind.name for kind in KINDS.values() if kind.searchable)
FOUND_TYPES = (*SEARCHABLE_TYPES, "commit")
NOTE_TYPES = ("moment", "insight", "decision")
# The type that each kind of learned note is stored as.
LEARNED_AS = {"rule": "insight", "decision": "decision"}
LEARNED_AS |= dict.fromkeys(("preference", "fact", "thread"), "moment")
# Proposals are listed under these in place of their kinds. One that an earlier version stored as
# active is `DOUBTED`, and stays in search and in the lists of memories.
PROPOSED, DOUBTED = "proposed", "doubted"


class Memory(NamedTuple):
    """One stored memory of any type. Times are microseconds since the epoch."""

    id: str
    type: str
    date: int
    fields: Json
    project: str | None = None
    person: str | None = None
    tags: tuple[str, ...] = ()
    superseded_by: str | None = None
    origin: str | None = None  # A digest of where an import found it, so it is taken once.
    seq: int = 0  # The order of storing within its entity, and the key that other tables use.

    @property
    def headline(self) -> str:
        return str(self.fields[KINDS[self.type].fields[0]])

    @property
    def learned_kind(self) -> str | None:
        learned = self.fields.get("learned")
        return str(learned["kind"]) if learned else None

    @property
    def listed_as(self) -> str | None:
        if self.fields.get("learned", {}).get("status") == PROPOSED:
            return DOUBTED if "_doubted" in self.fields else PROPOSED
        return self.learned_kind

    def indexed_texts(self) -> list[str]:
        """The fields that search should know. A title made from a message would only repeat it."""
        texts: list[str] = []
        generated = self.fields.get(GENERATED, ())
        for value in (self.fields.get(f) for f in KINDS[self.type].indexed if f not in generated):
            texts.extend(value if isinstance(value, list) else [value or ""])
        if self.type == "trace":
            # The feeling is included, since a vague cue often has more of it than of the facts. The
            # keys share that text, or a one-word key would match a cue as well as the whole story.
            felt = f"{texts[0]} I felt {self.fields['emotional_arc']}"
            texts = [". ".join([felt, *self.fields["retrieval_keys"]])]
        return [text for text in texts if text.strip()]


def texts_in(value: Any) -> Iterator[str]:
    """Every text in a memory's fields, at any depth, but for bookkeeping and fixed choices."""
    if isinstance(value, dict):
        for name, inner in value.items():
            if not name.startswith("_") and name not in _NOT_WORDS:
                yield from texts_in(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from texts_in(inner)
    elif isinstance(value, str) and value:
        yield value


class Action(NamedTuple):
    """What an assistant did with a tool: the path it wrote, a command, or how one failed."""

    kind: Literal["wrote", "ran", "failed"]
    text: str


class Depth(IntEnum):
    """How much of a passage is embedded."""

    KEYWORDS = 0  # Code, logs and filler get no vector.
    SENTENCE = 1
    TOKENS = 2  # A vector for each token too, which takes ten times the text's size.


class Passage(NamedTuple):
    """A piece of a memory that is short enough to embed and to show."""

    text: str
    terms: bytes  # Its keyword entry, in the form that `retrieval` reads.
    message: int = 0  # The number of its message, or 0 for a field of the memory.
    date: int | None = None  # Its message's.
    depth: Depth = Depth.TOKENS


class Embedding(NamedTuple):
    vector: bytes  # A unit vector of little-endian float16.
    tokens: bytes  # Sign bits of each token's vector; empty where the model gives none.
