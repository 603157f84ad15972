"""The one test each for a question, a negation, a change and a reason. The words are English."""

import re

from limbica.language.cues import Cue

QUESTION_MARKS = "?？؟"
_ENDS_ASKING = re.compile(rf"[{QUESTION_MARKS}]\W{{0,4}}$")
_QUESTION_OPENING = Cue(
    r"(?:^|[,;] *| - |\b(?:and|but|so) )(?:(?:so|and|but|hmm+|ok|also|please)\W+)*(?:(?:can|could|"
    r"would|will|do|did|should|shall|is|are|does|have|has) (?:you|I|we|it|there|that|this)\b|"
    r"(?:what|how|why|where|which|who)(?:'s| (?:is|are|do|does|did|can|could|should|would|about|"
    r"if|kind|\w+ (?:do|can|should|would|are)))\b|any (?:ideas?|tips|advice|suggestions|"
    r"recommendations))"
)

# As they are spelled once the apostrophe is dropped, which is also how many people type them.
_NEGATIONS = (
    "not no never cannot nobody nothing dont doesnt didnt cant wont isnt arent wasnt werent aint "
    "havent hasnt hadnt shouldnt couldnt wouldnt mustnt"
)
NEGATIONS = frozenset(_NEGATIONS.split())
_NEGATION = Cue(rf"\b(?:{'|'.join(_NEGATIONS.split())}|avoid)\b(?!, )|n't\b")
# After a negation, each of these turns it round again: "never migrate without a backup".
_UNDOES_NEGATION = Cue(r"\b(?:without|until|unless|forget|skip)\b")

_CHANGE = Cue(
    r"\b(?:mov(?:ed|ing)|migrat(?:ed|ing)|switch(?:ed|ing)?|changed|renamed|replaced?|swap(?:ped)?|"
    r"reverted|bump(?:ed)?|dropped|stopped|rescheduled|postponed|cancell?ed|"
    r"(?:rais|lower|increas|decreas|reduc|improv|extend|adjust|updat|upgrad|push|revis)e?ed|"
    r"(?:change|changing|move|raise|lower|increase|reduce|extend|update|upgrade|push|set|cut|drop) "
    r"(?:\S+ ){1,4}to|(?:down|up|back) to|instead|any ?more|no longer|actually|correction|new|"
    # "Now add a test" only opens the next task.
    r"(?<=\w )now|now(?= (?:I|we|it|the|my|our)\b))\b"
)
_REASON = Cue(r"\s\(?(?:because|since|otherwise|so that|as (?:it|they|we|that))\b.*")
# "X, or Y" is one clause. In Chinese, a space ends one as a comma does.
_CLAUSE_END = Cue(
    r"[;:!](?:\s|$)|,\s(?!(?:or|nor) )|\s[-–—]+\s|[—()，；。]|\s(?=(?:and|but|so) )"
    r"|(?<=[\u3400-\u9fff]) "
)


def clauses(sentence: str) -> list[str]:
    """Each keeps the conjunction that opens it."""
    return _CLAUSE_END.pattern.split(sentence)


def without_reason(sentence: str) -> str:
    return _REASON.sub("", sentence)


def has_question_mark(text: str) -> bool:
    return any(map(text.__contains__, QUESTION_MARKS))


def ends_with_question_mark(text: str) -> bool:
    return _ENDS_ASKING.search(text.rstrip()[-5:]) is not None


def question_start(sentence: str) -> int | None:
    """Where a sentence starts to ask, with or without a question mark. None if it never does."""
    if opening := _QUESTION_OPENING.search(sentence):
        return opening.start()
    return 0 if ends_with_question_mark(sentence) else None


def is_question(sentence: str) -> bool:
    return question_start(sentence) is not None


def is_negated(text: str) -> bool:
    """Whether it denies or forbids. The "No," that opens an answer does neither."""
    return _NEGATION(text) and not _UNDOES_NEGATION(text)


def tells_of_change(text: str) -> bool:
    """Whether it says that something is different from before."""
    return _CHANGE(text)
