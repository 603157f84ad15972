"""A conversation's title and summary, in its own sentences."""

import re
from collections.abc import Sequence

from limbica.domain.sessions.messages import USER, ChatMessage
from limbica.domain.sessions.outcomes import about, left_open, outcome_of
from limbica.domain.sessions.units import exchanges_of, units_of
from limbica.language.prose import leading

_TITLE = 120
_OUTCOME_CHARACTERS = 360
_SHOWN = 3
_FILES = 6


def title_of(opening: Sequence[ChatMessage]) -> str:
    """The first real request, or for want of one the first thing said."""
    request = next((one.request for one in exchanges_of(opening) if not one.is_bare), None)
    asked = [message for message in opening if message.role == USER] or opening
    return leading(request or next((one.text for one in asked), ""), _TITLE) or "Untitled"


def summary_of(messages: Sequence[ChatMessage]) -> str | None:
    """Its first unit of work and its last ones. The middle of a long session may be missing."""
    exchanges = exchanges_of(messages)
    units = list(units_of(exchanges))
    chosen = units[:1] + units[1:][1 - _SHOWN :]
    unfinished = left_open(exchanges)
    outcomes = filter(None, (outcome_of(unit, _OUTCOME_CHARACTERS) for unit in chosen))
    done = [
        one.text
        for each in outcomes
        if each.status != "failed"
        for one in each.said
        if not one.by_user
    ]
    written = dict.fromkeys(path for one in exchanges[::-1] for path in one.written[::-1])
    parts = {
        "Asked": " / ".join(filter(None, map(about, chosen))),
        "Done": " ".join(text for text in dict.fromkeys(done) if text not in unfinished),
        "Wrote": ", ".join(re.split(r"[/\\]", path)[-1] for path in list(written)[:_FILES]),
        "Left open": " ".join(unfinished),
    }
    return "\n".join(f"{name}: {text}" for name, text in parts.items() if text) or None
