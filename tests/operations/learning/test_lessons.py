import pytest

from limbica.domain.errors import InvalidInputError
from tests.support.sessions import ran, said


def learned(agent, **filters):
    return [note["text"] for note in agent.get_learned(**filters)["items"]]


def test_a_note_is_an_ordinary_memory_with_its_source(agent):
    talk = said(agent, "add zod", "Adding it.", "no, never run npm in this repo", "Sorry.")
    [note] = agent.get_learned()["items"]
    assert (note["type"], note["project"]) == ("insight", "shop")
    assert note["learned"] == {
        "kind": "rule",
        "source": {"id": talk, "message": 3},
        "times": 1,
        "status": "active",
        "by": "user",
        "quote": note["text"],
        "until": None,
        "guards": [{"kind": "command", "text": "npm"}],
    }
    assert agent.get_memory(note["id"])["content"] == note["text"]
    assert learned(agent, kind="fact") == learned(agent, project="other") == []


def test_a_correction_supersedes_in_either_order_of_import_and_can_be_undone(agent):
    said(agent, "staging moved to 9443", "Ok.", date="2026-02-10")
    said(agent, "staging is on port 8080", "Ok.", date="2026-02-01")
    [newer] = agent.get_learned()["items"]
    assert newer["text"] == "staging moved to 9443"
    assert len(learned(agent, include_superseded=True)) == 2
    agent.update_memory(newer["id"], supersedes="")
    assert len(learned(agent)) == 2
    assert "8080" in agent.get_startup("shop")["text"]


def test_one_project_corrects_nothing_in_another(agent):
    said(agent, "staging is on port 8080", "Ok.", date="2026-02-01", project="blog")
    said(agent, "staging moved to 9443", "Ok.", date="2026-02-10")
    assert len(learned(agent)) == 2


def test_a_change_back_is_current_again(agent):
    for day, tool in enumerate(("pnpm", "bun", "pnpm"), 1):
        said(agent, f"we use {tool}", "Ok.", date=f"2026-02-0{day}")
    assert learned(agent) == ["we use pnpm"]


def test_a_repeat_counts_and_makes_no_second_note(agent):
    said(agent, "never run npm in this repo, it wrecks the lockfile", "Sorry.", session="s")
    said(agent, "never run npm in this repo, it wrecks the lockfile", "Sorry.", session="s")
    said(agent, "I told you, never use npm", "Sorry.")
    [note] = agent.get_learned()["items"]
    assert note["learned"]["times"] == 2


def test_a_released_note_is_not_learned_again(agent):
    said(agent, "I can't stand subscriptions", "Ok.")
    agent.release_memory(agent.get_learned()["items"][0]["id"])
    said(agent, "i can't stand subscriptions!", "Ok.")
    assert learned(agent) == []


def test_a_note_goes_with_its_source(agent):
    agent.release_memory(said(agent, "my daughter is allergic to peanuts", "Ok."))
    assert learned(agent) == []


def test_nothing_is_learned_from_the_assistant_or_when_it_is_off(open_agent):
    agent = open_agent()
    said(agent, "any tips?", "Always pin your versions. I prefer uv.", ran("echo never use pip"))
    said(agent, "never use pip", "Ok.", learn=False, session="s")
    said(agent, "and the docs?", "Built.", session="s", start=2)
    said(open_agent(learn=False), "never use poetry", "Ok.")
    agent.archive_conversation("Chat", "User: never use conda\nAssistant: Ok.")
    assert learned(agent) == []


def test_only_a_rule_for_everywhere_has_no_project(agent):
    said(agent, "in every repo: never sign my commits", "Ok.")
    said(agent, "I don't eat pork", "Ok.", project=None)
    assert {note["project"] for note in agent.get_learned()["items"]} == {None, "personal"}


def test_a_thread_stays_until_it_is_closed_or_done(agent, clock):
    said(agent, "don't let me forget the flaky cart test", "Ok.", date=clock.ago(days=3))
    said(agent, "remind me to renew the certificate", "Ok.", date=clock.ago(days=3))
    said(agent, "is the flaky cart test fixed?", "Not yet.", date=clock.ago(days=2))
    assert len(learned(agent, kind="thread")) == 2
    said(agent, "look at the cart", "I fixed the flaky cart test.", date=clock.ago(days=1))
    [left] = agent.get_learned("thread")["items"]
    assert "certificate" in agent.get_startup("shop")["text"].split("## The last sessions")[0]
    assert agent.close_thread(left["id"])["closed"]
    assert "open threads" not in agent.get_startup("shop")["text"]
    agent.close_thread(left["id"], reopen=True)
    clock.advance(days=30)
    assert "open threads" not in agent.get_startup("shop")["text"]
    assert learned(agent, kind="thread") == [left["text"]]


def test_a_recorded_thread_outlasts_later_sessions(agent):
    agent.record_session(
        "Began", open_threads=["fix CI", "write the notes", "ask legal"], project="p"
    )
    agent.record_session("Finished writing the notes", project="p")
    first, last = agent.get_learned("thread")["items"]
    assert (first["text"], last["text"]) == ("fix CI", "ask legal")
    agent.close_thread(first["id"])
    text = agent.get_startup("p")["text"]
    assert ("fix CI" in text, "ask legal" in text) == (False, True)
    with pytest.raises(InvalidInputError, match="no thread"):
        agent.close_thread(agent.add_moment("Rain.")["id"])


def test_a_write_names_what_it_seems_to_correct(agent):
    older = agent.add_decision("Use pnpm", project="shop")
    assert "may_supersede" not in agent.add_decision("Use TypeScript", project="shop")
    assert agent.add_decision("Use bun", project="shop")["may_supersede"] == [older["id"]]
    text = agent.get_startup("shop")["text"]
    assert ("Use bun" in text, "Use TypeScript" in text, "Use pnpm" in text) == (True, True, False)
