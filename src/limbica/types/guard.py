"""What the guard bans and stops."""

from typing_extensions import TypedDict

from limbica.types.base import Guard, WriteResult


class GuardsInForce(TypedDict):
    items: list[Guard]


class Guarded(WriteResult):
    id: str
    guards: list[Guard]


class Stop(TypedDict):
    text: str  # Empty if the call may be made.
    id: str | None  # Of the rule.
