"""`limbica folder`: the rules of folders."""

import os
from pathlib import Path

import click

from limbica.data_folder import make_private_folder
from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.files.atomic import locked
from limbica.operations.core.arguments import NAME
from limbica.operations.memory.projects import claim_project, end_privacy
from limbica.projects import absolute
from limbica.projects.folder_rules import RULES_FILE, FolderRule, nearest, read_rules, write_rules
from limbica.projects.repositories import repositories_below
from limbica.runtime.app import App
from limbica.surfaces.cli import common
from limbica.text import listed


@click.command()
@click.argument("path", required=False)
@click.option("--ignore", is_flag=True, help="Never capture or learn there.")
@click.option("--private", is_flag=True, help="Find its memories only from within it.")
@click.option("--entity", metavar="NAME", help="Send its sessions and calls to this entity.")
@click.option("--project", metavar="NAME", help="Send its sessions and calls to this project.")
@click.option("--reset", is_flag=True, help="Drop its rule.")
@common.json_option
def folder(
    path: str | None,
    ignore: bool,
    private: bool,
    entity: str | None,
    project: str | None,
    reset: bool,
    as_json: bool,
) -> None:
    """List the rules of folders, or set one. A rule covers a folder and all below it.

    With a PATH alone, say where work in that folder goes.
    """
    app = common.current_app()
    wanted = FolderRule(
        ignore,
        private,
        None if entity is None else str(EntityName.parse(entity)),
        None if project is None else NAME.check(project, "--project"),
    )
    is_change = reset or any(wanted)
    if not path:
        if is_change:
            raise InvalidInputError("Name the folder, as in `limbica folder . --private`.")
        _list(read_rules(app.settings.home), as_json)
        return
    root = absolute(path)
    if any(wanted) and not os.path.isdir(root):
        common.tell(f"warning: there is no folder {root}. The rule holds once there is.")
    if is_change:
        change_rule(app, root, wanted, reset=reset)
    place = app.projects.place(root)
    described = place._asdict() | {"folder": root, "entity": str(place.entity or app.entity)}
    states = {"nothing is captured or learned": place.ignored, "it is private": place.private}
    parts = [f"the project is {place.project}", f"the entity is {described['entity']}"]
    parts += [words for words, holds in states.items() if holds]
    common.show(described, as_json, lambda _: f"In {root}, {listed(parts)}.")
    if private:
        common.tell("What was stored earlier under another project, or none, is not private.")
    elif any(wanted):
        common.tell("What is already stored stays where it is.")


def _list(rules: dict[str, FolderRule], as_json: bool) -> None:
    items = [{"folder": root, **rule._asdict()} for root, rule in rules.items()]
    lines = [f"{root}  {_in_words(rule)}" for root, rule in rules.items()]
    common.show({"items": items}, as_json, lambda _: "\n".join(lines) or "No folder has a rule.")


def _in_words(rule: FolderRule) -> str:
    settings = rule._asdict().items()
    return ", ".join(
        name if value is True else f"{name} {value}" for name, value in settings if value
    )


def change_rule(app: App, root: str, wanted: FolderRule, *, reset: bool = False) -> None:
    home = app.settings.home
    make_private_folder(home)
    app.projects.survey(root)  # If it has moved here, its rule must follow before it is changed.
    with locked(home / f"{RULES_FILE}.lock"):
        rules = read_rules(home)
        old = rules.pop(root, FolderRule())
        kept = FolderRule() if reset else old
        if any(rule := wanted.over(kept)):
            rules[root] = rule
        if reset and not rule.private:
            for entity in _entities(app, old):
                app.caller(entity=entity)(end_privacy, root, nearest(rules, [root], "private"))
        write_rules(home, rules)
    # A survey records each repository, so that the rule can follow it.
    below = repositories_below(Path(root))
    found = [app.projects.survey(folder).root for folder in (Path(root), *below)]
    if wanted.private:
        app.projects.place(root, writing=True)
        for entity in _entities(app, rule):
            for one in filter(None, found):
                app.caller(entity=entity)(claim_project, one.described())


def _entities(app: App, rule: FolderRule) -> list[EntityName]:
    """The entities that may hold the folder's memories. On a server, only those that we use."""
    if app.remote:
        return list({app.entity, EntityName.parse(rule.entity or str(app.entity))})
    return [EntityName(one["workspace"], one["name"]) for one in app.admin.entities()]
