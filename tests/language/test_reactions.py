"""None of these lines is among those that the models were fitted on."""

from pathlib import Path

import pytest

from limbica.language.reactions import is_bare, verdict_of
from limbica.language.replies import statements_in

BARE = [
    "ok go ahead with that",
    "do 2, 4 and 5",
    "хорошо, делай дальше",
    "好的 继续吧",
    "ja, mach weiter",
]
NOT_BARE = ["install lodash", "why is the cart empty?", "почини экспорт в пдф", "登录页面打不开"]
VERDICTS = {
    "great, now it works. Next, add paging.": "worked",
    "да, теперь заработало": "worked",
    "thanks, but it is still failing": "failed",
    "нет, у меня опять не работает": "failed",
    "還是不行啊": "failed",
    "add a test for the parser": "unknown",
    "go ahead": "unknown",
}


def test_these_lines_were_set_aside():
    fitted = (Path(__file__).parents[2] / "training" / "reactions.tsv").read_text("utf-8")
    assert not {line.split("\t")[1] for line in fitted.splitlines()} & {*BARE, *NOT_BARE}


@pytest.mark.parametrize("text", BARE + NOT_BARE)
def test_a_bare_prompt_is_told_from_one_with_a_subject(text):
    assert is_bare(text) == (text in BARE)


@pytest.mark.parametrize(("text", "verdict"), VERDICTS.items())
def test_the_next_message_says_how_it_went(text, verdict):
    assert verdict_of(text) == verdict


def test_thinking_narration_and_questions_are_no_statements():
    reply = (
        "<think>The cache must be at fault here.</think>\n"
        "I need to start by creating a to-do list.\n\nNow the template:\n\n"
        "## Summary\n\n- **Cause**: the key had no locale\n\nThe fix is this line:\n\n"
        "```py\nkey = (path, locale)\n```\n\nShall I commit it?"
    )
    assert [one.text for one in statements_in(reply)] == [
        "Cause: the key had no locale.",
        "The fix is this line: `key = (path, locale)`.",
    ]
