"""A conversation is a list of messages, whose content reads back exactly."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbica.domain.errors import InvalidInputError, NotFoundError
from limbica.domain.sessions.messages import split_content
from tests.support.sessions import failed, ran, said, wrote

SCRAPS = [
    "User: ",
    "Assistant: ",
    "Ann: ",
    "**Bo:** ",
    "Note: ",
    "\n",
    "\r\n",
    " ",
    "```",
    "hi",
    "é",
]
contents = st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join).filter(str.strip)


def messages(agent, talk):
    return agent.get_conversation(talk, as_messages=True)["messages"]


@given(contents, st.booleans())
def test_splitting_loses_nothing(content, imported):
    assert "\n".join(one.line for one in split_content(content, 0, imported=imported)) == content


@given(first=contents, second=contents, offset=st.integers(0, 60), length=st.integers(1, 40))
def test_content_reads_back_exactly_before_and_after_an_edit(agent, first, second, offset, length):
    talk = agent.archive_conversation("Talk", first)["id"]
    assert agent.get_conversation(talk, offset, length)["content"] == first[offset:][:length]
    assert agent.update_memory(talk, content=second)["length"] == len(second)
    assert agent.get_conversation(talk)["content"] == second
    agent.release_memory(talk)


def test_labels_inside_an_answer_start_no_message():
    content = "User: how?\nAssistant: So.\nReason: it is quick\n```\nUser: x\n```\nUser: ok"
    assert [one.name for one in split_content(content, 0)] == ["User", "Assistant", "User"]


def test_messages_keep_their_own_speaker_and_time(agent):
    given = [
        {"role": "user", "speaker": "Ann", "text": "Is it rye?", "date": "2026-01-05T09:00:00Z"},
        {"role": "assistant", "content": "Yes."},
    ]
    talk = agent.archive_conversation("Bread", messages=given)
    assert talk["date"] == "2026-01-05T09:00:00Z"
    assert agent.get_conversation(talk["id"])["content"] == "Ann: Is it rye?\nAssistant: Yes."
    assert [(m["n"], m["role"], m["speaker"], m["date"]) for m in messages(agent, talk["id"])] == [
        (1, "user", "Ann", talk["date"]),
        (2, "assistant", "Assistant", talk["date"]),
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"content": "A: b", "messages": [{"role": "user", "text": "b"}]},
        {"messages": [{"role": "user"}]},
    ],
)
def test_a_conversation_needs_one_text(agent, arguments):
    with pytest.raises(InvalidInputError, match="needs"):
        agent.archive_conversation("Talk", **arguments)


def test_one_call_gives_a_message_with_its_neighbours(agent):
    talk = said(agent, *(f"line {number:04}" for number in range(1, 1_001)))
    page = agent.get_conversation(talk, around=500, context_chars=45)
    assert [one["n"] for one in page["messages"]] == [498, 499, 500, 501, 502]
    assert "content" not in page
    following = agent.get_conversation(talk, page["next_offset"], 1, as_messages=True)
    assert [one["n"] for one in following["messages"]] == [503]
    with pytest.raises(NotFoundError, match="no message 1001"):
        agent.get_conversation(talk, around=1_001)


def test_numbers_are_never_shifted_or_used_again(agent):
    talk = agent.archive_conversation("Talk", "Ann: one\nBo: two\nAnn: three\nBo: four")["id"]
    agent.update_memory(talk, content="Ann: one\nAnn: three")
    agent.update_memory(talk, content="Ann: one\nCy: between\nAnn: three, mended")
    shown = [(one["n"], one["text"]) for one in messages(agent, talk)]
    assert shown[:2] == [(1, "one"), (5, "between")]
    assert shown[2][1] == "three, mended"
    assert not agent.search_memories("four", mode="keyword")["items"]


def test_one_message_can_be_corrected(agent):
    talk = said(agent, "The heron nests in May", "Noted.")
    agent.update_message(talk, 1, "The egret nests in June", date="2026-02-01")
    [item] = agent.search_memories("egret", mode="keyword")["items"]
    assert (item["title"], item["date"]) == ("The egret nests in June", "2026-02-01T00:00:00Z")
    assert not agent.search_memories("heron", mode="keyword")["items"]


def test_actions_join_the_assistants_message_even_across_imports(agent):
    said(agent, "limit the logins", ran("pnpm test"), failed("Error: no limiter"), session="s")
    talk = said(
        agent,
        wrote("lib/throttle.ts"),
        ("assistant", "Logins are limited now."),
        session="s",
        start=3,
    )
    asked, answered = messages(agent, talk)
    assert "actions" not in asked
    assert answered["text"] == "Logins are limited now."
    assert [action["kind"] for action in answered["actions"]] == ["ran", "failed", "wrote"]


def test_a_title_and_a_summary_are_made_and_an_edit_of_either_stays(agent):
    turns = ["hi", "Hello!", "add gift cards to the shop", "Let me look.", wrote("src/cards.ts")]
    turns += [("assistant", "Issuing a card works now.\n\nRefunds are not implemented yet.")]
    talk = said(agent, *turns, session="s")
    made = agent.get_conversation(talk)
    assert made["title"] == "add gift cards to the shop"
    assert made["summary"].splitlines() == [
        "Asked: add gift cards to the shop",
        "Done: Issuing a card works now.",
        "Wrote: cards.ts",
        "Left open: Refunds are not implemented yet.",
    ]
    agent.update_memory(talk, title="Gift cards")
    said(agent, "now do the refunds", "Refunds go back onto the card.", session="s", start=6)
    grown = agent.get_conversation(talk)
    assert grown["title"] == "Gift cards"
    assert "Refunds go back" in grown["summary"]
    assert "Left open" not in grown["summary"]


def test_an_exchange_is_added_without_touching_the_earlier_ones(agent, embedder, monkeypatch):
    said(agent, *(f"This is message number {number}." for number in range(40)), session="s")
    agent.call("embed_pending", seconds=60)
    agent.search_memories("number")
    slots, embedded = agent.mind().index, []
    embed = embedder.embed
    monkeypatch.setattr(embedder, "embed", lambda texts: embedded.extend(texts) or embed(texts))
    said(agent, "Where is the heron?", "By the old mill pond.", session="s", start=40)
    assert "mill pond" in agent.search_memories("heron")["items"][0]["text"]
    assert sorted(embedded) == ["By the old mill pond.", "Where is the heron?"]
    with slots.current(agent.mind().reading, embedder.name) as view:
        assert len(view.table) == 42


def test_what_was_edited_out_does_not_come_back_with_an_import(agent):
    turns = ["the gate code is on the fridge", "Noted.", "thanks for that"]
    talk = said(agent, *turns, session="s")
    agent.update_message(talk, 1, "the gate is blue")
    said(agent, *turns, "Gladly.", session="s")
    assert [one["text"] for one in messages(agent, talk)] == [
        "the gate is blue",
        *turns[1:],
        "Gladly.",
    ]
