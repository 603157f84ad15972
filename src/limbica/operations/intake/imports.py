"""Watermarks, and taking in conversations and notes once. Clients read the files themselves."""

import re
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any, cast

from limbica.domain import limits
from limbica.domain.records import Json
from limbica.domain.sessions.messages import ASSISTANT, USER
from limbica.operations.core.arguments import NAME, OPTIONAL_NAME, TEXT, TIME, Flag
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import (
    BatchRule,
    ChoiceRule,
    FlagRule,
    LineRule,
    ListRule,
    MappingRule,
    NumberRule,
    Rule,
    TextRule,
    refusal,
)
from limbica.operations.intake.conversation_intake import take_conversation
from limbica.operations.intake.given_secrets import redact_given
from limbica.operations.intake.note_intake import supersede_reworded, take_note
from limbica.operations.learning.lessons import learn_from_import, mark_unlearned
from limbica.operations.learning.places import FOLDER
from limbica.store import memories, remains, transcripts
from limbica.store.database import Transaction
from limbica.text import digest

if TYPE_CHECKING:
    from limbica.types import Bookmarks, ImportCounts, ReleasedOrigins

BATCH_LIMIT = 10_000
OUTCOMES = ("conversations", "grown", "notes", "known", "released", "learned")


class DigestRule(Rule):
    """What stands for a file, a conversation or a message, so that no path or text need."""

    _SHAPE = re.compile("[0-9a-f]{32}")

    def __init__(self) -> None:
        self.schema = {"type": "string", "pattern": f"^{self._SHAPE.pattern}$"}

    def check(self, value: Any, field: str) -> str:
        if not isinstance(value, str) or not self._SHAPE.fullmatch(value):
            raise refusal(field, "32 hexadecimal digits", value)
        return value


DIGEST = DigestRule()


class DigestsRule(Rule):
    def __init__(self) -> None:
        self.schema = {"type": "array", "items": DIGEST.schema, "maxItems": BATCH_LIMIT}

    def check(self, value: Any, field: str) -> list[str]:
        if not isinstance(value, list) or len(value) > BATCH_LIMIT:
            raise refusal(field, f"a list of at most {BATCH_LIMIT:,} digests", value)
        return [DIGEST.check(item, field) for item in value]


def batch_of(rules: dict[str, Rule], optional: tuple[str, ...] = ()) -> BatchRule:
    required = [name for name in rules if name not in optional]
    return BatchRule(MappingRule(rules, required), BATCH_LIMIT)


_BOOKMARK = TextRule(limits.CONVERSATION_CHARACTERS, holds_prose=False)
TAGS = ListRule(LineRule(limits.TAG_CHARACTERS), limits.TAGS)
_EITHER: dict[str, Rule] = {"origin": DIGEST, "date": TIME, "project": OPTIONAL_NAME}
_OPAQUE = LineRule(limits.NAME_CHARACTERS, holds_prose=False)
ACTIONS = batch_of({"kind": ChoiceRule(["wrote", "ran", "failed"]), "text": TEXT})
_MESSAGES = batch_of(
    {
        "key": DIGEST,
        "role": ChoiceRule([USER, ASSISTANT]),
        "text": TextRule(limits.CONVERSATION_CHARACTERS, may_be_blank=True),
        "date": TIME,
        "speaker": NAME,
        "actions": ACTIONS,
        "session": _OPAQUE,
        "trusted": FlagRule(),
        "dated": FlagRule(),
        "headless": FlagRule(),
        "place": NumberRule(0, 2**53, whole=True),
        "secrets": ListRule(TextRule(limits.TEXT_CHARACTERS, holds_prose=False), BATCH_LIMIT),
    },
    ("speaker", "actions", "session", "trusted", "dated", "headless", "place", "secrets"),
)
_CONVERSATIONS = batch_of(
    _EITHER
    | {"title": TEXT, "source": NAME, "messages": _MESSAGES, "is_part": FlagRule()}
    | {"folders": batch_of({"path": FOLDER})},
    ("project", "title", "is_part", "folders"),
)
_NOTE_KEYS: dict[str, Rule] = {
    "origin": DIGEST,
    "former": DIGEST,
    "lead": NumberRule(0, limits.TEXT_CHARACTERS, whole=True),
}
_NOTES = batch_of(
    _EITHER | _NOTE_KEYS | {"text": TEXT, "tags": TAGS, "person": NAME},
    ("project", "former", "lead", "person"),
)
_EDITS = batch_of(dict.fromkeys(("gone", "added"), batch_of(_NOTE_KEYS, ("former",))))

Digests = Annotated[list[str], DigestsRule()]
_Asked = Annotated[Flag, "The user named the files, so what a deleted entity held is taken"]
Watermarks = Annotated[list[Json] | None, batch_of({"name": DIGEST, "bookmark": _BOOKMARK})]


@operation("read", "internal", all_projects=True)
def get_watermarks(mind: Mind, names: Digests, asked: _Asked = False) -> "Bookmarks":
    """How far these files have been read."""
    with mind.reading() as tx:
        stored = dict(zip(_stored_names(mind, tx, names, asked), names, strict=True))
        found = transcripts.watermarks(tx, list(stored))
    return {"bookmarks": {stored[name]: bookmark for name, bookmark in found.items()}}


def _stored_names(mind: Mind, tx: Transaction, names: list[str], asked: bool) -> list[str]:
    """Capture passes over what a deleted entity held, so an import cannot go on from there."""
    return (
        [digest(one, "asked") for one in names]
        if asked and remains.any_of(tx, mind.name)
        else names
    )


@operation("read", "internal", all_projects=True)
def get_released(mind: Mind, origins: Digests) -> "ReleasedOrigins":
    """Which of these conversations or notes were released."""
    with mind.reading() as tx:
        return {"origins": [origin for origin in origins if memories.was_released(tx, origin)]}


@operation("write", "internal", all_projects=True)
def import_memories(
    mind: Mind,
    conversations: Annotated[list[Json] | None, _CONVERSATIONS] = None,
    notes: Annotated[list[Json] | None, _NOTES] = None,
    watermarks: Watermarks = None,
    dry_run: Flag = False,
    edits: Annotated[list[Json] | None, _EDITS] = None,
    learn: Flag = True,
    asked: _Asked = False,
    unlearned: Annotated[list[str] | None, DigestsRule()] = None,
) -> "ImportCounts":
    """Store what is new, extend what has grown, and leave out what was released."""
    if conversations and mind.services.redact and not dry_run:
        redact_given(mind, conversations)
    with mind.reading() if dry_run else mind.writing() as tx:
        each = [take_conversation(mind, tx, item, dry_run, asked) for item in conversations or []]
        counts = Counter(each + [take_note(mind, tx, item, dry_run) for item in notes or []])
        if not dry_run:
            counts["superseded"] = sum(supersede_reworded(tx, edit) for edit in edits or [])
            marks = watermarks or []
            names = _stored_names(mind, tx, [one["name"] for one in marks], asked)
            transcripts.save_watermarks(
                tx, [one | {"name": n} for one, n in zip(marks, names, strict=True)]
            )
            mark_unlearned(tx, unlearned or [])
            skip = not (learn and mind.services.learn)
            counts["learned"] = sum(
                learn_from_import(mind, tx, item, skip=skip) for item in conversations or []
            )
    totals = {name: counts[name] for name in (*OUTCOMES, "superseded")}
    return cast("ImportCounts", totals | {"outcomes": each})
