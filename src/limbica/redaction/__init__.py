"""What is taken out of a text before it is stored, felt or sent: secrets and `<private>` parts.

Every function here is idempotent, and takes time in proportion to the text.
"""

from collections.abc import Iterable

from limbica.redaction import calls, generated, labels, names, places, sentences, shapes, tables
from limbica.redaction.private import PRIVATE, hide_private
from limbica.redaction.scanning import Scan, long_runs
from limbica.redaction.values import REDACTED, Span, is_unusual
from limbica.screens import Literals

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
_LONG_RUN = "<long run>"  # Stands among the cues of a text that has one.
# A finder reads only the texts that hold one of its cues.
_FINDERS = {
    shapes.find_shapes: shapes.CUES | {_LONG_RUN},
    places.find_placed: places.CUES,
    names.find_named: frozenset(names.CUES),
    sentences.find_said: sentences.CUES,
    calls.find_in_calls: calls.CUES,
    tables.find_in_tables: tables.CUES,
    generated.find_generated: frozenset({_LONG_RUN}),
    labels.find_labelled: labels.CUES,
}
_CUES = Literals(cue for cues in _FINDERS.values() for cue in cues)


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
    if not (merged := _merged(spans)):
        return text, 0
    pieces, position = [], 0
    for start, end in merged:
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
    runs = list(long_runs(text))
    scan = Scan(text, lowered, {*_CUES.found_in(lowered), *[_LONG_RUN] * bool(runs)}, runs)
    finders = [find for find, cues in _FINDERS.items() if not cues.isdisjoint(scan.cues)]
    return _merged([span for find in finders for span in find(scan)])


def _merged(found: Iterable[Span]) -> list[Span]:
    spans: list[Span] = []
    for start, end in sorted(found):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
