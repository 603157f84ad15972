"""What a session asked, did and left open, in its own sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from limbica.domain.sessions.messages import USER, ChatMessage
from limbica.language import cues
from limbica.language.prose import leading, plain, sentences
from limbica.language.unfinished import unfinished_in

_TITLE = 120
_ASKED, _DONE = 140, 180  # Characters of each.
_SHOWN = 3
_STEPS = 8
_FILES = 6
_SMALL_TALK = cues.Cue(
    r"\A\W*(?:hi|hello|hey|good (?:morning|evening)|continue|go on|proceed|keep going)"
    r"(?:\W+\w+)?\W*\Z"
)
_MID_WORK = cues.Cue(r"\A\W*(?:oh,? (?:wait|no)|wait|oops|hmm+)\b")
_STILL_BROKEN = cues.Cue(r"\b(?:is|are|keeps?) (?:still )?(?:failing|broken|crashing)\b")
_MENDED = cues.Cue(r"\b(?:now|done|pass(?:es|ing)?|works?|green)\b")


class Outline(NamedTuple):
    asked: list[str]
    done: list[str]
    files: list[str]  # Those that were written, the latest first.
    left_open: list[str]
    requests: int
    acted: bool  # Whether the assistant used a tool.
    steps: list[tuple[str, str]]  # The last requests of a long session, each with its outcome.

    @property
    def summary(self) -> str | None:
        parts = {
            "Asked": " / ".join(self.asked),
            "Done": " ".join(self.done),
            "Wrote": ", ".join(self.files),
            "Left open": " ".join(self.left_open),
        }
        return "\n".join(f"{name}: {text}" for name, text in parts.items() if text) or None


def title_of(opening: Sequence[ChatMessage]) -> str:
    """The first real request, or for want of one the first thing said."""
    asked = [message.text for message in opening if message.role == USER]
    request = next(filter(None, map(_request, asked)), None)
    first = request or next(iter(asked or [message.text for message in opening]), "")
    return leading(first, _TITLE) or "Untitled"


def outline_of(messages: Sequence[ChatMessage]) -> Outline:
    """`messages` may leave out the middle of a long session."""
    turns = list(_turns(messages))
    real = [(request, replies) for request, replies in turns if request]
    # A long session goes by its first request, and by the last that changed a file.
    later = [turn for turn in real[1:] if len(real) > _STEPS and _written(turn[1])] or real[1:]
    chosen = real[:1] + later[1 - _SHOWN :]
    conclusions = [_conclusion(replies) for _, replies in chosen]
    last = turns[-1][1] if turns else []
    left_open = (unfinished_in(last[-1].text) or _unmended(last)) if last else []
    if real and turns[-1][0] and not any(reply.text for reply in last):
        left_open = ["The last request has no answer."]
    written = _written(messages)[::-1]
    steps = real[-_STEPS:] if len(real) > _SHOWN else []
    return Outline(
        [leading(request, _ASKED) for request, _ in chosen],
        [text for text in dict.fromkeys(conclusions) if text and text not in " ".join(left_open)],
        [re.split(r"[/\\]", path)[-1] for path in list(dict.fromkeys(written))[:_FILES]],
        left_open,
        len(real),
        any(message.actions for message in messages),
        [(leading(request, _ASKED), _conclusion(replies)) for request, replies in steps],
    )


def _written(messages: Sequence[ChatMessage]) -> list[str]:
    return [one.text for message in messages for one in message.actions if one.kind == "wrote"]


def _unmended(replies: Sequence[ChatMessage]) -> list[str]:
    """The failure that the assistant was still working on when its last turn broke off."""
    if not (replies[-1].actions or _MID_WORK(replies[-1].text)):
        return []
    for sentence in reversed(
        [one for reply in replies[-_STEPS:] for one in sentences(plain(reply.text))]
    ):
        if _STILL_BROKEN(sentence):
            return [leading(sentence, _DONE)] if sentence not in replies[-1].text else []
        if _MENDED(sentence):
            break
    return []


def _turns(messages: Sequence[ChatMessage]) -> Iterator[tuple[str, list[ChatMessage]]]:
    """Each real request with all the replies until the next. "Try again" starts no new turn."""
    request, replies = "", list[ChatMessage]()
    for message in messages:
        if message.role != USER:
            replies.append(message)
        elif following := _request(message.text):
            if request or replies:
                yield request, replies
            request, replies = following, []
    if request or replies:
        yield request, replies


def _request(text: str) -> str:
    """The words of a message that asks for something new; else nothing."""
    words = plain(text)
    count = len(words.split()) if words.isascii() else len(words) // 3
    reacts = any(cue(words) for cue in (cues.CONFIRMATION, cues.CHOICE, cues.PUSHBACK, _SMALL_TALK))
    objects = words[:4].casefold() in ("no. ", "no, ", "no! ")
    return (
        "" if count < 2 or objects or (reacts and count < 9 and not words.endswith("?")) else words
    )


def _conclusion(replies: Sequence[ChatMessage]) -> str:
    """The opening of the last reply that says something. An agent sums up at the end."""
    if replies and _unmended(replies):
        return ""
    for reply in reversed([one for one in replies if not _MID_WORK(one.text)]):
        for paragraph in plain(reply.text).split("\n\n")[:_SHOWN]:
            told = [
                one.strip()
                for one in sentences(paragraph)
                if not cues.FILLER(one) and not one.rstrip().endswith((":", "?", ","))
            ]
            ended = (one if one[-1] in ".!。" else f"{one}." for one in told[:_SHOWN] if one)
            if len((text := leading(" ".join(ended), _DONE)).split()) > 3:
                return text
    return ""
