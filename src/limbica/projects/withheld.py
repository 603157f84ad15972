"""Whether what was said in a place may leave the machine, under the folders' rules of today."""

from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath

from limbica.domain.projects import PERSONAL, is_within, rebased
from limbica.projects import Projects
from limbica.projects.folder_rules import FolderRule


class Withheld:
    """A folder may have been given its rule after its sessions were stored."""

    def __init__(self, projects: Projects, rules: Mapping[str, FolderRule]) -> None:
        self._survey = cache(projects.survey)
        self._rules = rules

    def covers(self, project: str, roots: list[str], folder: str | None) -> bool:
        """`roots` are the project's. A folder that is unknown, or in none of them, may be any
        that lies in them: its repository may have moved before it got the rule."""
        roots = roots + [path for path, rule in self._rules.items() if rule.project == project]
        folders = [folder] if folder else []
        if folder and (around := [one for one in roots if is_within(folder, one)]):
            folders += [rebased(folder, old, new) for old in around for new in roots]
        else:
            folders += [one for one in self._rules if _may_lie_in(one, project, roots)]
        home = ["~"] if project == PERSONAL else []
        surveys = map(self._survey, [*roots, *folders, *home])
        return any(one.ignored or (one.root and one.root.private) for one in surveys)


def _may_lie_in(folder: str, project: str, roots: list[str]) -> bool:
    """An early release kept only a project's name, which was that of its folder."""
    if roots:
        return any(is_within(folder, one) for one in roots)
    return project in PurePosixPath(folder).parts
