"""`limbica install` and `limbica uninstall`."""

import os
import shlex
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from limbica.data_folder import make_private_folder
from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError, NotFoundError, UnavailableError
from limbica.hosts.adapter import Host, Request, path_in
from limbica.hosts.install import history
from limbica.hosts.install.installer import plan_install, plan_uninstall
from limbica.hosts.install.records import Install, list_installs, read_install
from limbica.hosts.registry import HOSTS, host_named
from limbica.operations.mood.state_file import get_mood_view
from limbica.runtime.app import App
from limbica.settings import Settings, load_settings, variable_of
from limbica.surfaces.cli import common
from limbica.surfaces.cli.distill import what_is_sent, with_distiller
from limbica.surfaces.cli.first_capture import KEPT, read_history
from limbica.text import counted

# Other programs' variables that an install needs again, to find the model's cache.
_BORROWED = ("HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME")

host_argument = partial(
    click.argument,
    "host",
    type=click.Choice(list(HOSTS), case_sensitive=False),
    callback=lambda _context, _parameter, name: name and host_named(name),
)
dir_option = click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False),
    help="OpenClaw's workspace. Default: $WORKSPACE, else the one that OpenClaw is set to use.",
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Only say what would change.")


@click.command()
@host_argument(required=False)
@click.option(
    "--leave-out",
    metavar="FOLDER",
    multiple=True,
    help="With no host: never read the sessions of this folder.",
)
@dir_option
@click.option("--with-cron", is_flag=True, help="OpenClaw: schedule decay and encoding.")
@click.option(
    "--capture/--no-capture",
    default=None,
    help="Whether the host's transcripts may be read. Default: ask at a terminal, else no.",
)
@click.option(
    "--tools",
    type=click.Choice(["core", "all"]),
    help="The MCP tools to offer. Default: core for OpenClaw and Cursor, else all.",
)
@click.option(
    "--reminders/--no-reminders",
    default=None,
    help="Whether hooks speak in mid-session: on a prompt and on a tool's failure. Default: yes.",
)
@click.option(
    "--git/--no-git",
    default=None,
    help="Whether capture reads the commit messages of the sessions' repositories. Default: yes.",
)
@click.option(
    "--guard/--no-guard",
    default=None,
    help="Whether a hook stops a command or an edit that one of your rules bans. Default: yes.",
)
@click.option(
    "--distill/--no-distill",
    default=None,
    help="Whether the host's own model reads what you type there, to write notes. Default: ask at "
    "a terminal, else no.",
)
@dry_run_option
@common.yes_option
@click.pass_obj
def install(
    flags: dict[str, str | None], /, host: Host | None, leave_out: tuple[str, ...], **options: Any
) -> None:
    """Connect a host: its MCP server and its hooks, and OpenClaw's skill.

    With no host, it finds those on this machine, shows the projects in their history, asks once,
    and connects them all.
    """
    if host and leave_out:
        raise InvalidInputError("With a host, first run `limbica folder FOLDER --ignore`.")
    if host:
        _connect(flags, host, **options)
    else:
        from limbica.surfaces.cli.install_all import install_all

        each = partial(_connect, is_alone=False)
        install_all(flags, each, leave_out=leave_out, may_ask=_can_ask(), **options)


def _connect(
    flags: dict[str, str | None],
    host: Host,
    folder: str | None,
    with_cron: bool,
    capture: bool | None,
    tools: str | None,
    reminders: bool | None,
    git: bool | None,
    guard: bool | None,
    distill: bool | None,
    dry_run: bool,
    yes: bool,
    is_alone: bool = True,
) -> Install:
    """Unless it `is_alone`, the user has answered already, and the history is read later."""
    may_ask = is_alone and _can_ask()
    settings = load_settings(flags)
    wanted = host.place(settings.home, Request(folder, with_cron))
    recorded = _recorded(wanted)
    misplaced = None if recorded or folder else host.misplaced(wanted, settings.entity)
    previous = recorded or misplaced
    if misplaced and misplaced.cron:
        wanted = wanted._replace(cron=True)
    settings = settings._replace(entity=settings.entity or host.default_entity(previous))
    if reminders is None:
        reminders = previous is None or previous.reminders is not False
    if git is None:
        git = previous is None or previous.git is not False
    if guard is None:
        guard = previous is None or previous.guard is not False
    with App(settings, progress=True) as app:
        entity = _reach(app, host, dry_run)
        capture = _may_capture(host, capture, dry_run)
        wanted = wanted._replace(
            entity=entity or EntityName(),
            capture=capture,
            actions=capture,
            memories=capture and host.has_memories,
            reminders=reminders,
            git=git,
            guard=guard,
            tools=tools or (previous or host).tools,
            variables=_variables(settings._replace(entity=entity)) | host.variables(),
        )
        wanted = with_distiller(
            wanted, previous, distill, settings, may_ask=may_ask and not (yes or dry_run)
        )
        is_named = bool(flags.get("entity"))
        wanted = host.fit(wanted, previous, is_named=is_named, is_chosen=bool(settings.entity))
        _check_recipient(host, wanted, previous, may_go_on=yes or dry_run)
        plan = plan_install(wanted, recorded, app.caller())
        if misplaced:
            for line in plan_uninstall(misplaced).carry_out(dry_run=dry_run):
                click.echo(line)
            plan = plan_install(wanted, None, app.caller())  # The settings have changed since.
        if not dry_run:
            make_private_folder(settings.home)
        for line in plan.carry_out(dry_run=dry_run):
            if is_alone or dry_run:
                click.echo(line)
        if dry_run:
            if is_alone:
                click.echo("Dry run: nothing was changed.")
            return wanted
        history.record_recipient(wanted)
        click.echo("\n".join(["", _summary(host, wanted, settings.distill_day_cap), *plan.notes]))
        if wanted.capture and is_alone:
            read_history(app, [wanted], may_ask=may_ask and not yes)
        if paths := host.notes(wanted):
            _offer_notes(app, paths, wanted, may_ask)
    return wanted


