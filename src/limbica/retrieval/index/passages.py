"""Split a memory's fields and messages into passages that are short enough to embed and to show.

A passage's keyword entry is a run of little-endian 32-bit numbers: its speaker's term, its
traits, and then its terms in reading order. The index is built from entries alone, with no text.
"""

import re
import struct
from collections.abc import Iterator, Sequence

from limbica.domain.records import Action, Depth, Memory, Passage
from limbica.domain.sessions.messages import ASSISTANT, ROLES, ChatMessage
from limbica.language import commit_messages, cues
from limbica.language.prose import blocks, sentences
from limbica.language.terms import name_term, terms
from limbica.language.traits import Trait, traits_of

MAX_CHARS = 600
HEADER_NUMBERS = 2
_RUN_CHARS = 400  # Sentences are joined up to this length,
_PARAGRAPH_CHARS = 220  # but a run this long ends with its paragraph.
_SHORT_CODE = 120  # A command between two sentences belongs with them.
_FILLER_CHARS = 240
_UNBROKEN_CHARS = 300  # Text with no sentence ends is cut about this often.
_PASSAGES_PER_TEXT = 50_000  # Past about this many, short pieces share a passage.
_SPEAKER = re.compile(
    r"(?:\[[^\]\n]{1,40}\] ?)?\**([^\W\d_][\w.'’-]{0,23}(?: [\w.'’-]{1,24}){0,2})\**(?::\**\s|：)"
)
_ONLY_HEADINGS = re.compile(r"(?:\s*(?:#{1,6} .*|[-*_]{3,})(?:\n|\Z))+")
_ACTION_WORDS = {"wrote": "Wrote", "ran": "Ran", "failed": "Failed:"}


def field_passages(memory: Memory) -> list[Passage]:
    """A short field is one passage."""
    if memory.type == "commit":
        return _commit_passages(memory)
    own = Trait.LEARNED if "learned" in memory.fields else Trait(0)
    passages = []
    for text in memory.indexed_texts():
        speaker = 0
        for piece, is_prose in [(text, True)] if len(text) <= MAX_CHARS else _pieces(text):
            if label := _SPEAKER.match(piece):
                speaker = name_term(label[1])
            entry = _entry(piece, speaker, own)
            passages.append(
                Passage(piece, entry, depth=Depth.TOKENS if is_prose else Depth.SENTENCE)
            )
    return passages


def _commit_passages(commit: Memory) -> list[Passage]:
    """There may be thousands, so they get no vectors for their tokens."""
    text = " ".join(commit_messages.parts_of(commit.headline))
    pieces = [text] if len(text) <= MAX_CHARS else [piece for piece, _ in _pieces(text)]
    found = [Passage(one, _entry(one, 0, Trait(0)), depth=Depth.SENTENCE) for one in pieces]
    if paths := "\n".join(f"{_ACTION_WORDS['wrote']} {one}" for one in commit.fields["paths"]):
        found.append(
            Passage(paths, _entry(paths, 0, Trait.ACTION | Trait.WROTE), depth=Depth.KEYWORDS)
        )
    return found


def message_passages(message: ChatMessage) -> list[Passage]:
    """A person's name leads each passage, as people ask by name. A mere role does not."""
    by_assistant = message.role == ASSISTANT
    named = message.speaker and message.speaker.casefold() not in ROLES and not by_assistant
    label, speaker = (f"{message.speaker}: ", name_term(message.speaker)) if named else ("", 0)
    role = Trait.BY_ASSISTANT if by_assistant else Trait.BY_USER if message.prefix else Trait(0)
    text = message.text
    is_whole = named and 0 < len(text) <= MAX_CHARS - len(label)
    passages = []
    for piece, is_prose in [(text, True)] if is_whole else _pieces(text):
        kind, depth = role, Depth.SENTENCE if by_assistant else Depth.TOKENS
        if not is_prose:
            kind, depth = role | Trait.CODE, Depth.KEYWORDS
        elif by_assistant and _is_filler(piece):
            kind, depth = role | Trait.FILLER, Depth.KEYWORDS
        entry = _entry(label + piece, speaker, kind)
        passages.append(Passage(label + piece, entry, message.n, message.date, depth))
    return passages + action_passages(message, message.actions)


