"""Rules for arguments. Each gives its JSON Schema and checks a value, for every surface.

They are written out rather than taken from pydantic, whose import alone would cost a mood
command several times its whole run.
"""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from limbica.domain import limits
from limbica.domain.errors import InvalidInputError, TooLargeError
from limbica.domain.records import Json
from limbica.redaction import conceal
from limbica.text import clean, is_blank, listed, one_line

Concealer = Callable[[str, bool], tuple[str, int]]  # The flag says that the text is a dialogue.


class Rule(ABC):
    schema: Json
    holds_prose = False  # Whether secrets are looked for in the value.

    @abstractmethod
    def check(self, value: Any, field: str) -> Any:
        """Return the value in its one proper form, or raise an error that names the field."""

    def conceal(self, value: Any, concealer: Concealer) -> tuple[Any, int]:
        """A checked value without its private parts and its secrets, and how many there were."""
        is_prose = self.holds_prose and isinstance(value, str)
        return concealer(value, False) if is_prose else (value, 0)


def refusal(field: str, expected: str, value: Any) -> InvalidInputError:
    names: dict[type, str] = {list: "a list", tuple: "a list", dict: "an object"}
    shown = names.get(type(value)) or json.dumps(value, ensure_ascii=False, default=repr)
    shown = one_line(conceal(clean(shown[:1_000]))[0], 40)
    return InvalidInputError(f"{field} must be {expected}; got {shown}.")


class TextRule(Rule):
    def __init__(self, limit: int, *, may_be_blank: bool = False, holds_prose: bool = True) -> None:
        self.schema = {"type": "string"}
        self.limit = limit
        self.may_be_blank = may_be_blank
        self.holds_prose = holds_prose

    def check(self, value: Any, field: str) -> str:
        if not isinstance(value, str):
            raise refusal(field, "text", value)
        if len(value) > self.limit:
            raise TooLargeError(
                f"{field} has {len(value):,} characters; the limit is {self.limit:,}. "
                "Shorten or split it."
            )
        text = clean(value)
        if not is_blank(text):
            return text
        if self.may_be_blank:
            return ""
        raise InvalidInputError(f"{field} is blank; give it some text.")


class DialogueRule(TextRule):
    """Several messages in one text, as `Name: text` lines."""

    def conceal(self, value: Any, concealer: Concealer) -> tuple[Any, int]:
        return concealer(value, True)


class LineRule(TextRule):
    """A short name, kept on one line."""

    def check(self, value: Any, field: str) -> str:
        # Checked twice: a name of nothing but control characters is blank only once on one line.
        return super().check(one_line(super().check(value, field)), field)


class TimeRule(LineRule):
    """A time as text. The operation reads it, as only the entity knows its zone."""

    def __init__(self) -> None:
        super().__init__(64, may_be_blank=True, holds_prose=False)

    def check(self, value: Any, field: str) -> str:
        return super().check(value.isoformat() if isinstance(value, date) else value, field)


class ListRule(Rule):
    """A list, a comma-separated string, or a JSON list in a string. Blanks and repeats go."""

    def __init__(self, item: Rule, limit: int = limits.LIST_ITEMS) -> None:
        self.schema = {"type": ["array", "string"], "items": item.schema}
        self.holds_prose = item.holds_prose
        self.item = item
        self.limit = limit

    def check(self, value: Any, field: str) -> list[Any]:
        if isinstance(value, str):
            value = self._split(
                TextRule(limits.TEXT_CHARACTERS, may_be_blank=True).check(value, field)
            )
        if not isinstance(value, list | tuple):
            raise refusal(field, "a list or a comma-separated string", value)
        given = [item for item in value if not isinstance(item, str) or not is_blank(item)]
        if len(given) > self.limit:
            raise TooLargeError(f"{field} has {len(given):,} entries; the limit is {self.limit:,}.")
        unique: dict[str, str] = {}
        for item in given:
            text = str(item) if type(item) in (int, float) else item
            checked = self.item.check(text, f"an entry of {field}").strip()
            unique.setdefault(checked.casefold(), checked)
        if sum(map(len, unique)) > limits.TEXT_CHARACTERS:
            raise TooLargeError(
                f"{field} is over the limit of {limits.TEXT_CHARACTERS:,} characters in all."
            )
        return list(unique.values())

    def conceal(self, value: Any, concealer: Concealer) -> tuple[Any, int]:
        return _conceal_each(self.item, value, concealer)

    @staticmethod
    def _split(text: str) -> Any:
        if text.lstrip().startswith("["):
            try:
                return json.loads(text)
            except (ValueError, RecursionError):
                pass  # Such as "[urgent] call Sam, book a room".
        # Cut at a comma, the end of a private part would lose its tag.
        return [text] if "<private" in text.lower() else text.split(",")


