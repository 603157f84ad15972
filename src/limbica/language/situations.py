"""What happened, as the user tells it: a rebuke, praise, an outage, or news.

Outages and news are found by rule, in English only.
"""

# ruff: noqa: E501 - a phrase is easier to read on one line.

from limbica.language.cues import Cue
from limbica.language.detection import Detection
from limbica.language.feedback import find_feedback
from limbica.language.voice import passages
from limbica.screens import Literals

_SURE = 1.0
_HEAD = 2_000  # News comes early in a message.
_LIVE = r"(?:prod(?:uction)?(?: (?:db|database|servers?|api|site|cluster))?|(?:the|our) (?:whole |entire |live )?(?:site|website|platform|store|shop)|our (?:api|app|service)|checkout|payments?|everything)"
_DEAR = r"(?:my|our) (?:\w+ )?(?:m[ou]m|mother|dad|father|grand\w+|wife|husband|partner|son|daughter|brother|sister|aunt|uncle|baby|friend|dog|cat|girlfriend|boyfriend|kid)"
_I = r"\b(?:i|we)(?:'ve|'m|'re| have| am| are| was| were)?(?: (?:just|finally|officially|actually|been|got|getting|being)){0,3}"


def _phrase(pattern: str) -> Cue:
    """It starts at a word or at punctuation. Trying no other place is much faster."""
    return Cue(rf"(?:(?<!\w)(?! )|(?=[.!?,;:]))(?:{pattern})")


_OUTAGE = _phrase(
    rf"\b{_LIVE}(?: is| are|'s| went| has gone| has been| just went)?(?: \w+ly| still| all)? (?:down(?! to| by|\w)|offline|on fire|unreachable|dead\b)"
    r"|\b(?:we(?:'re| are) having|we have|we've got|there(?:'s| is)) an? (?:\w+ )?(?:outage|incident|breach)\b|\bwe(?:'re| are) (?:down(?=[.!,]|$)|losing (?:orders|money|customers|data))|\bwe(?:'ve| have)? (?:been|got|were) (?:hacked|breached)\b"
    r"|\b(?:(?:all|no) (?:of )?(?:our )?)(?:customers|users) (?:can(?:'?t|not)?|are unable to) (?:log ?in|sign in|pay|check ?out)|(?:^|[.!,] )(?:customers|nobody|no one) can(?:'?t|not)? (?:log ?in|sign in|pay|check ?out)|^\W*(?:sev ?[01]|outage)[:!]"
)
_GOOD_NEWS = _phrase(
    rf"{_I} (?:promoted|engaged(?! with| in| the| a)|married|pregnant|graduated|cancer[- ]free|in remission|having a baby|(?<!\bi )accepted (?:to|into|at)|(?:got|landed) (?:the|a|my|an|our) (?:new |dream |first )?(?:job|offer|promotion|raise|visa|grant|house|apartment|flat|all[- ]clear|funding|scholarship|paying customer)(?! (?:ids?|queue|to|running|working|status|name|type|letter template)\b)|passed (?:my|the) (?:\w+ )?(?:exams?|bar|viva|defen[sc]e|interview)|passed my driving|won (?:the|a|an|our)|(?:closed|signed) (?:the|our) (?:\w+ )?(?:deal|round|contract)|had (?:a|our) baby)\b"
    rf"|\b(?:biopsy|scan|tumou?r|lump|mri|results?) (?:results? )?(?:came back|is|was|are|were) (?:all )?(?:benign|all clear)|\b(?:biopsy|scan|mri|bloodwork) (?:results? )?came back (?:clear|clean|negative|normal|fine)|\b(?:surgery|operation) went (?:really )?well|\b(?:my|our) (?:paper|visa|offer|proposal|mortgage|application|book) (?:just )?(?:got|was|has been) (?:accepted|approved)|{_DEAR} (?:was born|is (?:pregnant|cancer[- ]free|in remission|out of (?:the )?hospital))|\bshe said yes\b|\b(?:great|wonderful|amazing|fantastic) news[:!,]"
)
_BAD_NEWS = _phrase(
    rf"{_I} (?:laid off|let go(?! of)|made redundant|(?<!\bi )(?<!we )(?<!just )fired(?! up| off)|diagnosed with|evicted(?! the)|robbed|burgled|divorc\w+|breaking up(?! the)|broke up(?! the)|lost (?:my|our) (?:job|house|home|baby|biggest (?:client|customer))|had a miscarriage|failed (?:my|the) (?:\w+ )?(?:exams?|interview)|didn'?t get the (?:job|offer|visa|grant)|in (?:the )?hospital|in an? (?:car )?accident)\b"
    rf"|{_DEAR}(?:'s| is| has| was| got)?(?: just| been| recently)* (?:died|passed away|dying|diagnosed|cancer|left me|in (?:the )?(?:hospital|icu)|had an? (?:stroke|heart attack|accident)|put down)\b|\bi (?:just )?lost {_DEAR}|\b(?:biopsy|scan|tumou?r|lump) (?:results? )?(?:came back|is|was) (?:malignant|cancer\w*|positive)|\b(?:terrible|awful|sad|devastating) news[:!,.]"
)
_SUPPOSED = _phrase(r"\b(?:if|when|whenever|unless|whether|in case|once|suppose|imagine|pretend|hope|wish|until|before|says?|saying|that|not|while|alert|detect|write|draft)\b[^.!?,:]*$")  # fmt: skip
# A liking or a dislike of how work is done is an instruction, however strong its verb.
_PREFERENCE = _phrase(
    r"\bi(?: \w+ly| just| do)? (?:hate|love|dislike|detest|loathe|despise|can'?t stand|cannot stand|(?:don'?t |do not )?like|prefer|am not a fan of)\b"
    r"(?! (?:you|it\b(?! when)|this|that|my|him|her|them|myself|being|feeling|life|how|what|the way)\b)"
)
_ORDER = _phrase(
    r"(?:^|[.!?,;] )(?:(?:ok|okay|alright|and|also|now|just|please|then|so),? )*(?:we (?:also )?(?:need|have) to|let's|can you|could you|add|remove|delete|fix|make|use|kill|get rid|rip|drop|nuke|write|change|rename|update|stop|don'?t|never|always|run|move|clean|throw|skip|ignore|mention|adjust|avoid|replace|revert|show|handle|check|create)\b"
)
_OWN_STATE = _phrase(r"\bi(?:'m| am| was| feel| felt|'ve been| have been)\b|\bmakes me\b|\bthank")