def action_passages(message: ChatMessage, actions: Sequence[Action]) -> list[Passage]:
    """A failure stands alone with its command, so that it can be shown with its fix."""
    groups: list[list[Action]] = []
    size = 0
    for action, following in zip(actions, [*actions[1:], None], strict=False):
        opens_failure = action.kind == "ran" and following and following.kind == "failed"
        if not groups or groups[-1][-1].kind == "failed" or opens_failure or size > _RUN_CHARS:
            groups.append([])
            size = 0
        groups[-1].append(action)
        size += len(action.text)
    passages = []
    for group in groups:
        text = "\n".join(f"{_ACTION_WORDS[action.kind]} {action.text}" for action in group)
        kind = Trait.BY_ASSISTANT | Trait.ACTION
        if group[-1].kind == "failed":
            kind |= Trait.ERROR
        if any(action.kind == "wrote" for action in group):
            kind |= Trait.WROTE
        passages.append(
            Passage(text, _entry(text, 0, kind), message.n, message.date, Depth.KEYWORDS)
        )
    return passages


def _is_filler(piece: str) -> bool:
    if len(piece) > _FILLER_CHARS:
        return False
    return bool(_ONLY_HEADINGS.fullmatch(piece)) or all(map(cues.FILLER, sentences(piece)))


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Runs of whole sentences, or of whole lines of code, each with whether it is prose."""
    least = len(text) // _PASSAGES_PER_TEXT
    held, holds_prose = "", True
    for unit, is_prose in _units(text):
        if len(held) + len(unit) > MAX_CHARS or (
            len(held) > least and (is_prose != holds_prose or (is_prose and _ends_run(held, unit)))
        ):
            if held.strip():
                yield held.strip(), holds_prose
            held = ""
        if not held.strip():
            holds_prose = is_prose
        held += unit
    if held.strip():
        yield held.strip(), holds_prose


def _ends_run(held: str, following: str) -> bool:
    return _may_end_run(held, following) and not _ONLY_HEADINGS.fullmatch(held)


def _may_end_run(held: str, following: str) -> bool:
    if len(held) + len(following) > _RUN_CHARS or following.startswith(("# ", "## ")):
        return True
    if following.startswith("###"):
        return not held.rstrip().endswith(":")
    if not held.endswith("\n\n"):
        return False
    is_complete = len(held) >= _PARAGRAPH_CHARS and not held.endswith(":\n\n")
    return (is_complete and len(following) > 40) or cues.FILLER(following)


def _units(text: str) -> Iterator[tuple[str, bool]]:
    after_lead_in = False
    for start, end, is_prose in blocks(text):
        block = text[start:end]
        if not is_prose and after_lead_in and len(block) <= _SHORT_CODE:
            yield block, True
            continue
        for unit in sentences(block) if is_prose else block.splitlines(keepends=True):
            for part in _cut(unit) if len(unit) > MAX_CHARS else (unit,):
                yield part, is_prose
        after_lead_in = is_prose and block.rstrip().endswith(":")


def _cut(sentence: str) -> Iterator[str]:
    """Cut a sentence that is too long for a passage, at spaces where it has any."""
    start = 0
    while len(sentence) - start > _UNBROKEN_CHARS:
        limit = start + _UNBROKEN_CHARS
        end = sentence.rfind(" ", start + _UNBROKEN_CHARS // 6, limit) + 1 or limit
        yield sentence[start:end]
        start = end
    yield sentence[start:]


def _entry(text: str, speaker: int, kind: Trait) -> bytes:
    found = terms(text)
    traits = traits_of(text, found, kind)
    return struct.pack(f"<{HEADER_NUMBERS + len(found)}I", speaker, traits, *found)
