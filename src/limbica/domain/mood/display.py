"""The mood as a terminal shows it, and its numbers as people type them."""

import math
from collections.abc import Sequence

from limbica.domain.errors import InvalidInputError
from limbica.domain.mood.dynamics import BASELINE, bounds
from limbica.text import listed, one_line

TITLES = {name: name.capitalize() for name in BASELINE} | {"frustrationTolerance": "Tolerance"}
_SPARKS = "▁▂▃▄▅▆▇█"
_LEAST_SPARK_RANGE = 0.25


def bar(dimension: str, value: float, cells: int) -> str:
    low, high = bounds(dimension)
    filled = round((value - low) / (high - low) * cells)
    return "█" * filled + "░" * (cells - filled)


def sparkline(values: Sequence[float], middle: float) -> str:
    """Centred on `middle`, and never so magnified that a calm week looks wild."""
    reach = max(_LEAST_SPARK_RANGE, *(abs(value - middle) for value in values))
    top = len(_SPARKS) - 1
    return "".join(_SPARKS[int((value - middle + reach) / (2 * reach) * top)] for value in values)


def two_places(value: float, sign: str = "") -> str:
    return f"{round(value, 2) + 0.0:{sign}.2f}"  # Adding 0.0 turns -0.0 into 0.0.


def as_number(value: object) -> float | None:
    """A finite number, also from text such as `0,8` or `80%`, whatever the locale."""
    text = str(value).strip().replace(",", ".").replace("−", "-")
    try:
        number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def read_intensity(text: str) -> float:
    number = as_number(text)
    if number is None or not 0 <= number <= 1:
        given = one_line(text, 40)
        raise InvalidInputError(
            f"intensity must be a number from 0 to 1, such as 0.8 or 80%; got {given!r}."
        )
    return number


def find_dimension(text: str) -> str | None:
    """The dimension with this name or title, in any letter case."""
    key = "".join(filter(str.isalpha, text)).lower()
    return next((n for n, title in TITLES.items() if key in (n.lower(), title.lower())), None)


def read_dimension(text: str) -> str:
    if name := find_dimension(text):
        return name
    raise InvalidInputError(
        f"dimension must be {listed(list(BASELINE), 'or')}; got {one_line(text, 40)!r}."
    )
