"""The public interface as lines of text. A later release must have each that was promised."""

import inspect
import re

import click

from docs.generate import walk
from limbica import Limbica
from limbica.domain import errors
from limbica.operations.core.registry import all_operations
from limbica.runtime.app import App
from limbica.settings import Settings, variable_of
from limbica.surfaces.cli.main import cli
from tests.support.server import serving

_JSON_TYPES = {bool: "flag", int: "number", float: "number", str: "text", list: "list"}
_DOCUMENTED = {
    "adjust_mood",
    "feel",
    "revise_mood",
}  # MCP hides these, but the user docs show them.


def promised(recorded, part):
    """The lines of a recorded interface, less those of operations that only our own code calls."""
    internal = (line.split()[-1] for line in recorded["declared"] if line.startswith("internal "))
    names = "|".join(set(internal) - _DOCUMENTED)
    of_internal = re.compile(rf"(?:^|operation |of |\{{entity\}}/)(?:{names})\b")
    return [line for line in recorded[part] if not of_internal.search(line)]


def declared(home):
    """Names, the order of arguments, defaults, routes, settings and error codes."""
    with App(Settings(home)) as app, serving(app) as server:
        paths = server.client_for().get("/openapi.json").json()["paths"]
    lines = [*_operations(), *_commands(), *_methods()]
    lines += [f"route {method.upper()} {path}" for path in paths for method in paths[path]]
    lines += [f"setting {variable_of(name)}" for name in Settings._fields]
    defaults = Settings._field_defaults.items()
    lines += [f"default of {variable_of(name)}: {value!r}" for name, value in defaults]
    failures = inspect.getmembers(errors, inspect.isclass)
    return sorted(lines + [f"error {name} {one.code} {one.status}" for name, one in failures])


def required():
    """What each operation, method and command must be given. A later release may ask for less."""
    needs = {name: list(operation.required) for name, operation in all_operations().items()}
    for name, parameters in _signatures():
        needs[name] = [
            one.name
            for one in parameters
            if one.default is one.empty and one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)
        ]
    for context in _contexts():
        needs[context.command_path] = [one.name for one in context.command.params if one.required]
    return needs


def fields(results):
    """Each field of each result, at any depth, with its JSON type."""
    return sorted({line for name, result in results for line in _fields(f"{name}: ", result)})


def _fields(path, value):
    yield path
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(f"{path}.{key}", item)
    elif value is not None:
        yield f"{path} is {_JSON_TYPES[list if isinstance(value, tuple) else type(value)]}"
        for item in value if isinstance(value, list | tuple) else ():
            yield from _fields(f"{path}[]", item)


def _operations():
    for name, operation in all_operations().items():
        yield f"{operation.offer} operation {name}"
        for place, one in enumerate(operation.parameters):
            yield f"argument {place} of {name}: {one}"
        for one, value in operation.defaults.items():
            yield f"default of {name}({one}): {value!r}"


def _contexts():
    return walk(click.Context(cli, info_name="limbica"))


def _commands():
    for context in _contexts():
        command = f"command {context.command_path}"
        yield command
        for one in context.command.params:
            yield from (f"{command} {option}" for option in one.opts + one.secondary_opts)
            for choice in getattr(one.type, "choices", ()):
                yield f"{command} {one.opts[0]} takes {choice}"
            if isinstance(one.default, str | int | float):
                yield f"default of {command} {one.opts[0]}: {one.default!r}"


def _signatures():
    memory = object.__new__(Limbica)
    for name in dir(Limbica):
        if not name.startswith("_"):
            yield f"Limbica.{name}", inspect.signature(getattr(memory, name)).parameters.values()


def _methods():
    for name, parameters in _signatures():
        yield f"method {name}"
        for place, one in enumerate(parameters):
            yield f"argument {place} of {name}: {one.name}, {one.kind.description}"
            if one.default is not one.empty:
                yield f"default of {name}({one.name}): {one.default!r}"
