"""The sentences of an assistant's reply that say something, without its narration of steps."""

from collections.abc import Iterator
from typing import NamedTuple

from limbica.language.grammar import ends_with_question_mark
from limbica.language.ngram_model import NgramModel, tokens_of
from limbica.language.prose import blocks, sentences
from limbica.patterns import LazyPattern
from limbica.text import one_line

MODEL = NgramModel("replies")
OPENING_TOKENS = 7  # The model reads no further. What a sentence is for shows at its start.

_SHORT_CODE = 160
_LONGEST = 900
_TELLS = 1.0
_SURE = 1.0  # A reply seldom ends by announcing a step, so there it takes more to say so.
_THINKING = LazyPattern(r"(?s)<(think|thinking|thought|reasoning)>.*?(?:</\1>|\Z)")
_ELISION = LazyPattern(r"(?m)(?:^|(?<=[.!?。] ))(?:(?![.!?。] ).){0,900}\n\[…\]\n.*?(?:[.!?。] |$)")
_ITEM = LazyPattern(r"[ \t]*(?:[-*•+]|\d{1,2}[.)])\s+")
_HEADING = LazyPattern(r"\s*(?:#{1,6} .*|[-*_]{3,}|\*\*[^*]{1,60}\*\*:?|\[[^\]]*\])\s*$")
_DECORATION = LazyPattern(r"(`[^`]*`)|\*\*|^[>\s\u2600-\u27bf\U0001f300-\U0001faff\ufe0f]+")
_TABLE_RULE = LazyPattern(r"[\s|:-]*$")


class ReplySentence(NamedTuple):
    text: str
    telling: float  # The log odds that it gives a cause, a change or a decision.
    is_item: bool  # Of a list or a table.
    is_midway: bool  # Its paragraph goes on to announce a step, so the work was not over.


def statements_in(reply: str) -> list[ReplySentence]:
    lines = list(_lines(_without_unsaid(reply)))
    found: list[ReplySentence] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        item = _ITEM.pattern.match(line)
        leads_list = bool(_ITEM.pattern.match(following))
        own, is_midway = [], False
        for sentence in sentences(line[item.end() :] if item else line):
            text = one_line(_DECORATION.pattern.sub(r"\1", sentence))
            tokens = tokens_of(text[:100])
            narration, telling = MODEL.odds(tokens[:OPENING_TOKENS])
            # A colon that leads to no list led to a tool call or to long code.
            leads_on = text.endswith((":", "："))
            narrates = not item and narration > (_SURE if not following else 0)
            is_midway = narrates or (leads_on and not leads_list)
            if narrates or ends_with_question_mark(text):
                continue
            if len(tokens) > 2 and len(text) <= _LONGEST and (telling > _TELLS or not leads_on):
                own.append(ReplySentence(_ended(text), telling, bool(item), False))
        found += [one._replace(is_midway=is_midway) for one in own]
    return found


def _without_unsaid(reply: str) -> str:
    """Without the model's thinking, and without the half sentences where a reply was shortened."""
    reply = _THINKING.pattern.sub("", reply) if "<" in reply else reply
    return _ELISION.pattern.sub("\n", reply) if "[…]" in reply else reply


def _ended(text: str) -> str:
    """With a full stop, as it will stand between other sentences."""
    text = text.rstrip(":：;；,，")
    return text if text.rstrip("\"'”)").endswith((".", "!", "…", "。", "！")) else f"{text}."


def _lines(reply: str) -> Iterator[str]:
    """Its prose line by line. Short code joins the line that leads to it, and rows become items."""
    held = ""
    for start, end, is_prose in blocks(reply):
        lines = [line for line in reply[start:end].splitlines() if line.strip()]
        if not is_prose and lines and lines[0].lstrip().startswith("|"):
            lines = _rows(lines)
        elif not is_prose:
            code = "; ".join(one.strip() for one in lines if not one.lstrip().startswith("```"))
            if held.rstrip("* ").endswith((":", "：")) and 0 < len(code) <= _SHORT_CODE:
                held = f"{held} `{code}`"
            continue
        for line in lines:
            if held and not _HEADING.pattern.match(held):
                yield held
            held = line.rstrip()
    if held and not _HEADING.pattern.match(held):
        yield held


def _rows(table: list[str]) -> list[str]:
    rows = (row.strip(" |").split("|") for row in table[1:] if not _TABLE_RULE.pattern.match(row))
    return [f"- {': '.join(filter(None, map(str.strip, cells)))}" for cells in rows]
