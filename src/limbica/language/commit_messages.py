"""What a commit's message says, without its trailers and its hard line ends."""

from limbica.language.prose import sentences, whole_sentences
from limbica.patterns import LazyPattern
from limbica.text import one_line

# As git itself knows them: a last paragraph of `Token: value` lines.
_TRAILERS = LazyPattern(r"\n\n(?:(?:\w+-[\w-]+: .*|\(cherry picked from .*)(?:\n|\Z))+\Z")
_PARAGRAPH_END = LazyPattern(r"\n\s*\n|\n(?=\s*[-*] )")
_REASONED_WORDS = 12


def parts_of(message: str) -> list[str]:
    """Its subject, and then each sentence of its body."""
    subject, _, body = _TRAILERS.pattern.sub("", message.strip()).partition("\n")
    paragraphs = [subject, *_PARAGRAPH_END.pattern.split(body)]
    found = (one.strip() for text in paragraphs for one in sentences(one_line(text).lstrip("-* ")))
    return [one if one.endswith((".", "!", "?", "。", ":")) else f"{one}." for one in found if one]


def gist_of(message: str, room: int) -> str:
    """As many whole sentences as fit."""
    return whole_sentences(" ".join(parts_of(message)), room)


def gives_a_reason(message: str) -> bool:
    """A short subject alone names a change. A body, or a long subject, explains it."""
    parts = parts_of(message)
    return len(parts) > 1 or sum(len(part.split()) for part in parts) >= _REASONED_WORDS
