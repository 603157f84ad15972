"""The sentences that may be worth a note, for the user to keep or drop."""

from collections.abc import Iterator

from limbica.language.bans import bans_in
from limbica.language.learning.classifier import LIKELY, classify
from limbica.language.learning.kinds import LONGEST, Statement
from limbica.language.learning.lasting import POINTS_BACK, SHORT_SENTENCE, stated_part
from limbica.language.learning.own_voice import Sentence
from limbica.language.learning.wordings import rules, shared
from limbica.language.learning.wordings.matching import worded
from limbica.language.learning.worth import worth
from limbica.language.shorthand import spelled_out

_WORTH_PROPOSING = 0.32
_ALONE = 0.7  # The classifier's share that a sentence needs which is all of a short message.
_FEW_SENTENCES = 2


def proposals(lines: list[Sentence], free: set[int]) -> Iterator[tuple[int, Statement]]:
    for place in sorted(free):
        text = lines[place].text
        is_whole = len(text) <= LONGEST and not text.endswith(":") and "…" not in text
        is_whole &= not (place and lines[place - 1].text.endswith("…"))  # It follows a quotation.
        if not is_whole or rules.FOR_NOW(text) or classify(text).bare > LIKELY:
            continue
        if len(lines) == 1 and (shared.NOT_MEANT(spelled_out(text)) or POINTS_BACK.match(text)):
            continue
        shares, statement = classify(text), worded(text, "")
        likelihood = worth(text, len(lines))
        # Real people seldom send one short statement alone, so `worth` knows little of those.
        is_alone = len(lines) <= _FEW_SENTENCES and len(text) <= SHORT_SENTENCE
        if is_alone and stated_part(text) and not any("…" in one.text for one in lines):
            is_choice = len(text.split()) == 2 and rules.TOOL_CHOICE(text)
            # A ban seldom shows whether it is for now or for good, so the user is asked.
            if shares.lasting >= (LIKELY if statement else _ALONE) or is_choice or bans_in(text):
                likelihood = max(likelihood, LIKELY)
        if likelihood >= _WORTH_PROPOSING:
            kind = statement.kind if statement else shares.lasting_kind
            yield place, Statement(kind, text, is_plain=False, worth=round(likelihood, 3))
