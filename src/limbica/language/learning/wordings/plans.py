"""Wordings of what was decided, what is put off, and what is done."""

from limbica.language.cues import Cue
from limbica.language.learning.wordings.shared import START, THIS

_WE = r"(?:we|I|the team|team)(?:'ve| have| has)?(?: \w+ly| all| just)?"
_NEEDS = (
    r"(?:(?:we|I|they|someone|it)(?:'ll| will)? (?:really |still |also )?(?:should|needs?|must|"
    r"ha(?:ve|s) to|want to|ought to)|I'd like to|need to|needs? \w+ing)"
)
_SOME_DAY = (
    r"(?:at some point|some ?day|one day|eventually|next (?:sprint|week|month|quarter|year)|"
    r"another (?:day|time|session))"
)

DECISION = Cue(
    rf"(?:\b(?:{_WE} (?:decided|settled|agreed) (?:on|to|against|that|not)|"
    rf"{_WE} (?:chose|chosen|picked|ruled out|went with)|"
    r"we(?:'re| are| have|'ve)? (?:switching|switched|migrating|migrated|moving|moved) "
    r"(?:\w+ ){0,2}(?:from|to)|(?:we(?:'ll|'re| will| are)|let's|I'm) (?:go(?:ing)?|"
    rf"stick(?:ing)?) with|we(?:'re| are) dropping)|{START}(?:going|sticking) with)"
    rf"(?! (?:option|approach|plan) \w\W*$){THIS}|\bdecision:[^?]{{8}}"
)

THREAD = Cue(
    r"\b(?:don't let me forget|(?:remind|nudge|ping) me (?:to|about|later|tomorrow|next|before|"
    r"in \w+ \w+s|on \w+day)|note (?:to self|for (?:next time|later))|"
    r"(?:we|I) (?:must not|mustn't) forget|we still (?:need|have) to|"
    r"(?:we'll|we will|let's|need to|I'll) (?:\w+ ){0,4}(?:revisit|"
    r"(?:come|get) back to (?!you)|(?:finish|deal with|pick \w+ up)\b[^.?]{0,60}\b(?:later|"
    r"tomorrow|next \w+|after|once|when|on \w+day)))"
    r"|^\W*(?:to-?do|open (?:item|question)|follow-?up|for later):"
    rf"|\b{_SOME_DAY}\b[^.?]{{0,30}}\b{_NEEDS}"
    rf"|\b(?:{_NEEDS}|I'll \w+)\b[^.?]{{0,80}}\b{_SOME_DAY}\b"
    rf"|\b(?:on|to|in) the backlog\b|{START}(?:let's )?(?:park|leave [\w ]{{3,40}} for later)\b"
    rf"(?! it\W*$)|{START}remember to [^.?]{{5,80}} (?:after|once|when|before|by|next) "
    r"(?!(?:you|each|every|any)\b)"
)
DONE = Cue(
    r"\b(?:fixed|done|finished|completed?|implemented|resolved|merged|shipped|applied|deployed|"
    r"sent|wrote|written|booked|paid|renewed|handled|sorted|closed|no longer (?:flaky|fail\w*)|"
    r"(?:works?|pass(?:es)?) now|now (?:works?|pass(?:es)?))\b"
)
NOT_DONE = Cue(
    r"\b(?:not|never|will|to be|should|need|needs|must|once|when|if|until|before|half|"
    r"almost|nearly|still|let's|get|except|but)\b|n't\b|'ll\b|\?"
)
