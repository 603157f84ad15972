"""Telling a rebuke of the agent from an order or a plain correction. English only.

The weights know anger, but not whom it is aimed at, and most rebukes hold no angry word. So
signs of blame add up, and marks of good will count against them. No points were fitted to data.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from limbica.language.cues import CONFIRMATION
from limbica.language.rebukes import blame, goodwill
from limbica.language.rebukes.reproaches import REPROACH, Phrase, any_of
from limbica.language.rebukes.sieve import Kept, Sieve
from limbica.language.rebukes.spelling import respelled

_FAINT, _STRONG, _ENOUGH, _OUTRIGHT = 1, 2, 3, 4  # Points.
_FRAGMENT, _CURT, _WORDY = 5, 14, 20  # Words.
_SUPPOSING_REACH = 20  # Characters.
# The spaces that `passages` leaves in place of a quotation or code.
_GAP = re.compile(r"^  | {3}|  (?=[.,!?])|  $|^ (?=\?)")
_POINTED = any_of(
    r"(?<!can )(?<!could )(?<!would )(?<!thank )(?<!do )your?\b|fuck|wtf|ffs|wast|useless|!",
    r"i (?:told|said|asked|did not ask|didn't ask|never)",
)
_ADDRESSED = any_of(r"(?<!can )(?<!could )(?<!thank )you(?:rs?)?\b(?! (?:never )?know\b)")
_SCOLDING = (((_OUTRIGHT, REPROACH),), *blame.SCOLDING)
_SIFTED = (*_SCOLDING, *blame.COMPLAINTS, blame.AGENTS_ACT, blame.BREACH, blame.BAD_OUTCOME)
_EXCUSES = (
    (_OUTRIGHT, goodwill.GOODWILL),
    (_STRONG, goodwill.WARM),
    (_STRONG, goodwill.BUG_REPORT),
    (_FAINT, goodwill.CORRECTION),
)
_phrase = cache(any_of)


class Sign(NamedTuple):
    points: int
    match: re.Match[str]


def find_rebuke(passage: str) -> str | None:
    """The words that make a passage a rebuke, if it is one."""
    words = _GAP.sub(" _ ", passage.replace("’", "'")).split()
    typed = " ".join(words)
    text = respelled(typed)
    if len(words) > _WORDY and not _POINTED(text):
        return None  # That spares most long requests every other pattern.
    signs = _signs_in(text, typed)
    if sum(sign.points for sign in signs) < _ENOUGH:
        return None
    match = max(signs, key=lambda sign: sign.points).match
    start = match.end() - len(match[0].lstrip(" .,!?;:"))
    first, last = (match.string.count(" ", 0, at) for at in (start, match.end() - 1))
    cue = " ".join(word for word in words[first : last + 1] if word != "_")
    return cue.strip(" .,!?;:") or typed[:40]


def _signs_in(text: str, typed: str) -> list[Sign]:
    """For and against. None at all, unless something in the text can be blame."""
    line = _Line(text, typed)
    if not line.may_blame():
        return []
    if (curse := blame.CURSE.pattern.search(text)) and CONFIRMATION(text[curse.end() :]):
        return []  # "wtf, it works" is relief.
    return [*line.charges(), *line.emphasis(), *line.excuses()]


class _Line:
    """A passage, with the signs that decide whether it is worth a closer look."""

    def __init__(self, text: str, typed: str) -> None:
        self._text, self._size = text, text.count(" ") + 1
        self._told = told = _without_orders(text)
        self._has_order = told != text
        kept = _sieve().keeps(text)
        self._agents_act = _found(told, blame.AGENTS_ACT, among=kept)
        self._breach = _found(told, blame.BREACH, among=kept)
        self._scolding = _found(text, *_SCOLDING, among=kept)
        self._complaints = (
            self._scolding + self._breach + _found(told, *blame.COMPLAINTS, among=kept)
        )
        self._complaints += _found(typed, blame.RAISED_VOICE)
        self._strong = [sign for sign in self._complaints if sign.points >= _STRONG]
        self._is_accused = any(sign.points >= _STRONG for sign in self._agents_act)
        self._is_bad = bool(_found(told, blame.BAD_OUTCOME, among=kept))
        self._is_denial = blame.DENIAL(told)
        # It asks for nothing, so it is there to make a point.
        self._is_remark = not self._has_order and "?" not in text and self._size > _FRAGMENT
        may_mock = self._is_bad and self._size <= _WORDY
        self._irony = blame.MOCK_PRAISE.pattern.search(text) if may_mock else None

    def may_blame(self) -> bool:
        """Faint signs alone are a report of trouble, unless the agent or a temper is in them."""
        is_curt = self._size <= _CURT
        if self._strong or self._is_accused or self._irony:
            return True
        if self._agents_act or self._breach:
            return self._is_bad or self._is_denial or (is_curt and bool(self._complaints))
        return is_curt and self._is_bad and bool(self._scolding) and len(self._complaints) > 1

    def charges(self) -> Iterator[Sign]:
        yield from self._complaints + self._agents_act + _found(self._told, *blame.COLOURS)
        if self._is_accused or (self._agents_act and self._size <= _CURT and "?" not in self._text):
            yield from _found(self._told, blame.STAKE)
        if self._irony:
            may_be_meant = self._has_order or "!" in self._text or "fixed" in self._text
            yield Sign(_FAINT if may_be_meant else _STRONG, self._irony)

    def emphasis(self) -> Iterator[Sign]:
        """One more point for a line that is aimed at the agent, or has no other business."""
        about_agent = (self._agents_act if "you" in self._told else []) + self._breach
        is_curt = self._size <= _CURT and (self._scolding or not self._has_order)
        is_pointed = self._is_accused or self._is_bad or (self._breach and self._is_denial)
        if self._strong and (is_curt or self._is_remark or _ADDRESSED(self._told)):
            yield Sign(_FAINT, self._strong[0].match)
        elif about_agent and is_pointed and (self._is_remark or (self._is_bad and self._is_denial)):
            yield Sign(_FAINT, about_agent[0].match)

    def excuses(self) -> Iterator[Sign]:
        """What counts against. Words within a sign, as in "thanks for nothing", do not."""
        text, strong = self._text, self._strong
        if self._size > _WORDY and (signs := self._complaints + self._agents_act):
            yield Sign(-_FAINT, signs[0].match)
        marks = list(_EXCUSES)
        if not (self._is_accused or (strong and _ADDRESSED(text))):
            marks += [(_ENOUGH, goodwill.SOMEONE_ELSE), (_ENOUGH, goodwill.STORY)]
        if not (self._is_bad or self._is_denial or any(s.points == _OUTRIGHT for s in strong)):
            marks.append((_STRONG, goodwill.CHEER))
        if self._irony or (strong and "!" not in text):
            text = blame.MOCK_PRAISE.pattern.sub(lambda praise: " " * len(praise[0]), text)
        for points, cue in marks:
            apart = (
                mark
                for mark in cue.pattern.finditer(text)
                if all(
                    mark.end() <= s.match.start() or s.match.end() <= mark.start() for s in strong
                )
            )
            if found := next(apart, None):
                yield Sign(-points, found)


def _without_orders(text: str) -> str:
    """With dashes in place of each order. "Find the broken links" complains of nothing."""

    def blank(match: re.Match[str]) -> str:
        lead = match[0][: match.start("order") - match.start()]
        return lead + re.sub(r"\S", "-", match["order"])

    return goodwill.ORDER.pattern.sub(blank, text)


def _found(text: str, *kinds: blame.Kind, among: Kept | None = None) -> list[Sign]:
    """The first sign of each kind's best tier. `among` is what got through the sieve."""
    signs = []
    for kind in kinds:
        for points, cue in kind:
            if among is None:
                match = _stated(cue, text)
            elif cue.words in among:
                matches = filter(None, (_stated(_phrase(one), text) for one in among[cue.words]))
                match = min(matches, key=re.Match.start, default=None)
            else:
                continue
            if match:
                signs.append(Sign(points, match))
                break
    return signs


def _stated(cue: Phrase, text: str) -> re.Match[str] | None:
    """Its first match that is not only supposed, as in "if you broke it"."""
    for match in cue.pattern.finditer(text):
        if not goodwill.SUPPOSING(text[max(match.start() - _SUPPOSING_REACH, 0) : match.start()]):
            return match
    return None


@cache
def _sieve() -> Sieve:
    return Sieve(cue.words for kind in _SIFTED for _, cue in kind)
