"""What commands share: the app that the options chose, and ways to print."""

import json
import sys
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import click

from limbica.domain.errors import InvalidInputError
from limbica.domain.records import Json
from limbica.domain.times import local_time
from limbica.operations.core.caller import Caller
from limbica.operations.core.registry import find_operation
from limbica.runtime.app import App

Result = TypeVar("Result")

# These hosts may run the model's commands in a pseudo-terminal.
_SET_IN_AGENT_SHELLS = ("GEMINI_CLI", "CODEX_THREAD_ID", "CURSOR_AGENT", "OPENCLAW_SHELL")

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def current_app() -> App:
    """The app for the running command. It is closed when the command ends."""
    root = click.get_current_context().find_root()
    if "limbica.app" not in root.meta:
        root.meta["limbica.app"] = root.with_resource(App.configured(root.obj, progress=True))
        root.meta["limbica.app"].use_resident()
    app: App = root.meta["limbica.app"]
    return app


def caller(*, plain_folders: bool = True) -> Caller:
    """Calls operations under the rule of the current folder, and in its project.

    Outside a repository, a folder's project is only a default for the operations that take one,
    and without `plain_folders` not even that. `--entity` beats a rule's entity.
    """
    app = current_app()
    is_entity_named = bool(click.get_current_context().find_root().obj.get("entity"))
    run = partial(app.call, by_user=is_user_present())

    def call(name: str, arguments: Json) -> Json:
        operation, survey = find_operation(name), app.projects.survey(app.folder)
        if is_entity_named:
            survey = survey._replace(entity=None)
        if survey.is_plain and not (plain_folders and operation.takes_working_project):
            return run(name, arguments, entity=survey.entity)
        place = app.projects.settle(survey, writing=operation.will_store(arguments))
        return run(name, arguments, entity=place.entity, project=place.project)

    return Caller(call)


def is_user_present() -> bool:
    """Whether a person runs the command: it has a terminal, and not one that a host gave it."""
    in_host = any(current_app().environment.get(name) for name in _SET_IN_AGENT_SHELLS)
    return bool(sys.stdin and sys.stdin.isatty()) and not in_host


def confirm(question: str, otherwise: str) -> None:
    """Go on only after a yes on standard input."""
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InvalidInputError(f"{otherwise} Answer y, or pass --yes.")


def entity_time(iso: str, form: str = "%Y-%m-%d %H:%M") -> str:
    """A time in the entity's zone, which is named where the reader's clock differs."""
    from limbica.operations.memory.timezone import get_timezone

    known = click.get_current_context().find_root().meta
    if "limbica.timezone" not in known:
        known["limbica.timezone"] = caller(plain_folders=False)(get_timezone)["timezone"]
    return local_time(iso, form, known["limbica.timezone"])


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


def show(result: Result, as_json: bool, in_words: Callable[[Result], str]) -> None:
    if as_json:
        print_json(result)
    else:
        click.echo(in_words(result))


def dim(text: str) -> str:
    return click.style(text, dim=True)


def tell(message: str) -> None:
    """A notice or a warning, kept apart from the result."""
    click.echo(f"limbica: {message}", err=True)
