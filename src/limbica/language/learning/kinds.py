"""The kinds of note that can be learned, and what a note is made from."""

from datetime import date
from typing import Literal, NamedTuple

LearnedKind = Literal["rule", "preference", "fact", "decision", "thread"]
LONGEST, LONGEST_FACT = 400, 200  # Of a sentence that gives a note.


class Statement(NamedTuple):
    kind: LearnedKind
    text: str
    context: str | None = None  # Of a decision: what was chosen, and why.
    everywhere: bool = False
    only_as_correction: bool = False  # Too slight for a note, unless it changes one.
    is_plain: bool = True  # Its words mark it as lasting. If not, it is only proposed.
    worth: float = 1.0
    withdraws: bool = False  # It may take a rule back.
    quote: str | None = None  # The user's own words, where the text has others.
    core: str | None = None  # Of a proposal: the sentence that it was made for.
    last_day: date | None = None  # Where the distiller has read an end in them.
