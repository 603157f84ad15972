"""English constructions that blame somebody. The feedback model learns what each is worth.

A linear model weighs "you" and "broke" apart, and cannot tell "you broke it" from "can you see what
broke?". These signs give it the word order. Each stands for a kind of sentence, so add none for a
single wording: add lines to training/feedback.tsv instead.
"""

import re

from limbica.language.cues import Cue

_YOU = r"(?<!if )(?<!when )(?<!can )(?<!could )\byou"
_ADVERBS = r"(?: (?:\w+ly|just|have|also|even|still|again|now|fucking|somehow|already)\b){0,3}"
_DEGREE = r"(?: (?:\w+ly|so+|such|just|very|complete|total|getting|being|all|still|an?)\b){0,4}"
_HARMED = (
    r"(?:broken?(?! (?:\w+ )?(?:down|up|out|into)\b)|ruined|wrecked|destroyed|botched|mangled|"
    r"corrupted|(?:messed|screwed|fucked|made) (?:\w+ ){0,3}?up|lied|misled|faked|invented|"
    r"hallucinated|wasted|ignored|made (?:\w+ ){1,2}(?:worse|mess))\b"
)
_CHANGED = (
    r"(?:deleted|removed|erased|wiped|dropped|overwrote|reverted|lost|killed|replaced|rewrote|"
    r"changed|touched|committed|pushed|disabled|skipped)\b"
)
_BAD = (
    r"(?:useless|hopeless|pointless|incompetent|pathetic|garbage|trash|rubbish|crap|(?:bull)?shit|"
    r"bs|nonsense|junk|terrible|awful|horrible|unacceptable|ridiculous|absurd|embarrassing|sloppy|"
    r"careless|reckless|lazy|stupid|dumb|idiot\w*|infuriating|frustrating|annoying|disappointing|"
    r"dishonest|joke|disaster|mess|lie|worse|worst)\b"
)
_UPSET = r"(?:angry|furious|annoyed|frustrated|upset|unhappy|disappointed|fed up|(?:tired|sick) of)"
_MAIN_CLAUSE = r"(?:^|[,;:] |\b(?:and|but|so|now|then|because) )"

_SIGNS = {
    "harm": rf"(?:{_YOU}(?:'ve)?{_ADVERBS}|\byour(?: [\w-]+){{1,3}}) {_HARMED}",
    "change": rf"(?:{_MAIN_CLAUSE}you(?:'ve)?{_ADVERBS}|\byour(?: [\w-]+){{1,3}}) {_CHANGED}",
    "action": rf"{_MAIN_CLAUSE}you(?:'ve)?{_ADVERBS} (?:\w+[^e]ed|did|made|wrote|took|left|put)\b",
    "omission": rf"{_YOU}{_ADVERBS} (?:didn't|did not|haven't|have not|never|forgot|failed)\b",
    "neglect": (
        rf"{_YOU}{_ADVERBS} (?:(?:keep|kept) \w+ing|(?:\w+n't|never) (?:even|listen|bother)|"
        r"were (?:supposed|told) to|should(?:n't)?(?: have|'ve) (?:\w+e[dn]|run|told))\b"
    ),
    "conduct": rf"{_YOU}(?:'re| are){_ADVERBS} (?:not )?(?!going to|\w*thing)\w+ing\b",
    "verdict": rf"(?:{_YOU}(?:'re| are)|\b(?:this|that)(?:'s| is| was)){_DEGREE} {_BAD}",
    "harsh word": rf"\b{_BAD}",
    "told before": (
        r"\bi(?:'ve| have)? (?:(?:\w+ly|already|just) (?:told|said|asked)|(?:told|asked) you)\b|"
        r"\bhow many times (?:do|have|must)\b|\b(?:last|third|\w+th) time(?:[,.:!]|$| i\b| you)"
    ),
    "unasked": (
        r"\b(?:i (?:didn't|did not|never)|nobody|no one|who) (?:ask(?:ed)?|tell|told|say|said)\b|"
        r"\bnot (?:\w+ ){0,2}what i (?:asked|told|said|wanted)\b"
    ),
    "challenge": (
        r"\b(?:did|do|are|can|have) you (?:even|not|actually|ever)\b|"
        r"\b(?:did|do|ca)n't you\b(?! think)|"
        r"\bare you (?:\w+ )?(?:kidding|serious|joking|listening)\b|\bhow could you\b|"
        r"\b(?:the (?:hell|fuck|heck)|on earth) \w+ you\b"
    ),
    "why": r"\bwhy (?:did|do|have|are|would) you\b",
    "stop": rf"{_MAIN_CLAUSE}(?:please |just )?(?:stop|quit) \w+ing\b",
    "curse": r"(?<!-)\b(?:wtf|wth|ffs|omfg|fuck\w*|what the (?:hell|heck)|for \S+ sake)\b",
    "upset": rf"\bi(?:'m| am){_DEGREE} {_UPSET}\b",
    "own fault": r"\bmy (?:own )?(?:fault|bad|mistake)\b|\bsorry\b|\bi (?:messed|broke|forgot)\b",
}
# These seldom mean anything else. Sharing one weight lets the rare ones learn from the common.
_PLAIN = ("harm", "neglect", "verdict", "told before", "unasked", "challenge", "curse", "upset")
_CUES = {name: Cue(pattern, re.NOFLAG) for name, pattern in _SIGNS.items()}
# Every sign holds one of these, so most clauses need no other pattern.
_MAY_BLAME = Cue(
    rf"\b(?:your?|i|my|wh\w+|how|no\w*|stop|quit|time|sake|sorry|wt.|ffs|omfg|fuck\w*)\b"
    rf"|\b{_BAD}",
    re.NOFLAG,
)


def signs_in(clause: str) -> list[str]:
    """The features of a clause that is in lower case, with its shorthand spelt out."""
    found = [name for name, cue in _CUES.items() if cue(clause)] if _MAY_BLAME(clause) else []
    return [f"<{name}>" for name in found] + ["<blames>"] * any(name in _PLAIN for name in found)