@click.command()
@host_argument()
@dir_option
@dry_run_option
def uninstall(host: Host, folder: str | None, dry_run: bool) -> None:
    """Take Limbica out of a host. The memories stay."""
    home = common.current_app().settings.home
    place = host.place(home, Request(folder))
    plan = plan_uninstall(_recorded(place) or place)
    if not dry_run:
        history.record_recipient(_recorded(place) or place)
    for line in plan.carry_out(dry_run=dry_run):
        click.echo(line)
    if not plan.steps:
        click.echo(f"Limbica is not installed in {place.agent_folder or place.folder}.")
        for other in list_installs(home, host.name):
            click.echo(f"It is installed in {other.agent_folder or other.folder}.")
    elif dry_run:
        click.echo("Dry run: nothing was changed.")
    else:
        click.echo(f"\n{host.title} is disconnected. The memories and the mood are kept.")


def _recorded(place: Install) -> Install | None:
    with suppress(NotFoundError, InvalidInputError):
        return read_install(place.home, place.name)
    return None


def _reach(app: App, host: Host, dry_run: bool) -> EntityName | None:
    """The entity to record. A server that is down leaves it to the token, where that can wait."""
    if not app.settings.url:
        return app.entity
    if not dry_run:
        try:
            return EntityName.parse(app.caller()(get_mood_view)["entity"])
        except UnavailableError as error:
            if host.needs_store:
                raise
            common.tell(f"warning: {error}")
    return app.settings.entity


def _variables(settings: Settings) -> dict[str, str]:
    """The store, the entity, and each other setting that `config.toml` alone would not give."""
    if os.path.isdir(settings.model):
        settings = settings._replace(model=os.path.abspath(settings.model))
    if settings.embedder != "openai":  # A key that merely sits in the environment is not copied.
        settings = settings._replace(openai_api_key=None, openai_base_url=None)
    configured = load_settings({"home": settings.home}, environment={})._asdict()
    configured |= dict.fromkeys(("entity", "url", "database_url"))
    own = {
        variable_of(name): str(value)
        for name, value in settings._asdict().items()
        if value not in (None, configured[name])
    }
    return own | {name: str(path) for name in _BORROWED if (path := path_in(name))}


def _may_capture(host: Host, answer: bool | None, dry_run: bool) -> bool:
    title = host.title
    if not host.has_transcripts:
        if answer:
            common.tell(f"warning: {title}'s transcripts cannot be captured.")
        return False
    if answer is None and _can_ask() and not dry_run:
        return click.confirm(
            f"May Limbica read {title}'s transcripts, to remember and feel them? It keeps {KEPT}."
        )
    return bool(answer)


def _check_recipient(
    host: Host, wanted: Install, previous: Install | None, *, may_go_on: bool
) -> None:
    if previous and previous.entity != wanted.entity:
        common.tell(f"This moves {host.title} from {previous.entity} to {wanted.entity}.")
    if other := history.other_recipient(wanted, previous):
        common.tell(
            f"{host.title}'s sessions have been captured into {other}, and all of them would be "
            f"captured into {wanted.entity} too. To send only one folder's there, use "
            f"`limbica folder PATH --entity {wanted.entity}`."
        )
        if not may_go_on:
            common.confirm("Capture its whole history there?", "Nothing was changed.")


def _summary(host: Host, install: Install, day_cap: int) -> str:
    where = "on the server" if "LIMBICA_URL" in install.variables else "in PostgreSQL"
    lines = [
        f"{host.title} is connected to {install.entity}, "
        f"{where if install.store else f'in {install.home}'}. {host.advice}".strip()
    ]
    if host.has_transcripts:
        lines.append(
            f"Its transcripts are captured: {KEPT}. --no-capture stops that."
            if install.capture
            else "Its transcripts are not captured; --capture allows that."
        )
    if install.capture and install.git:
        lines.append("So are the commit messages of its repositories. --no-git stops that.")
    if install.distill:
        lines.append(f"{what_is_sent(host.title, day_cap)} --no-distill stops that.")
    if install.memories:
        lines.append(
            "The memories that its own model writes are read too, and told to other hosts."
        )
    if host.events and not install.reminders:
        lines.append("It gives no reminders in mid-session; --reminders turns them on.")
    if "before-tool" in host.events and not install.guard:
        lines.append("It stops no banned command; --guard turns that on.")
    return "\n".join(lines)


def _offer_notes(app: App, paths: list[Path], install: Install, may_ask: bool) -> None:
    agent_folder, entity = install.agent_folder, install.entity
    found = f"OpenClaw's workspace has {counted(len(paths), 'file')} of notes."
    if may_ask and click.confirm(f"{found} Take them in, to be searched?"):
        from limbica.surfaces.cli.transcripts import import_paths

        import_paths(app, paths)
    else:
        whose = [] if entity == EntityName() else ["--entity", str(entity)]
        command = shlex.join(["limbica", *whose, "import", str(agent_folder)])
        click.echo(f"{found} To take them in: {command}")


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
