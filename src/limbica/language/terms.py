"""Turn text into keyword terms: 32-bit hashes of stems, whole identifiers and CJK bigrams."""

import re
import threading
import unicodedata
import zlib
from itertools import chain, pairwise

import Stemmer

from limbica.memo import KEPT_CHUNKS, KEPT_WORDS, memoized
from limbica.patterns import LazyPattern

# Scripts written without spaces: Thai, Lao, Myanmar, Khmer, kana, Han and Hangul.
_UNSPACED = (
    "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff"
    "\uac00-\ud7af\U00020000-\U0003134f"
)
# `\w` leaves out the vowel signs of Indic scripts, which would cut their words to pieces.
_LETTERS = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+"
_EMOJI = "\u2600-\u27bf\U0001f300-\U0001f3fa\U0001f400-\U0001faff"
_COMPOUND = r"{0}(?:(?:[-_./:@']|::|__){0})*(?:\+\+|#(?!\w))?"
_ASCII_WORD = re.compile(_COMPOUND.format("[A-Za-z0-9]+"))
_ANY_WORD = LazyPattern(f"{_COMPOUND.format(_LETTERS)}|[{_UNSPACED}]+|[{_EMOJI}]")
_ACCENTS = LazyPattern(
    "(?<!и)[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]"
)  # й is a letter of its own.
_UNSPACED_START = LazyPattern(f"[{_UNSPACED}]")
_JOINERS = re.compile(r"[-_./:@]+")
_VERSION_MARK = re.compile(r"^[vV](?=\d+\.\d)")
_COMMIT = re.compile(r"(?=.*\d)(?=.*[a-f])[0-9a-f]{8,64}")
_HUMPS = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_CLITIC = re.compile(r"'(?:s|m|d|re|ve|ll)$|^(?:[ldj]|qu)'")
UNACCENTED = {"đ": "d", "ø": "o", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe"}
_UNACCENTED = str.maketrans(UNACCENTED)

_LANGUAGES = {"CYRILLIC": "russian", "GREEK": "greek", "ARABIC": "arabic", "DEVANAGARI": "hindi"}
_ENGLISH = Stemmer.Stemmer("english", 0)
_STEMMERS = {script: Stemmer.Stemmer(language, 0) for script, language in _LANGUAGES.items()}
_stemmer_lock = threading.Lock()  # A Snowball stemmer keeps state between calls.


def words(text: str) -> list[str]:
    """The words of a text as written. `ERR-4471` and `src/app.py` are one word each."""
    return list(chain.from_iterable(map(_chunk_words, text.split())))


@memoized(KEPT_CHUNKS)
def _chunk_words(chunk: str) -> tuple[str, ...]:
    if chunk.isascii():
        return (chunk,) if chunk.isalnum() else tuple(_ASCII_WORD.findall(chunk))
    bare = _ACCENTS.pattern.sub("", unicodedata.normalize("NFKD", chunk))
    return tuple(_ANY_WORD.pattern.findall(unicodedata.normalize("NFC", bare).replace("’", "'")))


def terms(text: str) -> list[int]:
    """Every term of a text, in reading order."""
    return list(chain.from_iterable(map(word_terms, words(text))))


@memoized(KEPT_WORDS)
def word_terms(word: str) -> tuple[int, ...]:
    """The terms of one word. A compound gives itself first and then its parts."""
    if word.isascii() and word.isalpha() and word[1:] == word[1:].lower():  # It has no parts.
        with _stemmer_lock:
            return (_hash(_ENGLISH.stemWord(word.lower())),)
    if is_unspaced(word):
        return tuple(map(_hash, chain(map("".join, pairwise(word)), word)))
    return _stems(word)


def _stems(word: str) -> tuple[int, ...]:
    word = _VERSION_MARK.sub("", word)
    parts = [fold(part) for joined in _JOINERS.split(word) for part in _HUMPS.split(joined)]
    # Without its joiners, `get_user` meets `getUser` and `e-mail` meets `email`.
    whole = ("." if word[0].isdigit() else "").join(parts)
    stemmer = _STEMMERS.get(unicodedata.name(word[0], "").partition(" ")[0], _ENGLISH)
    with _stemmer_lock:
        stems = stemmer.stemWords([whole, *parts] if len(parts) > 1 else parts)
        if (
            "." in (name := word.rpartition("/")[2]) and name != word
        ):  # A file is asked for by name.
            stems += stemmer.stemWords([fold(_JOINERS.sub("", name))])
        if _COMMIT.fullmatch(whole):  # People name a commit by its first seven digits.
            stems += stemmer.stemWords([whole[:7]])
    return tuple(map(_hash, stems))


def fold(word: str) -> str:
    """A word without its letter case or clitic: `Ana's` becomes `ana`."""
    if word.isascii() and "'" not in word:
        return word.lower()
    return _CLITIC.sub("", word.casefold().translate(_UNACCENTED))


def is_unspaced(word: str) -> bool:
    return not word.isascii() and _UNSPACED_START.pattern.match(word) is not None


def name_term(name: str | None) -> int:
    """The term by which a query would name this person, or 0 for nobody."""
    first = words(name or "")[:1]
    return word_terms(first[0])[0] if first else 0


def _hash(term: str) -> int:
    return zlib.crc32(term.encode())
