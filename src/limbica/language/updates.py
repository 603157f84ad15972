"""Whether one statement corrects another, going by their words alone."""

import re
from functools import lru_cache
from itertools import takewhile

from limbica.language import cues, grammar
from limbica.language.prose import sentences
from limbica.language.query import STOP_WORDS
from limbica.language.relations import Wording, are_opposed
from limbica.language.terms import fold, terms, word_terms
from limbica.lazy import cached_property

READ_CHARACTERS = 700
_BLAND = frozenset(
    terms(
        "heads btw ok okay please thanks note fyi remember important actually also now new use "
        "using used go going get got make need want like let week today everything thing one way "
        "must always never don't isn't can't won't move switch change bump migrate instead anymore "
        "longer stop left set try help sure really kinda still well yes hey run repo project told "
        "again ever already said tell current currently"
    )
)
# Words of reminding and of finishing, which say nothing of the work itself.
_OF_ANY_WORK = frozenset(
    terms(
        "forget remind tomorrow later next half done finish fix implement apply work start big "
        "back come todo yet complete add update"
    )
)
_KEYS = 12
_CLAUSE_END = re.compile(r"(?<!\d),|,(?!\d)|[;—]| - | (?:and|but|so|because|since|which) ")
_GIVEN_UP = re.compile(
    r"\b(?:(?:mov|migrat|switch|chang)\w+ (?:\w+ ){0,3}?(?:from|off(?: of)?)|instead of|no longer"
    r"(?: (?:use|using|on|in|at))?|(?:stopped|stop|done) using|replac\w+|ditch\w*|dropp\w+)"
    r" (?:the |using )?([\w.+-]*\w)",
    re.IGNORECASE,
)
_CALENDAR = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|jan(?:uary)?|feb(?:ruary)?|march|april"
    r"|may(?= \d)|june|july|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|\d{4}-\d\d-\d\d|\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d|noon|(?<=the )\d\d?(?:st|nd|rd|"
    r"th)(?! (?:one|time|try)))\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![\w.-])(?:[$€£]|v)?(\d[\d,]*+)(?:\.\d+)*+(%|[a-z]{1,3}\b)?")
_NAME_GIVEN = re.compile(
    r"\b(?:to|in|at|is|by|with|for) ([A-Z][a-z]+)"
    r"|\b([A-Z][a-z]+) (?:has|owns|does|is|took|takes|runs|leads|handles|manages)\b"
)
_SCOPE = cues.Cue(r"\b(?:in|under|inside|within|for) ((?:[\w./*-]*[\w/*] ?){1,3})")
_WHOLE_PROJECT = frozenset({"repo", "repository", "project", "codebase", "every", "here", "now"})
# There is only one of these at a time.
_ONLY_ONE = cues.Cue(r"\b(?:my|our) ((?:\w+ )?(?:favou?rite|preferred|default) [\w ]+?) is (.+)")
_DISLIKE = cues.Cue(r"\b(?:hate|dislike|refuse|stop)\b")
_ADDRESS = re.compile(r"\b(?:\w+://\S+|\w[\w-]*(?:[./]\w[\w-]*){1,}(?<=[a-z]{2}))")


class Claims:
    """A text as the clauses that it is made of."""

    def __init__(self, text: str) -> None:
        self.text = text[:READ_CHARACTERS]

    @cached_property
    def sentences(self) -> list["_Claim"]:
        return [_claim(one) for one in sentences(self.text) if one.strip()]

    @cached_property
    def whole(self) -> "_Claim":
        return _claim(self.text)

    @cached_property
    def keys(self) -> list[int]:
        """Terms of which any text that corrects this one, or repeats it, has at least one."""
        whole = self.whole
        jobs = [
            term
            for kind in whole.values
            if kind.startswith("tool")
            for term in terms(kind.replace(" ", ""))
        ]
        in_order = [term for term in terms(self.text) if term in whole.subject]
        return list(dict.fromkeys(jobs + in_order))[:_KEYS]

    @cached_property
    def work(self) -> set[int]:
        """What a thread is about."""
        return self.whole.subject - _OF_ANY_WORK

    @cached_property
    def gist(self) -> tuple[frozenset[int], frozenset[str], bool]:
        """The subject, the values and the polarity of its first clause that has a subject."""
        clauses = [clause for sentence in self.sentences for clause in sentence.clauses]
        first = next((clause for clause in clauses if clause.subject), self.whole)
        values = frozenset(value for kind in first.values.values() for value in kind)
        return frozenset(first.subject), values, _is_against(first)

    @property
    def fingerprint(self) -> str:
        """The same for wordings that differ only in order, filler and punctuation."""
        values = sorted(value for kind in self.whole.values.values() for value in kind)
        return repr((sorted(self.whole.subject) or self.whole.folded, values, self.gist[2]))


