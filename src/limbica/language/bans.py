"""The commands and paths that a rule plainly bans. The words are English.

A false stop costs more than a miss. So a ban counts only where all of its sentence is understood:
one with a condition, an exception or a place ("in apps/web", "without asking") gives nothing.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from limbica.language import grammar
from limbica.language.cues import Cue
from limbica.language.prose import sentences


class Ban(NamedTuple):
    kind: Literal["command", "path"]
    text: str  # As one would type it: `git push --force`, `vendor/`.


_LONGEST_RULE = 600
_MOST_WORDS = 5
_CODE = Cue(r"`([^`]+)`|(?<!\w)[\"“']([^\"“”'\n]+)[\"”'](?!\w)")
_HELD = Cue(r"\0(\d+)\0")
# These change nothing about when a rule holds.
_FILLER = Cue(
    r"(?<!\S)(?:please|ever|again|any ?more|at all|here|directly|manually|by hand|yourself|anywhere"
    r"|from now on|going forward|in (?:the )?future|under any circumstances|for any reason"
    r"|(?:in|on|for) (?:this|our|my) (?:repo|repository|project|codebase|monorepo|machine)"
    r"|for (?:installing |managing |\w+ )?(?:packages|dependencies|installs|(?:every|any)thing))"
    r"(?![\w/-])"
)
_CONDITION = Cue(
    r"\b(?:if|when|whenever|while|unless|until|except|without|before|after|during|only for|today"
    r"|tonight|for now|yet|this (?:time|once|task|session|branch))\b"
)
_SETS_A_SCOPE = Cue(r"^(?:in|on|for|inside|within|under|at|with|against|to)\b")
_OPENING = r"(?:(?:and|but|so|also|just|now|ok|remember(?: that| to)?|you|we|I) )*"
_NEVER = (
    rf"{_OPENING}(?:(?:should |must |shall )?never|do not|don'?t|(?:must|should|may) not|"
    r"(?:must|should)n'?t|stop|avoid|no longer|(?:do not|don'?t|never) want you to|"
    r"are not allowed to)"
)
_RUNS = Cue(
    rf"^{_NEVER} (?P<verb>us(?:e|ing)|run(?:ning)?|execut(?:e|ing)|pass(?:ing)?) (?P<what>.+)"
)
_EDIT = r"(?:(?:hand-)?edit|touch|modify|chang|alter|overwrit|updat|writ)(?:e|ing)?"
_EDITS = Cue(rf"^{_NEVER} {_EDIT}(?: or \w+)?(?: to)? (?P<what>.+)")
_BARE = Cue(rf"^{_NEVER} (?P<what>.+)")
_PASSIVE = Cue(
    r"^(?P<what>.+?) (?:(?:is|are) (?:banned|forbidden|not allowed|(?P<off>off[- ]limits))|"
    r"(?:must|should) (?:never|not) be (?:used|run|(?P<edited>edited|touched|modified|changed)))$"
)
_PREFERS = Cue(rf"^{_OPENING}(?:always |only )*(?:use|run) (?:only )?\S+(?: \S+)??")
_REJECTS = Cue(r"\s?(?:and )?(?:instead of|rather than|never|not) (?P<what>.+)")
_OR = Cue(r",? n?or ")
_WORD = Cue(r"[\w./@+:=-]+", 0)
_PROGRAM = Cue(r"(?:\./|--)?[a-z][\w./:+-]*", 0)
_PLACE = Cue(
    r"(?:(?:any(?:thing)?|the|our|my|files?|code) )*(?P<within>(?:in|under|inside) )?(?:the )?"
    r"(?P<path>\S+)(?: (?:(?P<folder>folder|directory|dir)|files?))?"
)
_PATH = Cue(r"[\w*@~.-]*/[\w*@./-]*|[\w*-]*(?:\.[\w*-]+)*\.[A-Za-z][\w*]*|\w+file", 0)
# Git's verbs are said without its name.
_GIT = Cue(
    r"(?:git )?(?:(?P<force>force[- ]?)push(?:ing)?|(?P<push>push)(?:ing)?)(?: straight)?"
    r"(?: to (?:the )?(?P<branch>(?:main|master|develop)\b|\S+(?= branch)|\0\d+\0)"
    r"(?: branch)?)?"
    r"|(?P<verb>commit|rebase|stash)"
)
# With one of these, the words are a phrase and no command line.
_FUNCTION_WORDS = frozenset(
    """a an the any my our your this that these those it them in on for to with against from of at
    as by into over via and or more other all anything""".split()  # noqa: SIM905
)
# These name parts of other languages more often than the shell's own commands.
_ALSO_CODE = frozenset(
    """eval exec export let set type test time source alias echo printf print read wait sleep true
    false local declare return exit continue break unset env which select open yes as""".split()  # noqa: SIM905
)


def bans_in(rule: str) -> list[Ban]:
    if len(rule) > _LONGEST_RULE:
        return []
    said = [sentence.strip() for sentence in sentences(rule.replace("’", "'"))]
    if any(sentence.lower().startswith(("unless", "except", "but ")) for sentence in said):
        return []
    return list(dict.fromkeys(ban for sentence in said for ban in _Sentence(sentence).bans()))


def asks_for(prompt: str, ban: Ban) -> bool:
    """Whether a prompt names what is banned, other than to forbid it."""
    named = ban.text.rstrip("/").rpartition("/")[2] if ban.kind == "path" else ban.text
    words = set(re.findall(r"\w+", named.lower()))
    words = words - {"git"} or words
    for sentence in sentences(prompt):
        if all(word in sentence.lower() for word in words) and ban not in bans_in(sentence):
            for clause in grammar.clauses(sentence):
                if words <= set(re.findall(r"\w+", clause.lower())) and not grammar.is_negated(
                    clause
                ):
                    return True
    return False


class _Sentence:
    def __init__(self, text: str) -> None:
        self._quoted: list[str] = []
        text = _CODE.pattern.sub(self._hold, " ".join(text.replace("\0", " ").split()))
        text = grammar.without_reason(re.sub(r"(?<!\S)\*\*\b|\b\*\*(?!/)", "", text))
        self._text = _FILLER.pattern.sub("", text.rstrip(".").lstrip("-*> "))

    def _hold(self, quoted: re.Match[str]) -> str:
        """What is quoted stands aside as a number, so that its words are not read as prose."""
        self._quoted.append(quoted[1] or quoted[2])
        return f"\0{len(self._quoted) - 1}\0"

    def _plain(self, text: str) -> str:
        return _HELD.pattern.sub(lambda held: self._quoted[int(held[1])], text)

    def bans(self) -> Iterator[Ban]:
        clauses = [" ".join(one.split()) for one in grammar.clauses(self._text)]
        clauses = [clause.strip(", ") for clause in clauses if clause.strip(", ")]
        is_limited = any(map(_SETS_A_SCOPE, clauses)) or _CONDITION(self._text)
        if is_limited or grammar.has_question_mark(self._text):
            return
        for before, clause in zip(["", *clauses], clauses, strict=False):
            yield from self._bans_of(clause, before)

    def _bans_of(self, clause: str, before: str) -> Iterator[Ban]:
        if found := _RUNS.pattern.match(clause):
            yield from self._commands(
                found["what"], is_run=not found["verb"].lower().startswith("us")
            )
        elif found := _EDITS.pattern.match(clause):
            yield from self._paths(found["what"])
        elif found := _PASSIVE.pattern.match(clause):
            paths = self._paths(found["what"]) if found["off"] or found["edited"] else []
            yield from paths or ([] if found["edited"] else self._commands(found["what"]))
        elif rejected := _rejected(clause, before):
            yield from self._commands(rejected)
        elif found := _BARE.pattern.match(clause):
            for what in _OR.pattern.split(found["what"]):
                if git := _GIT.pattern.fullmatch(what):
                    words = [
                        "git",
                        git["verb"] or "push",
                        git["force"] and "--force",
                        git["branch"],
                    ]
                    yield Ban("command", self._plain(" ".join(filter(None, words))).lower())
                elif what == found["what"] and re.match(r"\0|git |\S+ (?:\S+ )?-", what):
                    yield from self._commands(what, is_run=True)

    def _commands(self, objects: str, *, is_run: bool = False) -> list[Ban]:
        """Nothing, unless each of the objects is a command."""
        bans = []
        for said in _OR.pattern.split(objects):
            said = re.sub(r"^(?:the )?(.+) (?:command|flag|option|script|CLI)$", r"\1", said)
            words, is_quoted = self._plain(said).split(), _HELD.pattern.fullmatch(said) is not None
            if not (0 < len(words) <= _MOST_WORDS and all(map(_WORD.pattern.fullmatch, words))):
                return []
            words[0] = words[0].lower() if words[0].isalpha() and not is_quoted else words[0]
            is_plural = re.search(r"^[a-z]{4,}(?<!s)s$", words[-1]) and not is_run
            is_phrase = not is_quoted and (is_plural or _FUNCTION_WORDS.intersection(words))
            if is_phrase or not _PROGRAM.pattern.fullmatch(words[0]):
                return []
            if is_run or len(words) > 1 or words[0] not in _ALSO_CODE:
                bans.append(Ban("command", " ".join(words)))
        return bans

    def _paths(self, objects: str) -> list[Ban]:
        bans = []
        for said in _OR.pattern.split(objects):
            if not (place := _PLACE.pattern.fullmatch(said)):
                return []
            path = self._plain(place["path"])
            is_quoted = path != place["path"]
            is_folder = place["folder"] or (place["within"] and is_quoted and "." not in path)
            if is_folder and re.fullmatch(r"[\w./-]+", path) and path not in _FUNCTION_WORDS:
                path = f"{path.rstrip('/')}/"
            if not _PATH.pattern.fullmatch(path):
                return []
            bans.append(Ban("path", path))
        return bans


def _rejected(clause: str, before: str) -> str | None:
    """The other one in "use pnpm instead of npm", or in "use pnpm, never npm"."""
    if _PREFERS.pattern.fullmatch(before) and (found := _REJECTS.pattern.fullmatch(clause)):
        return found["what"]
    for found in re.finditer(r" (?:instead of|rather than|never|not) ", clause, re.IGNORECASE):
        if _PREFERS.pattern.fullmatch(clause[: found.start()]):
            return clause[found.end() :]
    return None
