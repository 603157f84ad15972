"""The argument types that operations share: a Python type, its rule, and words for the model."""

from collections.abc import Sequence
from typing import Annotated

from limbica.domain import limits
from limbica.domain.choices import When
from limbica.operations.core.rules import (
    FlagRule,
    LineRule,
    ListRule,
    NumberRule,
    TextRule,
    TimeRule,
)

TEXT = TextRule(limits.TEXT_CHARACTERS)
OPTIONAL_TEXT = TextRule(limits.TEXT_CHARACTERS, may_be_blank=True)
NAME = LineRule(limits.NAME_CHARACTERS)
OPTIONAL_NAME = LineRule(limits.NAME_CHARACTERS, may_be_blank=True)
ID = LineRule(limits.NAME_CHARACTERS, holds_prose=False)
TIME = TimeRule()
FRACTION = NumberRule(0, 1)
INTENSITY = NumberRule(1, 10, hint="for 0.8 on a scale of 0 to 1, give 8")
# An argument with exactly this rule defaults to the project of the working folder.
WORKING_PROJECT = LineRule(limits.NAME_CHARACTERS, may_be_blank=True)

Text = Annotated[str, TEXT]
OptionalText = Annotated[str | None, OPTIONAL_TEXT]
NewText = Annotated[str | None, TEXT]  # Replaces required text, so it may be absent but not blank.
Name = Annotated[str, NAME]
OptionalName = Annotated[str | None, OPTIONAL_NAME]
WorkingProject = Annotated[str | None, WORKING_PROJECT]
Query = Annotated[str, TextRule(limits.QUERY_CHARACTERS)]
OptionalQuery = Annotated[str | None, TextRule(limits.QUERY_CHARACTERS, may_be_blank=True)]

Id = Annotated[str, ID]
OptionalId = Annotated[
    str | None, LineRule(limits.NAME_CHARACTERS, may_be_blank=True, holds_prose=False)
]
Ids = Annotated[Sequence[str], ListRule(ID)]
Supersedes = Annotated[OptionalId, "Id of the outdated memory this replaces"]

Tags = Annotated[Sequence[str] | None, ListRule(LineRule(limits.TAG_CHARACTERS), limits.TAGS)]
Phrases = Annotated[Sequence[str] | None, ListRule(TEXT)]
Time = Annotated[When | None, TIME]
Flag = Annotated[bool, FlagRule()]
Limit = Annotated[int, NumberRule(1, limits.PAGE_ITEMS, whole=True)]
Fraction = Annotated[float, FRACTION]
Intensity = Annotated[float, INTENSITY]
