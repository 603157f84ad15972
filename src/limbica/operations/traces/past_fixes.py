"""Finding the episode in which an error was mended before."""

from collections.abc import Sequence

from limbica.domain.fading import SURFACES_FROM
from limbica.domain.projects import Audience
from limbica.domain.records import Memory
from limbica.store import episodes, memories, traces
from limbica.store.database import Transaction

_MOST_LINES = 60


def episodes_of(
    tx: Transaction, lines: Sequence[str], told: Audience | None = None
) -> list[Memory]:
    """The episodes whose error one of these lines reports, the latest first."""
    from limbica.domain.sessions.errors import signature_of, words_of

    lines = lines[:_MOST_LINES]
    words = {word for line in lines for word in words_of(line)}
    found = (
        memories.by_seq(tx, episodes.anchored_in(tx, words, told.projects if told else None))
        if words
        else []
    )

    def is_reported(error: str) -> bool:
        signature = signature_of(error)
        is_possible = 2 * len(words.intersection(signature.words)) >= len(signature.words)
        return is_possible and any(map(signature.is_in, lines))

    matching = [one for one in found if any(map(is_reported, one.fields["episode"]["errors"]))]
    return sorted(matching, key=lambda trace: (trace.date, trace.seq), reverse=True)


def past_fixes(tx: Transaction, lines: Sequence[str], told: Audience) -> list[Memory]:
    """Those that were mended and may be told here. One that was seen to work comes first."""
    found = [
        one
        for one in episodes_of(tx, lines, told)
        if told.allows(one) and one.fields["episode"]["fix"]
    ]
    uses = traces.uses(tx, [one.seq for one in found])
    within_reach = [one for one in found if uses[one.seq].accessibility >= SURFACES_FROM]
    return sorted(within_reach, key=lambda one: one.fields["episode"]["outcome"] != "seen")
