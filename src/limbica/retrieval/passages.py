"""Split a memory into passages that are short enough to embed and to show.

A passage's keyword entry is a run of little-endian 32-bit numbers: its speaker's term, its
traits, and then its terms in reading order. The index is built from entries alone, with no text.
"""

import re
import struct
from collections.abc import Iterator
from enum import IntFlag, auto

from limbica.domain.records import Memory, Passage
from limbica.retrieval.terms import name_term, terms

MAX_CHARS = 600
HEADER_NUMBERS = 2

_SENTENCE_CHARS = 50  # A shorter sentence says too little alone, and joins the next.
_UNBROKEN_CHARS = 300  # Text with no sentence ends is cut about this often.
_PASSAGES_PER_TEXT = 50_000  # Past about this many, short lines share a passage.

_SENTENCE = re.compile(r".+?(?:[.!?…][\"'”’)]*\s+|[。！？।]\s*|$)", re.DOTALL)
_SPEAKER = re.compile(
    r"(?:\[[^\]\n]{1,40}\] ?)?\**([^\W\d_][\w.'’-]{0,23}(?: [\w.'’-]{1,24}){0,2})\**(?::\**\s|：)"
)


class Trait(IntFlag):
    """What kind of thing a passage says, whatever its subject."""

    ASKS = auto()
    ENDS_ASKING = auto()
    SAYS_I = auto()
    SAYS_YOU = auto()
    TELLS_TIME = auto()
    HAS_NAME = auto()


_MARKS = {
    Trait.ASKS: re.compile(r"[?？؟]"),
    Trait.ENDS_ASKING: re.compile(r"[?？؟]\W{0,4}$"),
    Trait.HAS_NAME: re.compile(r" (?<=[a-z] )[\"“A-Z][A-Za-z]"),
}
_WORDS = {
    Trait.SAYS_I: frozenset(terms("I im me my we our")),
    Trait.SAYS_YOU: frozenset(terms("you your u")),
    Trait.TELLS_TIME: frozenset(
        terms(
            "yesterday today tonight tomorrow ago recently last next weekend week month year "
            "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March "
            "April June July August September October November December"
        )
        + terms(" ".join(map(str, range(1950, 2100))))
    ),
}


def split_passages(memory: Memory) -> list[Passage]:
    """A short field is one passage. A long one, or a transcript, gives lines and sentences."""
    passages = []
    for text in memory.indexed_texts():
        whole = len(text) <= MAX_CHARS and text is not memory.body
        speaker = 0
        for piece in [text] if whole else _pieces(text):
            if label := _SPEAKER.match(piece):
                speaker = name_term(label[1])
            passages.append(Passage(piece, _entry(piece, speaker)))
    return passages


def _pieces(text: str) -> Iterator[str]:
    for line in _join_short(text.splitlines(keepends=True), len(text) // _PASSAGES_PER_TEXT):
        if len(line) <= MAX_CHARS:
            yield line
        else:
            sentences = [part for whole in _SENTENCE.findall(line) for part in _cut(whole)]
            yield from _join_short(sentences, max(_SENTENCE_CHARS, len(text) // _PASSAGES_PER_TEXT))


def _join_short(parts: list[str], least: int) -> Iterator[str]:
    """Join each part of under `least` characters to the next, where both fit in a passage."""
    held = ""
    for part in parts:
        if len(held) >= least or len(held) + len(part) > MAX_CHARS:
            if stripped := held.strip():
                yield stripped
            held = ""
        held += part
    if stripped := held.strip():
        yield stripped


def _cut(sentence: str) -> Iterator[str]:
    """Cut a sentence that is too long for a passage, at spaces where it has any."""
    start = 0
    if len(sentence) > MAX_CHARS:
        while len(sentence) - start > _UNBROKEN_CHARS:
            limit = start + _UNBROKEN_CHARS
            end = sentence.rfind(" ", start + _SENTENCE_CHARS, limit) + 1 or limit
            yield sentence[start:end]
            start = end
    yield sentence[start:]


def _entry(text: str, speaker: int) -> bytes:
    found = terms(text)
    traits = sum(trait.value for trait, mark in _MARKS.items() if mark.search(text))
    traits += sum(trait.value for trait, telling in _WORDS.items() if not telling.isdisjoint(found))
    return struct.pack(f"<{HEADER_NUMBERS + len(found)}I", speaker, traits, *found)
