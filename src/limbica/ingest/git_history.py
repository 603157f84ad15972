"""Taking in the messages of a repository's commits. Only git reads git's files."""

import os
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from limbica.domain.errors import InvalidInputError, UnavailableError
from limbica.domain.records import Json
from limbica.ingest.readers.messages import Conversation
from limbica.ingest.routing import Route
from limbica.language.commit_messages import parts_of
from limbica.operations.intake.commits import MOST_PATHS, get_new_commits, import_commits
from limbica.operations.intake.imports import get_watermarks, import_memories
from limbica.redaction import conceal
from limbica.text import clean, digest, is_blank, one_line

NEWEST = 5_000
STEP = 500  # So many are stored in one transaction, and by one capture.
MESSAGE_CHARACTERS = 10_000
_SECONDS = 120
# A repository's own settings must not start a program or fetch what a partial clone lacks.
_GIT = ("git", "-c", "protocol.allow=never", "-c", "core.fsmonitor=false", "--no-pager")
_LOG = ("log", "-z", "--no-merges", "--no-show-signature", "--no-notes", "--encoding=UTF-8")


class GitCommit(NamedTuple):
    hash: str
    written: int  # The author's time, in seconds. A rebase keeps it, and changes the hash.
    message: str

    def origin(self, project: str) -> str:
        return digest("commit", project, self.written, *parts_of(self.message))


def import_history(
    route: Route, folder: Path, project: str | None = None, *, dry_run: bool = False
) -> Counter[str]:
    """Store the newest commits, and count `commits`, `known`, `left_out` and `older`."""
    history = _History(route, folder, project, dry_run)
    if history.head and history.is_taken:
        history.store(NEWEST, asked=True)
        total = int(_git(history.root, "rev-list", "--count", "--no-merges", history.head))
        history.counts["older"] = max(total - NEWEST, 0)
    return history.counts


def capture_step(route: Route, folder: Path, most: int = STEP) -> None:
    """Store the next few commits. A repository that has not moved on costs two runs of git."""
    history = _History(route, folder, None, False)
    if not (history.head and history.is_taken):
        return
    name = digest("commits", history.root, history.project)
    is_read = route.call(get_watermarks, [name])["bookmarks"].get(name) == history.head
    if not is_read and history.store(most, asked=False):
        route.call(import_memories, None, None, [{"name": name, "bookmark": history.head}])


class _History:
    def __init__(self, route: Route, folder: Path, project: str | None, dry_run: bool) -> None:
        self._route, self._dry_run = route, dry_run
        self.root = Path(_git(folder, "rev-parse", "--show-toplevel").removesuffix("\n"))
        self.head = _git(self.root, "rev-list", "-n1", "--ignore-missing", "HEAD", "--").strip()
        self.is_taken = route.takes(_place(self.root))
        self.project = self._project_of(self.root, project) if self.is_taken else ""
        self.counts: Counter[str] = Counter(left_out=int(route.is_default and not self.is_taken))

    def store(self, most: int, *, asked: bool) -> bool:
        """Returns whether none is left to store."""
        found = {one.origin(self.project): one for one in self._newest()}
        new = self._route.call(get_new_commits, list(found), asked)["origins"]
        self.counts["known"] = len(found) - len(new)
        for start in range(0, len(new), STEP):
            if self.counts["commits"] >= most:
                return False
            batch = {origin: found[origin] for origin in new[start : start + STEP]}
            paths = self._paths_of(list(batch.values()))
            items = [self._item(origin, one, paths[one.hash]) for origin, one in batch.items()]
            self.counts["left_out"] += items.count(None)
            if taken := list(filter(None, items)):
                stored = self._route.call(import_commits, taken, self._dry_run)
                self.counts["commits"] += stored["commits"]
        return True

    def _newest(self) -> Iterator[GitCommit]:
        log = _git(self.root, *_LOG, f"-n{NEWEST}", "--format=%H %at %B", self.head, "--")
        for entry in filter(None, log.split("\0")):
            name, written, message = entry.split(" ", 2)
            if not is_blank(message := clean(message).strip()):
                yield GitCommit(name, int(written or 0), message)

    def _paths_of(self, commits: Sequence[GitCommit]) -> dict[str, list[str]]:
        """A path never starts with a slash, so one marks where the next commit starts."""
        options = ("--no-walk", "--stdin", "--root", "--no-renames", "--name-only", "--format=/%H")
        log = _git(self.root, *_LOG, *options, given="\n".join(one.hash for one in commits))
        paths: dict[str, list[str]] = {}
        for name in filter(None, (one.removeprefix("\n") for one in log.split("\0"))):
            if name.startswith("/"):
                current = paths[name[1:]] = []
            else:
                current.append(name)
        return paths

    def _item(self, origin: str, commit: GitCommit, paths: list[str]) -> Json | None:
        """A commit follows the strictest rule of the folders that it touches."""
        folders = {(self.root / path).parent for path in paths}
        if not all(self._route.takes(_place(one)) for one in folders):
            return None
        # A chosen project gives way only to a private folder's.
        private = {self._project_of(one, self.project) for one in folders} - {self.project}
        message = commit.message
        if len(message) > MESSAGE_CHARACTERS:  # A cut must not fall inside a secret.
            message = f"{conceal(message)[0][:MESSAGE_CHARACTERS]}\n[…]"
        return {
            "origin": origin,
            "hash": commit.hash,
            "date": datetime.fromtimestamp(min(commit.written, 2**32), UTC).isoformat(),
            "message": message,
            "paths": [one_line(clean(path)) for path in paths[:MOST_PATHS]],
            "project": min(private, default=self.project),
        }

    def _project_of(self, folder: Path, chosen: str | None) -> str:
        return self._route.project(_place(folder), chosen, dry_run=self._dry_run)


def _place(folder: Path) -> Conversation:
    """A commit goes where a session in that folder would."""
    return Conversation("git", "", None, str(folder))


def _git(folder: Path, *arguments: str, given: str = "") -> str:
    # Inside one of git's own hooks, its variables would point at another repository.
    environment = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
    try:
        done = subprocess.run(
            [*_GIT, "-C", str(folder), *arguments],
            input=given.encode(),
            capture_output=True,
            env=environment | {"GIT_NO_LAZY_FETCH": "1"},
            timeout=_SECONDS,
            check=False,
        )
    except FileNotFoundError:
        raise UnavailableError("Reading commits needs git, which is not on PATH.") from None
    except subprocess.TimeoutExpired:
        raise UnavailableError(f"git did not answer in {_SECONDS} seconds in {folder}.") from None
    if done.returncode:
        cause = one_line(done.stderr.decode(errors="replace"), 300)
        raise InvalidInputError(f"git cannot read the history of {folder}: {cause}")
    return done.stdout.decode(errors="replace")
