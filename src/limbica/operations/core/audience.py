"""The one rule for what may be told where."""

from limbica.domain.filters import Filters
from limbica.domain.projects import Audience
from limbica.domain.records import NOTE_TYPES, host_tag
from limbica.operations.core.mind import Mind
from limbica.store import memories, project_roots
from limbica.store.database import Transaction


def audience(mind: Mind, project: str | None = None, *, briefing: bool = False) -> Audience:
    """What may be told in a project, by default the one being worked in.

    That is its own memories, those of no project, and the rules of the folders above it.
    """
    project = project or mind.project
    with mind.reading() as tx:
        names = (project, *project_roots.other_names(tx, project)) if project else ()
        inherited = _rules_above(tx, project) if project else ()
        loaded = tuple(memories.tagged(tx, host_tag(mind.host))) if mind.host else ()
        return Audience(names, project_roots.unscoped_until(tx), briefing, inherited, loaded)


def _rules_above(tx: Transaction, project: str) -> tuple[int, ...]:
    rules = Filters(NOTE_TYPES, include_superseded=False, learned=("rule",))
    return tuple(
        rule.seq
        for above in project_roots.projects_above(tx, project)
        for rule in memories.newest(tx, rules._replace(project=above), 2**31 - 1)
    )


def audience_if_any(
    mind: Mind, project: str | None = None, *, briefing: bool = False
) -> Audience | None:
    """The same, except that a program that names no project is told of them all."""
    return audience(mind, project, briefing=briefing) if project or mind.project else None
