"""What a file of `limbica export` may hold. People edit them, so nothing is taken on trust."""

import re
from datetime import UTC
from typing import Any, get_args

from limbica.domain import limits, portable
from limbica.domain.choices import Author, NoteStatus
from limbica.domain.errors import InvalidInputError
from limbica.domain.records import LEARNED_AS, Json
from limbica.domain.sessions.messages import ASSISTANT, USER
from limbica.domain.times import parse_time
from limbica.language.learning.kinds import LearnedKind
from limbica.operations.core.arguments import (
    FRACTION,
    ID,
    NAME,
    OPTIONAL_TEXT,
    TEXT,
    TIME,
)
from limbica.operations.core.rules import (
    ChoiceRule,
    FlagRule,
    ListRule,
    MappingRule,
    NumberRule,
    Rule,
    TextRule,
    refusal,
)
from limbica.operations.intake.imports import ACTIONS, DIGEST, TAGS, batch_of
from limbica.operations.memory import screenshots
from limbica.operations.memory.conversations import MESSAGE_NUMBER
from limbica.operations.memory.profile import SECTIONS


class _ShapeRule(Rule):
    def __init__(self, pattern: str, expected: str) -> None:
        self.schema = {"type": "string"}
        self._pattern, self._expected = pattern, expected

    def check(self, value: Any, field: str) -> str:
        if not isinstance(value, str) or not re.fullmatch(self._pattern, value):
            raise refusal(field, self._expected, value)
        return value


class _VerbatimRule(TextRule):
    """Text that may be nothing but white space."""

    def check(self, value: Any, field: str) -> str:
        is_space = isinstance(value, str) and value.isspace() and len(value) <= self.limit
        return str(value) if is_space else super().check(value, field)


class _KeysRule(ListRule):
    """Digests, which no limit on the length of a text applies to."""

    def check(self, value: Any, field: str) -> list[str]:
        if not isinstance(value, list):
            raise refusal(field, "a list of digests", value)
        return [self.item.check(one, field) for one in value]


MEMORY_ID = _ShapeRule(r"[a-z]{3}_[0-9a-f]{6,32}", "the id of a memory")
_COUNT = NumberRule(0, 2**53, whole=True)
_KEYS = _KeysRule(DIGEST, limits.MESSAGES)
_PHRASES = ListRule(TEXT)
_VERBATIM = _VerbatimRule(limits.CONVERSATION_CHARACTERS, may_be_blank=True)
_SOURCE = MappingRule({"id": MEMORY_ID, "message": MESSAGE_NUMBER}, ["id", "message"])
_EPISODE: dict[str, Rule] = {
    **dict.fromkeys(("errors", "tried"), _PHRASES),
    **dict.fromkeys(("command", "fix"), TEXT),
    "outcome": ChoiceRule(["seen", "reported", "unresolved"]),
}
_LEARNED: dict[str, Rule] = {
    "kind": ChoiceRule(get_args(LearnedKind)),
    "source": _SOURCE,
    "times": _COUNT,
    **dict.fromkeys(("closed", "until"), TIME),
    "status": ChoiceRule(get_args(NoteStatus)),
    "by": ChoiceRule(get_args(Author)),
    "quote": TEXT,
    "habit": FlagRule(),
}
_FIELDS: dict[str, Rule] = {
    **{name: OPTIONAL_TEXT for fields in portable.FIELDS.values() for name in fields},
    **dict.fromkeys(("open_threads", "closed_threads", "retrieval_keys"), _PHRASES),
    **dict.fromkeys(("formative", "protected", "pinned"), FlagRule()),
    **dict.fromkeys(("by_assistant", "undistilled", "strains"), FlagRule()),
    **dict.fromkeys(("primary_state", "name"), NAME),
    "contributing_factors": _PHRASES,
    **dict.fromkeys(("confidence", "eases"), FRACTION),
    "episode": MappingRule(_EPISODE, ["errors", "outcome"]),
    "from_message": _SOURCE,
    "intensity": NumberRule(0, 10),
    "outcomes": batch_of({"date": TIME, "helped": FlagRule()}),
    "versions": batch_of({"narrative_kernel": TEXT, "replaced": TIME}),
    "section": ChoiceRule(SECTIONS),
    "learned": MappingRule(_LEARNED, ["kind", "source", "times"]),
    "generated": ListRule(ChoiceRule(["title", "summary"])),
    "quotes": ListRule(_ShapeRule(r"\d{1,9}", "the number of a message"), limits.MESSAGES),
    "distilled": _COUNT,
    "erased": _KEYS,
    "also_said": ListRule(
        _ShapeRule(r"[a-z]{3}_[0-9a-f]{6,32} \d{1,9}", "an id and a number"), limits.MESSAGES
    ),
    "unkeyed": MappingRule({"length": _COUNT, "until": _COUNT}, ["length", "until"]),
}
_MESSAGE = MappingRule(
    {
        "n": MESSAGE_NUMBER,
        "role": ChoiceRule([USER, ASSISTANT]),
        "date": TIME,
        **dict.fromkeys(("text", "prefix", "suffix"), _VERBATIM),
        "speaker": NAME,
        "session": ID,
        **dict.fromkeys(("trusted", "withheld"), FlagRule()),
        "actions": ACTIONS,
        "keys": _KEYS,
    },
    ["n", "role", "date", "text"],
)
_MEMORY: dict[str, Rule] = {
    "id": MEMORY_ID,
    "type": ChoiceRule(list(portable.FIELDS)),
    "date": TIME,
    "fields": MappingRule(_FIELDS),
    "project": NAME,
    "person": NAME,
    "tags": TAGS,
    "origin": _ShapeRule(r"(?:[0-9a-f]{32}){1,2}", "hexadecimal digits"),
    "superseded_by": MEMORY_ID,
    "sources": ListRule(MEMORY_ID),
    "related": ListRule(MEMORY_ID),
    "image": screenshots.IMAGE,
    "messages": batch_of(_MESSAGE.rules, tuple(_MESSAGE.rules.keys() - _MESSAGE.required)),
    "messages_before": _COUNT,  # A long conversation comes in parts.
}
MEMORIES = batch_of(_MEMORY, tuple(_MEMORY)[4:])


def check_exported(item: Json) -> None:
    """Refuse a memory that `import_exported` would, so that its file can be named."""
    checked = MEMORIES.item.check(item, "the file")
    kind, fields = checked["type"], checked["fields"]
    needed = portable.FIELDS[kind] if kind == portable.PROFILE else [portable.headline_field(kind)]
    for name in needed:
        TEXT.check(fields.get(name, ""), name)
    if "learned" in fields and LEARNED_AS[fields["learned"]["kind"]] != kind:
        raise InvalidInputError(f"A learned {fields['learned']['kind']} cannot be a {kind}.")
    for dated in (checked, *checked.get("messages", ())):
        parse_time(dated["date"], UTC, "date")
    numbers = [message["n"] for message in checked.get("messages", ())]
    if kind == "conversation" and (not numbers or len(set(numbers)) < len(numbers)):
        raise InvalidInputError("A conversation needs messages, each with a number of its own.")
