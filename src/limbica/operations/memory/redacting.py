"""Applying today's redaction, and each new secret, to what was stored before."""

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, Annotated, Any, cast

from limbica.domain.projects import Scope
from limbica.domain.records import Memory
from limbica.domain.sessions.messages import ChatMessage
from limbica.operations.core.arguments import Flag
from limbica.operations.core.concealing import Concealer, known_to, load_known
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.memory import erasure, message_writing, saving
from limbica.operations.memory.profile import SECTIONS
from limbica.redaction import PRIVATE, REDACTED, without
from limbica.redaction.known import KnownSecrets
from limbica.store import entities, known_secrets, memories, messages, profile, receipts
from limbica.store.database import Transaction, scoped
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import Redaction, Redactions, SecretsCheck

_PAGE = 50  # A page holds the write lock.
_CONTEXT = 40
_SHOWN = 3
_MOST_SOUGHT = 20  # For more new secrets than this, reading all once is quicker than a search each.

_Conceal = Callable[[str], tuple[str, int]]


class _Redactor:
    """Conceals every text in a value, and keeps what each finding now reads like."""

    def __init__(self, conceal: _Conceal) -> None:
        self._conceal = conceal
        self.count = 0
        self.shown: dict[str, None] = {}

    def __call__(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(self, value))
        if not isinstance(value, str):
            return value
        text, count = self._conceal(value)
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
    conceal = Concealer(known_to(mind))
    items: list[Redaction] = []
    with mind.reading() if dry_run else mind.writing() as tx:
        page = memories.stored_after(tx, after, _PAGE)
        for memory in page:
            if (found := _redact_memory(tx, memory, conceal, dry_run)).count:
                shown = [] if memory.project in hidden else list(found.shown)[:_SHOWN]
                items.append({"id": memory.id, "count": found.count, "shown": shown})
        if not after and (found := _redact_profile(tx, conceal, dry_run)).count:
            items.append({"id": "profile", "count": found.count, "shown": list(found.shown)})
        if items and not dry_run:
            receipts.forget_replies(tx)
    left = ["the log of a bound OpenClaw workspace, memory/emotional-log.jsonl"]
    return {
        "items": items,
        "next": page[-1].seq if len(page) == _PAGE else None,
        "not_reached": erasure.scrub(mind, left) if items and not dry_run else [],
    }


@operation("write", "internal", all_projects=True)
def check_stored_secrets(mind: Mind, restart: Flag = False) -> "SecretsCheck":
    """Look through the next part of what an earlier version stored, and change no text. Once
    `done`, `holding` counts the memories that hold a secret."""
    mind.creates_entity = False
    done, suspects = _check_page(mind, restart)
    conceal = Concealer(known_to(mind))
    with mind.reading() as tx:
        found = memories.by_seq(tx, suspects) if done else []
        holding = sum(bool(_redact_memory(tx, one, conceal, True).count) for one in found)
        holding += done and bool(_redact_profile(tx, conceal, True).count)
    return cast("SecretsCheck", {"done": done, "holding": holding})


def check_backlog(mind: Mind, should_stop: Callable[[], bool]) -> None:
    while not should_stop() and not _check_page(mind)[0]:
        pass


def _check_page(mind: Mind, restart: bool = False) -> tuple[bool, list[int]]:
    """Learn the secrets of older memories, so that no repeat of one is told unasked.

    Returns whether all have been read, and the memories in which one was found.
    """
    conceal = Concealer(None)
    with mind.reading() as tx:
        state = None if restart else entities.get_state(tx, known_secrets.CHECK)
        state = state or {"after": 0 if restart else None, "found": []}
        if mind.entity is None or state["after"] is None:
            return True, state["found"]
        page = memories.stored_after(tx, state["after"], _PAGE)
        found = [one.seq for one in page if _redact_memory(tx, one, conceal, True).count]
        if not state["after"]:
            _redact_profile(tx, conceal, True)
    after = page[-1].seq if len(page) == _PAGE else None
    with mind.writing() as tx:
        _save_new(mind, tx, conceal.met)
        entities.set_state(
            tx, known_secrets.CHECK, {"after": after, "found": state["found"] + found}
        )
    return after is None, state["found"] + found


def remember_secrets(mind: Mind, values: Collection[str]) -> bool:
    """Keep the digests of these secrets, and take the new ones out of all that is stored.

    Returns whether any was new.
    """
    if mind.entity is None and not mind.creates_entity:
        return False
    with mind.writing() as tx, scoped(tx, Scope()):
        if not (new := _save_new(mind, tx, values)):
            return False
        sought = KnownSecrets(mind.services.secret_key())
        for value in new:
            sought.add(value)

        def conceal(text: str) -> tuple[str, int]:
            return without(text, sought.find(text))

        changed = _redact_profile(tx, conceal, False).count
        for memory in _may_hold(tx, new):
            changed += _redact_memory(tx, memory, conceal, False).count
        if changed:
            receipts.forget_replies(tx)
            mind.services.database.scrub()
    return True


def _save_new(mind: Mind, tx: Transaction, values: Collection[str]) -> list[str]:
    if not values:
        return []
    known = load_known(mind, tx)
    new = {value: added for value in values if (added := known.add(value))}
    known_secrets.save(tx, new.values())
    return list(new)


def _may_hold(tx: Transaction, values: list[str]) -> Iterator[Memory]:
    if len(values) <= _MOST_SOUGHT:
        for seq in sorted({seq for value in values for seq in known_secrets.holding(tx, value)}):
            yield from memories.by_seq(tx, [seq])
        return
    for page in memories.pages(tx, _PAGE):
        yield from page


def _redact_memory(tx: Transaction, memory: Memory, conceal: _Conceal, dry_run: bool) -> _Redactor:
    redact = _Redactor(conceal)
    memory = memory._replace(fields=redact(memory.fields), tags=tuple(map(redact, memory.tags)))
    stored = list(messages.every(tx, memory.seq)) if memory.type == "conversation" else []
    wanted = list(map(redact.message, stored))
    if redact.count and not dry_run:
        if wanted != stored:  # What quotes them is redacted in its turn, and so may stay.
            message_writing.store_messages(tx, memory, stored, wanted)
        else:
            saving.rewrite(tx, memory)
    return redact


def _redact_profile(tx: Transaction, conceal: _Conceal, dry_run: bool) -> _Redactor:
    redact = _Redactor(conceal)
    for section in SECTIONS:
        for versions in profile.entries(tx, section):
            wanted = [version._replace(text=redact(version.text)) for version in versions]
            if wanted != versions and not dry_run:
                profile.remove(tx, section, versions[0].name)
                for version in reversed(wanted):
                    profile.add(tx, section, version)
    return redact
