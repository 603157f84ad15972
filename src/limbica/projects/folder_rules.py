"""The rules that a user has given folders. They are kept on the machine that has the folders."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from limbica.domain.errors import InvalidInputError
from limbica.domain.projects import is_within

RULES_FILE = "folders.json"


class FolderRule(NamedTuple):
    ignore: bool = False
    private: bool = False
    entity: str | None = None
    project: str | None = None

    def over(self, other: "FolderRule") -> "FolderRule":
        """This rule, with the other's settings where it has none."""
        return FolderRule._make(mine or theirs for mine, theirs in zip(self, other, strict=True))


def read_rules(home: Path) -> dict[str, FolderRule]:
    """The rules, by folder.

    An unreadable file raises an error, because going on without it would expose private folders.
    """
    path = home / RULES_FILE
    try:
        saved = json.loads(path.read_bytes())
        return {folder: FolderRule(**rule) for folder, rule in saved.items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise InvalidInputError(
            f"{path} cannot be read ({error}). Mend it, or delete it and set the rules again with "
            "`limbica folder`."
        ) from error


def write_rules(home: Path, rules: Mapping[str, FolderRule]) -> None:
    from limbica.files.atomic import PRIVATE, replace

    saved = {
        folder: {name: value for name, value in rule._asdict().items() if value}
        for folder, rule in sorted(rules.items())
    }
    replace(home / RULES_FILE, json.dumps(saved, indent=2).encode() + b"\n", PRIVATE)


def nearest(rules: Mapping[str, FolderRule], folders: list[str], setting: str) -> str | None:
    """The innermost enclosing folder whose rule has this setting.

    `folders` are tried in order, and the first that has such a rule around it decides.
    """
    for folder in folders:
        roots = [r for r, rule in rules.items() if getattr(rule, setting) and is_within(folder, r)]
        if roots:
            return max(roots, key=len)
    return None
