"""Which kind of value a question asks for, and the names and addresses that a statement gives."""

import re

_VALUES = {
    "time": re.compile(r"^\W*(?:\w+, )?when\b|\b(?:what|which) (?:day|date|time)\b|\bdeadline\b"),
    "name": re.compile(r"\bwho(?:m|se)?\b"),
    "number": re.compile(r"\bhow (?!do|did|does|should|can|to|is|was)\w|\b(?:version|port|rate)\b"),
    "address": re.compile(r"\b(?:address|url|link|domain|table|bucket|channel|branch|path)\b"),
}
# These ask about the past, for advice or for a yes, so no present value answers them.
_NOT_OF_A_VALUE = re.compile(
    r"\b(?:did|was|were|had|ever|between|suggest\w*|recommend\w*|rules?|anything)\b"
    r"|\bhave (?:i|we)\b|\bhow (?:should|can) (?:i|we)\b|^\W*(?:would|can|could|should|may)\b"
)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}|\b[A-Z][a-z]{2,}(?= [a-z]+(?:s|ed)\b|'s)")
_HANDLE = re.compile(r"#[\w-]{3,}|\w+_\w+")


def asks_for_a_value(wording: str) -> bool:
    """`wording` is the question in lower case."""
    return not _NOT_OF_A_VALUE.search(wording)


def kinds_asked(wording: str) -> set[str]:
    return {kind for kind, asks in _VALUES.items() if asks.search(wording)}


def names_and_addresses(text: str) -> dict[str, set[str]]:
    return {
        "name": {name.lower() for name in _NAME.findall(text)},
        "address": set(_HANDLE.findall(text)),
    }
