"""The rules, preferences and habits that hold in a project now."""

from limbica.domain import notes
from limbica.domain.filters import Filters
from limbica.domain.projects import Audience
from limbica.domain.records import NOTE_TYPES, Memory
from limbica.store import memories
from limbica.store.database import Transaction

_EVERY = 2**31 - 1


def standing_rules(tx: Transaction, audience: Audience | None, now: int) -> list[Memory]:
    """All of them, whoever wrote them: the pinned first, then the stressed and repeated ones."""
    from limbica.language.learning.wordings.rules import EMPHASIS

    def rank(rule: Memory) -> tuple[bool, int, int]:
        weight = rule.fields["learned"]["times"] + 2 * EMPHASIS(rule.headline)
        return bool(rule.fields.get("pinned")), weight, rule.date

    wanted = Filters(NOTE_TYPES, include_superseded=False, learned=notes.ORDERS, audience=audience)
    found = memories.newest(tx, wanted, _EVERY)
    found += memories.by_seq(tx, audience.inherited) if audience and audience.inherited else []
    return sorted((one for one in found if notes.is_standing(one, now)), key=rank, reverse=True)
