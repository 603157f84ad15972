"""Redacting a call's texts, by the current rules and by the secrets that its entity has met."""

import re
import time
from contextlib import suppress
from typing import Any

from limbica.domain.errors import LimbicaError
from limbica.operations.core.mind import Mind
from limbica.redaction import find_secrets, hide_private, unusual_secrets, without
from limbica.redaction.known import KnownSecrets
from limbica.store import entities, known_secrets
from limbica.store.database import Transaction

# Where stored text ends within a line of a briefing or a reminder: at a closing quote or an id.
_FRAME = re.compile(r"(”|(?: \()?\b[a-z]{3}_[0-9a-f]{14}\b)")
_CHECK_SECONDS = 1.0


class Concealer:
    """Takes private parts and secrets out of texts, and keeps the unusual values that it met."""

    def __init__(self, known: KnownSecrets | None, *, secrets: bool = True) -> None:
        self._known = known
        self._secrets = secrets
        self.met: set[str] = set()

    def __call__(self, text: str, dialogue: bool = False) -> tuple[str, int]:
        text, hidden = hide_private(text, dialogue=dialogue)
        if not self._secrets:
            return text, hidden
        spans = find_secrets(text)
        self.met.update(unusual_secrets(text, spans))
        text, redacted = without(text, [*spans, *(self._known.find(text) if self._known else ())])
        return text, hidden + redacted


def known_to(mind: Mind) -> KnownSecrets | None:
    """It is shared between calls, so it must not be added to."""
    if mind.entity is None:
        return None
    with mind.services.database.read(mind.entity_id) as tx:
        count, cached = known_secrets.count(tx), mind.cache.known_secrets
        if count and not (cached and cached[0] == count):
            cached = mind.cache.known_secrets = count, load_known(mind, tx)
    return cached[1] if count and cached else None


def load_known(mind: Mind, tx: Transaction) -> KnownSecrets:
    return KnownSecrets(mind.services.secret_key(), known_secrets.every(tx))


def fit_to_tell(mind: Mind, result: Any, max_chars: int | None) -> Any:
    """Redact a briefing or a reminder again, as its texts may predate the current rules."""
    _learn_old_secrets(mind)
    conceal = Concealer(known_to(mind))

    def visit(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: visit(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(visit, value))
        return conceal(value)[0] if isinstance(value, str) else value

    def told(line: str) -> str:
        return "".join(conceal(piece)[0] for piece in _FRAME.split(line))

    lines = result["text"].split("\n")
    redacted = list(map(told, lines))
    # The marker can be longer than the secret, so drop lines that no longer fit.
    for place in reversed(range(len(lines))):
        is_longer = len(redacted[place]) > len(lines[place])
        if is_longer and max_chars and len("\n".join(redacted)) > max_chars:
            del redacted[place]
    return visit(result | {"text": ""}) | {"text": "\n".join(redacted)}


def _learn_old_secrets(mind: Mind) -> None:
    """Scan an upgraded store for secrets, for about a second on each call until that is done."""
    with mind.services.database.read(mind.entity_id) as tx:
        state = entities.get_state(tx, known_secrets.CHECK)
    if not state or state["after"] is None:
        return
    from limbica.operations.memory.redacting import check_backlog

    end, database = time.monotonic() + _CHECK_SECONDS, mind.services.database
    with suppress(LimbicaError):  # A read-only store can still give a briefing.
        everywhere = Mind(mind.services, mind.name)
        check_backlog(everywhere, lambda: time.monotonic() > end or database.is_held(0.1))
