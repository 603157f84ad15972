"""How a unit of work ended, in its own sentences."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from limbica.domain.sessions.units import Exchange, Unit
from limbica.language.grammar import is_question
from limbica.language.prose import sentences, whole_sentences
from limbica.language.query import subject_terms
from limbica.language.reactions import Verdict, is_bare, is_task, verdict_of
from limbica.language.replies import ReplySentence
from limbica.language.unfinished import unfinished_in
from limbica.text import one_line

_ABOUT_CHARACTERS = 110
_IN_VAIN_SHOWN, _IN_VAIN_CHARACTERS = 2, 220
_BEARS_ON, _ROOM_FOR_STATED = 0.08, 400
_FEW = 3  # Sentences.
_MOSTLY_SAID = 0.7  # A sentence with this share of its words in earlier ones adds nothing.
_BEHIND_BEST, _PADDING = 1.8, -2.5
_STILL_ON_SUBJECT = 0.3  # An exchange is on subject if it has this share of the focus's relevance.
_RECAP, _RECAP_TERMS = 0.6, 10  # An exchange sums up if so much of it was said before.
_ENDINGS = {"worked": "What worked", "failed": "Tried, and it failed", "unknown": "Outcome"}
_CHECKED = "Outcome, and the checks passed"

Interest = Mapping[int, float]  # How much each term matters to the reader. They add up to 1.


class OutcomeSentence(NamedTuple):
    text: str
    message: int
    place: int  # In the order of saying.
    merit: float
    terms: frozenset[int]
    by_user: bool = False

    def adds_to(self, others: Sequence["OutcomeSentence"]) -> bool:
        told = frozenset[int]().union(*(one.terms for one in others))
        return len(self.terms & told) < _MOSTLY_SAID * len(self.terms)


class Outcome(NamedTuple):
    about: str  # A few words of the request.
    status: Verdict
    said: list[OutcomeSentence]
    in_vain: list[OutcomeSentence]
    date: int  # Of its end.
    is_whole: bool = True  # False if something worth telling did not fit.
    is_only_checked: bool = False  # A test or a build passed, and the user did not say it worked.

    @property
    def messages(self) -> tuple[int, ...]:
        """Those that it quotes, the most telling first."""
        ranked = sorted(self.said, key=lambda one: -one.merit) + self.in_vain
        return tuple(dict.fromkeys(one.message for one in ranked))

    @property
    def ending(self) -> str:
        return " ".join(one.text for one in self.said if not one.by_user)

    @property
    def text(self) -> str:
        parts = {
            "About": self.about and f"“{self.about}”",
            _CHECKED if self.is_only_checked else _ENDINGS[self.status]: self.ending,
            "The user said then": " ".join(one.text for one in self.said if one.by_user),
            "Tried in vain": " ".join(one.text for one in self.in_vain),
        }
        return " | ".join(f"{label}: {text}" for label, text in parts.items() if text)


def outcome_of(
    unit: Unit,
    room: int,
    interest: Interest | None = None,
    focus: Exchange | None = None,
    without: Callable[[str], bool] | None = None,
) -> Outcome | None:
    """Its `text` fits the room. `focus` is the exchange that a reader came for.

    `without` tests for sentences to leave out. None if the assistant said nothing that lasts.
    """
    interest = interest or {}
    unit = _on_subject(unit, interest, focus) if focus else unit
    if not (last := _last_word(unit)):
        return None
    tried = [one for one in unit[: unit.index(last)] if one.verdict == "failed" and one.statements]
    outcome = Outcome(about(unit), last.verdict, [], [], last.messages[-1].date)
    is_confirmed = last.following is not None and last.following.reaction == "worked"
    outcome = outcome._replace(is_only_checked=last.verdict == "worked" and not is_confirmed)
    if without and without(outcome.about):
        return None
    if len(outcome.text) > room // 3:
        outcome = outcome._replace(about=_first_words(outcome.about, room // 6))
    candidates = sentences_of(last, interest)
    # Also quote the exchange that matched the prompt, if work was done in it or after it. In plain
    # talk, only the last answer counts.
    if focus and focus.statements and focus is not last and focus not in tried:
        candidates += sentences_of(focus, interest) if focus.delivers or last.written else []
    candidates += _decisions(unit, last)
    stated = _stated(unit, interest, outcome.about) if room >= _ROOM_FOR_STATED else None
    in_vain = [best for one in tried[-_IN_VAIN_SHOWN:] if (best := _best(one, interest))]
    for sentence in sorted(candidates, key=lambda one: (one.by_user, -one.merit)):
        is_new = sentence.adds_to(outcome.said)
        fuller = _with(outcome, sentence)
        if is_new and len(fuller.text) > room:
            outcome = outcome._replace(is_whole=outcome.is_whole and sentence.by_user)
        elif is_new and not (without and without(sentence.text)):
            outcome = fuller
            # Failed attempts get their room right after the best sentence of the ending.
            while in_vain and len((more := outcome._replace(in_vain=in_vain)).text) > room * 0.7:
                in_vain = in_vain[1:]
            outcome, in_vain = more if in_vain else outcome, []
            if stated and len((more := _with(outcome, stated)).text) <= room:
                outcome, stated = more, None
    return outcome if outcome.ending else None


def _with(outcome: Outcome, sentence: OutcomeSentence) -> Outcome:
    said = sorted([*outcome.said, sentence], key=lambda one: (one.message, one.place))
    return outcome._replace(said=said)


def _stated(unit: Unit, interest: Interest, told: str) -> OutcomeSentence | None:
    """The user's sentence that is most relevant to the reader's subject and adds to `told`."""
    found = []
    for exchange in unit if interest else ():
        prompt = exchange.prompt
        for place, sentence in enumerate(sentences(exchange.request)) if prompt else ():
            own = subject_terms(text := one_line(sentence))
            weight = sum(interest.get(term, 0) for term in own)
            is_news = len(own - interest.keys()) >= len(own) / 2 and text not in told
            if prompt and weight >= _BEARS_ON and is_news and len(text) <= _IN_VAIN_CHARACTERS:
                found.append(
                    OutcomeSentence(text, prompt.n, place, weight - 2 * _BEHIND_BEST, own, True)
                )
    found.sort(key=lambda one: -one.merit)
    return next((one for one in found if _only_states(one.text)), None)


def _only_states(sentence: str) -> bool:
    return not (is_question(sentence) or is_task(sentence)) and verdict_of(sentence) == "unknown"


def left_open(exchanges: Sequence[Exchange]) -> list[str]:
    """What a session that ends with these exchanges has not finished."""
    if not exchanges:
        return []
    last = exchanges[-1]
    if not (spoken := [one.text for one in last.replies if one.text]):
        return [] if last.is_bare else ["The last request has no answer."]
    return unfinished_in(spoken[-1])


def about(unit: Unit) -> str:
    """The opening of the first request that says something, or else the error that was pasted."""
    for exchange in unit:
        parts = [one_line(one) for one in sentences(exchange.request)]
        while parts and is_bare(parts[0]):
            del parts[0]
        if text := " ".join(parts) or next(iter(exchange.errors), ""):
            return _first_words(text, _ABOUT_CHARACTERS)
    typed = one_line(unit[0].prompt.text[: 2 * _ABOUT_CHARACTERS]) if unit[0].prompt else ""
    is_telling = typed.startswith("/") or is_question(typed)  # A slash command, such as a review.
    return typed if is_telling and len(typed) <= _ABOUT_CHARACTERS else ""


def _first_words(text: str, room: int) -> str:
    """The start of a text in whole sentences, using up to twice the room, or else in clauses."""
    for limit in (room, 2 * room):
        if len(whole := whole_sentences(text, limit)) >= min(len(text), room // 4):
            return whole
    head = text[: 2 * room]
    end = max(map(head.rfind, (", ", ": ", "; ", " - ", " — ", "，", " (")))
    return head[:end] if end >= room // 4 else ""


def _on_subject(unit: Unit, interest: Interest, focus: Exchange) -> Unit:
    """A unit without the final exchanges that have drifted from the reader's subject."""

    def weight(exchange: Exchange) -> float:
        return sum(interest.get(term, 0) for term in exchange.terms)

    def is_recap(exchange: Exchange) -> bool:
        earlier = frozenset[int]().union(*(one.terms for one in unit[: unit.index(exchange)]))
        return len(exchange.terms & earlier) >= _RECAP * len(exchange.terms) > _RECAP_TERMS

    least, end = _STILL_ON_SUBJECT * weight(focus), unit.index(focus)
    for place in range(end + 1, len(unit)):
        before, exchange = unit[place - 1], unit[place]
        is_tied = exchange.is_bare or before.verdict == "failed" or before.asks
        if (is_tied and end == place - 1) or weight(exchange) >= least or is_recap(exchange):
            end = place
    return unit[: end + 1]


