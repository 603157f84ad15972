"""One run of a script."""

from pathlib import Path
from typing import NamedTuple

from limbica.app import App
from limbica.domain.errors import InvalidInputError
from limbica.hosts.install.records import Install
from limbica.hosts.skill import SCRIPTS


class Script(NamedTuple):
    name: str
    app: App
    install: Install
    workspace: Path
    options: dict[str, str]  # By name, without the dashes. A switch has the value "".
    words: list[str]  # The arguments that are not options.


def usage(name: str) -> str:
    return f"Usage: {name}.sh {SCRIPTS[name][0]}".strip()


def misuse(name: str, problem: str) -> InvalidInputError:
    return InvalidInputError(f"{problem}. {usage(name)}")