class _Claim:
    def __init__(self, text: str) -> None:
        self.text = text
        self.wording = Wording(text)
        self.words = self.wording.words

    @property
    def folded(self) -> list[str]:
        return self.wording.folded

    @cached_property
    def values(self) -> dict[str, set[str]]:
        """What it gives as a value, by kind. Only a value of the same kind can replace one."""
        text = self.text
        found: dict[str, set[str]] = {}
        if times := _CALENDAR.findall(text):
            found["time"] = {fold(part) for part in times + re.findall(r"\d+", text)}
        else:
            for number in _NUMBER.finditer(text):
                unit = number[2] or (number[0][0] if not number[0][0].isdigit() else "")
                is_large = len(number[1].replace(",", "")) > 2
                found.setdefault(f"number {unit or is_large}", set()).add(number[0].rstrip(","))
        for name in self.folded:
            if name in cues.TOOLS:
                found.setdefault(f"tool {cues.TOOLS[name]}", set()).add(name)
        names = {fold(a or b) for a, b in _NAME_GIVEN.findall(text) if not _CALENDAR.match(a or b)}
        found |= {"name": names - STOP_WORDS, "address": set(_ADDRESS.findall(text))}
        return {kind: values for kind, values in found.items() if values}

    @cached_property
    def subject(self) -> set[int]:
        """The terms that say what it is about."""
        return set().union(*map(_subject_terms, self.words))

    @cached_property
    def scope(self) -> set[str]:
        """Of an order, the part of a project that it holds for, such as a folder or a language."""
        is_order = cues.STANDING(self.text) or self.folded[:1] == ["use"]
        named = _SCOPE.pattern.search(self.clauses[0].text) if is_order and self.clauses else None
        found = (
            takewhile(lambda word: word not in ("from", "instead"), named[1].split())
            if named
            else ()
        )
        return {
            fold(word).rstrip("s/")
            for word in found
            if fold(word) not in STOP_WORDS | _WHOLE_PROJECT
        }

    @cached_property
    def tells_of_change(self) -> bool:
        return grammar.tells_of_change(self.text)

    @cached_property
    def given_up(self) -> list[str]:
        """The names of what it says is no longer used."""
        return [fold(name) for name in _GIVEN_UP.findall(self.text)]

    @cached_property
    def clauses(self) -> list["_Claim"]:
        return [_Claim(part) for part in _CLAUSE_END.split(self.text) if part.strip()]

    @cached_property
    def favoured(self) -> set[str]:
        """Its words, less those that it names only to reject them."""
        rejected = re.findall(
            r"\b(?:not|never|n't|no|avoid|instead of|from|over)(?: \w+)?? "
            r"([\w.+-]*\w)\b(?:[,.]| to | in |$| )",
            self.text.casefold(),
        )
        negated = re.findall(r"(?:never|n't|not) (?:run|use|using) (\w+)", self.text.casefold())
        return set(self.folded) - set(rejected) - set(negated)


# Each new note is compared with the same few notes before it.
_claim = lru_cache(maxsize=512)(_Claim)


@lru_cache(maxsize=4_096)
def _subject_terms(word: str) -> tuple[int, ...]:
    name = fold(word)
    if name in STOP_WORDS or name[:1].isdigit() or _CALENDAR.fullmatch(name):
        return ()
    return tuple(term for term in word_terms(word)[-3:] if term not in _BLAND)


def corrects(older: Claims, newer: Claims, *, by_denial: bool = True) -> bool:
    """Whether the newer gives another value for what the older states, or takes it back."""
    return any(
        _gives_up(old, new)
        or _replaces_value(old, new)
        or (by_denial and _is_opposite(old, new))
        or _renames(old, new)
        for new in newer.sentences
        for old in older.sentences
        if not (grammar.is_question(new.text) and len(new.clauses) == 1)
        if not (_is_of_another(old, new) or _is_of_another(new, old) or _hold_apart(old, new))
    )


def repeats(first: Claims, second: Claims) -> bool:
    """Whether two texts say one thing, though one may give a reason too."""
    mine, theirs = first.whole.subject, second.whole.subject
    is_within, is_alike = (
        mine <= theirs or theirs <= mine,
        len(mine & theirs) >= 0.8 * len(mine | theirs),
    )
    if not (mine and theirs and (is_within or is_alike)):
        return False
    if first.gist[2] != second.gist[2] or corrects(first, second):
        return False
    if first.whole.scope != second.whole.scope and first.whole.scope and second.whole.scope:
        return False
    return (is_within and first.gist == second.gist) or (
        is_alike and first.whole.values == second.whole.values
    )


