"""What is taken out of a text before it is stored, felt or sent: secrets and `<private>` parts.

Every function here is idempotent, and takes time in proportion to the text.
"""

from collections.abc import Iterable

from limbica.redaction.calls import find_in_calls
from limbica.redaction.generated import find_generated
from limbica.redaction.labels import find_labelled
from limbica.redaction.names import find_named
from limbica.redaction.places import find_placed
from limbica.redaction.private import PRIVATE, hide_private
from limbica.redaction.sentences import find_said
from limbica.redaction.shapes import find_shapes
from limbica.redaction.tables import find_in_tables
from limbica.redaction.values import REDACTED, Span, is_unusual

__all__ = [
    "PRIVATE",
    "REDACTED",
    "conceal",
    "find_secrets",
    "hide_private",
    "redact",
    "unusual_secrets",
    "without",
]

_SHORTEST = len("pw=abc")
_FINDERS = (
    *(find_shapes, find_placed, find_named, find_said),
    *(find_in_calls, find_in_tables, find_generated, find_labelled),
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
    return without(text, find_secrets(text))


def without(text: str, spans: Iterable[Span]) -> tuple[str, int]:
    """Return the text with a marker in place of each span, and how many markers that took."""
    pieces, position = [], 0
    for start, end in _merged(spans):
        pieces += [text[position:start], REDACTED]
        position = end
    return "".join([*pieces, text[position:]]), len(pieces) // 2


def unusual_secrets(text: str, spans: Iterable[Span]) -> list[str]:
    """Those of a text's secrets that can be taken out wherever else they stand."""
    return [text[start:end] for start, end in spans if is_unusual(text[start:end])]


def find_secrets(text: str) -> list[Span]:
    """Where the secrets are, in order and without overlaps."""
    if len(text) < _SHORTEST:
        return []
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    return _merged(span for find in _FINDERS for span in find(text, lowered))


def _merged(found: Iterable[Span]) -> list[Span]:
    spans: list[Span] = []
    for start, end in sorted(found):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
