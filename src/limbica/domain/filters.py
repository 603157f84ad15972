"""Which memories a list or a search covers."""

from typing import NamedTuple

from limbica.domain.projects import Audience


class Filters(NamedTuple):
    """A memory must have every tag."""

    types: tuple[str, ...]
    project: str | None = None  # "" stands for the memories of no project.
    tags: tuple[str, ...] = ()
    since: int | None = None
    until: int | None = None
    person: str | None = None
    include_superseded: bool = True
    or_no_project: bool = False  # Memories that belong to no project pass the project filter.
    learned: tuple[str, ...] = ()  # For lists: kinds of learned note, or "" for all else.
    pinned: bool = False  # For lists.
    without_tag: str | None = None  # For lists. It is given casefolded.
    audience: Audience | None = None  # In place of `project`: all that may be told there.
