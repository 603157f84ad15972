import pytest

from limbica.language.rebukes import blame
from limbica.language.rebukes.reproaches import REPROACH
from limbica.language.rebukes.sieve import Sieve
from limbica.language.rebukes.spelling import respelled
from tests.language import rebukes


@pytest.mark.parametrize(
    ("pattern", "text", "kept"),
    [
        ("you broke|i said", "as i said", ["i said"]),
        ("you (?:broke|lost) it", "you fixed it", []),
        ("(?:really )?bad", "bad", ["(?:really )?bad"]),
        ("files? gone", "file gone", ["files? gone"]),
        ("(?<!not )fine", "fine", ["(?<!not )fine"]),
        (r"(?:a|\w+) [|(]\)", "x |)", [r"(?:a|\w+) [|(]\)"]),
    ],
)
def test_only_what_cannot_match_is_dropped(pattern, text, kept):
    assert Sieve([pattern]).keeps(text).get(pattern, []) == kept


def test_no_sign_of_blame_is_lost():
    kinds = (*blame.SCOLDING, *blame.COMPLAINTS, blame.AGENTS_ACT, blame.BREACH, blame.BAD_OUTCOME)
    cues = [REPROACH, *(cue for kind in kinds for _, cue in kind)]
    sieve = Sieve(cue.words for cue in cues)
    for text in map(respelled, rebukes.REBUKES + rebukes.ORDERS):
        assert {cue.words for cue in cues if cue(text)} <= sieve.keeps(text).keys(), text
