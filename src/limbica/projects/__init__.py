"""From a folder to its entity, its project and its rule."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from limbica.domain.entities import EntityName
from limbica.domain.errors import ForbiddenError
from limbica.domain.limits import NAME_CHARACTERS, PATH_CHARACTERS
from limbica.domain.projects import PERSONAL, ProjectRoot, is_within, rebased
from limbica.operations.core.caller import Caller
from limbica.operations.memory.projects import claim_project, get_project
from limbica.projects.folder_rules import nearest, read_rules
from limbica.projects.moves import Moves
from limbica.projects.repositories import find_repository, normalised_remote
from limbica.text import clean, one_line

Folder = str | Path | None  # None: there is no folder, as in a chat app.

_ANOTHER_HOME = re.compile(r"(?:/home|(?:[A-Za-z]:)?/Users)/[^/]+|/root|[A-Za-z]:")


class Survey(NamedTuple):
    """What the disk and the rules say of a folder, before the store is asked."""

    root: ProjectRoot | None  # None: it is `personal`.
    entity: EntityName | None  # The one that its rule names.
    ignored: bool
    former: str | None = None  # Where its repository was before it moved.

    @property
    def rule(self) -> tuple[object, ...]:
        """The folder rules that apply here, as a key to group folders by. Empty if none does."""
        root = self.root
        named = root.wanted if root and root.kind == "named" else None
        settings = (self.ignored, root and root.private, self.entity and str(self.entity), named)
        return settings if any(settings) else ()

    @property
    def is_plain(self) -> bool:
        """Whether it is neither in a repository nor given a project by a rule."""
        return not self.root or (self.root.kind in ("folder", "missing") and not self.root.private)


class Place(NamedTuple):
    project: str
    entity: EntityName | None = None  # The one that its rule names.
    ignored: bool = False  # Nothing is captured or learned there.
    private: bool = False


class Projects:
    def __init__(
        self,
        home: Path,
        caller: Callable[[EntityName | None], Caller],
        agent_folders: Callable[[], Iterable[Path]] = tuple,
        user_home: str = "~",
        working_folder: str = "",
    ) -> None:
        """`agent_folders` are OpenClaw's. Work in them is personal, as its chats are."""
        self._user_home = absolute(user_home)
        self._working_folder = working_folder
        self._home = home
        self._caller = caller
        self._agent_folders = agent_folders

    def entities(self) -> set[EntityName]:
        """Those that rules send folders to."""
        return {EntityName.parse(r.entity) for r in read_rules(self._home).values() if r.entity}

    def place(self, folder: Folder, *, personal: bool = False, writing: bool = False) -> Place:
        """Where work in a folder belongs. With `personal`, only a rule gives it another project.

        `writing` says that something is about to be stored, so the entity may be created.
        """
        return self.settle(self.survey(folder, personal=personal), writing=writing)

    def survey(
        self, folder: Folder, *, personal: bool = False, remote: str | None = None
    ) -> Survey:
        """`remote` is that of the repository that the folder was in, in case it has gone."""
        if not folder:
            return Survey(None, None, False)
        moves = Moves(self._home)
        path = moves.present_path(absolute(folder, self._working_folder))
        root, former = _root_of(path, self._user_home), None
        if root and root.kind == "missing" and remote:
            root = self._by_remote(root, remote, moves)
        if root and root.kind == "repository":
            moves.notice(root.folder)
            former = moves.former_path(root.folder)
        rules, repository = moves.rules, root and root.folder
        # A worktree follows its repository's rule, wherever it lies.
        folders = [path, root.folder] if root else [path]
        if private := nearest(rules, folders, "private"):
            if not (root and is_within(root.folder, private)):
                root = _plain_root(private, "folder")
            root = root._replace(private=private)
        elif root and (personal or Path(root.folder) in self._agent_folders()):
            root = None
        if named := nearest(rules, folders, "project"):
            name = rules[named].project or ""
            root = ProjectRoot(private or named, f"project {name}", "named", name, None, private)
        routed = nearest(rules, folders, "entity")
        entity = EntityName.parse(rules[routed].entity or "") if routed else None
        if former and root and repository:
            former = rebased(root.folder, repository, former)
        return Survey(root, entity, nearest(rules, folders, "ignore") is not None, former)

    def _by_remote(self, gone: ProjectRoot, remote: str, moves: Moves) -> ProjectRoot:
        """Find the root of a folder that is gone, by its repository's remote.

        A clone that a folder rule covers is preferred, so that the rule still applies. Otherwise
        the remote becomes the root's origin, by which the store can look it up.
        """
        origin = clean(normalised_remote(remote, Path(gone.folder)))[:PATH_CHARACTERS]
        covered = (_root_of(folder, self._user_home) for folder in moves.covered_folders())
        same = (one for one in covered if one and one.origin == origin)
        return next(same, gone._replace(origin=origin))

    def settle(self, survey: Survey, *, writing: bool = False) -> Place:
        """Ask the store for the project's name, and have it recorded if it is new."""
        root, entity, ignored, former = survey
        if root is None:
            return Place(PERSONAL, entity, ignored)
        call = self._caller(entity)
        described = root.described()
        found = call(get_project, described, former)
        # Only a write creates an entity, or records a folder that is ignored.
        if found["unrecorded"] and (writing or (found["entity_exists"] and not ignored)):
            with suppress(ForbiddenError):  # The token is read-only.
                found = call(claim_project, described, former)
        return Place(found["project"], entity, ignored, found["private"])


def absolute(folder: str | Path, start: str = "") -> str:
    """A folder's resolved path, with forward slashes. A Windows path is not resolved elsewhere."""
    text = clean(os.fspath(folder))[:PATH_CHARACTERS]
    if re.match(r"[A-Za-z]:[\\/]|\\\\", text) and os.name != "nt":
        return text.replace("\\", "/").rstrip("/")
    with suppress(OSError):  # The working folder has been deleted.
        real = os.path.realpath(os.path.join(start, os.path.expanduser(text)))
        text = clean(real.replace(os.sep, "/"))
    return text


def _root_of(path: str, home: str) -> ProjectRoot | None:
    if path == home:
        return None
    repository = find_repository(Path(path), Path(home)) if os.path.isabs(path) else None
    if repository and (name := _name(repository.name)):
        folder = clean(repository.root.as_posix())
        origin = clean(repository.remote or folder)[:PATH_CHARACTERS]
        return ProjectRoot(folder, origin, "repository", name, repository.fingerprint)
    if not _name(PurePosixPath(path).name):
        return None
    if os.path.isdir(path):
        return _plain_root(path, "folder")
    path = path.partition("/.claude/worktrees/")[0] or path
    return None if _ANOTHER_HOME.fullmatch(path) else _plain_root(path, "missing")


def _plain_root(path: str, kind: str) -> ProjectRoot:
    return ProjectRoot(path, path, kind, _name(PurePosixPath(path).name) or "root")


def _name(text: str) -> str:
    return one_line(clean(text), NAME_CHARACTERS)
