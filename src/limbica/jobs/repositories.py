"""Capture's work on the repositories that sessions ran in."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from limbica.domain.errors import InvalidInputError, UnavailableError
from limbica.files import atomic
from limbica.ingest.git_history import STEP, capture_step
from limbica.ingest.routing import Route


def capture_commits(
    home: Path, routes: list[Route], folders: Iterable[str], *, every: bool = True, most: int = STEP
) -> None:
    """Take a step in the repositories of these folders, or in `every` one that was ever met."""
    path = home / f"repositories.{routes[0].entity.workspace}.{routes[0].entity.name}.json"
    known: set[str] = set()
    with suppress(OSError, ValueError, TypeError):  # Sessions fill it again.
        known = set(map(str, json.loads(path.read_bytes())))
    met = set(filter(None, map(_work_tree, folders)))
    roots = met | {one for one in known if _work_tree(one) == one}
    if roots != known:
        atomic.replace(path, json.dumps(sorted(roots)).encode(), atomic.PRIVATE)
    for root in sorted(roots if every else met):
        try:
            for route in routes:
                capture_step(route, Path(root), most)
        except (InvalidInputError, UnavailableError) as error:
            print(f"limbica: {error}", file=sys.stderr)


def _work_tree(folder: str) -> str | None:
    """A repository at the home folder holds dotfiles, and is no project."""
    for above in (Path(folder), *Path(folder).parents) if Path(folder).is_dir() else ():
        if above == Path.home():
            break
        if (above / ".git" / "HEAD").exists() or (above / ".git").is_file():
            return str(above)
    return None
