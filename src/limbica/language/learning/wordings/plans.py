"""Wordings of what was decided, what is put off, and what is done."""

from limbica.language.cues import Cue
from limbica.language.learning.wordings.shared import START, THIS

_WE = r"(?:we|I|the team|team)(?:'ve| have| has)?(?: \w+ly| all| just)?"
_NEEDS = (
    r"(?:(?:we|I|they|someone|it)(?:'ll| will)? (?:really |still |also )?(?:should|needs?|must|"
    r"ha(?:ve|s) to|want to|ought to)|I'd like to|need to|needs? \w+ing)"
)
_SOME_DAY = (
    r"(?:at some point|some ?day|one day|eventually|down the (?:road|line)|next (?:sprint|week|"
    r"month|quarter|year)|this quarter|another (?:day|time|session)|one of these days|"
    r"later this \w+|after the (?:launch|release|beta|holidays?|break|freeze|conference))"
)

DECISION = Cue(
    rf"(?:\b(?:{_WE} (?:decided|settled|agreed|voted|opted) (?:on|to|against|that|not|for)|"
    rf"{_WE} (?:chose|chosen|picked|ruled out|went with)|(?:landed|let's settle|"
    rf"let's standardi[sz]e|has signed off|management signed off) on|we ended up (?:choosing|"
    rf"picking|going with)|"
    r"we(?:'re| are| have|'ve)? (?:switching|switched|migrating|migrated|moving|"
    r"moved) (?:\w+ ){0,2}(?:from|to)|(?:we(?:'ll|'re| will| are)|let's|I'm) (?:go(?:ing)?|"
    r"stick(?:ing)?) with|we(?:'re| are) (?:dropping|committing to|standardi[sz]ing on|"
    r"staying (?:on|with))|"
    rf"the vote went to|in the end,? we \w+)|{START}(?:going|sticking) with)"
    rf"(?! (?:option|approach|plan) \w\W*$| (?:grab|take a|call it|go home)\b){THIS}"
    r"|\b(?:decision:|(?:final (?:call|answer|decision)|outcome of [\w' ]{3,30}|"
    r"team agreed[\w ]{0,20}):|made up my mind|it's (?:official|final|decided|settled)|"
    r"is now officially|is locked in|(?:we|they) agreed (?:at|in|on)|is out of scope for)[^?]{8}"
    r"|\b(?:that's (?:settled|decided|final|the direction)|(?<=, )agreed with \w+|"
    r"(?<=, )we agreed)\b"
    rf"|{START}(?!(?:there|here|so|as|what|whatever|where|how|that|the|but|yes|"
    rf"ok)\b)[\w.+#-]+(?: [\w.+#-]+)? "
    r"it is(?:[,.!]|$| for | then)"
)

THREAD = Cue(
    r"\b(?:don't let me forget|(?:remind|nudge|ping|nag|poke|bug) me (?:to|about|later|tomorrow|"
    r"next|at some point|some ?time|before|in \w+ \w+s|on \w+day)|give me a (?:nudge|reminder|"
    r"prod)|note (?:to self|for (?:next time|later))|(?:we|I) (?:must not|mustn't|can't|"
    r"shouldn't) forget|we still (?:need|have) to|(?:we'll|we will|let's|need to|gotta|"
    r"I'll) (?:\w+ ){0,4}(?:revisit|circle back|(?:come|get) back to (?!you)|(?:finish|deal with|"
    r"pick \w+ up)\b[^.?]{0,60}\b(?:later|tomorrow|next \w+|after|once|when|on \w+day)))"
    r"|^\W*(?:to-?do(?: for \w+)?|open (?:item|question)|still open|follow-?up|for later):"
    rf"|\b{_SOME_DAY}\b[^.?]{{0,30}}\b{_NEEDS}|\b(?:{_NEEDS}|I'll \w+|"
    rf"is left for)\b[^.?]{{0,80}}\b{_SOME_DAY}\b"
    r"|\b(?:(?:on|to|in) the backlog|keep (?:it|that) on the list|to be continued|(?:can|have to|"
    r"has to) wait until|I (?:owe|promised) (?!you)\w+|is (?:a stopgap|(?:only |"
    r"just )?temporary))\b"
    rf"|{START}(?:let's )?(?:park|shelve|(?:defer|table|postpone) [\w ]{{3,40}} (?:until|to next)|"
    rf"follow up with|"
    r"make a note (?:to|that we (?:have|need))|leav(?:e|ing) [\w ]{3,40} for (?:later|another|"
    r"next))\b(?! it\W*$)"
    rf"|{START}(?:once|when|before|after) (?!(?:you|I|it|that|this)\b)[^,.?]{{5,60}},? (?:we|"
    rf"someone) (?:should|ha(?:ve|s) to|needs? to|must)\b"
    rf"|{START}remember to [^.?]{{5,80}} (?:after|once|when|before|by|next) (?!(?:you|each|every|"
    rf"any)\b)"
)
DONE = Cue(
    r"\b(?:fixed|done|finished|completed?|implemented|resolved|merged|shipped|applied|deployed|"
    r"sent|wrote|written|booked|paid|renewed|handled|sorted|closed|no longer (?:flaky|fail\w*)|"
    r"(?:works?|pass(?:es)?) now|now (?:works?|pass(?:es)?))\b"
)
NOT_DONE = Cue(
    r"\b(?:not|never|will|to be|should|need|needs|must|once|when|if|until|before|half|partly|"
    r"almost|nearly|still|let's|get|except|but)\b|n't\b|'ll\b|\?"
)
