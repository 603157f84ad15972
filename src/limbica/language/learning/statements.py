"""The notes that one message gives."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from limbica.language import cues, grammar
from limbica.language.learning.kinds import LearnedKind
from limbica.language.learning.own_words import own_words
from limbica.language.learning.wordings import facts, plans, preferences, rules, shared
from limbica.language.prose import plain, sentences
from limbica.language.shorthand import spelled_out
from limbica.language.unfinished import unfinished_in
from limbica.text import one_line

_LONGEST = 400
_LONGEST_FACT = 200
_SHORTEST_WORDS = 2
_MOST_IN_A_MESSAGE = 12
_FRAGMENT_WORDS = 5
_CONTINUATIONS, _LONGEST_CONTINUATION = 2, 120
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_LEAD_IN = re.compile(r"^(?:(?:and|also|but|so|oh|plus),? )+", re.IGNORECASE)
_PRONOUN = re.compile(
    r"\W*(?:she|he|they|it|that|goes for|stop doing (?:that|this)|we'll (?:\w+ ){1,2}it|need to)\b",
    re.IGNORECASE,
)
_FRAGMENT = re.compile(
    r"\W*(?:no exce|not\b|never (?:to|on|in)|each|every|to be|\w+ it is)", re.IGNORECASE
)
_CONTINUES = re.compile(
    r"\W*(?:it|they|that|otherwise|instead|because|use|always use|anything|to me|the reason)\b",
    re.IGNORECASE,
)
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
_ABOUT_THE_USER = cues.Cue(r"\b(?:you|your|you've|if|whether|may|might|usually|often)\b")


class Statement(NamedTuple):
    kind: LearnedKind
    text: str
    context: str | None = None  # Of a decision: what was chosen, and why.
    everywhere: bool = False
    only_as_correction: bool = False  # Too slight for a note, unless it changes one.


def said_by_user(message: str) -> list[Statement]:
    written = [one for one in sentences(own_words(message)) if one.strip()]
    lines = [one_line(_BULLET.sub("", one)) for one in written]
    found: list[Statement] = []
    place = taken = 0  # The lines before `taken` are in a note.
    heading = ""
    while place < len(lines):
        line, before = lines[place], lines[place - 1] if place > taken else ""
        place += 1
        if line.endswith(":"):
            heading = line
        elif statement := _statement(line, heading):
            if _leans_on_earlier(line) and place > 1 and not _BULLET.match(written[place - 1]):
                if not before or before.endswith(("?", ":")):
                    before = lines[place - 2] if _PRONOUN.match(line) else ""
                statement = statement._replace(text=f"{before} {statement.text}".strip())
            # The reason for a rule, and what to do instead, belong to it.
            for _ in range(_CONTINUATIONS if statement.kind in ("rule", "preference") else 0):
                if place < len(lines) and _continues(written[place - 1], written[place]):
                    statement = statement._replace(text=f"{statement.text} {lines[place]}")
                    place += 1
            found.append(statement)
            taken = place
    return [one for one in found if len(one.text) <= 2 * _LONGEST][:_MOST_IN_A_MESSAGE]


def _leans_on_earlier(sentence: str) -> bool:
    """Whether it needs the sentence before it, as "No exceptions." does."""
    is_fragment = len(sentence.split()) <= _FRAGMENT_WORDS and _FRAGMENT.match(sentence)
    return bool(is_fragment or _PRONOUN.match(sentence))


def _continues(earlier: str, sentence: str) -> bool:
    if _BULLET.match(sentence) or sentence.rstrip().endswith(("?", ":")):
        return False
    if _CONTINUES.match(sentence):
        return len(sentence) < _LONGEST_FACT
    if "\n" in earlier or len(sentence) > _LONGEST_CONTINUATION:
        return False
    spelled = spelled_out(sentence)
    if shared.TASK(spelled) or grammar.is_question(spelled):
        return False
    own = _statement(one_line(sentence), "")
    return own is None or own.only_as_correction or _leans_on_earlier(sentence)


def _statement(sentence: str, heading: str) -> Statement | None:
    asked = grammar.question_start(sentence)
    # "Would you remind me to renew it?" is no question.
    if asked is not None and not plans.THREAD(spelled_out(sentence[asked:])):
        sentence = sentence[:asked]
    sentence = _LEAD_IN.sub("", sentence.strip(" ,;-"))
    if (
        len(sentence.split()) < _SHORTEST_WORDS
        or len(sentence) > _LONGEST
        or sentence.endswith("…")
    ):
        return None

    spelled = spelled_out(sentence)

    def says(*wordings: cues.Cue) -> bool:
        matches = filter(None, (cue.pattern.search(spelled) for cue in wordings))
        return any(not shared.NOT_MEANT(spelled[: match.start() + 1]) for match in matches)

    headed = f"{heading} {spelled}"
    everywhere = rules.EVERYWHERE(headed)
    is_short = len(sentence) <= _LONGEST_FACT
    is_calm = is_short and not shared.TROUBLE(spelled)
    if says(plans.THREAD):
        return Statement("thread", sentence)
    is_change = says(rules.FROM_NOW_ON)
    if not rules.FOR_NOW(sentence):
        is_standing = everywhere or rules.SCOPED(headed) or rules.EMPHASIS(headed)
        is_standing |= bool(re.search("rule|convention", heading))
        is_order = is_standing and says(rules.ORDER) and not says(preferences.PREFERENCE)
        is_order |= is_change and not rules.REPORT(spelled)
        is_order |= everywhere and ":" in sentence
        if is_order or says(rules.RULE, rules.LASTING) or (is_calm and says(rules.NORM)):
            return Statement("rule", sentence, everywhere=everywhere)
        if says(preferences.PREFERENCE):
            return Statement("preference", sentence, everywhere=everywhere)
        if is_short and (says(rules.GENERAL_BAN) or _names_a_tool(sentence)):
            return Statement("rule", sentence)
    if is_short and says(plans.DECISION):
        return Statement("decision", sentence)
    stated = (facts.PERSONAL_FACT, facts.FACT, facts.WHO_DOES_WHAT, facts.ASKS_TO_KEEP)
    if is_change or (is_short and says(*stated)) or (is_calm and says(facts.SETUP)):
        return Statement("fact", sentence)
    if is_short and grammar.tells_of_change(spelled) and not shared.NOT_MEANT(spelled):
        return Statement("fact", sentence, only_as_correction=True)
    return None


def _names_a_tool(sentence: str) -> bool:
    """ "Use uv" is meant to last. "Use red" is not."""
    match = rules.TOOL_CHOICE.pattern.search(sentence)
    if not match or shared.NOT_MEANT(sentence[: match.start() + 1]):
        return False
    return any(word.strip(".,") in cues.TOOLS for word in match[0].casefold().split())


def chosen(request: str, offer: str, reply: str) -> Statement | None:
    """The decision in the user's reply to an assistant's offer, with what was chosen and why."""
    said = one_line(next(sentences(own_words(reply)), ""))
    if not cues.CHOICE(said) or said.endswith("?") or len(said) > _LONGEST_FACT:
        return None
    question = one_line(" ".join(dropwhile(cues.CONFIRMATION, sentences(own_words(request)))))
    question = question if len(question) <= _LONGEST_FACT else ""
    option = _picked_option(offer, said)
    if option:
        name, *reasons = (line.strip(" .") for line in plain(option).splitlines() if line.strip())
        reasons = [one for one in reasons if not (one.endswith("?") or cues.FILLER(one))]
        text = f"{question} {said} ({one_line(name.strip('#: '), 120)})".strip()
        return Statement("decision", text, one_line("; ".join(reasons), _LONGEST) or None)
    # A bare "agreed" decides something only after a question that put two ways.
    if re.search(r"\bor\b.*\?", question) and (
        advice := one_line(plain(offer).split("\n\n")[0], _LONGEST)
    ):
        agrees = not _PICKED.search(said) and not advice.endswith((":", "?"))
        return Statement("decision", f"{question} {said}", advice) if agrees else None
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


def left_unfinished(reply: str) -> Iterator[Statement]:
    """One thread for the work that an assistant reports as not done. Advice is no report."""
    if reported := [one for one in unfinished_in(reply) if not _ABOUT_THE_USER(one)]:
        yield Statement("thread", one_line(" ".join(reported), _LONGEST))


def says_done(message: str) -> list[str]:
    """The sentences that report something as finished."""
    lines = sentences(plain(message[:3_000]))
    return [one for one in lines if plans.DONE(one) and not plans.NOT_DONE(one)]