def _last_word(unit: Unit) -> Exchange | None:
    """The reply to a mere "thanks" or "commit it" is not how the work ended."""
    answered = (one for one in reversed(unit) if one.statements)  # Reading replies takes long.
    last = next(answered, None)
    while last and last.is_bare and not last.written and (before := next(answered, None)):
        if before.verdict == "failed" or not (before.written or before.verdict == "worked"):
            break
        last = before
    return last


def _best(exchange: Exchange, interest: Interest) -> OutcomeSentence | None:
    short = (
        one for one in sentences_of(exchange, interest) if len(one.text) <= _IN_VAIN_CHARACTERS
    )
    return max(short, key=lambda one: one.merit, default=None)


def sentences_of(exchange: Exchange, interest: Interest) -> list[OutcomeSentence]:
    """The assistant's sentences that are worth telling. The best has merit 0, the rest less."""
    statements = exchange.statements
    terms = [subject_terms(one.text) for _, one in statements]
    counts = Counter(term for own in terms for term in own)
    # A reader with no subject wants the closing summary, and one with a subject the details.
    fullness, lateness = (0.3, 1.1) if interest else (0.8, 1.8)
    merits = [
        # Fitted to the sentences that real people's later prompts needed, and then rounded.
        0.18 * min(max(one.telling, -4), 4)
        + 2.5 * math.sqrt(sum(interest.get(term, 0) for term in own))
        + 0.5 * len(own & exchange.asked) / math.sqrt(len(exchange.asked) * len(own) + 1)
        + 0.8 * sum(counts[term] > 1 for term in own) / (len(own) + 1)
        + fullness * math.log(min(len(one.text), 200))
        + (lateness * place / len(statements) if place else lateness / 2 * (one.telling > -1))
        - 0.6 * one.is_item
        - 0.2 * one.is_midway
        for place, ((_, one), own) in enumerate(zip(statements, terms, strict=True))
    ]
    best, is_short = max(merits, default=0), not exchange.delivers or len(merits) <= _FEW
    return [
        OutcomeSentence(one.text, n, place, merit - best, own)
        for place, ((n, one), own, merit) in enumerate(zip(statements, terms, merits, strict=True))
        if is_short or merit == best or _is_worth(one, merit - best)
    ]


def _is_worth(statement: ReplySentence, merit: float) -> bool:
    """Whether a sentence of a long reply is worth telling. A short reply is told whole."""
    return merit >= -_BEHIND_BEST and (statement.telling > _PADDING or "`" in statement.text)


def _decisions(unit: Unit, last: Exchange) -> Iterator[OutcomeSentence]:
    """What the user answered on the way, the latest first. The opening request is no decision."""

    def was_done(sentence: str) -> bool:
        return bool(last.written) and is_task(sentence)

    for rank, (before, exchange) in enumerate(reversed(list(pairwise(unit)))):
        is_answer = before.asks or not before.delivers
        if is_answer and exchange.prompt and exchange.prompt.trusted and not exchange.errors:
            for place, sentence in enumerate(sentences(exchange.request)):
                own = subject_terms(text := one_line(sentence))
                if own & last.terms and not (is_question(text) or is_bare(text) or was_done(text)):
                    yield OutcomeSentence(
                        text, exchange.prompt.n, place, -rank / len(unit), own, True
                    )