_FEELS = r"\bi(?:'m| am| feel|'ve been| have been)(?: feeling)?"
_DEEPLY = r"(?: (?:so+|really|very|\w+ly))"
_STRONG_STATES = {
    "sadness": _phrase(
        rf"{_FEELS}(?:{_DEEPLY}? (?:heartbroken|devastated|grieving|depressed)|{_DEEPLY} (?:sad|miserable))\b"
    ),
    "fear": _phrase(
        rf"{_FEELS}(?:{_DEEPLY}? (?:terrified|petrified)|{_DEEPLY} (?:scared|anxious|frightened|worried))\b"
    ),
    "loneliness": _phrase(rf"{_FEELS}{_DEEPLY} (?:lonely|alone)\b"),
    "joy": _phrase(
        rf"{_FEELS}(?:{_DEEPLY}? (?:overjoyed|ecstatic|over the moon)|{_DEEPLY} (?:happy|proud) (?:of|for|that) my)\b"
    ),
}
_WORK = _phrase(r"\b(?:code|bugs?|tests?|deploy\w*|build|merge|api|database|server|migration|release|commit|app|performance|deadline|project)\b")  # fmt: skip
# Each match of a rule above holds one of these, so most text needs none of the patterns.
_HINTS = Literals((
    *("down", "offline", "fire", "unreachable", "dead", "outage", "incident", "breach", "losing", "hacked", "log in", "login", "sign in", "signin", " pay", "check out", "checkout", "sev"),
    *("promot", "engaged", "married", "pregnan", "graduat", "cancer", "remission", "baby", "accepted", "approved", "got ", "landed", "passed", " won ", "closed", "signed", "biopsy", "scan", "tumo", "lump", "mri", "benign", "all clear", "bloodwork", "went ", "born", "hospital", "said yes", "news"),
    *("laid off", "let go", "redundant", "diagnos", "evicted", "robbed", "burgled", "divorc", "breaking up", "broke up", "lost", "miscarr", "failed", "get the", "accident", "died", "dying", "left me", "icu", "stroke", "heart"),
    *("devastat", "griev", "depress", " sad", "miserable", "terrif", "petrif", "scared", "anxious", "frighten", "worried", "lonely", "alone", "overjoy", "ecstatic", "moon", "happy", "proud"),
))  # fmt: skip
_NEWS = {"outage": _OUTAGE, "bad_news": _BAD_NEWS, "good_news": _GOOD_NEWS}


def find_situation(text: str, *, to_agent: bool = True) -> Detection | None:
    """The weightiest thing that a message tells of. `to_agent` says that "you" is the agent."""
    found: dict[str, Detection] = {}
    if to_agent and (feedback := find_feedback(text)):
        found[feedback.family] = feedback
    parts = passages(text) if _may_be_news(text) else []
    # People say these things first or last.
    for passage in filter(_may_be_news, dict.fromkeys([*parts[:2], *parts[-1:]])):
        for family, rule in _NEWS.items():
            if cue := _stated(rule, passage.replace("’", "'")):
                found.setdefault(family, Detection(family, _SURE, passage, (cue,)))
    order = ("bad_news", "good_news", "rebuke", "outage", "praise")
    return next((found[family] for family in order if family in found), None)


def is_instruction(detection: Detection) -> bool:
    """Whether its strong words only colour a preference or an order: "remove the stupid flag"."""
    passage = detection.passage
    if _OWN_STATE(passage):
        return False
    is_negative = detection.family in ("anger", "sadness", "fear")
    return _PREFERENCE(passage) or (is_negative and _ORDER(passage))


def find_moving(text: str) -> Detection | None:
    """The user's own news, or a strong feeling about their life, rather than about the work."""
    for passage in filter(
        _may_be_news, passages(text[:_HEAD]) if _may_be_news(text[:_HEAD]) else ()
    ):
        plain = passage.replace("’", "'")
        for family in ("bad_news", "good_news"):
            if cue := _stated(_NEWS[family], plain):
                return Detection(family, _SURE, passage, (cue,))
        for family, rule in _STRONG_STATES.items():
            if (cue := _stated(rule, plain)) and not _WORK(plain):
                return Detection(family, _SURE, passage, (cue,))
    return None


def _may_be_news(text: str) -> bool:
    return bool(_HINTS.found_in(text.lower()))


def _stated(rule: Cue, passage: str) -> str | None:
    """The words that match, unless they are only supposed, denied or to be written."""
    match = rule.search(passage)
    if match and not _SUPPOSED(passage[max(match.start() - 60, 0) : match.start()]):
        return match[0].lower()
    return None