class NumberRule(Rule):
    def __init__(self, low: float, high: float, *, whole: bool = False, hint: str = "") -> None:
        self.schema = {"type": "integer" if whole else "number", "minimum": low, "maximum": high}
        self.low, self.high, self.whole = low, high, whole
        kind = "a whole number" if whole else "a number"
        self.expected = f"{kind} from {low:,} to {high:,}{hint and f' ({hint})'}"

    def check(self, value: Any, field: str) -> float:
        try:
            # Models often send numbers as strings.
            number = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            raise refusal(field, self.expected, value)
        return int(number) if number.is_integer() else number


class NumbersRule(Rule):
    """One or more whole numbers: a list, a single one, or a comma-separated string."""

    def __init__(self, item: NumberRule) -> None:
        self.schema = {"type": "array", "items": {"type": "integer"}}
        self.item = item

    def check(self, value: Any, field: str) -> list[float]:
        given = ListRule(TextRule(32), limits.MESSAGES).check(
            [value] if type(value) is int else value, field
        )
        if not given:
            raise InvalidInputError(f"{field} is empty; give at least one number.")
        return sorted({self.item.check(number, f"an entry of {field}") for number in given})


class FlagRule(Rule):
    def __init__(self) -> None:
        self.schema = {"type": "boolean"}

    def check(self, value: Any, field: str) -> bool:
        if isinstance(value, bool | str) and str(value).lower() in ("true", "false"):
            return str(value).lower() == "true"
        raise refusal(field, "true or false", value)


class ChoiceRule(Rule):
    """One of a few words, in any letter case, singular or plural."""

    def __init__(self, choices: Sequence[str]) -> None:
        self.schema = {"type": "string", "enum": list(choices)}
        self.choices = list(choices)

    def check(self, value: Any, field: str) -> str:
        word = value.strip().lower().replace(" ", "_") if isinstance(value, str) else ""
        for form in (word, word.removesuffix("s"), f"{word}s"):
            if form in self.choices:
                return form
        raise refusal(field, f"one of {listed(self.choices, 'or')}", value)


class MappingRule(Rule):
    """An object with known keys, each with a rule of its own."""

    def __init__(self, rules: dict[str, Rule], required: Sequence[str] = ()) -> None:
        self.schema = {
            "type": "object",
            "properties": {name: rule.schema for name, rule in rules.items()},
            "required": list(required),
        }
        self.holds_prose = any(rule.holds_prose for rule in rules.values())
        self.rules = rules
        self.required = required

    def check(self, value: Any, field: str) -> Json:
        if not isinstance(value, dict):
            raise refusal(field, "an object", value)
        given = {name: item for name, item in value.items() if item is not None}
        for name in given.keys() - self.rules.keys():
            known = listed(list(self.rules)) or "nothing"
            shown = one_line(clean(str(name)), 40)
            raise InvalidInputError(f"{field} has no {shown!r}; it takes {known}.")
        for name in self.required:
            if name not in given:
                raise InvalidInputError(f"{field} needs {name}.")
        return {name: self.rules[name].check(item, name) for name, item in given.items()}

    def conceal(self, value: Any, concealer: Concealer) -> tuple[Any, int]:
        concealed, count = dict(value), 0
        for key, item in value.items():
            if (rule := self.rules[key]).holds_prose:
                concealed[key], found = rule.conceal(item, concealer)
                count += found
        return concealed, count


class BatchRule(Rule):
    """A list of objects, for operations that commit many things at once."""

    def __init__(self, item: MappingRule, limit: int) -> None:
        self.schema = {"type": "array", "items": item.schema, "maxItems": limit}
        self.holds_prose = item.holds_prose
        self.item = item
        self.limit = limit

    def check(self, value: Any, field: str) -> list[Json]:
        if not isinstance(value, list | tuple):
            raise refusal(field, "a list of objects", value)
        if len(value) > self.limit:
            raise TooLargeError(f"{field} has {len(value):,} entries; the limit is {self.limit:,}.")
        return [self.item.check(item, f"an entry of {field}") for item in value]

    def conceal(self, value: Any, concealer: Concealer) -> tuple[Any, int]:
        return _conceal_each(self.item, value, concealer)


def _conceal_each(rule: Rule, values: list[Any], concealer: Concealer) -> tuple[list[Any], int]:
    done = [rule.conceal(value, concealer) for value in values]
    return [value for value, _ in done], sum(count for _, count in done)
