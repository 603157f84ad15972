"""The full spelling of words that people shorten as they type, so a cue needs only that one."""

import re

from limbica.memo import KEPT_WORDS, memoized

_CONTRACTIONS = (
    "don't doesn't didn't can't won't isn't aren't wasn't haven't hasn't shouldn't couldn't "
    "mustn't I'm I've he's she's let's it's that's what's who's where's how's we've you're"
)
_FULL = {word.replace("'", "").casefold(): word for word in _CONTRACTIONS.split()} | {
    "u": "you",
    "ur": "your",
    "thru": "through",
    "abt": "about",
    "pls": "please",
    "plz": "please",
    "til": "until",
    "ty": "thanks",
    "thx": "thanks",
    "tmrw": "tomorrow",
}
_WORD = re.compile(r"[\w']+")


def spelled_out(text: str) -> str:
    text = text.replace("’", "'")
    if not any(map(_has_shorthand, text.split())):
        return text
    return _WORD.sub(lambda word: _FULL.get(word[0].casefold(), word[0]), text)


@memoized(KEPT_WORDS)
def _has_shorthand(chunk: str) -> bool:
    return not _FULL.keys().isdisjoint(_WORD.findall(chunk.casefold()))
