"""A learned note stays while a message says it, and a forgotten one is told from none."""

import pytest

from limbica.ingest.exporting import export
from limbica.ingest.importing import PURPOSE, Importer
from limbica.ingest.sources import Files
from tests.support.sessions import said

RULE = "Never use the Heron queue for billing jobs."
PROMPT = "Put the billing jobs on the Heron queue"


def notes(agent):
    return agent.get_learned()["items"]


def told(agent):
    return agent.get_startup("shop")["text"] + agent.get_reminders(PROMPT, project="shop")["text"]


def test_a_rule_stays_until_its_last_source_goes_and_can_be_taught_again(agent, clock):
    talks = [said(agent, RULE, "Ok.", date=clock.ago(days=days)) for days in (5, 4, 3)]
    [note] = notes(agent)
    agent.update_memory(note["id"], pinned=True)
    assert note["id"] not in agent.release_memory(talks[0])["derived_released"]
    [kept] = notes(agent)
    assert (kept["id"], kept["learned"]["times"]) == (note["id"], 2)
    assert kept["learned"]["source"] == {"id": talks[1], "message": 1}
    assert agent.get_memory(note["id"])["pinned"]
    agent.release_messages(talks[2], [1])
    assert notes(agent)[0]["learned"]["times"] == 1
    assert note["id"] in agent.release_memory(talks[1])["derived_released"]
    assert "Heron" not in told(agent)
    clock.advance(days=1)
    said(agent, RULE, "Ok.")
    assert [one["text"] for one in notes(agent)] == [RULE]


def test_a_rule_loses_the_words_that_only_its_forgotten_source_had(agent, clock):
    wordy = "never run npm in this repo, it wrecks the lockfile"
    first = said(agent, wordy, "Sorry.", date=clock.ago(days=2))
    said(agent, "I told you, never use npm", "Sorry.")
    agent.release_messages(first, [1])
    [note] = notes(agent)
    assert "never use npm" in note["text"]
    assert "lockfile" not in str(agent.list_memories("insight")) + agent.get_startup("shop")["text"]


@pytest.mark.parametrize("repeats", [1, 3])
def test_a_forgotten_rule_is_not_told_from_its_messages(agent, clock, repeats):
    for day in range(repeats):
        reply = "Understood: no billing jobs on the Heron queue."
        said(agent, "add a retry", "Added.", RULE, reply, date=clock.ago(days=day + 1))
    assert "Heron" in told(agent)
    agent.release_memory(notes(agent)[0]["id"])
    said(agent, RULE, "Ok.", date=clock.ago(days=9))  # History that is read late.
    assert notes(agent) == []
    assert "Heron" not in told(agent)
    assert "Heron" in str(agent.search_memories("Heron queue"))


def test_saying_a_forgotten_rule_later_teaches_it_anew(agent, clock):
    said(agent, RULE, "Ok.")
    agent.release_memory(notes(agent)[0]["id"])
    clock.advance(days=1)
    said(agent, RULE, "Ok.")
    assert [one["text"] for one in notes(agent)] == [RULE]


def test_an_export_keeps_the_sources_and_what_is_withheld(open_agent, clock, tmp_path):
    agent, copy = open_agent(), open_agent("copy")
    talks = [said(agent, "Always sign releases.", "Ok.", date=clock.ago(days=n)) for n in (3, 2)]
    said(agent, RULE, "Ok.")
    agent.release_memory(notes(agent)[0]["id"])
    export(agent.app.caller(), tmp_path / "export", str)
    files = Files(copy.app.routes()[0], PURPOSE, (tmp_path / "export").glob("*/*.md"))
    Importer(files).run(files.changed())
    copy.release_memory(talks[0])
    assert [one["text"] for one in notes(copy)] == ["Always sign releases."]
    assert "Heron" not in told(copy)
