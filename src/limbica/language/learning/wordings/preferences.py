"""Wordings of a liking or a dislike. The classifier finds those that take other words."""

from limbica.language.cues import Cue
from limbica.language.learning.wordings.shared import ADVERBS, NOT_HABITS, START, THIS

PREFERENCE = Cue(
    rf"\bI(?:'d)? {ADVERBS}(?:prefer|hate|dislike|avoid|refuse|(?:can't|cannot) (?:stand|eat)|"
    rf"(?:don't|do not|won't) {ADVERBS}(?:like|enjoy|eat|drink)){THIS}"
    rf"|(?<!would )(?<!what )(?<!thing )\bI (?!would ){ADVERBS}(?:like|love|enjoy)(?! the\b){THIS}"
    rf"|\bI (?:only|always|never) {NOT_HABITS}(?!(?:need|want|meant?|ask|feel))\w+{THIS}"
    rf"|\bI(?:'d| would) (?:much )?rather{THIS}|\bmy (?:\w+ )?(?:favou?rite|preferred|preference)\b"
    rf"|(?:{START}|\bI(?:'m| am) )not a (?:\w+ )?fan of{THIS}"
    rf"|{START}(?:can't stand \w|call me [a-z]+(?:[,.!]|$| please))"
    r"|\b(?!(?:it|this|that|which|you)\b)\w+ (?:really )?(?:annoys? me|drives? me (?:mad|nuts|"
    r"crazy))|\bI (?:really )?(?:like|love|hate|prefer) (?:it )?when you\b"
)
