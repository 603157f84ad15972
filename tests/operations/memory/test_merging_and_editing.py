"""A merge or an edit erases only what it must, and says what that was."""

import pytest

from tests.support.sessions import said
from tests.support.sweep import every_reply

RULE = "Never use the Heron queue for billing jobs."


def notes(agent):
    return {one["id"]: one["text"] for one in agent.get_learned()["items"]}


def test_a_merged_conversations_notes_move_with_their_messages(agent, clock):
    said(agent, "staging is on port 8080", "Ok.", date=clock.ago(days=9))
    kept = said(agent, RULE, "Ok.", date=clock.ago(days=3))
    duplicate = said(agent, "hello", "Hi.", "staging moved to 9443", "Ok.", RULE, "Ok.")
    before = notes(agent)
    merged = agent.merge_memories(kept, duplicate)
    assert (merged["derived_released"], merged["messages_released"]) == ([], 2)
    assert notes(agent) == before
    assert "8080" not in str(before)
    for note in agent.get_learned()["items"]:
        source = note["learned"]["source"]
        [message] = agent.get_conversation(kept, around=source["message"], context_chars=1)[
            "messages"
        ]
        assert (source["id"], message["text"]) == (kept, note["text"])
    assert set(before) <= set(agent.release_memory(kept)["derived_released"])


def test_the_kept_memory_keeps_its_project_and_gains_the_pin(agent):
    kept, duplicate = agent.add_moment("Use metric"), agent.add_moment("Metric", project="shop")
    agent.update_memory(duplicate["id"], pinned=True)
    merged = agent.merge_memories(kept["id"], duplicate["id"])
    assert (merged["project"], merged["pinned"]) == (None, True)


def test_what_the_duplicate_replaced_stays_outdated(agent):
    oldest = agent.add_moment("one")["id"]
    duplicate = agent.add_moment("two", supersedes=oldest)["id"]
    kept = agent.add_moment("two again")["id"]
    agent.add_moment("three", supersedes=kept)
    agent.merge_memories(kept, duplicate)
    assert agent.get_memory(oldest)["superseded_by"] == kept


@pytest.mark.parametrize("released", ["trace", "feeling"])
def test_the_feeling_of_a_merged_trace_is_named(agent, released):
    first, second = (agent.record_emotional_state("fear", 9, f"the {n} biopsy")["id"] for n in "12")
    kept, duplicate = (agent.get_memory(one)["linked"][0]["id"] for one in (first, second))
    agent.merge_memories(kept, duplicate)
    assert second in str(
        agent.release_memory(kept if released == "trace" else first)["not_reached"]
    )


def test_a_merged_note_neither_goes_with_the_others_source_nor_comes_back(agent):
    talk = said(agent, RULE, "Ok.")
    [learned], kept = notes(agent), agent.add_insight("Billing avoids Heron", project="shop")["id"]
    agent.merge_memories(kept, learned)
    assert (
        "Never use" not in agent.get_reminders("Put billing jobs on Heron", project="shop")["text"]
    )
    assert agent.release_memory(talk)["derived_released"] == []


@pytest.mark.parametrize(
    ("typed", "corrected", "rule"),
    [
        (f"Thansk for that. {RULE}", f"Thanks for that. {RULE}", RULE),
        (f"My PIN is on the quokka. {RULE}", RULE, RULE),
        (RULE.replace("billing", "biling"), RULE, RULE),
        (RULE, RULE.replace("Never", "Always"), None),
        (RULE, "Hello there.", None),
    ],
)
@pytest.mark.parametrize("whole", [False, True])
def test_a_rule_stays_if_its_edited_message_still_says_it(agent, typed, corrected, rule, whole):
    talk = said(agent, typed, "Ok.")
    [note] = [one for one, text in notes(agent).items() if "Heron" in text]
    agent.update_memory(note, pinned=True)
    if whole:
        result = agent.update_memory(talk, content=f"User: {corrected}\nAssistant: Ok.")
    else:
        result = agent.update_message(talk, 1, text=corrected)
    assert (notes(agent).get(note), note in result["derived_released"]) == (rule, not rule)
    replies = every_reply(agent.app.call, "Heron", [talk, note])
    assert not any(word in replies for word in ("Thansk", "quokka", "biling"))
    if rule:
        stored = agent.get_memory(note)
        assert stored["pinned"]
        assert stored["learned"]["by"] == ("user" if RULE in typed else "agent")


def test_a_preview_names_all_that_goes_and_changes_nothing(agent):
    talk = said(agent, RULE, "Ok.", "I am so proud, we shipped it!", "Well done.")
    before = agent.call("get_changes"), notes(agent)
    preview = agent.call("preview_erasure", {"name": "release_memory", "arguments": {"id": talk}})
    assert (agent.call("get_changes"), notes(agent)) == before
    gone = [talk, *agent.release_memory(talk)["derived_released"]]
    assert sorted(one["id"] for one in preview["memories"]) == sorted(gone)
    assert (len(gone) > 1, preview["messages"]) == (True, 4)
