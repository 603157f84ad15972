"""One spelling for words that people type in haste, so that a pattern needs only that one."""

import re

_CONTRACTIONS = (
    "don't doesn't didn't can't won't isn't aren't wasn't weren't haven't hasn't shouldn't "
    "couldn't wouldn't you're you've i'm i've that's what's there's"
)
# Swapping two letters of these makes no other word.
_OFTEN_MISTYPED = (
    "you your the what why just stop again broke deleted removed changed told said asked wrong "
    "fuck fucking stupid useless listen never didnt dont believe already even"
)
_USUAL = {word.replace("'", ""): word for word in _CONTRACTIONS.split()}
_USUAL |= {
    word[:at] + word[at + 1] + word[at] + word[at + 2 :]: _USUAL.get(word, word)
    for word in _OFTEN_MISTYPED.split()
    for at in range(len(word) - 1)
}
_USUAL |= {"u": "you", "r": "are", "ur": "your", "cannot": "can't", "wat": "what", "pls": "please"}
_USUAL |= {"wut": "what", "plz": "please", "alredy": "already"}
_USUAL |= dict.fromkeys(("fuckin", "fkn", "fking", "fcking", "effing", "freaking"), "fucking")
_WORD = re.compile(r"[a-z']+")


def respelled(text: str) -> str:
    """In lower case, word for word: the nth word of the result is the nth word of `text`."""
    text = text.lower()
    if _USUAL.keys().isdisjoint(_WORD.findall(text)):
        return text
    return _WORD.sub(lambda word: _USUAL.get(word[0], word[0]), text)
