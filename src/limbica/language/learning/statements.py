"""The notes that one message gives."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from limbica.language import cues, grammar
from limbica.language.learning.classifier import classify
from limbica.language.learning.kinds import LearnedKind
from limbica.language.learning.withdrawals import names_a_rule
from limbica.language.learning.wordings import facts, plans, preferences, rules, shared
from limbica.language.learning.worth import worth
from limbica.language.ngram_model import tokens_of
from limbica.language.pasted import own_words
from limbica.language.prose import plain, sentences
from limbica.language.shorthand import spelled_out
from limbica.language.unfinished import unfinished_in
from limbica.text import one_line

# Shares of the classifier's: what a proposal needs that is all of a short message, and what an
# active note needs with no wording, alone and among other sentences.
_ALONE, _SURE, _SURE_AMONG_OTHERS = 0.7, 0.8, 0.95
_AGREES = 0.6  # What a wording needs of it, but in a brief message.
_LIKELY, _WITHDRAWS, _IN_ANOTHER_VOICE = 0.5, 0.35, 0.6
_MAY_WITHDRAW = 0.15  # Enough for a sentence that also tells of a change, or names a rule.
_WORTH_PROPOSING = 0.41
_READ_CHARACTERS = 20_000
_BRIEF_MESSAGE = _PASSAGE = 300
_FEW_SENTENCES, _SHORT_SENTENCE = 2, 70
_ASIDE, _OPENING = 30, 40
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
_POINTS_BACK = re.compile(r"\W*(?:it|that|they|those)\b", re.IGNORECASE)
_POINTS_AT_WORK = re.compile(r"[\d@`/\\(]")  # A number, a path or code.
_FRAGMENT = re.compile(
    r"\W*(?:no exce|not\b|never (?:to|on|in)|each|every|to be|\w+ it is)", re.IGNORECASE
)
_CONTINUES = re.compile(
    r"\W*(?:it|they|that|otherwise|instead|because|use|always use|anything|to me|the reason)\b",
    re.IGNORECASE,
)
_LISTS_RULES = cues.Cue("rule|convention")
_ADVISES = cues.Cue(r"\b(?:you|your|if|whether|may|might|can(?!'t)|usually|often)\b")


class Statement(NamedTuple):
    kind: LearnedKind
    text: str
    context: str | None = None  # Of a decision: what was chosen, and why.
    everywhere: bool = False
    only_as_correction: bool = False  # Too slight for a note, unless it changes one.
    is_plain: bool = True  # Its words mark it as lasting. If not, it is only proposed.
    worth: float = 1.0
    withdraws: bool = False  # It may take a rule back.
    quote: str | None = None  # The user's own words, where the text has others.
    core: str | None = None  # Of a proposal: the sentence that it was made for.
    last_day: date | None = None  # Where the distiller has read an end in them.


class Sentence(NamedTuple):
    written: str  # With its bullet, and the space after it.
    text: str


@lru_cache(maxsize=32)
def own_sentences(message: str) -> list[Sentence]:
    """What the user typed in their own voice: not what follows "write a prompt for our bot"."""
    written = (one for one in sentences(own_words(message[:_READ_CHARACTERS])) if one.strip())
    found = (Sentence(one, one_line(_BULLET.sub("", one))) for one in written)
    return list(takewhile(lambda one: not _changes_voice(one.text), (o for o in found if o.text)))


def _changes_voice(sentence: str) -> bool:
    shares = classify(sentence)
    return shares.role + shares.ghost > _IN_ANOTHER_VOICE or shared.ROLE_PLAY(sentence)


def casts_a_role(message: str) -> bool:
    """Whether later messages may be spoken in character."""
    opening = islice(sentences(own_words(message[:_READ_CHARACTERS])), 2)
    return any(classify(one).role > _IN_ANOTHER_VOICE or shared.ROLE_PLAY(one) for one in opening)


def said_by_user(message: str) -> list[Statement]:
    lines = own_sentences(message)
    found: dict[int, Statement] = {}  # By the place of the sentence that gave it.
    free = set(range(len(lines)))
    for place, statement in _plain_statements(lines):
        if place in free:
            span = _with_own_context(lines, place, free, statement)
            texts = [statement.text if one == place else lines[one].text for one in span]
            found[place] = statement._replace(text=" ".join(texts))
            free -= set(span)
    slight = [one for place in sorted(free) if (one := _slight(lines[place].text))]
    for place, statement in sorted(_candidates(lines, free), key=lambda pair: -pair[1].worth):
        if place in free:
            span = _passage(lines, place, free)
            passage = " ".join(lines[one].text for one in span)
            found[place] = statement._replace(text=passage, core=statement.text)
            free -= set(span)
    in_order = [found[place] for place in sorted(found) if len(found[place].text) <= 2 * _LONGEST]
    return (in_order + slight)[:_MOST_IN_A_MESSAGE]


def reads_as_a_script(prompt: str) -> bool:
    """Of a prompt that opens a headless session, as those of scripts and of some people do.

    A script's sets a role, or is long, or gives rules beside its task.
    """
    if len(prompt) > _BRIEF_MESSAGE or casts_a_role(prompt):
        return True
    stated = [one for one in said_by_user(prompt) if one.is_plain]
    is_all_of_it = len(stated) == 1 and len(prompt) - len(stated[0].text) <= _ASIDE
    return any(one.kind == "rule" for one in stated) and not is_all_of_it


def _plain_statements(lines: list[Sentence]) -> Iterator[tuple[int, Statement]]:
    is_brief = sum(len(line.text) for line in lines) <= _BRIEF_MESSAGE
    heading = ""
    for place, (_, text) in enumerate(lines):
        if text.endswith(":"):
            heading = text
        elif stated := stated_part(text):
            shares, statement = classify(stated), worded(stated, heading)
            if statement and statement.kind == "thread":
                yield place, statement
            elif (
                (shares.bare > _LIKELY and not statement)
                or (not place and _POINTS_BACK.match(stated))
                or (shares.withdrawal > _LIKELY and not rules.RULE(spelled_out(stated)))
            ):
                continue
            elif statement and _is_backed(statement, heading, is_brief):
                yield place, statement
            elif _is_sure(stated, is_alone=len(lines) == 1 and stated == text):
                everywhere = rules.EVERYWHERE(stated)
                yield place, Statement(shares.lasting_kind, stated, everywhere=everywhere)


def _is_backed(statement: Statement, heading: str, is_brief: bool) -> bool:
    """Whether the classifier agrees enough with a wording.

    Late in a long sentence or within a long message, one mostly describes the work in hand.
    """
    text, shares = statement.text, classify(statement.text)
    if _LISTS_RULES(heading) or (rules.EMPHASIS(f"{heading} {text}") and shares.task < _LIKELY):
        return True
    if statement.kind != "fact" and shares.report + shares.bare > _SURE:
        return False
    is_short = len(text) <= _SHORT_SENTENCE
    if not (is_short or worded(text[:_SHORT_SENTENCE].rpartition(" ")[0], heading)):
        return bool(getattr(shares, statement.kind) >= _SURE)
    return (is_brief and is_short and statement.kind != "decision") or shares.lasting >= _AGREES


def _is_sure(sentence: str, *, is_alone: bool = True) -> bool:
    shares = classify(sentence)
    is_whole = len(tokens_of(sentence)) > _FRAGMENT_WORDS - 1 and not _PRONOUN.match(sentence)
    is_meant = not (rules.FOR_NOW(sentence) or shared.NOT_MEANT(spelled_out(sentence)))
    if _POINTS_AT_WORK.search(sentence[:_OPENING]):
        return False
    # What reads like a decision is as often a step of the work in hand.
    if is_alone:
        return is_whole and is_meant and max(shares.rule, shares.preference + shares.fact) >= _SURE
    return is_whole and is_meant and max(shares.rule, shares.preference) >= _SURE_AMONG_OTHERS


def _candidates(lines: list[Sentence], free: set[int]) -> Iterator[tuple[int, Statement]]:
    for place in sorted(free):
        text = lines[place].text
        is_whole = len(text) <= _LONGEST and not text.endswith(":") and "…" not in text
        if not is_whole or rules.FOR_NOW(text) or classify(text).bare > _LIKELY:
            continue
        if len(lines) == 1 and (shared.NOT_MEANT(spelled_out(text)) or _POINTS_BACK.match(text)):
            continue
        shares, statement = classify(text), worded(text, "")
        likelihood = worth(text, len(lines), statement is not None)
        # Real people seldom send one short statement alone, so `worth` knows little of those.
        is_alone = len(lines) <= _FEW_SENTENCES and len(text) <= _SHORT_SENTENCE
        if is_alone and stated_part(text) and not any("…" in one.text for one in lines):
            is_choice = len(text.split()) == 2 and rules.TOOL_CHOICE(text)
            if shares.lasting >= (_LIKELY if statement else _ALONE) or is_choice:
                likelihood = max(likelihood, _WORTH_PROPOSING)
        if likelihood >= _WORTH_PROPOSING:
            kind = statement.kind if statement else shares.lasting_kind
            yield place, Statement(kind, text, is_plain=False, worth=round(likelihood, 3))


def _slight(sentence: str) -> Statement | None:
    """A sentence that is worth a note only if it corrects or withdraws one."""
    stated = stated_part(sentence)
    if not stated or len(stated) > _LONGEST_FACT or stated.endswith(":"):
        return None
    if classify(stated).bare > _LIKELY or rules.FOR_NOW(stated):
        return None
    spelled, withdraws = spelled_out(stated), takes_back(stated)
    if withdraws or (grammar.tells_of_change(spelled) and not shared.NOT_MEANT(spelled)):
        return Statement("fact", stated, only_as_correction=True, withdraws=withdraws)
    return None


def takes_back(sentence: str) -> bool:
    opening = sentence.partition(", ")[0]
    read = [sentence, opening] if len(opening.split()) > 3 else [sentence]
    has_sign = grammar.tells_of_change(sentence) or names_a_rule(sentence)
    least = _MAY_WITHDRAW if has_sign and classify(sentence).task < _LIKELY else _WITHDRAWS
    is_likely = max(classify(one).withdrawal for one in read) > least
    return is_likely and not (rules.FOR_NOW(sentence) or rules.RULE(spelled_out(sentence)))


def _with_own_context(
    lines: list[Sentence], place: int, free: set[int], statement: Statement
) -> range:
    """The sentence that it leans on, the reason for a rule and what to do instead belong to it."""
    first = last = place
    line = lines[place]
    if place and _leans_on_earlier(line.text) and not _BULLET.match(line.written):
        is_own = place - 1 in free and not lines[place - 1].text.endswith(("?", ":"))
        first -= bool(is_own or _PRONOUN.match(line.text))
    for _ in range(_CONTINUATIONS if statement.kind in ("rule", "preference") else 0):
        last += last + 1 < len(lines) and _continues(lines[last].written, lines[last + 1].written)
    return range(first, last + 1)


def _passage(lines: list[Sentence], place: int, free: set[int]) -> range:
    """A proposal with the sentences around it, without which the user could not judge it."""
    first = last = place

    def fits(other: int) -> bool:
        if other not in free or classify(lines[other].text).bare > _LIKELY:
            return False
        span = lines[min(first, other) : max(last, other) + 1]
        return sum(len(one.text) + 1 for one in span) <= _PASSAGE

    for _ in range(_CONTINUATIONS):
        last += fits(last + 1)
        first -= fits(first - 1)
    return range(first, last + 1)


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
    stated = stated_part(one_line(sentence))
    return not (worded(stated, "") or _is_sure(stated)) or _leans_on_earlier(sentence)


def stated_part(sentence: str) -> str:
    """Without its lead-in, and a question that it ends in. Empty if too little or much is left."""
    asked = grammar.question_start(sentence)
    # "Would you remind me to renew it?" is no question.
    if asked is not None and not plans.THREAD(spelled_out(sentence[asked:])):
        sentence = sentence[:asked]
    sentence = _LEAD_IN.sub("", sentence.strip(" ,;-"))
    is_too_short = len(tokens_of(sentence)) < _SHORTEST_WORDS or sentence.endswith("…")
    return "" if is_too_short or len(sentence) > _LONGEST else sentence


@lru_cache(maxsize=256)
def worded(sentence: str, heading: str) -> Statement | None:
    """The statement that one of the English wordings finds in a sentence."""
    spelled = spelled_out(sentence)

    def says(*wordings: cues.Cue) -> bool:
        matches = filter(None, (cue.pattern.search(spelled) for cue in wordings if cue(spelled)))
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
        is_standing |= _LISTS_RULES(heading)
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
    return None


def _names_a_tool(sentence: str) -> bool:
    """ "Use uv" is meant to last. "Use red" is not."""
    match = rules.TOOL_CHOICE.pattern.search(sentence)
    if not match or shared.NOT_MEANT(sentence[: match.start() + 1]):
        return False
    return any(word.strip(".,") in cues.TOOLS for word in match[0].casefold().split())


def left_unfinished(reply: str) -> Iterator[Statement]:
    """One thread for the work that an assistant reports as not done. Advice is no report."""
    if reported := [one for one in unfinished_in(reply) if not _ADVISES(one)]:
        yield Statement("thread", one_line(" ".join(reported), _LONGEST))


def says_done(message: str) -> list[str]:
    """The sentences that report something as finished."""
    lines = sentences(plain(message[:3_000]))
    return [one for one in lines if plans.DONE(one) and not plans.NOT_DONE(one)]
