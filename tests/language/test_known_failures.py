"""What the heuristics are known to get wrong. Each case asserts the right result.

Mend one by a general means, and not by adding its words to a pattern. Then move it to a test.
"""

import pytest

from limbica.language.feedback import find_feedback
from limbica.language.learning.statements import said_by_user
from limbica.language.updates import Claims, corrects

pytestmark = pytest.mark.xfail(strict=True, raises=AssertionError)


@pytest.mark.parametrize(("older", "newer"), [("I live in Berlin", "I moved to Madrid")])
def test_a_correction_that_shares_no_word_with_what_it_corrects(older, newer):
    assert corrects(Claims(older), Claims(newer))


@pytest.mark.parametrize(
    "text",
    [
        "Oh come on. Start to focus",
        "yuo deleted my notes",
        "for the last time, use tabs",
        "didnt i say no new dependencies?",
        "I'm not happy with this",
    ],
)
def test_a_rebuke_in_mild_or_mistyped_words(text):
    found = find_feedback(text)
    assert (found and found.family) == "rebuke"


def test_admiration_that_is_worded_as_sarcasm_often_is():
    found = find_feedback("Wow, you really thought of everything! Where did you learn that?")
    assert (found and found.family) != "rebuke"


@pytest.mark.parametrize(
    "line",
    [
        "commit messages should be in the imperative",
        "I have type 1 diabetes",
        "больше не создавай тестовые скрипты в корне",
    ],
)
def test_a_plain_statement_that_the_classifier_doubts_gives_a_note(line):
    assert said_by_user(line)


def test_a_bare_choice_of_a_tool_that_is_not_well_known_is_active_and_not_only_proposed():
    assert said_by_user("use deno")[0].is_plain
