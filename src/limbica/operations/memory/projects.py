"""Giving repositories and folders their projects. Clients look at the folders themselves."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, get_args

from limbica.domain import limits
from limbica.domain.projects import ProjectRoot, RootKind, Scope, is_same, is_within, name_root
from limbica.domain.records import Json
from limbica.operations.core.arguments import ID
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule, MappingRule, TextRule
from limbica.store import memories, project_roots
from limbica.store.database import Transaction, scoped

if TYPE_CHECKING:
    from limbica.types import Items, NameClash, PrivateProjects, RootProject

_PATH = TextRule(limits.PATH_CHARACTERS, holds_prose=False)
_ROOT = MappingRule(
    {
        "folder": _PATH,
        "origin": _PATH,
        "kind": ChoiceRule(get_args(RootKind)),
        "wanted": ID,
        "fingerprint": ID,
        "private": _PATH,
    },
    ("folder", "origin", "kind", "wanted"),
)
_Former = Annotated[str | None, _PATH, "Where it was before it moved"]


@operation("read", "internal")
def get_project(mind: Mind, root: Annotated[Json, _ROOT], former: _Former = None) -> "RootProject":
    """The project that a repository or a folder has, or would get."""
    asked = ProjectRoot(**root)
    with mind.reading() as tx:
        known = project_roots.find(tx, asked.folder, asked.origin)
        if known and asked.private in (None, known.private):
            is_new = asked.fingerprint not in (None, known.fingerprint)
            return _described(mind, known, is_new)
        others = _after_move(project_roots.every(tx), asked, former)
        if asked.private:
            others = _made_private(others, asked.private)
        return _described(mind, *_named(tx, asked, others))


@operation("write", "internal")
def claim_project(
    mind: Mind, root: Annotated[Json, _ROOT], former: _Former = None
) -> "RootProject":
    """Record a repository or a folder, so that no other gets its project's name."""
    asked = ProjectRoot(**root)
    with mind.writing() as tx:
        before = project_roots.every(tx)
        others = _after_move(before, asked, former)
        others = _made_private(others, asked.private) if asked.private else others
        named, is_held = _named(tx, asked, others)
        if is_held:
            others = [*(other for other in others if not is_same(named, other)), named]
        _replace(tx, before, others)
        _hide_derived(tx, _private_names(others) - _private_names(before))
    return _described(mind, named, False)


@operation("destroy", "internal")
def end_privacy(
    mind: Mind,
    folder: Annotated[str, _PATH],
    enclosing: Annotated[str | None, _PATH] = None,
) -> "PrivateProjects":
    """Open a private folder's projects to all, or to the private folder around it."""
    with mind.writing() as tx:
        opened = [
            root
            for root in project_roots.every(tx)
            if root.private == folder or (root.folder == folder and _has_left_its_folder(root))
        ]
        for root in opened:
            project_roots.save(tx, root._replace(private=enclosing))
    return {"projects": sorted({root.name for root in opened})}


@operation("read", "internal")
def get_name_clashes(mind: Mind) -> "Items[NameClash]":
    """The repositories that could not have their own name, as an unrelated one had it first."""
    with mind.reading() as tx:
        known = [root for root in project_roots.every(tx) if not root.private]
        holders = {root.name: root for root in known}
        return {
            "items": [
                {
                    "name": root.wanted,
                    "holder": holder.folder,
                    "folder": root.folder,
                    "project": root.name,
                    "may_be_mixed": project_roots.is_old_name(tx, root.wanted),
                }
                for root in known
                if root.kind == "repository"
                and (holder := holders.get(root.wanted))
                and root.name != holder.name
                and root.origin != holder.origin
            ]
        }


def _named(
    tx: Transaction, root: ProjectRoot, known: list[ProjectRoot]
) -> tuple[ProjectRoot, bool]:
    # The store remembers a private folder even where a client has lost its rule.
    private_folders = [o.private for o in known if o.private and is_within(root.folder, o.private)]
    private_folders += [o.private for o in known if o.private and o.folder == root.folder]
    root = root._replace(private=root.private or max(private_folders, key=len, default=None))
    name, is_held = name_root(root, known, partial(project_roots.is_old_name, tx))
    return root._replace(name=name), is_held


def _has_left_its_folder(root: ProjectRoot) -> bool:
    """A private repository that moved, of which only the store knows that it is private."""
    return root.private is not None and not is_within(root.folder, root.private)


def _after_move(
    known: list[ProjectRoot], root: ProjectRoot, former: str | None
) -> list[ProjectRoot]:
    """A root that has moved takes its project along."""
    if any(o.folder == root.folder and (o.private or o.origin == root.origin) for o in known):
        return known

    def is_it(other: ProjectRoot) -> bool:
        is_twin = root.fingerprint is not None and other.fingerprint == root.fingerprint
        return other.folder == former or is_twin

    return [
        root._replace(name=other.name, private=root.private or other.private)
        if is_it(other) and other.private
        else other
        for other in known
    ]


def _private_names(known: list[ProjectRoot]) -> set[str]:
    return {root.name for root in known if root.private}


def _hide_derived(tx: Transaction, projects: set[str]) -> None:
    """What has no project, but was made from a memory of these, joins that memory."""
    with scoped(tx, Scope()):
        while projects and (found := project_roots.derived_outside(tx, sorted(projects))):
            for memory in memories.by_seq(tx, list(found)):
                memories.update(tx, memory._replace(project=found[memory.seq]))


def _made_private(known: list[ProjectRoot], private_folder: str) -> list[ProjectRoot]:
    """The projects in a folder become private. A clone elsewhere loses its part in them."""

    def moves(root: ProjectRoot) -> bool:
        in_inner_folder = root.private and is_within(root.private, private_folder)
        return is_within(root.folder, private_folder) and not in_inner_folder

    names = {root.name for root in known if moves(root)}
    return [
        root._replace(private=private_folder) if moves(root) else root
        for root in known
        if moves(root) or root.name not in names
    ]


def _replace(tx: Transaction, before: list[ProjectRoot], after: list[ProjectRoot]) -> None:
    for root in set(before).difference(after):
        project_roots.remove(tx, root)
    for root in set(after).difference(before):
        project_roots.save(tx, root)


def _described(mind: Mind, root: ProjectRoot, is_new: bool) -> "RootProject":
    return {
        "project": root.name,
        "private": root.private is not None,
        "unrecorded": is_new,
        "entity_exists": mind.entity is not None,
    }
