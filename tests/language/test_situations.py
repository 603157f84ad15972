import pytest

from limbica.language.situations import find_moving, find_situation


def family(text):
    found = find_situation(text)
    return found and found.family


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wtf, you deleted my migration file?!", "rebuke"),
        ("quit apologizing and fix it", "rebuke"),
        ("wtf is a monad", None),
        ("you can't use sudo on this box", None),
        ("PROD IS DOWN. checkout 500s.", "outage"),
        ("customers can't log in!", "outage"),
        ("I got the job!", "good_news"),
        ("biopsy came back benign!!!", "good_news"),
        ("I just got laid off", "bad_news"),
        ("my dad is in the hospital", "bad_news"),
        ("Nice work on the parser.", "praise"),
        ("alert me if prod is down", None),
        ("write a post saying we won the award", None),
        ("I got the job id from the queue", None),
        ("You've been a great help", "praise"),
        ("You are acting as a reviewer.", None),
        ("I use Flask-WTF for forms", None),
        ('the log says "you broke it"', None),
    ],
)
def test_what_happened_is_named(text, expected):
    assert family(text) == expected


def test_a_rebuke_is_quoted_as_it_was_typed():
    assert find_situation("Look at the diff.\nYou deleted my notes").cues == (
        "you deleted my notes",
    )


def test_only_life_outside_work_is_moving():
    assert find_moving("I'm so scared about the operation").family == "fear"
    assert find_moving("I'm so scared of this migration") is None
