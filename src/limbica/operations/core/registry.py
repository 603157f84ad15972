"""The registry. MCP, REST, `limbica call`, the Python class and the reference derive from it."""

import os
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, Literal, TypeVar, get_type_hints

from limbica.domain.errors import InvalidInputError, NotFoundError
from limbica.domain.records import Json
from limbica.lazy import cached_property
from limbica.operations.core.arguments import WORKING_PROJECT
from limbica.operations.core.concealing import Concealer, fit_to_tell, known_to
from limbica.operations.core.mind import Mind
from limbica.operations.core.rules import LineRule, MappingRule, Rule, TextRule
from limbica.text import clean, one_line

# `write` only adds, and creates the entity if need be. `destroy` overwrites or erases.
Access = Literal["read", "write", "destroy"]
# `core` tools are always offered over MCP, `tool`s by default, and `internal` operations never:
# those serve Limbica's own commands, scripts and portal.
Offer = Literal["core", "tool", "internal"]
MoodUse = Literal["reads", "changes"]
Function = TypeVar("Function", bound=Callable[..., Mapping[str, object]])

_PACKAGES = ("memory", "mood", "traces", "intake", "reminders", "learning")
_NULLS = ("null", "NULL", "Null", "None")
_registered: dict[str, "Operation"] = {}
_by_function: dict[object, "Operation"] = {}


class Operation:
    """A function's signature and docstring, read once into what every surface needs."""

    def __init__(
        self,
        function: Callable[..., Any],
        name: str,
        access: Access,
        offer: Offer,
        mood: MoodUse | None,
        uses_model: bool,
        all_projects: bool,
        unasked: bool,
    ) -> None:
        self.function = function
        self.name = name
        self.description = one_line(function.__doc__ or "")
        self.access = access
        self.offer = offer
        self.mood = mood
        self.uses_model = uses_model
        self.all_projects = all_projects
        self.unasked = unasked
        # Each annotation is Annotated[type, rule] or Annotated[type, rule, description].
        self._notes = {
            name: annotation.__metadata__
            for name, annotation in function.__annotations__.items()
            if name not in ("mind", "return")
        }
        self.parameters: dict[str, Rule] = {name: notes[0] for name, notes in self._notes.items()}
        defaults = reversed(function.__defaults__ or ())
        self.defaults: Json = dict(zip(reversed(self.parameters), defaults, strict=False))
        self.required = [name for name in self.parameters if name not in self.defaults]

    @cached_property
    def _rule(self) -> MappingRule:
        return MappingRule(self.parameters, self.required)

    @property
    def takes_working_project(self) -> bool:
        return self.parameters.get("project") is WORKING_PROJECT

    @property
    def result_type(self) -> Any:
        """The function's return annotation, whose names are those of `limbica.types`."""
        from limbica import types

        return get_type_hints(self.function, localns=vars(types))["return"]

    def bind(self, args: Sequence[object], kwargs: Json) -> Json:
        """The arguments of a Python call, by name."""
        positional = dict(zip(self.parameters, args, strict=False))
        if len(args) > len(positional) or positional.keys() & kwargs.keys():
            raise InvalidInputError(f"{self.name} takes {', '.join(self.parameters)}, each once.")
        return positional | kwargs

    def input_schema(self) -> Json:
        properties = {name: dict(rule.schema) for name, rule in self.parameters.items()}
        for name, schema in properties.items():
            if len(self._notes[name]) > 1:
                schema["description"] = self._notes[name][-1]
            if self.defaults.get(name) not in (None, False):
                schema["default"] = self.defaults[name]
        required = {"required": self.required} if self.required else {}
        return {"type": "object", "properties": properties, **required}

    def without_nulls(self, arguments: Any) -> Any:
        """Some models send "null" as text for an option that they mean to leave out."""
        if not isinstance(arguments, dict):
            return arguments
        return {
            name: value
            for name, value in arguments.items()
            if not (isinstance(value, str) and value.strip() in _NULLS and self._is_label(name))
        }

    def _is_label(self, name: str) -> bool:
        """Whether "null" may count as not given: the argument is optional and is not free text."""
        rule = self.parameters.get(name)
        is_text = isinstance(rule, TextRule) and not isinstance(rule, LineRule)
        return name in self.defaults and not is_text

    def will_store(self, arguments: Any) -> bool:
        """Whether a call adds something. Arguments that it would refuse are refused now."""
        if self.access == "write":
            self._rule.check(self.without_nulls(arguments), self.name)
        return self.access == "write"

    def run(self, mind: Mind, arguments: Any) -> Json:
        checked = self._rule.check(self.without_nulls(arguments), self.name)
        mind.creates_entity = self.access == "write"
        checked, concealed = self._conceal(mind, checked)
        result: Json = self.function(mind, **checked)
        if self.unasked:
            result = fit_to_tell(mind, result, (self.defaults | checked).get("max_chars"))
        return result if self.access == "read" else {**result, "redacted": concealed}

    def _conceal(self, mind: Mind, checked: Json) -> tuple[Json, int]:
        if not mind.services.redact:
            return self._rule.conceal(checked, Concealer(None, secrets=False))
        concealer = Concealer(known_to(mind))
        concealed = self._rule.conceal(checked, concealer)
        if concealer.met and self.access != "read" and not checked.get("dry_run"):
            from limbica.operations.memory.redacting import remember_secrets

            # A new secret was found, and it may occur elsewhere in this call.
            if remember_secrets(mind, concealer.met):
                return self._rule.conceal(checked, Concealer(known_to(mind)))
        return concealed


