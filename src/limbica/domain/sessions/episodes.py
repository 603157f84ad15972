"""Finding episodes in a conversation: an error, what was tried, and how it ended."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from limbica.domain.records import Action
from limbica.domain.sessions import commands
from limbica.domain.sessions.errors import signature_of, tool_errors
from limbica.domain.sessions.messages import ChatMessage
from limbica.domain.sessions.outcomes import OutcomeSentence, sentences_of
from limbica.domain.sessions.units import Exchange, exchanges_of
from limbica.language.query import subject_terms
from limbica.text import listed, one_line

# `seen`: the user or a command showed that it works. `reported`: only the assistant said so.
Ending = Literal["seen", "reported", "unresolved"]

_FIX_CHARACTERS, _TRIED_CHARACTERS = 420, 220
_TELLING = 0.0  # The log odds above which a sentence gives a cause or a change.
_STEPS_SHOWN = 4
_OPEN_FAILURES = 8
_PATIENCE = 3  # A failed command is dropped after this many of the user's messages.


class ErrorEpisode(NamedTuple):
    errors: list[str]  # The most telling first.
    command: str | None  # The one that failed. None for an error that the user pasted.
    tried: list[str]
    fix: str | None
    outcome: Ending
    setbacks: int  # How often it failed again.
    numbers: list[int]  # Of the messages that it covers.
    date: int


def find_episodes(said: Sequence[ChatMessage]) -> Iterator[ErrorEpisode]:
    """Each error that the user pasted, and each failed command that took a change to mend."""
    exchanges = exchanges_of(said)
    covered: set[Exchange] = set()
    for exchange in exchanges:
        if exchange.errors and exchange not in covered:
            covered.update(attempts := _attempts_from(exchange))
            yield _of_pasted_error(attempts)
    yield from _of_failed_commands(exchanges)


def _attempts_from(first: Exchange) -> list[Exchange]:
    """The exchanges that work on the first one's error, up to another error or another subject."""
    attempts, signature = [first], signature_of(first.errors[0])
    while later := (last := attempts[-1]).following:
        if later.errors:
            goes_on = any(map(signature.is_in, later.errors))
        else:
            # An assistant that has changed nothing yet is waiting for an answer or a go-ahead.
            waits = not last.written and (last.asks or later.is_bare)
            goes_on = last.verdict == "failed" or (waits and last.verdict != "worked")
        if not goes_on:
            break
        attempts.append(later)
    return attempts


def _of_pasted_error(attempts: list[Exchange]) -> ErrorEpisode:
    first, last = attempts[0], attempts[-1]
    error = first.errors[0]
    failures = [one for one in attempts if one.verdict == "failed"]
    tried = [_account([one], error, _TRIED_CHARACTERS) or _changes(one.actions) for one in failures]
    final = attempts[attempts.index(failures[-1]) + 1 :] if failures else attempts
    ending: Ending = "seen" if last.verdict == "worked" else "reported"
    account = _account(final, error, _FIX_CHARACTERS)
    changes = _changes([action for one in final for action in one.actions])
    is_claimed = account and (changes or ending == "seen" or not last.asks)
    fix = f"{account} {changes}".strip() if is_claimed or (changes and ending == "seen") else None
    end = last.following.messages[0] if last.following and ending == "seen" else last.messages[-1]
    numbers = list(range(first.messages[0].n, max(end.n, first.messages[0].n) + 1))
    return ErrorEpisode(
        first.errors,
        None,
        list(dict.fromkeys(filter(None, tried))),
        fix,
        ending if fix else "unresolved",
        len(failures),
        numbers,
        first.messages[0].date,
    )


def _account(exchanges: Sequence[Exchange], error: str, room: int) -> str:
    return _best_of([one for each in exchanges for one in _telling(each, error)], room)


def _telling(exchange: Exchange, error: str) -> list[OutcomeSentence]:
    """The sentences that give a cause or a change."""
    terms = subject_terms(error)
    found = sentences_of(exchange, dict.fromkeys(terms, 1 / max(len(terms), 1)))
    return [one for one in found if exchange.statements[one.place][1].telling > _TELLING]


