"""The figures are guarded on lines that no weight was fitted on."""

from pathlib import Path

import pytest

from limbica.language.feedback import clauses_of, find_feedback
from tests.language import rebukes_set_aside as set_aside


def family(text):
    found = find_feedback(text)
    return found and found.family


def test_no_line_that_is_set_aside_was_fitted_on():
    fitted = (Path(__file__).parents[2] / "training/feedback.tsv").read_text(encoding="utf-8")
    lines = {line.partition("\t")[2] for line in fitted.splitlines()}
    assert lines.isdisjoint(set_aside.REBUKES + set_aside.ORDERS)


def test_the_published_figures_hold():
    assert [*map(family, set_aside.REBUKES)].count("rebuke") >= 125
    assert [*map(family, set_aside.ORDERS)].count("rebuke") <= 6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ты опять удалил мои тесты, я же просил", "rebuke"),
        ("почему ты не используешь кэш?", None),
        ("отлично, всё заработало", "praise"),
        ("how to do the same but using psql instead of pg_dump?", None),
        ("how come this isn't working now at all?", None),
        ("perfect. now move the parser into a module of its own", "praise"),
    ],
)
def test_a_reaction_is_told_from_a_question(text, expected):
    assert family(text) == expected


def test_only_both_ends_of_a_long_message_are_scored():
    assert len(clauses_of("You broke it, and you lied. " * 5_000)) <= 24
