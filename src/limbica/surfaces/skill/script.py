"""One run of a script."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from limbica.domain.errors import InvalidInputError
from limbica.hosts.install.records import Install
from limbica.hosts.openclaw.skill import SCRIPTS
from limbica.runtime.app import App
from limbica.text import one_line

_TAKE_WORDS = ("load-emotion", "log-event")


class Script(NamedTuple):
    name: str
    app: App
    install: Install
    agent_folder: Path
    options: dict[str, str]  # By name, without the dashes. A switch has the value "".
    words: list[str]  # The arguments that are not options.


def usage(name: str) -> str:
    return f"Usage: {name}.sh {SCRIPTS[name][0]}".strip()


def misuse(name: str, problem: str) -> InvalidInputError:
    return InvalidInputError(f"{problem}. {usage(name)}")


def read_arguments(name: str, arguments: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Split arguments into options and words, by the script's usage.

    What follows an option that takes a value is always that value, even `-0.2` or `--force`.
    """
    terms = [term.strip("[]()") for term in SCRIPTS[name][0].split()]
    takes_value = {
        term: after[:1].isalnum()
        for term, after in pairwise([*terms, "--help", ""])
        if term.startswith("--")
    }
    options, words, rest = {}, [], iter(arguments)
    for argument in rest:
        option, equals, value = ("--help" if argument == "-h" else argument).partition("=")
        if option in takes_value:
            given = next(rest, None) if takes_value[option] and not equals else value
            if given is None:
                raise misuse(name, f"{option} needs a value")
            options[option.removeprefix("--")] = given
        elif name in _TAKE_WORDS and not argument.startswith("--"):
            words.append(argument)
        else:
            raise misuse(name, f"{one_line(argument, 40)!r} is not an option")
    return options, words
