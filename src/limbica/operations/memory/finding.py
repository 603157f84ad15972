"""Every place in one conversation that holds a phrase."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from limbica.operations.core.arguments import Id, Query
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.saving import require
from limbica.store import messages
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import PhraseMatch, PhraseMatches

_MOST = 10_000


@operation("read", "internal")
def find_in_conversation(mind: Mind, id: Id, phrase: Query) -> "PhraseMatches":
    """Where its messages and actions have a phrase, in any case and spacing, in order."""
    pattern = re.compile(r"\s+".join(map(re.escape, phrase.split())), re.IGNORECASE)
    with mind.reading() as tx:
        found = list(islice(_matches(tx, require(tx, id, "conversation").seq, pattern), _MOST + 1))
    return {"items": found[:_MOST], "partial": len(found) > _MOST}


def _matches(tx: Transaction, seq: int, pattern: re.Pattern[str]) -> "Iterator[PhraseMatch]":
    for message in messages.every(tx, seq):
        actions = ((place, one.text) for place, one in enumerate(message.actions))
        for action, text in ((None, message.text), *actions):
            for match in pattern.finditer(text):
                start, end = match.span()
                yield {"message": message.n, "action": action, "start": start, "end": end}
