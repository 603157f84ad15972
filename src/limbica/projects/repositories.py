"""Finding the git repository around a folder, from git's files alone."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_REMOTE = re.compile(r'^\s*\[remote "([^"\n]*)"\][^\[]*?^\s*url\s*=\s*"?([^"\r\n]+)', re.M)
_ADDRESS = re.compile(r"(?:[\w+]+://)?(?:[^/]*@)?([^/:]{2,})(?::\d+/|[:/])(.*)")


class Repository(NamedTuple):
    root: Path  # Of its main worktree.
    name: str
    remote: str | None
    fingerprint: str | None


def find_repository(folder: Path, home: Path) -> Repository | None:
    """A worktree or a submodule gives the repository that it is part of.

    A repository at the home folder holds dotfiles, and does not make all below it one project.
    """
    found = None
    for candidate in (folder, *folder.parents):
        if candidate == home:
            break
        if os.path.exists(candidate / ".git"):
            if found and not _is_submodule(found, candidate):
                break
            found = candidate
    return _describe(found) if found else None


def repositories_below(folder: Path) -> list[Path]:
    """Those within a few levels."""
    return [git.parent for depth in range(1, 4) for git in folder.glob("*/" * depth + ".git")]


def _is_submodule(inner: Path, outer: Path) -> bool:
    path = re.escape(inner.relative_to(outer).as_posix())
    is_listed = re.search(rf'^\s*path\s*=\s*"?{path}"?\s*$', _read(outer / ".gitmodules"), re.M)
    return bool(is_listed) or ".git/modules/" in _read(inner / ".git")


def _describe(worktree: Path) -> Repository:
    root, name, git = worktree, worktree.name, worktree / ".git"
    # In a linked worktree `.git` is a file, which leads to the repository that they all share.
    if pointer := _read(git).removeprefix("gitdir:").strip():
        git = worktree / pointer
        if common := _read(git / "commondir").strip():
            git = Path(os.path.realpath(git / common))
            root = git.parent if git.name.startswith(".") else git
            name = root.name.removesuffix(".git") if root == git else root.name
    remotes = dict(_REMOTE.findall(_read(git / "config")))
    url = remotes.get("origin") or next(iter(remotes.values()), None)
    return Repository(root, name, url and normalised_remote(url.strip(), root), _fingerprint(git))


def normalised_remote(url: str, root: Path) -> str:
    """The same for every way to write one remote, and without its credentials."""
    is_path = url.startswith(("file://", "/", ".", "~"))
    if not is_path and (address := _ADDRESS.fullmatch(url)):
        return f"{address[1]}/{address[2].strip('/').removesuffix('.git')}".lower()
    path = Path(os.path.realpath(root / url.removeprefix("file://")))
    return path.as_posix().removesuffix("/.git")


def _fingerprint(git: Path) -> str | None:
    """An id that survives a move. Inode numbers are reused, so the first reflog entry is added."""
    with suppress(OSError, ValueError), open(git / "logs" / "HEAD", "rb") as log:
        if first := log.readline(1_000):
            return hashlib.sha256(b"%d %b" % (git.stat().st_ino, first)).hexdigest()[:32]
    return None


def marks_of(root: Path) -> list[str]:
    """Marks that a repository keeps when it is moved, and that no clone shares.

    Each combines the time of git's `description` file, which is written once, with one of two
    things. The inode of the git folder lasts on one disk, and the first reflog entry lasts until
    git prunes it.
    """
    git = root / ".git" if (root / ".git").is_dir() else root
    marks = []
    with suppress(OSError, ValueError):
        made = (git / "description").stat().st_mtime_ns
        marks.append(f"{made} {git.stat().st_ino}")
        with open(git / "logs" / "HEAD", "rb") as log:
            marks.append(f"{made} {hashlib.sha256(log.readline(1_000)).hexdigest()[:32]}")
    return marks or list(filter(None, [_fingerprint(git)]))


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except (OSError, ValueError):
        return ""
