"""Giving repositories and folders their projects. Clients look at the folders themselves."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, get_args

from limbica.domain import limits
from limbica.domain.projects import ProjectRoot, RootKind, Scope, is_same, is_within, name_site
from limbica.domain.records import Json
from limbica.operations.core.arguments import ID
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule, MappingRule, TextRule
from limbica.store import memories, sites
from limbica.store.database import Transaction, scoped

if TYPE_CHECKING:
    from limbica.types import Items, NameClash, PrivateProjects, SiteProject

_PATH = TextRule(limits.PATH_CHARACTERS, holds_prose=False)
_SITE = MappingRule(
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
def get_project(mind: Mind, site: Annotated[Json, _SITE], former: _Former = None) -> "SiteProject":
    """The project that a repository or a folder has, or would get."""
    asked = ProjectRoot(**site)
    with mind.reading() as tx:
        known = sites.find(tx, asked.folder, asked.origin)
        if known and asked.private in (None, known.private):
            is_new = asked.fingerprint not in (None, known.fingerprint)
            return _described(mind, known, is_new)
        others = _after_move(sites.every(tx), asked, former)
        if asked.private:
            others = _made_private(others, asked.private)
        return _described(mind, *_named(tx, asked, others))


@operation("write", "internal")
def claim_project(
    mind: Mind, site: Annotated[Json, _SITE], former: _Former = None
) -> "SiteProject":
    """Record a repository or a folder, so that no other gets its project's name."""
    asked = ProjectRoot(**site)
    with mind.writing() as tx:
        before = sites.every(tx)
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
            site
            for site in sites.every(tx)
            if site.private == folder or (site.folder == folder and _has_left_its_folder(site))
        ]
        for site in opened:
            sites.save(tx, site._replace(private=enclosing))
    return {"projects": sorted({site.name for site in opened})}


@operation("read", "internal")
def get_name_clashes(mind: Mind) -> "Items[NameClash]":
    """The repositories that could not have their own name, as an unrelated one had it first."""
    with mind.reading() as tx:
        known = [site for site in sites.every(tx) if not site.private]
        holders = {site.name: site for site in known}
        return {
            "items": [
                {
                    "name": site.wanted,
                    "holder": holder.folder,
                    "folder": site.folder,
                    "project": site.name,
                    "may_be_mixed": sites.is_old_name(tx, site.wanted),
                }
                for site in known
                if site.kind == "repository"
                and (holder := holders.get(site.wanted))
                and site.name != holder.name
                and site.origin != holder.origin
            ]
        }


def _named(
    tx: Transaction, site: ProjectRoot, known: list[ProjectRoot]
) -> tuple[ProjectRoot, bool]:
    # The store remembers a private folder even where a client has lost its rule.
    roots = [o.private for o in known if o.private and is_within(site.folder, o.private)]
    roots += [o.private for o in known if o.private and o.folder == site.folder]
    site = site._replace(private=site.private or max(roots, key=len, default=None))
    name, is_held = name_site(site, known, partial(sites.is_old_name, tx))
    return site._replace(name=name), is_held


def _has_left_its_folder(site: ProjectRoot) -> bool:
    """A private repository that moved, of which only the store knows that it is private."""
    return site.private is not None and not is_within(site.folder, site.private)


def _after_move(
    known: list[ProjectRoot], site: ProjectRoot, former: str | None
) -> list[ProjectRoot]:
    """A site that has moved takes its project along."""
    if any(o.folder == site.folder and (o.private or o.origin == site.origin) for o in known):
        return known

    def is_it(other: ProjectRoot) -> bool:
        is_twin = site.fingerprint is not None and other.fingerprint == site.fingerprint
        return other.folder == former or is_twin

    return [
        site._replace(name=other.name, private=site.private or other.private)
        if is_it(other) and other.private
        else other
        for other in known
    ]


def _private_names(known: list[ProjectRoot]) -> set[str]:
    return {site.name for site in known if site.private}


def _hide_derived(tx: Transaction, projects: set[str]) -> None:
    """What has no project, but was made from a memory of these, joins that memory."""
    with scoped(tx, Scope()):
        while projects and (found := sites.derived_outside(tx, sorted(projects))):
            for memory in memories.by_seq(tx, list(found)):
                memories.update(tx, memory._replace(project=found[memory.seq]))


def _made_private(known: list[ProjectRoot], root: str) -> list[ProjectRoot]:
    """The projects in a folder become private. A clone elsewhere loses its part in them."""

    def moves(site: ProjectRoot) -> bool:
        in_inner_folder = site.private and is_within(site.private, root)
        return is_within(site.folder, root) and not in_inner_folder

    names = {site.name for site in known if moves(site)}
    return [
        site._replace(private=root) if moves(site) else site
        for site in known
        if moves(site) or site.name not in names
    ]


def _replace(tx: Transaction, before: list[ProjectRoot], after: list[ProjectRoot]) -> None:
    for site in set(before).difference(after):
        sites.remove(tx, site)
    for site in set(after).difference(before):
        sites.save(tx, site)


def _described(mind: Mind, site: ProjectRoot, is_new: bool) -> "SiteProject":
    return {
        "project": site.name,
        "private": site.private is not None,
        "unrecorded": is_new,
        "entity_exists": mind.entity is not None,
    }
