"""Following the repositories that rules cover when they are renamed or moved."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from limbica.domain.projects import is_within, rebased
from limbica.projects.folder_rules import RULES_FILE, FolderRule, nearest, read_rules, write_rules
from limbica.projects.repositories import find_repository, marks_of, repositories_below

SIGHTINGS_FILE = "repositories.json"


class Sighting(NamedTuple):
    """A repository that a rule covers, in whole or in part."""

    marks: list[str]
    former: list[str]  # Where it was before, the latest first.


class Moves:
    """The rules, with those of a moved repository carried to where it is now."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._read()
        if self.rules and not (home / SIGHTINGS_FILE).exists() and os.access(home, os.W_OK):
            self._sight_all()

    def present_path(self, path: str) -> str:
        """Where a folder is now, if it has gone because its repository moved."""
        for root, seen in self._seen.items():
            for former in seen.former:
                if is_within(path, former) and not os.path.exists(former):
                    return rebased(path, former, root)
        return path

    def former_path(self, root: str) -> str | None:
        return next(iter(self._seen[root].former), None) if root in self._seen else None

    def covered_folders(self) -> list[str]:
        """Those that have a rule, and the repositories that were seen under one."""
        return list(dict.fromkeys([*self.rules, *self._seen]))

    def notice(self, root: str) -> None:
        """Record the repository at this path. If it has moved here, its rules follow."""
        if self.rules and self._update(root):
            self._save([root])

    def _sight_all(self) -> None:
        """Record the repositories under rules that an earlier version set without doing so."""
        folders = list(map(Path, self.rules))
        around = filter(None, (find_repository(one, Path.home()) for one in folders))
        below = (root for one in folders for root in repositories_below(one))
        self._save([root.as_posix() for root in (*(one.root for one in around), *below)])

    def _save(self, roots: list[str]) -> None:
        from limbica.files.atomic import PRIVATE, locked, replace

        # Where the data folder is read-only, the rules still hold for this call.
        with suppress(OSError), locked(self._home / f"{RULES_FILE}.lock"):
            before = self._read()
            for root in roots:
                self._update(root)
            if self.rules != before:
                write_rules(self._home, self.rules)
            saved = {folder: seen._asdict() for folder, seen in self._seen.items()}
            replace(self._home / SIGHTINGS_FILE, json.dumps(saved).encode(), PRIVATE)

    def _read(self) -> dict[str, FolderRule]:
        self.rules = read_rules(self._home)
        self._seen: dict[str, Sighting] = {}
        # A damaged file is rebuilt as repositories are seen.
        with suppress(OSError, ValueError, TypeError, AttributeError):
            saved = json.loads((self._home / SIGHTINGS_FILE).read_bytes())
            self._seen = {root: Sighting(**seen) for root, seen in saved.items()}
        return dict(self.rules)

    def _update(self, root: str) -> bool:
        """Returns whether there was anything to record."""
        marks, known = marks_of(Path(root)), self._seen.get(root)
        if not marks or (known and known.marks == marks):
            return False
        for old, seen in self._seen.items():
            if set(marks) & set(seen.marks) and not set(marks) & set(marks_of(Path(old))):
                self.rules = _carried(self.rules, old, root)
                del self._seen[old]
                former = [one for one in (old, *seen.former) if one != root]
                self._seen[root] = Sighting(marks, former)
                return True
        if not any(is_within(root, one) or is_within(one, root) for one in self.rules):
            return False
        if known and not set(marks) & set(known.marks):
            # A different repository is here now. Keep the old record, as the old one may turn up
            # elsewhere.
            return False
        self._seen[root] = Sighting(marks, known.former if known else [])
        return True


def _carried(rules: Mapping[str, FolderRule], old: str, new: str) -> dict[str, FolderRule]:
    """The rules after a repository has moved from `old` to `new`.

    The rules of the old path are kept, for the sessions that ran there.
    """
    moved = {rebased(one, old, new): rule for one, rule in rules.items() if is_within(one, old)}
    for setting in FolderRule._fields:
        around = nearest(rules, [old], setting)
        # Privacy always follows the repository. An enclosing folder's other settings follow only if
        # that whole folder is gone.
        follows = around and (setting == "private" or not os.path.isdir(around))
        if around and follows and not nearest(rules, [new], setting):
            value = {setting: getattr(rules[around], setting)}
            moved[new] = moved.get(new, FolderRule())._replace(**value)
    return dict(rules) | {
        folder: rules.get(folder, FolderRule()).over(rule) for folder, rule in moved.items()
    }
