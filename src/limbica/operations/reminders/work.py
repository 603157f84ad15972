"""A conversation's outcomes and a project's card, for a person to read."""

from typing import TYPE_CHECKING

from limbica.domain.times import to_iso
from limbica.operations.core.arguments import Id, WorkingProject
from limbica.operations.core.audience import audience_if_any
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.saving import require
from limbica.operations.reminders.project_card import project_card
from limbica.store import messages

if TYPE_CHECKING:
    from limbica.types import ProjectCard, WorkOutcomes

_OUTCOME_CHARACTERS = 700


@operation("read", "internal")
def get_outcomes(mind: Mind, id: Id) -> "WorkOutcomes":
    """How each unit of work in a conversation ended, in order."""
    from limbica.domain.sessions.outcomes import outcome_of
    from limbica.domain.sessions.units import exchanges_of, units_of
    from limbica.operations.reminders.outcomes import tellable

    with mind.reading() as tx:
        seq = require(tx, id, "conversation").seq
        exchanges = exchanges_of(tellable(tx, seq, messages.every(tx, seq)))
    return {
        "items": [
            {
                "message": unit[0].messages[0].n,
                "date": to_iso(outcome.date),
                "about": outcome.about,
                "status": outcome.status,
                "text": outcome.ending,
                "tried": [one.text for one in outcome.in_vain],
            }
            for unit in units_of(exchanges)
            if (outcome := outcome_of(unit, _OUTCOME_CHARACTERS))
        ]
    }


@operation("read", "internal")
def get_project_card(mind: Mind, project: WorkingProject = None) -> "ProjectCard":
    """The lines that a briefing gives about the project itself."""
    audience = audience_if_any(mind, project, briefing=True)
    with mind.reading() as tx:
        return {"lines": [line.text for line in project_card(tx, audience).lines]}
