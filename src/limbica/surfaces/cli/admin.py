"""Tokens, entities and workspaces."""

from collections.abc import Sequence
from urllib.parse import urlsplit

import click

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.domain.errors import NotFoundError
from limbica.domain.records import Json
from limbica.domain.times import local_time
from limbica.operations.memory import timezone
from limbica.surfaces.cli import common
from limbica.surfaces.cli.common import current_app, dim, json_option, show
from limbica.text import counted, listed


@click.group()
def token() -> None:
    """Make, list and revoke the tokens that a server accepts."""


@token.command("create")
@click.option("--read-only", is_flag=True, help="It can read and search, and change nothing.")
@click.option("--admin", is_flag=True, help="It covers the whole workspace and its settings.")
@click.option("--name", help="What it is for, to tell it apart in the list.")
@json_option
def create_token(read_only: bool, admin: bool, name: str | None, as_json: bool) -> None:
    """Print a new token for the chosen entity, which is created if need be."""
    app = current_app()
    made = app.admin.create_token(Grant(app.entity, admin, read_only), name)
    show(made, as_json, lambda made: made["token"])


@token.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """List the tokens and connected clients. Their secrets are not stored."""
    tokens = current_app().admin.tokens()
    zones = {str(_name(one)): one["timezone"] for one in current_app().admin.entities()}
    rows = []
    for one in tokens:
        entity = f"{one['workspace']}/{one['entity']}"
        created = local_time(one["created"], "%Y-%m-%d", zones.get(entity))
        rows.append((one["id"], entity, _access(one), created, _label(one)))
    table = _table(("ID", "ENTITY", "ACCESS", "CREATED", "NAME"), rows)
    show({"items": tokens}, as_json, lambda _: table or "There are no tokens.")


@token.command("revoke")
@click.argument("token_id", metavar="ID")
@json_option
def revoke_token(token_id: str, as_json: bool) -> None:
    """End a token or a connected client at once, with the logins and clients that it let in."""
    show(current_app().admin.revoke_token(token_id), as_json, lambda one: f"Revoked {one['id']}.")


@click.group()
def entity() -> None:
    """List and delete entities, and set their time zone."""


@entity.command("list")
@json_option
def list_entities(as_json: bool) -> None:
    """List the entities, and how many of their memories are still to embed."""
    entities = current_app().admin.entities()
    rows = [
        (str(_name(one)), f"{one['memories']:,}", f"{one['pending']:,}", one["timezone"])
        for one in entities
    ]
    table = _table(("ENTITY", "MEMORIES", "TO EMBED", "TIME ZONE"), rows)
    show({"items": entities}, as_json, lambda _: table or "There are no entities yet.")


@entity.command("delete")
@click.argument("name", metavar="[WORKSPACE/]NAME")
@common.yes_option
@json_option
def delete_entity(name: str, yes: bool, as_json: bool) -> None:
    """Erase an entity for good: its memories, its mood and its tokens."""
    app = current_app()
    target = EntityName.parse(name)
    if app.remote and "/" not in name:
        target = target._replace(workspace=app.entity.workspace)
    _confirm(f"entity {target}", [e for e in app.admin.entities() if _name(e) == target], yes)
    _show_deleted(app.admin.delete_entity(target), as_json)


@entity.command("timezone")
@click.argument("zone")
@json_option
def set_timezone(zone: str, as_json: bool) -> None:
    """Set the chosen entity's time zone, such as Europe/Berlin."""
    result = common.caller()(timezone.set_timezone, timezone=zone)
    show(result, as_json, lambda set_: f"{set_['entity']} now lives in {set_['timezone']}.")


@click.group()
def workspace() -> None:
    """List and delete workspaces."""


@workspace.command("list")
@json_option
def list_workspaces(as_json: bool) -> None:
    """List the workspaces and their entities."""
    members: dict[str, list[str]] = {}
    for one in current_app().admin.entities():
        members.setdefault(one["workspace"], []).append(one["name"])
    items = [{"name": name, "entities": names} for name, names in members.items()]
    rows = [(name, ", ".join(names)) for name, names in members.items()]
    table = _table(("WORKSPACE", "ENTITIES"), rows)
    show({"items": items}, as_json, lambda _: table or "There are no workspaces yet.")


@workspace.command("delete")
@click.argument("name")
@common.yes_option
@json_option
def delete_workspace(name: str, yes: bool, as_json: bool) -> None:
    """Erase a workspace for good: its entities, its tokens and its keys."""
    admin = current_app().admin
    _confirm(f"workspace {name}", [e for e in admin.entities() if e["workspace"] == name], yes)
    _show_deleted(admin.delete_workspace(name), as_json)


def _confirm(what: str, doomed: list[Json], yes: bool) -> None:
    if not doomed:
        raise NotFoundError(f"There is no {what}. `limbica entity list` names them all.")
    if yes:
        return
    memories = counted(sum(one["memories"] for one in doomed), "memory", "memories")
    common.confirm(f"Erase the {what} and its {memories} for good?", "Nothing was deleted.")


def _show_deleted(result: Json, as_json: bool) -> None:
    app = current_app()
    if not app.remote:  # Through a server, the token may have gone with its entity.
        for name in result["deleted"]:
            app.refresh_files(EntityName.parse(name))
    words = f"Deleted {listed(result['deleted'])}. Not reached: {'; '.join(result['not_reached'])}."
    show(result, as_json, lambda _: words)


def _name(entity: Json) -> EntityName:
    return EntityName(entity["workspace"], entity["name"])


def _label(token: Json) -> str:
    if not token.get("oauth"):
        return token["name"] or ""
    redirect = urlsplit(token["redirect_uri"])
    return f"{token['name']} (OAuth, {redirect.hostname or redirect.scheme})"


def _access(token: Json) -> str:
    return ("admin, " if token["admin"] else "") + ("read-only" if token["read_only"] else "write")


def _table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in (heading, *rows)]
    return "\n".join([dim(lines[0]), *lines[1:]]) if rows else ""
