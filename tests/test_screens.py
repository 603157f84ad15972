"""A screen may only spare a search that would fail."""

import gc
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import limbica.language
from limbica import screens
from limbica.memo import Memo
from limbica.patterns import LazyPattern
from limbica.redaction import find_secrets
from limbica.screens import Literals, Screen

ROOT = Path(__file__).parents[1]
PIECES = [*"abks_1 \n\t\v\x1c.,()[]{}+#'’—é٣ſ\u212aİ\xa0\ufe0f\ud800🎉", "ab", "no"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
AWKWARD = [
    r"\ba\w+\b",
    r"a\s+b|\d",
    r"a$",
    r"^b\Z",
    r"(?<![\w(])a(?!(?:b|[)\]]|\(k\))+)",
    r"(?=[]a(])\S",
    r"a{,2}b",
    r"a++b|k{1,2}+s|}+,|\++#",
    r"(a)\1",
    r"(?>a+)b",
    r"a[^ks]\Wb",
    r"(?i:K)\B.",
    "a[ #]b\\ # a comment (\n | k",
    r"\u2014a",
]


@pytest.fixture(autouse=True)
def warm(monkeypatch):
    monkeypatch.setattr(screens, "_WARM_CHARACTERS", 0)


@pytest.mark.parametrize("flags", [0, re.ASCII, re.I | re.M, re.ASCII | re.I, re.S | re.X])
def test_a_screen_passes_whatever_its_pattern_is_found_in(flags):
    sources = [one for one in AWKWARD if flags & re.X or "comment" not in one]
    pairs = [(re.compile(source, flags), Screen(source, flags)) for source in sources]
    twos = ["", *PIECES, *(first + second for first in PIECES for second in PIECES)]
    for text in (form.format(two) for two in twos for form in ("{}", "a{}", "a{}b")):
        for pattern, screen in pairs:
            assert not pattern.search(text) or screen.passes(text), (pattern, text)


def test_a_screen_stops_what_its_pattern_is_not_in():
    screen = Screen(r"\b(?<!not )(?:fixed|done)++\Z", re.IGNORECASE)
    assert screen.passes("It is DONE")
    assert not screen.passes("It is undone")
    assert not screen.passes("Done — nearly 🎉")


def test_both_engines_read_alike_every_character_that_is_screened():
    screen = Screen("never found")
    screened = "".join(filter(lambda one: not screen.passes(one), map(chr, range(0x20000))))
    assert not re.search(r"[^\W\x00-\x7f]|[^\S\t\n\f\r ]", screened)
    assert all(one.isascii() or one.lower() == one == one.upper() for one in screened)
    assert screen.passes(chr(sys.maxunicode))


def test_no_pattern_of_the_product_loses_a_line_to_its_screen():
    for module in pkgutil.walk_packages(limbica.language.__path__, "limbica.language."):
        import_module(module.name)
    files = [*ROOT.glob("training/*.tsv"), *ROOT.glob("tests/redaction/*.py")]
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    lines = [line.rpartition("\t")[2] for line in lines[:: len(lines) // 1_000]]
    find_secrets("\n".join(lines))
    patterns = [one for one in gc.get_objects() if issubclass(type(one), LazyPattern)]
    stopped = [(one, line) for one in patterns for line in lines if not one.may_match(line)]
    assert len(stopped) > len(patterns) * len(lines) / 2
    assert not [(one.pattern, line) for one, line in stopped if one.pattern.search(line)]


@settings(derandomize=True, deadline=None)
@given(st.lists(TEXTS.filter(lambda one: one and "\ud800" not in one), min_size=1), TEXTS)
def test_literals_are_found_as_by_in(literals, text):
    expected = [one for one in dict.fromkeys(literals) if one in text]
    assert Literals(literals).found_in(text) == expected


def test_a_memo_computes_once_and_stays_within_its_room():
    computed = []
    memo = Memo(lambda text: computed.append(text) or text.upper(), 1_000)
    assert [memo["a"], memo["a"], computed] == ["A", "A", ["a"]]
    for text in [*(str(n) * 50 for n in range(100)), "x" * 2_000]:
        assert memo[text] == text.upper()
        assert sum(map(len, memo)) <= 1_000
