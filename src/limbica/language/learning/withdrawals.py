"""Whether a sentence takes a rule back, and which."""

from limbica.language import grammar
from limbica.language.cues import Cue
from limbica.language.learning.classifier import LIKELY, classify
from limbica.language.learning.wordings import rules
from limbica.language.shorthand import spelled_out
from limbica.language.terms import terms
from limbica.language.updates import Claims

# The classifier's share that it needs, and that is enough where it tells of a change or a rule.
_WITHDRAWS, _MAY_WITHDRAW = 0.35, 0.15
_NAMES_A_RULE = Cue(r"\b(?:rule|instruction|restriction|ban|I (?:said|told))\b")
_SUBJECT = Cue(
    r"\b(?:rule|said|you) (?:about|on) (.+)|"
    r"\b(?:the|my|that) ((?:\S+ ){1,3})rule\b(?! (?:about|on))"
)
_HAS_A_CONDITION = Cue(r"\b(?:without|unless|until|before)\b")
# The words of taking back, which say nothing of the rule.
_OF_ANY = frozenset(terms("forget ignore rule instruction earlier apply fine allowed free feel"))


def takes_back(sentence: str) -> bool:
    opening = sentence.partition(", ")[0]
    read = [sentence, opening] if len(opening.split()) > 3 else [sentence]
    has_sign = grammar.tells_of_change(sentence) or names_a_rule(sentence)
    least = _MAY_WITHDRAW if has_sign and classify(sentence).task < LIKELY else _WITHDRAWS
    is_likely = max(classify(one).withdrawal for one in read) > least
    return is_likely and not (rules.FOR_NOW(sentence) or rules.RULE(spelled_out(sentence)))


def names_a_rule(sentence: str) -> bool:
    return _NAMES_A_RULE(sentence)


def subject_of(sentence: str) -> list[int]:
    """The terms that say which rule is meant, in their order."""
    named = _SUBJECT.pattern.search(sentence)
    wanted = Claims(named[1] or named[2] if named else sentence).gist[0] - _OF_ANY
    return [term for term in dict.fromkeys(terms(sentence)) if term in wanted]


def withdraws(sentence: str, rule: str) -> bool:
    said, ruled = Claims(sentence), Claims(rule)
    own, its = set(subject_of(sentence)), ruled.gist[0]
    shared = len(own & its)
    if names_a_rule(sentence):
        return shared > 0 and 3 * shared >= 2 * min(len(own), len(its))
    # "You can commit now" is the leave that "never commit without asking" asks for.
    if _HAS_A_CONDITION(rule) and not _HAS_A_CONDITION(sentence) and not said.gist[2]:
        return False
    # Leave lifts a ban, and "no need to" lifts a duty.
    is_opposite = said.gist[2] != ruled.gist[2] or _HAS_A_CONDITION(rule)
    is_about_it = shared >= min(2, len(its), len(own)) > 0 and 2 * shared >= min(len(its), 4)
    return is_about_it and (is_opposite or said.whole.wording.is_foreign)
