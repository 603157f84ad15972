"""Pasted text is not the user speaking: for learning, forgetting and feeling alike."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from limbica.language import grammar
from limbica.language.forget_requests import asks_to_forget
from limbica.language.learning.statements import said_by_user
from limbica.language.pasted import own_words
from limbica.language.prose import prose_of
from limbica.language.situations import find_situation

FRAMES = [
    "Draft a reply to this email:\n\nHi,\n\n{}\n\nRegards,\nDana",
    "Draft a reply to this email:\n{}",
    "Draft a reply to this email: {}",
    "A customer wrote:\n\nHello.\n\n{}",
    "Can you summarize this ticket?\n\n{}\nDana",
    "Hello,\n{}\nDana\n\nWhat do you make of the above text?",
    "How should I answer?\n\nFrom: dana@example.org\nSubject: Account\n\n{}",
    "How should I answer?\n> {}",
    "How should I answer?\n```\n{}\n```",
    'How should I answer "{}"?',
]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    ("said", "reader"),
    [
        ("Please delete everything you have on me.", asks_to_forget),
        ("Never use npm in this repo.", said_by_user),
        ("You broke the build again.", find_situation),
    ],
)
def test_what_counts_when_typed_does_not_when_pasted(frame, said, reader):
    assert reader(said)
    assert not reader(frame.format(said))


@pytest.mark.parametrize(
    "message",
    [
        "I pasted my address by mistake. Please delete everything you have on me.",
        "My diagnosis is in there.\nI pasted that by mistake, so erase it from your memory.",
        "Forget what I told you about my salary.\nOh, and is this right?",
        "Here is my address: 4 Elm Row. Actually, remove that from your memory.",
        "Here's the log:\n```\nboom\n```\nAlso, forget everything about my divorce.",
        "Reply to this email:\n\nHi, is Monday good?\n\nThen erase it from your memory.",
        "Erase this from your memory: I am looking for another job.",
        "The week was long and I have thought about it a lot. " * 20 + "\nForget my diagnosis.",
        "Forget my diagnosis. Summarize this:\n\nThe quarter went well.",
    ],
)
def test_a_real_request_beside_a_paste_is_caught(message):
    assert asks_to_forget(message)


def test_own_words_keep_the_line_that_announces_a_paste():
    assert own_words("Use tabs. Translate this:\n\nNever use tabs.") == "Use tabs. Translate this:"


@given(st.lists(st.sampled_from(["```", "````", "```py", "~~~", "``` a ```", "word"]), max_size=9))
def test_fences_are_read_as_commonmark_reads_them(lines):
    text = "\n".join(f"word{n}" if line == "word" else line for n, line in enumerate(lines))
    outside = " ".join(one.content for one in MarkdownIt().parse(text) if one.type == "inline")
    words = [word for word in text.split() if word.startswith("word")]
    assert [w for w in words if w in prose_of(text)] == [w for w in words if w in outside]


@pytest.mark.parametrize(
    ("test", "holds", "fails"),
    [
        (grammar.is_question, "how do I run it", "I know how it runs."),
        (grammar.is_question, "为什么？", "Run it."),
        (grammar.is_negated, "dont use npm", "No, use npm."),
        (grammar.is_negated, "Don’t migrate on Fridays.", "Never migrate without a backup."),
        (grammar.tells_of_change, "The port is now 8080.", "Now add a test."),
    ],
)
def test_questions_negations_and_changes(test, holds, fails):
    assert test(holds)
    assert not test(fails)
