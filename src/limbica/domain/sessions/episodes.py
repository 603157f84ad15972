"""Finding episodes in a conversation: an error, what was tried, and how it ended."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from limbica.domain.records import Action
from limbica.domain.sessions import commands
from limbica.domain.sessions.errors import pasted_errors, signature_of, tool_errors
from limbica.domain.sessions.messages import USER, ChatMessage
from limbica.language import cues
from limbica.language.cues import Cue
from limbica.language.prose import prose_of, sentences
from limbica.text import listed, one_line

# `seen`: the user or a command showed that it works. `reported`: only the assistant said so.
Outcome = Literal["seen", "reported", "unresolved"]

_CAUSE = Cue(
    r"\b(?:cause[sd]?|culprit|because|the (?:problem|issue|bug|fix) (?:was|is)|found (?:it|the)"
    r"|turn(?:s|ed) out)\b|\A(?:Ah|I see)\b"
)
_DONE = Cue(
    r"\b(?:I(?:'ve| have| now| also| just)* (?:\w+ed|made|set|put|rewrote|rebuilt|ran|split|took)"
    r"|I now|(?:is|are|it|they|that) now|no longer|fixed|resolved|will now|now \w+s)\b"
    r"|\A\W*(?:[A-Z]\w+ed (?:the|an?|`)|(?:Done|Perfect)! (?!Let)|Now\b(?! let| I'll| I need))"
)
_REFUTES = Cue(r"\b(?:(?:no|not any) (?:luck|change|difference|better)|giv(?:e|ing) up|worse)\b")
_AGAIN = Cue(
    r"\bstill (?:\w+ ){0,2}(?:broken|fail\w*|crash\w*|wrong|the same|errors?|hang\w*|not work\w*)"
    r"|\bsame (?:error|problem|issue|result|failure)|\b(?:did|does)(?:n't| not) (?:work|help)\b"
)
_WORKS = Cue(
    r"\b(?:(?:that|it|this) (?:fixed|solved|did) it|that's it\b|(?:work|pass)(?:s|es|ing) now"
    r"|(?:error|problem|it)(?:'s| is) gone|back up|all green|(?:that|it) worked)"
)
_BUT = Cue(r"\b(?:but|though)\b.*\b(?:still|same)\b|\A[^.!]*\b(?:still|not|n't)\b")
_PATIENCE = 8  # After so many of the user's messages about other things, an error is let go.
_SAID_CHARACTERS = 320
_STEPS_SHOWN = 4


class Episode(NamedTuple):
    errors: list[str]  # The most telling first.
    command: str | None  # The one that failed. None for an error that the user pasted.
    tried: list[str]
    fix: str | None
    outcome: Outcome
    setbacks: int  # How often it failed again.
    numbers: list[int]  # Of the messages that it covers.
    date: int


class _Step(NamedTuple):
    n: int
    said: str = ""
    action: Action | None = None


def confirms(text: str) -> bool:
    """Whether the user says that it works now."""
    opening = text[:300]
    return (cues.CONFIRMATION(opening) or _WORKS(opening)) and not _BUT(opening)


def fails_again(text: str) -> bool:
    """Whether the user says that the same thing is still wrong."""
    return _AGAIN(text[:300])


def refutes(text: str) -> bool:
    return cues.PUSHBACK(text[:300]) or _REFUTES(text[:300])


class _Struggle:
    """An error that is not mended yet."""

    def __init__(self, errors: list[str], command: str | None, message: ChatMessage) -> None:
        self.errors, self.command = errors, command
        self.signature = signature_of(errors[0])
        self.first = self.last = message
        self.attempt: list[_Step] = []  # Since it last failed.
        self.tried: list[str] = []
        self.setbacks = 0
        self.idle = self.since_claim = 0  # Counts of the user's messages.
        self.has_given_way = False  # Its command now fails with another error.

    def is_among(self, errors: list[str]) -> bool:
        return any(map(self.signature.is_in, errors))

    def fail_again(self, message: ChatMessage) -> None:
        if tried := _describe(self.attempt, first_only=True):
            self.tried.append(tried)
        self.attempt, self.last, self.has_given_way = [], message, False
        self.setbacks += 1
        self.idle = self.since_claim = 0

    @property
    def is_claimed(self) -> bool:
        is_explained = self.has_written and any(_weight(step.said) for step in self.attempt)
        return is_explained or any(_DONE(step.said) for step in self.attempt)

    @property
    def has_written(self) -> bool:
        return any(step.action and step.action.kind == "wrote" for step in self.attempt)

    @property
    def is_being_worked_on(self) -> bool:
        """What is done after the user has turned to something else is no part of the fix."""
        return not self.has_given_way and (bool(self.command) or not self.since_claim)

    @property
    def is_left_behind(self) -> bool:
        """Whether the talk has moved on since a fix was reported."""
        return self.since_claim > 1

    def ended(self, outcome: Outcome, message: ChatMessage | None = None) -> Iterator[Episode]:
        fix: str | None = _describe(self.attempt, anything=outcome == "seen")
        if outcome == "unresolved" or not fix:
            outcome, fix = "unresolved", None
        if fix or not self.command:
            last = max([(message or self.last).n, *(step.n for step in self.attempt)])
            numbers = list(range(self.first.n, max(last, self.first.n) + 1))
            tried = list(dict.fromkeys(self.tried))
            yield Episode(
                self.errors,
                self.command,
                tried,
                fix,
                outcome,
                self.setbacks,
                numbers,
                self.first.date,
            )

    def let_go(self) -> Iterator[Episode]:
        """A command shows for itself whether it is mended, so no word is taken for it."""
        return self.ended("reported" if self.is_claimed and not self.command else "unresolved")


def find_episodes(said: Sequence[ChatMessage]) -> Iterator[Episode]:
    """Each error that the user pasted, and each failed command that took a change to mend."""
    struggles: list[_Struggle] = []
    for place, message in enumerate(said):
        if message.role == USER:
            yield from _hear(struggles, message) if message.trusted else ()
            continue
        for struggle in struggles:
            if message.text and struggle.is_being_worked_on:
                struggle.attempt.append(_Step(message.n, _own_words(message.text)))
        for action, following in zip(message.actions, [*message.actions[1:], None], strict=False):
            if following and following.kind == "failed" and action.kind == "ran":
                _note_failure(struggles, action.text, following.text, message)
            elif action.kind != "failed":
                yield from _note_success(struggles, action, message, said[place + 1 : place + 2])
    for struggle in struggles:
        yield from struggle.let_go()


def _hear(struggles: list[_Struggle], message: ChatMessage) -> Iterator[Episode]:
    errors = pasted_errors(message.text)
    words = prose_of(message.text[:2_000])
    is_known = any(struggle.is_among(errors) for struggle in struggles)
    for struggle in list(struggles):
        struggle.idle += 1
        if struggle.command and not confirms(words):  # What was said so far was about other work.
            struggle.attempt = [step for step in struggle.attempt if step.action]
        struggle.since_claim += struggle.is_claimed or struggle.has_written
        if struggle.is_among(errors):
            struggle.fail_again(message)
        elif confirms(words) and struggle.attempt and (struggle.is_claimed or not struggle.command):
            struggles.remove(struggle)
            yield from struggle.ended("seen", message)
        elif refutes(words) and not (errors or struggle.command or struggle.is_left_behind):
            struggle.fail_again(message)
        elif struggle.idle > _PATIENCE or (
            not struggle.command and (errors or struggle.is_left_behind)
        ):
            struggles.remove(struggle)
            yield from struggle.let_go()
    if errors and not is_known:
        struggles.append(_Struggle(errors, None, message))


def _note_failure(struggles: list[_Struggle], command: str, output: str, at: ChatMessage) -> None:
    if commands.is_everyday(command, output):
        return
    errors, is_known = tool_errors(output), False
    for struggle in struggles:
        if struggle.is_among(errors):
            is_known = True
            # An assistant that runs into the user's error is only reproducing it.
            if struggle.command or any(step.action for step in struggle.attempt):
                struggle.fail_again(at)
        elif struggle.command and commands.does_the_same(command, struggle.command):
            struggle.has_given_way = True
    if errors and not is_known:
        struggles.append(_Struggle(errors, command, at))
        del struggles[:-_PATIENCE]


def _note_success(
    struggles: list[_Struggle], action: Action, at: ChatMessage, after: Sequence[ChatMessage]
) -> Iterator[Episode]:
    is_run = action.kind == "ran"
    if is_run and commands.only_looks(action.text):
        return
    for struggle in list(struggles):
        failed = struggle.command
        is_mended = bool(failed and is_run and commands.does_the_same(action.text, failed))
        is_retry = failed and commands.without_trimming(action.text) == commands.without_trimming(
            failed
        )
        is_check = is_run and not is_mended and commands.only_checks(action.text)
        if struggle.is_being_worked_on and not (is_retry or (is_check and struggle.has_written)):
            struggle.attempt.append(_Step(at.n, action=action))
        if is_mended:
            struggles.remove(struggle)
            if any(step.action for step in struggle.attempt):  # Else it was only tried again.
                # The explanation often comes once it works.
                summaries = [_Step(m.n, _own_words(m.text)) for m in after if m.role != USER]
                struggle.attempt += [one for one in summaries if _weight(one.said)]
                yield from struggle.ended("seen", at)


def _own_words(text: str) -> str:
    """What an assistant says before its first heading or list of checks, without the filler."""
    prose = prose_of(re.split(r"\n#{1,4} (?:Summary|Verif|Check|What ch|Next)", text[:4_000])[0])
    kept = [one for one in sentences(prose) if not cues.FILLER(one) and not one.startswith("#")]
    start = next((n for n, one in enumerate(kept) if _weight(one)), 0)
    words = one_line(" ".join(kept[max(start - 2, 0) :]))
    if words.endswith(":") and (code := re.search(r"```\w*\n([^`]{1,160})```", text)):
        words += f" `{one_line(code[1])}`"
    return words


def _weight(said: str) -> int:
    return 2 * _CAUSE(said) + (_DONE(said) or cues.FIX(said))


def _describe(attempt: list[_Step], *, first_only: bool = False, anything: bool = False) -> str:
    """What an attempt was: the assistant's best account of it, and what it changed and ran."""
    accounts = [step.said for step in attempt if step.said]
    telling = [said for said in accounts if _weight(said)]
    best = max(reversed(telling), key=lambda said: (_weight(said), len(said) > 80), default="")
    actions = list(dict.fromkeys(step.action for step in attempt if step.action))
    if not (best or actions) and anything:
        best = next(iter(reversed(accounts)), "")
    parts = [one_line(best, _SAID_CHARACTERS // 2 if first_only else _SAID_CHARACTERS)]
    if not (first_only and best):
        for kind, verb in (("wrote", "Changed"), ("ran", "Ran")):
            texts = [f"`{one_line(one.text, 120)}`" for one in actions if one.kind == kind]
            parts += [f"{verb} {listed(texts[-_STEPS_SHOWN:])}."] if texts else []
    return " ".join(filter(None, parts))
