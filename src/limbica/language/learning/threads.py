"""Work that is reported as unfinished, or as done."""

from collections.abc import Iterator

from limbica.language import cues
from limbica.language.learning.kinds import LONGEST, Statement
from limbica.language.learning.wordings import plans
from limbica.language.prose import plain, sentences
from limbica.language.unfinished import unfinished_in
from limbica.text import one_line

_ADVISES = cues.Cue(r"\b(?:you|your|if|whether|may|might|can(?!'t)|usually|often)\b")


def left_unfinished(reply: str) -> Iterator[Statement]:
    """One thread for the work that an assistant reports as not done. Advice is no report."""
    if reported := [one for one in unfinished_in(reply) if not _ADVISES(one)]:
        yield Statement("thread", one_line(" ".join(reported), LONGEST))


def says_done(message: str) -> list[str]:
    """The sentences that report something as finished."""
    prose = plain(message[:3_000])
    lines = sentences(prose) if plans.DONE.may_match(prose) else ()
    return [one for one in lines if plans.DONE(one) and not plans.NOT_DONE(one)]
