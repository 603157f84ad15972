"""The sieve never drops a text that has the words."""

from collections import defaultdict
from pathlib import Path

import pytest

from limbica.language.sieve import Sieve
from limbica.language.terms import word_terms, words

ENDINGS = ["s", "ed", "ing", "ly", "ies", "ility", "ational", "ization", "ness", "'s"]


def test_every_form_of_a_word_passes():
    manual = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    written = {*words(manual), "die", "dying", "sky", "skies", "possible", "possibility"}
    plain = [word for word in written if word.isalpha() and len(word) > 2]
    forms = defaultdict(set)
    for word in (
        *written,
        *(w[:cut] + end for w in plain for cut in (-1, None) for end in ENDINGS),
    ):
        for term in word_terms(word):
            forms[term].add(word)

    for word in written:
        sieve = Sieve([word])
        assert [form for form in forms[word_terms(word)[0]] if not sieve.passes(form)] == []


@pytest.mark.parametrize(
    ("wanted", "having", "lacking"),
    [
        (["email", "Soren"], "SØREN’s e-mail", "Søren’s letter"),
        (["biopsy"], "The Biópsies came", "A biography"),
        (["활검"], "어제 활검을 했다", "어제 검사"),
        (["活检"], "昨天做了活检", "检查"),
    ],
)
def test_a_text_that_lacks_a_word_is_dropped(wanted, having, lacking):
    assert (Sieve(wanted).passes(having), Sieve(wanted).passes(lacking)) == (True, False)
