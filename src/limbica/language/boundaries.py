"""Where a piece of advice holds, and where it does not: "for reads, but not for writes"."""

import re

_CLAUSE_BREAK = re.compile(
    r"[.;\n]+|,?(?<!\s)\s++(?=(?:but|except|unless|not for|not when)\b)|,\s+(?=not\b)"
)
_EXCLUDES = re.compile(r"\b(?:not|never|except|unless|excluding)\b|n['’]t\b", re.IGNORECASE)


def conditions(text: str) -> list[str]:
    return [part.strip() for part in _CLAUSE_BREAK.split(text) if part.strip()]


def excludes(condition: str) -> bool:
    return _EXCLUDES.search(condition) is not None
