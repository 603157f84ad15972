"""The decision in a user's reply to an assistant's offer."""

import re
from itertools import dropwhile

from limbica.language import cues
from limbica.language.grammar import has_question_mark
from limbica.language.learning.kinds import Statement
from limbica.language.pasted import own_words
from limbica.language.prose import plain, sentences
from limbica.text import one_line

_LONGEST, _LONGEST_SENTENCE = 400, 200
_FILLER = {"the", "an", "it", "to", "of", "in", "on", "and", "for", "one", "option"}
_ORDINALS = {
    "1st": 0,
    "2nd": 1,
    "3rd": 2,
    "first": 0,
    "former": 0,
    "second": 1,
    "latter": 1,
    "third": 2,
    "last": -1,
}
_LABELLED = re.compile(
    r"^[ #*_-]*(?:(?:Option|Approach|Plan|Alternative) ([A-D1-5])\b|\(?([A-D1-5])[.):]\**\s)",
    re.MULTILINE,
)
_PICKED = re.compile(
    r"\b(?:with|for|option|approach|plan|number|pick|do|take|use|try) #?([a-d1-5])\W*(?:$|[,.;]|"
    r"please|then)"
    r"|^\W*([a-d1-5])\b|\b(first|second|third|1st|2nd|3rd|last|former|latter)\b",
    re.IGNORECASE,
)


def chosen(request: str, offer: str, reply: str) -> Statement | None:
    """The decision in the user's reply to an assistant's offer, with what was chosen and why."""
    said = one_line(next(sentences(own_words(reply)), ""))
    if not cues.CHOICE(said) or said.endswith("?") or len(said) > _LONGEST_SENTENCE:
        return None
    if len(said.split()) == 1 and said[0].isdigit() and not has_question_mark(offer):
        return None  # A report has numbered lines too.
    question = one_line(" ".join(dropwhile(cues.CONFIRMATION, sentences(own_words(request)))))
    question = question if len(question) <= _LONGEST_SENTENCE else ""
    option = _picked_option(offer, said)
    if option:
        name, *reasons = (line.strip(" .") for line in plain(option).splitlines() if line.strip())
        reasons = [one for one in reasons if not (one.endswith("?") or cues.FILLER(one))]
        text = f"{question} {said} ({one_line(name.strip('#: '), 120)})".strip()
        return Statement(
            "decision", text, one_line("; ".join(reasons), _LONGEST) or None, quote=said
        )
    # A bare "agreed" decides something only after a question that put two ways.
    if re.search(r"\bor\b.*\?", question) and (
        advice := one_line(plain(offer).split("\n\n")[0], _LONGEST)
    ):
        agrees = not _PICKED.search(said) and not advice.endswith((":", "?"))
        return Statement("decision", f"{question} {said}", advice, quote=said) if agrees else None
    return None


def _picked_option(offer: str, said: str) -> str | None:
    labels = list(_LABELLED.finditer(offer))
    named = [label for label in labels if label[1]] or labels
    options = {
        (label[1] or label[2]).casefold(): offer[label.start() : end].strip()
        for label, end in zip(
            named, [*(one.start() for one in named[1:]), len(offer)], strict=False
        )
    }
    options = {
        key: "\n".join(text.split("\n\n")[: 1 + ("\n" not in text.split("\n\n")[0])]).replace(
            "#", ""
        )
        for key, text in options.items()
    }
    if not 2 <= len(options) == len(named):
        return None
    if pick := _PICKED.search(said):
        if pick[3]:
            place = _ORDINALS[pick[3].casefold()]
            return list(options.values())[place] if place < len(options) else None
        return options.get((pick[1] or pick[2]).casefold())
    wanted = set(re.findall(r"\w{2,}", said.casefold().partition(" with ")[2])) - _FILLER
    titled = [
        one
        for one in options.values()
        if wanted & set(re.findall(r"\w+", one.split("\n")[0].casefold()))
    ]
    return titled[0] if len(titled) == 1 else None
