"""Wordings of a rule: an order that is meant to last."""

from limbica.language.cues import Cue
from limbica.language.learning.wordings.shared import NOT_HABITS, START, THIS

_PLACES = r"(?:repo(?:sitory)?s?|projects?|codebases?|teams?|sessions?|chats?)"

EVERYWHERE = Cue(
    rf", (?:any|every|all) {_PLACES}\b|\b(?:(?:in|for|across|on) (?:every|all|any|"
    rf"each)(?: of)?(?: my| our| the)? {_PLACES}|"
    r"(?:(?<=, )|(?<=applies )|(?<=holds )|^)everywhere(?! (?:in|you|it|that)\b)|"
    rf"globally|(?:whatever|no matter(?: the| which)?|regardless of(?: the)?|"
    rf"whichever) {_PLACES}|(?:whatever|anything|everything) we(?:'re|"
    rf" are)? (?:ever )?work(?:ing)? on)\b"
)
EMPHASIS = Cue(r"\b(?:important|remember|critical|never ever|for the record|keep in mind)\b")
LISTS_RULES = Cue("rule|convention")  # Of the line that leads into a list.

RULE = Cue(
    rf"{START}(?:(?:you|we) (?:should |must |will |can |need to |have to )?|make sure (?:to|you) |"
    rf"remember to |I (?:want|need) you to )?(?:always|never|(?:don't|"
    rf"do not) ever) {NOT_HABITS}[-`]*\w"
    rf"|\b(?:must|should|has to|have to|needs? to) (?:always|never) {NOT_HABITS}\w"
    r"|\b(?:as a (?:general )?rule|(?:our|the|my|house) (?:rule|convention|policy) is|"
    r"under no circumstances)"
    r"|^\W*(?:\w+ ){0,2}(?:rule|instruction|convention|policy): \w"
    rf"|{START}(?:stop|quit) (?!(?:work|runn|do|try|think|wait)ing)\w+ing\b"
    rf"|{START}we (?:only |always )?(?:use|write|keep|name|squash|rebase|follow){THIS}(?! \w+ing\b)"
    rf"|{START}we (?:don't|do not) (?!(?:need|have|know|want|care|get|see|seem))\w+{THIS}"
    rf"|{START}(?:whenever|every time|each time|any ?time|when) (?:I ask|you\b)[^,]{{3,80}}, "
    r"(?:please )?(?!(?:it|the|I|you|we|there|this|that)\b)\w"
    rf"|^\W*(?:before|after) (?:any|every|each) [^,]{{3,60}}, \w"
    rf"|{START}(?:don't|do not|no) [^.?]{{3,80}} (?:without|unless|before) (?:\w+ )?(?:asking|"
    rf"checking|"
    r"telling|I (?:ask|say|tell)|you ask|my (?:ok|approval|permission))\b"
    rf"|{START}(?:ensure|make sure)(?: that)? (?:every|any|all \w+ you)\b"
    rf"|{START}keep (?:your |all |the )?(?:answers|replies|responses|commits|functions|PRs|"
    rf"messages) \w"
    rf"|{START}no (?:more )?(?:\w+ )?\w+s (?:in|on) (?:\w+ )?(?:\w+s|code)\b"
    r"|\b(?:is|are) (?:off[ -]limits|banned|forbidden|mandatory|not allowed)\b"
    rf"|{START}(?:hands off|(?:don't|do not) (?:touch|edit|modify|change)) (?:any\w*|files) "
    r"(?:\w+ )?(?:in|under)\b"
    rf"|{START}(?:(?:every|all|any|each) (?:[\w-]+ ){{1,3}}(?:you (?:\w+ ){{1,4}})?|(?:any|"
    rf"every)thing (?:that|you|we) "
    r"(?:\w+ ){1,5})(?:go(?:es)? (?:through|via|in|into|behind)|must|should|ha(?:s|ve) to|"
    r"(?:needs?|gets?) (?:an?|to be|its))\b"
)
# What things in general must do: "commit messages must start with the ticket".
_THINGS = (
    rf"{START}(?:remember that )?(?!(?:it|this|these|those|the|that|you|I|they|he|she|my|its|why|"
    r"as|there)\b)(?:[\w-]+ ){0,2}[\w-]+[^\Wsu']s(?: (?:in|for|on|to) (?:\w+ ){0,2}\w+)? "
)
NORM = Cue(
    rf"{_THINGS}(?:(?:must|have to|should(?:n't| not)|need to be)\b(?! have (?:been|\w+ed)\b)|"
    rf"(?:stay|are kept) out of|"
    r"(?:are |should |get )?(?:always|never) (?!(?:finish|load|show|arrive|appear|work|come|"
    r"complete|return|fire|start|stop|end|take|time|update|render|\w+ed)\b)\w)"
)
# These make a rule of the order that they stand in, or follow.
LASTING = Cue(
    r"\b(?:no exceptions?|(?:that|this)(?:'s| is) (?:permanent|a (?:\w+ )?rule|non-negotiable)|"
    r"(?:goes|holds|applies) (?:for|to) (?:every|all|any)\w*|in future sessions)\b"
    r"|(?:^\W*|, )(?:(?:each|every) (?:single )?time|always)\W*$|(?:\bno|\bnot|"
    r"n't)\b.*\bever(?:[,.!]|$)"
)
FROM_NOW_ON = Cue(
    r"\b(?:from now(?: on| (?=\w))|going forward|from here on|in (?:the )?future,|in future\b)"
)
# With one of these, "from now on" tells of a change and gives no order.
REPORT = Cue(
    r"\b(?:it's|is|are|has|have|was|were) (?!(?:to|not|never|always)\b)(?!.*\b(?:you|please)\b)"
)
# An order that is a rule only if it says where or when it holds, or is about things in general.
ORDER = Cue(
    rf"{START}(?:don't|do not|avoid|use|prefer|run|write|put|keep|ask|tag|sign|answer|reply|"
    rf"format|no(?= )|only)\b{THIS}"
)
SCOPED = Cue(
    rf"\b(?:(?:in|for|on) (?:this|our|every|all|any) {_PLACES}|(?:on|for|before|after|in|with) "
    r"(?:any|every|each) \w+|before (?:you )?(?:commit|push|merg|deploy)\w*|in (?:my|our) \w+s|"
    r"by default|ever again|without (?:asking|my (?:ok|approval|permission)))\b"
)
# A ban that names no case, such as "don't write code", is said of single questions too.
GENERAL_BAN = Cue(
    rf"{START}(?:don't|do not) (?:use|add|put|write|leave|create|commit|include|mock|push to|force)"
    r"[ -](?!(?:the|an?|it|this|that|these|those|them|any(?:thing)?|more|yet|to|my|too)\b)\w\S*"
    r"(?: \w+)? (?:to|in|on|into|for) (?!(?:this|that|it|me)\b)\w"
)
TOOL_CHOICE = Cue(
    rf"{START}use (?!(?:the|a|an|it|this|that)\b)[\w.+-]+(?:,? (?:not|instead of|rather than) |"
    rf"[,.]|$)"
)
FOR_NOW = Cue(
    r"\b(?:for now|this time|right now|just this once|for the moment|yet|in this (?:case|file|"
    r"function|one|answer|message|test)|for this (?:one|task|part|step|file|test)|for today)\b"
)