def operation(
    access: Access,
    offer: Offer = "tool",
    *,
    mood: MoodUse | None = None,
    name: str | None = None,
    uses_model: bool = False,
    all_projects: bool = False,
    unasked: bool = False,
) -> Callable[[Function], Function]:
    """Register a function that takes a `Mind` and then annotated arguments.

    Its docstring tells a model when to use it. `mood` has OpenClaw's mood files read before the
    call, and with `changes` rewritten after it. `name` is the name that clients call it by, where
    that differs from the function's. `uses_model` sends a command's call to the resident process,
    which has the model and the index loaded. `all_projects` lets it reach private projects from
    anywhere. That is for intake, which brings sessions of every folder and returns no stored text.
    `unasked` is for what hooks and files put before a model: its result is redacted once more.
    """

    def register(function: Function) -> Function:
        called = name or function.__name__
        declared = Operation(
            function, called, access, offer, mood, uses_model, all_projects, unasked
        )
        _registered[declared.name] = _by_function[function] = declared
        return function

    return register


def operation_of(function: Callable[..., object]) -> Operation:
    return _by_function[function]


def find_operation(name: str) -> Operation:
    """Look an operation up. Importing its module first spares loading all the others."""
    if name not in _registered and name not in all_operations():
        from difflib import get_close_matches

        near = get_close_matches(name, _registered, n=1)
        mend = f"Did you mean {near[0]}?" if near else "`limbica call --list` names them all."
        raise NotFoundError(f"There is no operation {one_line(clean(name), 60)!r}. {mend}")
    return _registered[name]


def all_operations() -> dict[str, Operation]:
    """Every operation, by module and then in the order of declaration."""
    root = os.path.dirname(os.path.dirname(__file__))
    for package in _PACKAGES:
        for file in os.listdir(os.path.join(root, package)):
            if file.endswith(".py") and not file.startswith(("_", ".")):
                import_module(f"limbica.operations.{package}.{file.removesuffix('.py')}")
    return dict(sorted(_registered.items(), key=lambda entry: entry[1].function.__module__))


def tools(only_core: bool = False) -> list[Operation]:
    offers = ("core",) if only_core else ("core", "tool")
    return [entry for entry in all_operations().values() if entry.offer in offers]
