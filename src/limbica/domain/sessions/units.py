"""Units of work: a request, what was tried, and how it ended.

They are worked out from the messages whenever they are read. So a session has them as soon as it is
stored, and they can never outlive a message or leave its project.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from limbica.domain.records import Action
from limbica.domain.sessions import commands
from limbica.domain.sessions.errors import pasted_errors, signature_of
from limbica.domain.sessions.forget_markers import REQUEST_MARKER
from limbica.domain.sessions.messages import USER, ChatMessage
from limbica.domain.times import HOUR
from limbica.language.grammar import ends_with_question_mark
from limbica.language.query import subject_terms
from limbica.language.reactions import Verdict, is_bare, is_task, verdict_of
from limbica.language.replies import ReplySentence, statements_in
from limbica.language.requests import typed_request
from limbica.lazy import cached_property

_PAUSE = 6 * HOUR
_REPLIES_READ = 12  # In a longer run of replies, only the first two and the last ones are read.
_DELIVERED_CHARACTERS = 800
_MOST_EXCHANGES = 12
# A message stays on the subject if the unit already holds this share of its words.
_SAME_IN_TALK, _SAME_AFTER_WORK = 0.12, 0.6


class Exchange:
    """A user's message, with all that the assistant said and did before the next."""

    def __init__(self, prompt: ChatMessage | None, replies: list[ChatMessage]) -> None:
        self.prompt = prompt
        self.replies = replies
        self.following: Exchange | None = None

    @property
    def messages(self) -> list[ChatMessage]:
        return [self.prompt, *self.replies] if self.prompt else self.replies

    @cached_property
    def request(self) -> str:
        """The user's prose, without code and logs."""
        text = self.prompt.text if self.prompt else ""
        return "" if text == REQUEST_MARKER else typed_request(text)

    @cached_property
    def is_bare(self) -> bool:
        return is_bare(self.request) and not self.errors

    @cached_property
    def errors(self) -> list[str]:
        return pasted_errors(self.prompt.text) if self.prompt and self.prompt.trusted else []

    @cached_property
    def reaction(self) -> Verdict:
        """What the user says of the exchange before this one."""
        return verdict_of(self.request) if self.prompt and self.prompt.trusted else "unknown"

    @cached_property
    def statements(self) -> list[tuple[int, ReplySentence]]:
        """What the assistant said, each with the number of its message."""
        spoken = [reply for reply in self.replies if reply.text]
        if len(spoken) > _REPLIES_READ:
            spoken = spoken[:2] + spoken[2 - _REPLIES_READ :]
        return [
            (reply.n, one if reply is spoken[-1] else one._replace(is_midway=True))
            for reply in spoken
            for one in statements_in(reply.text)
        ]

    @cached_property
    def actions(self) -> list[Action]:
        return [action for reply in self.replies for action in reply.actions]

    @cached_property
    def written(self) -> list[str]:
        return list(dict.fromkeys(one.text for one in self.actions if one.kind == "wrote"))

    @property
    def asks(self) -> bool:
        """Whether the assistant ends with a question."""
        return bool(self.replies) and ends_with_question_mark(self.replies[-1].text)

    @property
    def delivers(self) -> bool:
        """Whether work was done or laid out. A short reply with no change is only talk."""
        size = sum(len(reply.text) for reply in self.replies)
        return bool(self.written) or size >= _DELIVERED_CHARACTERS

    @cached_property
    def verdict(self) -> Verdict:
        """By the user's next message, or else by the last test or build after the last change."""
        if later := self.following:
            if any(signature_of(old).is_in(new) for old in self.errors for new in later.errors):
                return "failed"
            if later.reaction != "unknown":
                return later.reaction
        return commands.last_check(self.actions) if self.written else "unknown"

    @cached_property
    def asked(self) -> frozenset[int]:
        return subject_terms(self.request)

    @cached_property
    def terms(self) -> frozenset[int]:
        last = next((one.text for one in reversed(self.replies) if one.text), "")
        return self.asked | subject_terms(last[-2_000:])


Unit = Sequence[Exchange]


def exchanges_of(said: Iterable[ChatMessage]) -> list[Exchange]:
    found: list[Exchange] = []
    for message in said:
        if message.role == USER:
            found.append(Exchange(message, []))
        elif found:
            found[-1].replies.append(message)
        else:
            found.append(Exchange(None, [message]))
    for exchange, following in pairwise(found):
        exchange.following = following
    return found


def units_of(exchanges: Sequence[Exchange]) -> Iterator[Unit]:
    start = 0
    while start < len(exchanges):
        yield (unit := unit_from(exchanges, start))
        start += len(unit)


def unit_from(exchanges: Sequence[Exchange], start: int) -> Unit:
    """This exchange, and those that follow on the same subject."""
    unit = [exchanges[start]]
    for following in exchanges[start + 1 : start + _MOST_EXCHANGES]:
        if not _goes_on(unit, following):
            break
        unit.append(following)
    return unit


def unit_around(exchanges: Sequence[Exchange], place: int) -> Unit:
    """The same, from the request that this exchange goes back to."""
    start = place
    while start and _follows_up(exchanges[start - 1], exchanges[start]):
        start -= 1
    return [*exchanges[start:place], *unit_from(exchanges, place)]


def _follows_up(before: Exchange, exchange: Exchange) -> bool:
    is_tied = exchange.is_bare or before.verdict == "failed"
    return is_tied or (not before.delivers and _goes_on([before], exchange))


def _goes_on(unit: Unit, following: Exchange) -> bool:
    last = unit[-1]
    if following.is_bare:  # After an answer, "commit it" is a task of its own.
        return last.verdict != "worked" or not following.actions
    if last.verdict == "failed" and following.reaction != "worked":
        return True
    if following.messages[0].date - last.messages[-1].date > _PAUSE:
        return False
    if following.errors and last.delivers:  # The change brought an error of its own.
        return following.reaction != "worked" and not any(one.errors for one in unit)
    known = frozenset[int]().union(*(one.terms for one in unit))
    if last.delivers:
        is_same = len(following.asked & known) >= _SAME_AFTER_WORK * len(following.asked)
        return is_same and following.reaction != "worked"
    if last.asks:
        return True
    shared = len(following.terms & known)
    if is_task(following.request):
        return shared >= _SAME_AFTER_WORK * len(following.terms)
    return shared >= max(_SAME_IN_TALK * len(following.terms), 2)