def finishes(report: Claims, thread: Claims) -> bool:
    """Whether a report of finished work covers a thread. Each of its clauses may be a task."""
    tasks = [
        clause.subject - _OF_ANY_WORK
        for sentence in thread.sentences
        for clause in sentence.clauses
        if cues.UNFINISHED(clause.text)
    ]
    tasks = [task for task in tasks if task] or [thread.work]
    covered = [bool(task) and 2 * len(task & report.work) >= len(task) for task in tasks]
    return all(covered) or (len(tasks) > 2 and 3 * sum(covered) >= 2 * len(tasks))


def _is_of_another(first: _Claim, second: _Claim) -> bool:
    """As "my sister lives in Leeds" is, beside "I live in Madrid"."""
    return (
        first.folded[:1] == ["my"]
        and second.folded[:1] == ["i"]
        and set(first.folded[1:2]).isdisjoint(second.folded)
    )


def _hold_apart(old: _Claim, new: _Claim) -> bool:
    """Orders for two parts of a project can both hold, and so can a rule and its exception."""
    if old.scope and new.scope:
        return not (old.scope <= new.scope or new.scope <= old.scope)
    return bool(new.scope) and " for " not in new.text and not new.tells_of_change


def _renames(old: _Claim, new: _Claim) -> bool:
    """As "my favourite shell is fish" does to "my favourite shell is zsh"."""
    before, after = (_ONLY_ONE.pattern.search(one.text) for one in (old, new))
    if not (before and after) or _Claim(before[1]).subject != _Claim(after[1]).subject:
        return False
    return _Claim(before[2]).subject.isdisjoint(_Claim(after[2]).subject)


def _gives_up(old: _Claim, new: _Claim) -> bool:
    """As "we're switching from pnpm to bun" does to "we use pnpm"."""
    for name in new.given_up:
        if name in old.favoured and name not in STOP_WORDS and name not in old.given_up:
            others = old.subject & new.subject - set(terms(name))
            if name in cues.TOOLS or others or len(old.subject) <= 3:
                return True
    return False


def _replaces_value(old: _Claim, new: _Claim) -> bool:
    for kind, values in new.values.items():
        before = old.values.get(kind)
        if not before or (values <= before and not kind.startswith("tool")):
            continue
        announced = new.tells_of_change
        if kind.startswith("tool"):
            mine, theirs = values & new.favoured, before & old.favoured
            named = {term for name in values | before for term in terms(name)}
            rest = old.subject - named, new.subject - named
            # "Use SQLite for tests" and "use Postgres in production" can both hold.
            same_use = not (rest[0] and rest[1]) or rest[0] & rest[1] or announced
            if mine and theirs and mine.isdisjoint(theirs) and same_use:
                return True
        elif (announced and _changes_subject(old, new, kind)) or (
            before - values and _is_same_frame(old, new, kind)
        ):
            return True
    return False


def _changes_subject(old: _Claim, new: _Claim, kind: str) -> bool:
    """Whether the clause that tells of a change is about what the older value belongs to."""
    own = {term for value in new.values[kind] - old.values[kind] for term in terms(value)}
    for clause in new.clauses:
        if not clause.tells_of_change and len(new.clauses) > 2:
            continue
        subject = clause.subject - own
        for earlier in old.clauses:
            shared = subject & earlier.subject
            if kind in earlier.values and shared and 2 * len(shared) >= len(subject):
                return True
    return False


def _is_same_frame(old: _Claim, new: _Claim, kind: str) -> bool:
    """With no word of a change, the two must be the same sentence but for the value."""
    values = {term for value in old.values[kind] | new.values[kind] for term in terms(value)}
    first, second = old.subject - values, new.subject - values
    states = re.search(
        r"\b(?:is|are|be|uses?|runs?|lives?|costs?|listens?|owns|works)\b|=", new.text
    )
    was = re.search(r"\b(?:was|were)\b", old.text + new.text)
    differing = sum(old.values.get(one) != new.values[one] for one in new.values)
    single = len(new.values[kind] - old.values[kind]) == 1 or kind == "time"
    same = bool(first) and len(first & second) >= 0.75 * len(first | second)
    return (
        bool(states)
        and not was
        and same
        and differing == 1
        and single
        and not _numbers_a_thing(new)
    )


def _numbers_a_thing(claim: _Claim) -> bool:
    """In "Room 12 is free", the number says which thing is meant, and is no value."""
    return re.search(r"\w \d+ (?:is|are|has|uses?|runs?|costs?)\b", claim.text) is not None


def _is_opposite(old: _Claim, new: _Claim) -> bool:
    if len(old.subject & new.subject) < 2:
        return False
    # As "stop writing docstrings" is of "always write docstrings".
    is_same_order = cues.STANDING(old.text) and old.subject <= new.subject
    is_turned = _is_against(old) != _is_against(new) and len(new.subject - old.subject) <= 1
    return (is_same_order and is_turned) or are_opposed(old.wording, new.wording)


def _is_against(claim: _Claim) -> bool:
    return claim.wording.is_negated or _DISLIKE(claim.text)
