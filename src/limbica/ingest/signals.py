"""What in a transcript may be felt: the user's words, and how commands went."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from limbica.domain.mood.appraisal import CONFIRMATION, FAILURE, REPORT, SUCCESS, leading_family
from limbica.domain.records import Json
from limbica.domain.sessions import commands
from limbica.domain.sessions.messages import USER, text_digest
from limbica.ingest.judges import Verdict
from limbica.ingest.readers.messages import Message
from limbica.language.forget_requests import asks_to_forget
from limbica.redaction import hide_private, redact
from limbica.text import digest, one_line

if TYPE_CHECKING:
    from limbica.models.detector import Detection, Detector

_EXCERPT_CHARACTERS = 500


class Signal(NamedTuple):
    """A user's message in which the local scorer found something. It is redacted."""

    key: str
    message: Message
    detections: list["Detection"]  # The one that counts comes first.

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.detections[0].family, self.detections[0].score)

    @property
    def excerpt(self) -> str:
        """The message, or of a long one or a paste the passage that counted."""
        return own_words(self.message.text, self.detections[0])


def own_words(text: str, found: "Detection | None" = None) -> str:
    """What may be quoted of a message: no command, log or error that was pasted into it.

    Not every paste can be told from prose, so of several lines only the one that counted is.
    """
    from limbica.domain.sessions.errors import without_errors
    from limbica.language.voice import own_lines

    passage, cues = (found.passage, found.cues) if found else ("", ())
    lines = [without_errors(line) for line in own_lines(text)]
    words = [cue.removeprefix("not ") for cue in cues]
    telling = (line for word in words for line in lines if word in line.lower().replace("’", "'"))
    line = next(telling, lines[0] if lines else "")
    if len(line) > _EXCERPT_CHARACTERS and passage:
        line = without_errors(passage)
    return one_line(line, _EXCERPT_CHARACTERS)


def feelable(message: Message) -> Message | None:
    """A user's message without its private parts. The agent's own words are not felt: they follow
    from its mood, and would feed it."""
    if message.role != USER or asks_to_forget(message.text):
        return None
    text, hidden = hide_private(message.text)
    return message._replace(text=text) if hidden else message


def redacted(message: Message) -> Message:
    text, secrets = redact(message.text)
    return message._replace(text=text) if secrets else message


class Scorer:
    def __init__(self, sensitivity: str) -> None:
        self._sensitivity = sensitivity

    def signal(self, key: str, message: Message) -> Signal | None:
        """Few messages hold anything, so only those are redacted. They are then scored again, as
        no piece of a secret may be left in a passage or a cue."""
        found = self._detect(message)
        if found and (clean := redacted(message)) is not message:
            message, found = clean, self._detect(clean)
        return Signal(key, message, found) if found else None

    def _detect(self, message: Message) -> list["Detection"]:
        """What happened comes before the tone that it is told in."""
        from limbica.language.situations import find_situation, is_instruction

        found = [one for one in self._detector.detect(message.text) if not is_instruction(one)]
        if found:
            leading = leading_family([detection.family for detection in found])
            found.sort(key=lambda detection: detection.family != leading)
        if situation := find_situation(message.text, to_agent=message.trusted):
            is_thanks = situation.family == "praise" and found and found[0].family == "connection"
            return found if is_thanks else [situation, *found]
        return found

    @cached_property
    def _detector(self) -> "Detector":
        from limbica.models.detector import Detector

        return Detector(self._sensitivity)


def progress_in(message: Message) -> Json:
    """What a user's message says of the work: that it fails, or that it works now."""
    from limbica.domain.sessions.errors import pasted_errors, signature_of
    from limbica.language.reactions import verdict_of

    if not message.trusted:
        return {}
    if errors := pasted_errors(message.text):
        return {"progress": REPORT, "subject": digest(*signature_of(errors[0]).words)}
    progress = {"worked": CONFIRMATION, "failed": REPORT}.get(verdict_of(message.text))
    return {"progress": progress} if progress else {}


def progress_of(steps: Sequence[Message]) -> Iterator[tuple[Message, Json]]:
    """Each failure of a command, and each success that may end a run of them."""
    succeeding: set[tuple[str, str]] = set()
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        command = step.actions[0]
        after = following if following and following.conversation == step.conversation else None
        error = after.actions[0].text if after and after.actions[0].kind == "failed" else None
        if command.kind != "ran" or commands.is_everyday(command.text, error or ""):
            continue
        subject = digest(*commands.subject_of(command.text))
        key = step.conversation.key, subject
        if after and error:
            succeeding.discard(key)
            yield after, {"progress": FAILURE, "subject": subject}
        elif key not in succeeding:
            succeeding.add(key)
            yield step, {"progress": SUCCESS, "subject": subject}


def said_digest(message: Message) -> Json:
    return {"said": text_digest(USER, message.text)} if message.role == USER else {}
