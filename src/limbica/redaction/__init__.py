"""What is taken out of a text before it is stored, felt or sent: secrets and `<private>` parts.

Every function here is idempotent, and takes time in proportion to the text.
"""

from limbica.redaction.calls import find_in_calls
from limbica.redaction.generated import find_generated
from limbica.redaction.names import find_named
from limbica.redaction.places import find_placed
from limbica.redaction.private import PRIVATE, hide_private
from limbica.redaction.sentences import find_said
from limbica.redaction.shapes import find_shapes
from limbica.redaction.tables import find_in_tables
from limbica.redaction.values import REDACTED, Span

__all__ = ["PRIVATE", "REDACTED", "conceal", "find_secrets", "hide_private", "redact"]

_SHORTEST = len("pw=abc")
_FINDERS = (
    *(find_shapes, find_placed, find_named, find_said),
    *(find_in_calls, find_in_tables, find_generated),
)


def conceal(text: str, *, secrets: bool = True, dialogue: bool = False) -> tuple[str, int]:
    """Return the text without its private parts and its secrets, and how many there were.

    `dialogue` says that the text holds several messages, as `Name: text` lines.
    """
    text, hidden = hide_private(text, dialogue=dialogue)
    text, redacted = redact(text) if secrets else (text, 0)
    return text, hidden + redacted


def redact(text: str) -> tuple[str, int]:
    """Return the text without its secrets, and how many there were."""
    spans = find_secrets(text)
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], REDACTED]
        position = end
    return "".join([*pieces, text[position:]]), len(spans)


def find_secrets(text: str) -> list[Span]:
    """Where the secrets are, in order and without overlaps."""
    if len(text) < _SHORTEST:
        return []
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    spans: list[Span] = []
    for start, end in sorted(span for find in _FINDERS for span in find(text, lowered)):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
