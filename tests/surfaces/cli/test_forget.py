"""`limbica forget` looks everywhere, and shows all that goes."""

import os

from tests.ingest.samples import claude_code_rows, write_rows
from tests.support.folders import git, repository
from tests.support.transcript_files import stored_bytes
from tests.surfaces.cli.test_first_capture import write_history


def test_a_subject_is_found_in_every_field(agent):
    talk = agent.archive_conversation("Chat", "Quokka: hello\nAnn: hi\nBob: bye", source="quokka")
    agent.update_memory(talk["id"], tags=["quokka", "kept"], person="Quokka")
    trace = agent.capture_inner_state("A long day", emotional_arc="dread of the quokka")
    agent.add_wisdom("Rest", category="quokka")
    agent.record_session("Worked", emotional_tone="quokka")
    found = agent.call("find_about", about="quokka")["items"]
    assert trace["id"] in {one["id"] for one in found}
    names = ("id", "message", "field", "tag")
    agent.call("release_found", items=[{k: one[k] for k in names if k in one} for one in found])
    left = agent.call("export_memories")["items"], agent.get_conversation(talk["id"])
    assert "quokka" not in str(left).lower()
    assert (left[1]["tags"], left[1]["content"]) == (["kept"], "Bob: bye")


def test_unread_commits_are_read_first(user):
    shop, path = repository(user.home / "shop"), {"PATH": os.environ["PATH"]}
    git(shop, "commit", "--allow-empty", "-m", "Pause the shop for my biopsy")
    write_history(user, "one", "Make the logo bigger", shop)
    user.limbica("install", "claude-code", "--capture", "--yes", env=path)
    assert "Pause the shop" in user.limbica("forget", "--about", "biopsy", "--yes", env=path).stdout
    user.limbica("capture", env=path)
    assert b"biopsy" not in stored_bytes(user.data_folder)


def test_unread_history_is_read_first_and_all_that_goes_is_shown(user):
    sessions = user.home / ".claude" / "projects" / "-shop"
    sessions.mkdir(parents=True)
    user.limbica("install", "claude-code", "--capture", "--yes")
    talk = [("user", "Never mention my biopsy to the team."), ("assistant", "Understood.")]
    write_rows(sessions / "new.jsonl", claude_code_rows([*talk, ("user", "Fix the cart.")]))
    (sessions / "odd.jsonl").write_text('{"what": "a biopsy"}\n')
    done = user.limbica("forget", "--about", "biopsy", "--yes")
    assert "Released 2 messages" in done.stdout
    assert "odd.jsonl" in done.stderr
    user.limbica("capture", check=False)
    assert b"biopsy" not in stored_bytes(user.data_folder)
    write_rows(sessions / "more.jsonl", claude_code_rows([("user", "Never run npm.")], session="m"))
    user.limbica("capture", check=False)
    [rule] = user.call("get_learned")["items"]
    asked = user.limbica("forget", rule["learned"]["source"]["id"], input="n\n", check=False)
    assert rule["id"] in asked.stdout
    assert user.call("get_learned")["items"] == [rule]