def _best_of(found: list[OutcomeSentence], room: int) -> str:
    kept: list[OutcomeSentence] = []
    for sentence in sorted(found, key=lambda one: -one.merit):
        if sum(len(one.text) + 1 for one in [*kept, sentence]) <= room and sentence.adds_to(kept):
            kept.append(sentence)
    return " ".join(one.text for one in sorted(kept, key=lambda one: (one.message, one.place)))


def _changes(actions: Sequence[Action]) -> str:
    """What was written, and what was run other than to look or to check."""
    ran = [
        command
        for command, error in commands.runs_in(actions)
        if not error and commands.changes_something(command)
    ]
    written = [one.text for one in actions if one.kind == "wrote"]
    parts = []
    for verb, texts in (("Changed", written), ("Ran", ran)):
        quoted = [f"`{one_line(text, 120)}`" for text in dict.fromkeys(texts)]
        parts += [f"{verb} {listed(quoted[-_STEPS_SHOWN:])}."] if quoted else []
    return " ".join(parts)


class _Failure:
    """A command that has failed, and has not worked since."""

    def __init__(self, command: str, errors: list[str], at: ChatMessage, turn: int) -> None:
        self.command, self.errors, self.first, self.turn = command, errors, at, turn
        self.since = at.n  # The message in which it last failed.
        self.steps: list[Action] = []  # What was done since then.
        self.tried: list[str] = []
        self.setbacks = 0

    def is_among(self, errors: list[str]) -> bool:
        return any(map(signature_of(self.errors[0]).is_in, errors))

    def fail_again(self, at: ChatMessage) -> None:
        self.tried += filter(None, [_changes(self.steps)])
        self.steps, self.since, self.setbacks = [], at.n, self.setbacks + 1

    def mended(self, exchange: Exchange, at: ChatMessage) -> Iterator[ErrorEpisode]:
        """The episode of a command that works now. A retry with no change gives none."""
        if not (changes := _changes(self.steps)):
            return
        # A reply tells of other work too, so a sentence counts only if it names the error or the
        # change, or stands between the failure and the success.
        named = subject_terms(f"{self.errors[0]} {changes}")
        said = [
            one
            for one in _telling(exchange, self.errors[0])
            if self.since < one.message <= at.n
            or (one.message >= self.since and len(one.terms & named) > 1)
        ]
        fix = f"{_best_of(said, _FIX_CHARACTERS)} {changes}".strip()
        numbers = list(range(self.first.n, max(at.n, *(one.message for one in said), 0) + 1))
        tried = list(dict.fromkeys(self.tried))
        yield ErrorEpisode(
            self.errors, self.command, tried, fix, "seen", self.setbacks, numbers, self.first.date
        )


def _of_failed_commands(exchanges: Sequence[Exchange]) -> Iterator[ErrorEpisode]:
    failures: list[_Failure] = []
    for turn, exchange in enumerate(exchanges):
        failures = [one for one in failures if turn - one.turn <= _PATIENCE][-_OPEN_FAILURES:]
        for reply in exchange.replies:
            for action, error in commands.with_errors(reply.actions):
                if error is None:
                    yield from _note_success(failures, action, exchange, reply)
                elif not commands.is_everyday(action.text, error):
                    _note_failure(failures, _Failure(action.text, tool_errors(error), reply, turn))


def _note_failure(failures: list[_Failure], new: _Failure) -> None:
    again = [one for one in failures if one.is_among(new.errors)]
    for failure in list(failures):
        if failure in again:
            failure.fail_again(new.first)
        elif commands.does_the_same(new.command, failure.command):
            failures.remove(failure)  # What mends the new error is no fix of the old one.
    if new.errors and not again:
        failures.append(new)


def _note_success(
    failures: list[_Failure], action: Action, exchange: Exchange, at: ChatMessage
) -> Iterator[ErrorEpisode]:
    for failure in list(failures):
        is_mended = action.kind == "ran" and commands.does_the_same(action.text, failure.command)
        if commands.without_trimming(action.text) != commands.without_trimming(failure.command):
            failure.steps.append(action)
        if is_mended:
            failures.remove(failure)
            yield from failure.mended(exchange, at)
