"""Applying today's redaction to what was stored before it."""

from typing import TYPE_CHECKING, Annotated, Any

from limbica.domain.records import Memory
from limbica.domain.sessions.messages import ChatMessage
from limbica.operations.core.arguments import Flag
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.memory import erasure, message_writing, saving
from limbica.operations.memory.profile import SECTIONS
from limbica.redaction import PRIVATE, REDACTED, conceal
from limbica.store import memories, messages, profile, receipts
from limbica.store.database import Transaction
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import Redaction, Redactions

_PAGE = 50  # A page holds the write lock.
_CONTEXT = 40
_SHOWN = 3


class _Redactor:
    """Conceals every text in a value, and keeps what each finding now reads like."""

    def __init__(self) -> None:
        self.count = 0
        self.shown: dict[str, None] = {}

    def __call__(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(self, value))
        if not isinstance(value, str):
            return value
        text, count = conceal(value)
        self.count += count
        for marker in (REDACTED, PRIVATE) if count else ():
            for before in text.split(marker)[:-1][:_SHOWN]:
                self.shown[one_line(before[-_CONTEXT:] + marker)] = None
        return text

    def message(self, message: ChatMessage) -> ChatMessage:
        actions = tuple(action._replace(text=self(action.text)) for action in message.actions)
        return message._replace(text=self(message.text), actions=actions)


@operation("destroy", "internal", mood="changes")
def redact_stored(
    mind: Mind,
    dry_run: Flag = False,
    after: Annotated[int, NumberRule(0, 2**53, whole=True)] = 0,
) -> "Redactions":
    """Take secrets and private parts out of stored texts. Call it with `next` as `after` until
    that is null. What is in a private folder is redacted too, but not shown."""
    with mind.reading() as tx:
        hidden = tx.scope.hidden
    mind.sees_all = True
    items: list[Redaction] = []
    with mind.reading() if dry_run else mind.writing() as tx:
        page = memories.stored_after(tx, after, _PAGE)
        for memory in page:
            if (found := _redact_memory(tx, memory, dry_run)).count:
                shown = [] if memory.project in hidden else list(found.shown)[:_SHOWN]
                items.append({"id": memory.id, "count": found.count, "shown": shown})
        if not after and (found := _redact_profile(tx, dry_run)).count:
            items.append({"id": "profile", "count": found.count, "shown": list(found.shown)})
        if items and not dry_run:
            receipts.forget_replies(tx)
    left = ["the log of a bound workspace, memory/emotional-log.jsonl"]
    return {
        "items": items,
        "next": page[-1].seq if len(page) == _PAGE else None,
        "not_reached": erasure.scrub(mind, left) if items and not dry_run else [],
    }


def _redact_memory(tx: Transaction, memory: Memory, dry_run: bool) -> _Redactor:
    redact = _Redactor()
    memory = memory._replace(fields=redact(memory.fields), tags=tuple(map(redact, memory.tags)))
    stored = list(messages.every(tx, memory.seq)) if memory.type == "conversation" else []
    wanted = list(map(redact.message, stored))
    if redact.count and not dry_run:
        if wanted != stored:  # What quotes them is redacted in its turn, and so may stay.
            message_writing.store_messages(tx, memory, stored, wanted)
        else:
            saving.rewrite(tx, memory)
    return redact


def _redact_profile(tx: Transaction, dry_run: bool) -> _Redactor:
    redact = _Redactor()
    for section in SECTIONS:
        for versions in profile.entries(tx, section):
            wanted = [version._replace(text=redact(version.text)) for version in versions]
            if wanted != versions and not dry_run:
                profile.remove(tx, section, versions[0].name)
                for version in reversed(wanted):
                    profile.add(tx, section, version)
    return redact
