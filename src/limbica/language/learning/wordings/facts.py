"""Wordings of a fact about the user, their people or their work."""

from limbica.language.cues import Cue
from limbica.language.learning.wordings.shared import START

_EVENTS = (
    r"(?:dentist|doctor|appointment|birthday|anniversary|deadline|flight|meeting|standup|release|"
    r"launch|exam|interview|wedding|freeze|demo|review|surgery|trip|holiday)"
)
_DAY = (
    r"(?:\d|(?:mon|tues|wednes|thurs|fri|satur|sun)day|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|"
    r"nov|dec)"
)
_ADDRESS = r"(?:\w+://|port \d|\d+\.\d+\.\d|[a-z]{2}-[a-z]+-\d|[\w-]+\.[\w-]+\.[a-z]{2,})"

# Most of these tell of the moment, so the classifier must take one for a fact too.
ABOUT_ONESELF = Cue(
    rf"{START}(?:I(?:'m| am)|my (?:[\w']+ ){{1,3}}(?:is|has|lives|works)) (?!\w+ing\b)\w"
)
HOME_OR_WORK = Cue(
    r"\b(?:I|we)(?:'ve| have)? (?:now |just |recently )?(?:live in|moved to|work (?:at|for|as))\b"
)
FACT = Cue(
    rf"\b{_EVENTS}s?(?: \w+){{0,3}} (?:is|are|'s|got moved|(?:was |has |has been )?(?:moved|pushed|"
    rf"rescheduled))(?: now| back| due| scheduled)? (?:on |at |to |for |every |"
    rf"next )?(?:the )?{_DAY}"
    rf"|{START}(?:(?:the|our|my) )?(?!(?:it|this|that|I|you|he|she|they|there|error|bug|problem|"
    rf"issue|"
    r"line|cursor)\b)[\w.-]+(?: [\w.-]+){0,2} (?:(?:has |have |got |was )?moved to "
    rf"(?:[\w/~.]*\d|{_ADDRESS})|(?:is|are|runs?|listens?|lives?)"
    rf"(?: now| hosted| running| deployed)? (?:at|on|in) {_ADDRESS})"
    rf"|{START}(?:the |our )?(?:\w+ ){{1,2}}(?:size|limit|port|timeout|budget|version|quota|rate|"
    r"retention|interval) (?:is|should be|must be)(?: now)? [$€£v]?\d[\d,.]*(?: ?[a-z%]{1,8})?\b"
    r"|\b(?:box|server|host|machine|cluster|bucket|database|branch|channel|dog|cat) is (?:called|"
    r"named) (?!(?:when|from|by|before|after|with|on|in)\b)\w"
)
# How things are set up. Unless it reports trouble, or tells of the moment.
SETUP = Cue(
    rf"{START}(?:most of )?our (?:[\w-]+ ){{1,3}}(?:is|are|runs?|uses?|starts?|go(?:es)?|lives?|"
    rf"has) "
    r"(?!(?:\w+ing|not|too|so|very|still|getting|done|ready|over|here)\b)\w"
    rf"|{START}(?!(?:it|this|that|I|you|he|she|they|there|what|which|where)\b)(?:[\w'-]+ ){{1,4}}"
    r"(?:(?:lives?|(?:is|are|gets?) (?:managed|hosted|kept|stored|logged|reported|tracked|"
    r"deployed)) (?:in|on|at|to|under|with) (?!(?:the|this|that|an?|here)\b)\w|"
    r"runs? on (?:an? )?(?-i:[A-Z]))"
)
# Letter case matters here, as it is all that tells a name.
WHO_DOES_WHAT = Cue(
    r"(?:^|[,;] |\band )(?!(?:It|This|That|He|She|Who|What|The|There|Nothing|Everything|Which|"
    r"Also)\b)[A-Z][a-z]+ (?:now )?(?:owns|maintains|leads|manages|is (?:our|my|in charge of|"
    r"responsible for|on call)|took over|takes over)",
    0,
)
ASKS_TO_KEEP = Cue(
    r"^\W*(?:(?:important|please|also|and|oh|just)\W+)*(?:remember(?: that| this)?(?! (?:when|how|"
    r"what|to|the time)\b)|keep in mind|for (?:future )?reference|for the record|note that|fyi|"
    r"for context|heads up|so you know)\W+(?:\w+\W+){2}"
)
