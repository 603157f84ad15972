"""What a project is called, and what may be told in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Literal, NamedTuple

from limbica.domain.records import Memory

PERSONAL = "personal"
# In place of a working project: the owner in the portal, who sees private folders too.
# No name can hold a NUL.
OWNER = "\0owner"

_DIALOGUE = ("session", "conversation")

# `missing`: it is gone, or on another machine. `named`: a folder's rule names its project.
RootKind = Literal["repository", "folder", "missing", "named"]


class ProjectRoot(NamedTuple):
    """A repository or a folder that is worked in. Paths are absolute, with forward slashes."""

    folder: str
    origin: str  # Its remote, which clones share, or else its folder.
    kind: str
    wanted: str  # The name that it gets unless another project has it.
    fingerprint: str | None = None  # Stays the same when a repository is moved.
    private: str | None = None  # The private folder that it lies in.
    name: str = ""  # The project that it was given.

    def described(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}


class Scope(NamedTuple):
    """What private folders mean for one call."""

    hidden: tuple[str, ...] = ()  # The private projects that it is outside of.
    private: str | None = None  # The private project that it is in. All it stores goes there.


class Audience(NamedTuple):
    """What may be told unasked in one project."""

    projects: tuple[str, ...]
    # The last seq from before plain folders had projects. See `no_project_after`.
    unscoped_until: int = 0
    briefing: bool = False
    inherited: tuple[int, ...] = ()  # The seqs of the rules that were given in folders above it.
    loaded: tuple[int, ...] = ()  # The seqs of the notes that the host already gives the model.

    def allows(self, memory: Memory) -> bool:
        if memory.seq in self.loaded:
            return False
        if memory.project:
            return memory.project in self.projects or memory.seq in self.inherited
        return memory.seq > self.no_project_after(memory.type)

    def no_project_after(self, kind: str) -> int:
        """The seq after which memories of no project may be told here.

        Older ones may come from any folder, so they count as personal. A briefing still has those
        that are not sessions or conversations.
        """
        is_told = PERSONAL in self.projects or (self.briefing and kind not in _DIALOGUE)
        return 0 if is_told else self.unscoped_until


def scope_of(project: str | None, private: Mapping[str, str]) -> Scope:
    """The scope of a call in a project. `private` maps each private project to its folder.

    A call may see its own private folder and those that enclose it.
    """
    own = private.get(project or "")
    hidden = tuple(name for name, folder in private.items() if not (own and is_within(own, folder)))
    return Scope(hidden, project if own else None)


def derived_project(source: Memory) -> str | None:
    """The project of a note, a feeling or a trace that is made from this memory."""
    return source.project or (PERSONAL if source.type in _DIALOGUE else None)


def is_within(folder: str, outer: str) -> bool:
    return f"{folder}/".startswith(f"{outer.rstrip('/')}/")


def rebased(folder: str, old: str, new: str) -> str:
    """Where a folder is once `old` has moved to `new`."""
    return new + folder.removeprefix(old) if is_within(folder, old) else folder


def is_same(root: ProjectRoot, known: ProjectRoot) -> bool:
    """Whether a known root is this one, before it was moved or its remote changed."""
    if "named" in (root.kind, known.kind):
        return (root.folder, root.origin) == (known.folder, known.origin)
    if root.fingerprint and root.fingerprint == known.fingerprint:
        return root.private == known.private
    return root.folder == known.folder and (
        root.origin == known.origin or root.folder in (root.origin, known.origin)
    )


def name_root(
    root: ProjectRoot, known: Sequence[ProjectRoot], is_old_name: Callable[[str], bool]
) -> tuple[str, bool]:
    """A root's project, and whether the root should be recorded as holding that name.

    An old name is one that memories had before roots were recorded.
    """
    peers = [other for other in known if other.private == root.private]
    if root.kind == "named" and not root.private:
        private = {other.name for other in known if other.private}
        return next(name for name in _names_for(root) if name not in private), False
    same = sorted((o for o in peers if is_same(root, o)), key=lambda o: o.origin != root.origin)
    if same:
        return same[0].name, root.kind != "missing"
    if root.kind == "missing":
        around = [o for o in peers if o.kind == "repository" and is_within(root.folder, o.folder)]
        if around:
            return max(around, key=lambda other: len(other.folder)).name, False
    taken = {PERSONAL, *(other.name for other in known)}
    if root.wanted not in taken and is_old_name(root.wanted):
        if root.kind != "folder" or root.private:
            # The root gets its old name. A missing folder does not reserve it, so a repository
            # still can.
            return root.wanted, root.kind != "missing" or bool(root.private)
        taken.add(root.wanted)
    if clone := next((other for other in peers if other.origin == root.origin), None):
        return clone.name, True
    return next(name for name in _names_for(root) if name not in taken), True


def _names_for(root: ProjectRoot) -> Iterator[str]:
    yield root.wanted
    parent = root.folder.rpartition("/")[0].rpartition("/")[2]
    if parent and root.kind != "named":
        yield f"{parent[:40]}-{root.wanted[:150]}"
    yield from (f"{root.wanted[:150]}-{number}" for number in count(2))
