import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbica.redaction import conceal, hide_private, redact
from tests.redaction.pasted_secrets import HARMLESS, SECRETS


def unmarked(line):
    return line.replace("«", "").replace("»", "")


def test_a_secret_goes_and_what_is_around_it_stays():
    assert len(SECRETS) >= 100
    wrong = {
        line: redact(unmarked(line))
        for line in SECRETS
        if redact(unmarked(line)) != (re.sub("«.*»", "[redacted]", line), 1)
    }
    assert wrong == {}


def test_what_only_looks_like_a_secret_stays():
    assert len(set(HARMLESS)) >= 300
    assert [redact(line)[0] for line in HARMLESS if redact(line) != (line, 0)] == []


@pytest.mark.parametrize("around", ["It says:\r\n{}\r\nThanks", "İstanbul\n```\n{}\n```"])
def test_a_secret_is_found_within_a_message(around):
    for line in SECRETS:
        assert "[redacted]" in redact(around.format(unmarked(line)))[0], line


@given(st.lists(st.sampled_from([*map(unmarked, SECRETS), *HARMLESS, "<private>", "</private>"])))
def test_concealing_twice_changes_nothing_more(lines):
    once, _ = conceal("\n".join(lines))
    assert conceal(once) == (once, 0)


@pytest.mark.parametrize(
    ("text", "left", "count"),
    [
        ("a <private>b</private> c <PRIVATE>d\ne</Private>", "a [private] c [private]", 2),
        ("a <private>b <private>c</private> d</private> e", "a [private] e", 1),
        ("a <private>b\nUser: c", "a [private]", 1),
        ("a <private>b <private>c</private> d", "a [private]", 1),
        ("a </private> private b", "a </private> private b", 0),
    ],
)
def test_private_text_leaves_a_marker(text, left, count):
    assert hide_private(text) == (left, count)


def test_in_a_dialogue_an_unclosed_tag_hides_the_rest_of_its_message():
    text = "User: a <private>b\nDiagnosis: c\nAssistant: d"
    assert hide_private(text, dialogue=True) == ("User: a [private]\nAssistant: d", 1)


def test_private_text_is_hidden_with_redaction_off():
    assert conceal("pw: qwerty12 <private>b", secrets=False) == ("pw: qwerty12 [private]", 1)
