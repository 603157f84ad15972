"""`limbica install` with no host: find them all, ask once, and connect each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import click

from limbica.domain.errors import InvalidInputError, LimbicaError, NotFoundError
from limbica.domain.projects import is_within
from limbica.hosts.install.discovery import NO_FOLDER, find_hosts, sessions_by_folder
from limbica.hosts.install.records import Install, read_install
from limbica.hosts.registry import HOSTS, host_named
from limbica.projects import absolute
from limbica.projects.folder_rules import FolderRule
from limbica.runtime.app import App
from limbica.settings import load_settings
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.distill import what_is_sent
from limbica.surfaces.cli.first_capture import KEPT, read_history
from limbica.surfaces.cli.folder import change_rule
from limbica.surfaces.cli.progress import progress_bar
from limbica.text import counted, listed

_UNCHANGED = "Nothing was changed."


class _Answer(NamedTuple):
    capture: bool | None  # None leaves each host as it is.
    distill: bool | None
    left_out: frozenset[str]


def install_all(
    flags: dict[str, str | None],
    connect: Callable[..., Install],
    *,
    capture: bool | None,
    distill: bool | None,
    leave_out: Sequence[str],
    may_ask: bool,
    **options: Any,
) -> None:
    settings = load_settings(flags)
    if options["folder"] or options["with_cron"]:
        raise InvalidInputError("--dir and --with-cron are for `limbica install openclaw`.")
    if not (places := find_hosts(settings.home)):
        raise NotFoundError(
            f"No host was found here. Run one once, or name it: {listed(list(HOSTS), 'or')}."
        )
    click.echo("Limbica will add itself to the settings of:")
    for place in places:
        click.echo(f"  {host_named(place.host).title:16}{layout.plain(str(place.folder))}")
    answer = _Answer(capture, distill, frozenset(map(absolute, leave_out)))
    with App(settings, progress=True) as app:
        answer = _consent(app, places, answer, may_ask, options["yes"] or options["dry_run"])
        for folder in () if options["dry_run"] else sorted(answer.left_out):
            change_rule(app, folder, FolderRule(ignore=True))
        made, failed = [], []
        for place in places:
            try:
                made.append(
                    connect(flags, host_named(place.host), **_choices(place, answer), **options)
                )
            except (LimbicaError, OSError) as error:
                common.tell(f"{host_named(place.host).title} was not connected. {error}")
                failed.append(place.host)
        if options["dry_run"]:
            click.echo("Dry run: nothing was changed.")
        elif captured := [one for one in made if one.capture and one.entity == app.entity]:
            read_history(app, captured, may_ask=may_ask and not options["yes"], prepare_search=True)
    if failed:
        raise click.ClickException(f"Mend that, and run `limbica install {failed[0]}`.")


def _consent(app: App, places: list[Install], given: _Answer, may_ask: bool, yes: bool) -> _Answer:
    can_capture = any(host_named(one.host).has_transcripts for one in places)
    is_open = may_ask and not yes and can_capture and given.capture is not False
    if given.capture or is_open:
        with progress_bar("Looking for projects") as progress:
            folders = sessions_by_folder(places, app.projects, progress)
        _show_folders(app, folders, given.left_out)
        if is_open:
            return _ask(app, places, folders, given)
    if not yes:
        common.confirm("Connect them?", _UNCHANGED)
    return given


def _numbered(folders: Counter[str]) -> dict[str, str]:
    """A rule for the home folder would cover all the others, so that has no number."""
    named = [folder for folder, _ in folders.most_common() if folder != NO_FOLDER]
    return {str(number): folder for number, folder in enumerate(named, 1)}


def _show_folders(app: App, folders: Counter[str], left_out: frozenset[str]) -> None:
    click.echo("\nTheir history is of:" if folders else "\nThey have no history yet.")
    for number, folder in _numbered(folders).items():
        survey = app.projects.survey(folder)
        is_out = survey.ignored or any(is_within(folder, one) for one in left_out)
        state = (
            ", left out" if is_out else ", private" if survey.root and survey.root.private else ""
        )
        click.echo(
            f"  {number:>3}  {layout.plain(folder)}  {counted(folders[folder], 'session')}{state}"
        )
    if folders[NO_FOLDER]:
        click.echo(f"       your home folder and chats  {counted(folders[NO_FOLDER], 'session')}")


def _ask(app: App, places: list[Install], folders: Counter[str], given: _Answer) -> _Answer:
    choices = {
        "y": f"Connect them, and read their past and future sessions. It keeps {KEPT}, "
        "the commit messages of their repositories, and the memories that their own models write."
    }
    distillers = [host.title for one in places if (host := host_named(one.host)).headless()]
    if distillers and (given.distill is not False):
        sent = what_is_sent(listed(distillers, "or"), app.settings.distill_day_cap)
        if given.distill:
            choices["y"] += f" {sent}"
        else:
            choices["d"] = f"The same, and learn far more of what you say. {sent}"
    if not given.capture:
        choices["c"] = "Only connect them, and read no sessions."
    choices["n"] = "Change nothing."
    click.echo()
    for key, words in choices.items():
        click.echo(click.wrap_text(words, 96, f"  {key}  ", " " * 5))
    numbered = _numbered(folders)
    if numbered:
        click.echo("To leave projects out, or take them back in, first type their numbers.")
    while True:
        typed = click.prompt(f"Your choice [{'/'.join(choices)}]").strip().lower()
        typed = {"yes": "y", "no": "n"}.get(typed, typed)
        if typed == "n":
            raise InvalidInputError(_UNCHANGED)
        if typed in choices:
            return _Answer(typed != "c", typed == "d" or given.distill, given.left_out)
        if (numbers := set(re.split(r"[\s,]+", typed))) <= numbered.keys():
            given = given._replace(left_out=given.left_out ^ {numbered[n] for n in numbers})
            _show_folders(app, folders, given.left_out)


def _choices(place: Install, answer: _Answer) -> dict[str, bool | None]:
    """What of the one answer this host can do."""
    host, capture = host_named(place.host), answer.capture
    if capture is None:
        with suppress(NotFoundError, InvalidInputError):
            capture = read_install(place.home, place.name).capture
    capture = bool(capture) and host.has_transcripts
    can_distill = host.has_transcripts and host.headless()
    return {"capture": capture, "distill": answer.distill if can_distill else None}
