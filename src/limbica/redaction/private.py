"""Text between `<private>` and `</private>`."""

from collections.abc import Iterable

from limbica.patterns import pattern

PRIVATE = "[private]"

_TAG = r"(?i)<(/?)private[ \t]{0,8}>"
_SPEAKER = r"(?m)^([^\n:<>]{1,60}):(?= |$)"
_ROLES = frozenset({"user", "assistant", "human", "ai"})


def hide_private(text: str, *, dialogue: bool = False) -> tuple[str, int]:
    """Put a marker in place of each private part, and count them. Tags may be nested.

    An unclosed tag hides the rest of the text or, in a dialogue, the rest of its message.
    """
    if "<" not in text or not (tags := list(pattern(_TAG).finditer(text))):
        return text, 0
    closes: dict[int, int] = {}
    opened: list[int] = []
    for tag in tags:
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            closes[opened.pop()] = tag.end()
    speakers = _speakers(text) if dialogue and opened else frozenset()
    pieces, position = [], 0
    for tag in tags:
        if not tag[1] and tag.start() >= position:
            pieces += [text[position : tag.start()], PRIVATE]
            position = closes.get(tag.start()) or _message_end(text, tag.end(), speakers)
    return "".join([*pieces, text[position:]]), len(pieces) // 2


def lines_within_private(lines: Iterable[str]) -> set[int]:
    """The numbers, from 0, of the lines that start between a tag and its closing tag."""
    opened: list[int] = []
    spans: list[range] = []
    for number, line in enumerate(lines):
        for tag in pattern(_TAG).finditer(line) if "<" in line else ():
            if not tag[1]:
                opened.append(number)
            elif opened:
                start = opened.pop() + 1
                while spans and spans[-1].start >= start:  # They lie within this one.
                    spans.pop()
                spans.append(range(start, number + 1))
    return {number for span in spans for number in span}


def _speakers(text: str) -> frozenset[str]:
    """A label that comes only once, such as "Diagnosis:", may be part of a message."""
    seen: set[str] = set()
    repeated = set(_ROLES)
    for line in pattern(_SPEAKER).finditer(text):
        (repeated if line[1].lower() in seen else seen).add(line[1].lower())
    return frozenset(repeated)


def _message_end(text: str, start: int, speakers: frozenset[str]) -> int:
    if speakers:
        for line in pattern(_SPEAKER).finditer(text, start):
            if line[1].lower() in speakers:
                return line.start() - 1
    return len(text)
