import time

import pytest

from limbica.language.rebukes.finder import find_rebuke
from limbica.language.situations import find_situation
from tests.language import rebukes


def is_rebuke(text):
    found = find_situation(text)
    return bool(found) and found.family == "rebuke"


def test_the_tuning_lines_are_told_apart():
    assert sum(map(is_rebuke, rebukes.REBUKES)) >= 0.95 * len(rebukes.REBUKES)
    assert sum(bool(find_situation(text)) for text in rebukes.ORDERS) <= 0.03 * len(rebukes.ORDERS)


KINDS = {
    "deed": ("you changed the assertion to match the bug", "You used tabs, this repo uses spaces."),
    "its work": (
        "Your script renamed all my photos to the same name.",
        "Your function fails for negative numbers.",
    ),
    "unheeded": ("I distinctly remember saying base R only.", "I said blue but navy is better."),
    "unasked": ("What gave you the right to change my git config?", "Ask before you install."),
    "repetition": ("that's the third wrong answer in a row", "Again with the larger set, please."),
    "cost": ("It took you twenty minutes to make it slower.", "Now I need to add the tests."),
    "question": ("Was it really necessary to reformat 60 files?", "How hard is it to switch?"),
    "verdict": ("This is the opposite of simpler.", "The vendor's SDK is a dumpster fire."),
    "outcry": ("ugh. no.", "ugh, the wifi dropped again"),
    "sarcasm": ("Brilliant. Now neither endpoint works.", "Nice, no errors."),
    "polite": (
        "I would appreciate it if you did not invent requirements.",
        "I'm afraid I don't have the credentials.",
    ),
    "non-native": (
        "i give you log, you not read log. i give again, you not read again",
        "Excuse me, I have made error in my question.",
    ),
    "stop": ("holy crap stop spawning watchers", "Stop sampling if the queue is full."),
    "upset": ("I am very much unhappy with this output.", "I was upset when my family left."),
    "apology": ("I don't care that you're sorry. You wiped it all.", "Sorry, not your fault."),
    "supposed": ("you broke the login", "I got a crash while you were working, that can't be"),
}


@pytest.mark.parametrize(("rebuke", "lookalike"), KINDS.values(), ids=KINDS)
def test_each_kind_is_told_from_its_lookalike(rebuke, lookalike):
    assert is_rebuke(rebuke)
    assert not is_rebuke(lookalike)


@pytest.mark.parametrize("unit", ["a", "1,", "!", ". ", "you ", "wrong ", "spent ", ". add ", "A"])
def test_time_grows_in_line_with_length(unit):
    def seconds(length):
        text = "you broke it " + unit * (length // len(unit))
        started = time.process_time()
        find_rebuke(text)
        return time.process_time() - started

    seconds(100)  # Compiles the patterns.
    assert seconds(16_000) < 20 * seconds(2_000) + 0.05
