"""Backups, counts and deleted entities give nothing back that was hidden or erased."""

import io
import os
import shutil
import time
import zipfile

import pytest

from limbica.domain.access import Grant
from limbica.domain.errors import ConflictError
from limbica.domain.projects import OWNER
from limbica.ingest.importing import PURPOSE, Importer
from limbica.ingest.sources import Files
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.store import memories, schema
from tests.release.record import FOLDER
from tests.support.agent import Agent
from tests.support.folders import set_rule
from tests.support.sweep import every_reply
from tests.support.transcript_files import capture_files, write_session

SAD = ["I am so sad and miserable about the zebra. Always ask about the zebra.", "I will."]


@pytest.fixture
def diary(agent, home, clock, tmp_path):
    folder = set_rule(home, tmp_path / "zebradiary", private=True)
    capture_files(agent, write_session(tmp_path / "s.jsonl", SAD, clock, folder))
    agent.app.caller_in(folder).by_name("add_moment", {"event": "A zebra.", "tags": ["zebras"]})
    agent.add_moment("A heron.")
    return folder


def test_a_read_only_token_gets_a_partial_backup(server, agent, diary, user, tmp_path):
    def back_up(**rights):
        token = agent.app.admin.create_token(Grant(agent.app.entity, **rights))["token"]
        remote, file = {"LIMBICA_URL": server.url, "LIMBICA_TOKEN": token}, tmp_path / "b.zip"
        said = user.limbica("backup", file, env=remote).stdout
        with zipfile.ZipFile(file) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
        with App(Settings(tmp_path / "client", url=server.url, token=token)) as client:
            [counted] = client.admin.entities()
        return b"zebra" in content, "partial" in said, counted["memories"] > 1, file.read_bytes()

    assert back_up()[:3] == (True, False, True)
    *seen, partial = back_up(read_only=True, admin=True)
    assert seen == [False, True, False]
    with pytest.raises(ConflictError, match="partial"):
        agent.app.admin.restore(None, io.BytesIO(partial), overwrite=True)
    copy = agent.app.entity._replace(name="copy")
    assert agent.app.admin.restore(copy, io.BytesIO(partial), overwrite=False)["memories"] == 1


def test_counts_leave_out_private_folders(agent, diary):
    assert agent.call("get_overview")["counts"] == {"moment": 1}
    assert agent.call("get_overview")["pending"] == agent.call("check_health")["memories"] == 1
    assert agent.get_emotional_trend()["emotions"] == {}
    assert agent.app.call("get_emotional_trend", {}, project=OWNER)["emotions"]


def strip_projects(agent):
    """Format 6 gave feelings and their traces no project."""
    with agent.mind().writing() as tx:
        for memory in memories.stored_after(tx, 0, 100):
            if memory.type in ("emotional_state", "trace"):
                memories.update(tx, memory._replace(project=None))


@pytest.mark.parametrize("private_first", [False, True])
def test_old_feelings_hide_with_their_source(agent, home, clock, tmp_path, private_first):
    folder = set_rule(home, tmp_path / "diary", private=private_first)
    capture_files(agent, write_session(tmp_path / "s.jsonl", SAD, clock, folder))
    strip_projects(agent)
    assert "zebra" in str(agent.list_memories("emotional_state"))
    if private_first:
        [path] = [one for one in schema._files().values() if "private_and_deleted" in one]
        with open(path) as script, agent.mind().writing() as tx:
            for statement in script.read().split(";\n")[:2]:
                tx.run(statement)
    else:
        agent.app.projects.place(set_rule(home, folder, private=True))
    assert "zebra" not in every_reply(agent.app.call, "sad")
    assert "zebra" in str(agent.app.caller_in(folder).by_name("get_mood", {}))


def test_a_deleted_entity_stays_deleted_under_capture(agent, clock, tmp_path):
    old = write_session(tmp_path / "old.jsonl", [*SAD, "And the quagga?", "Fine."], clock)
    capture_files(agent, old)
    agent.release_messages(agent.get_conversations()["items"][0]["id"], [3])
    agent.app.admin.delete_entity(agent.app.entity)
    capture_files(agent, old, write_session(tmp_path / "new.jsonl", ["A heron.", "Ok."], clock))

    def found():
        ids = [one["id"] for one in agent.get_conversations()["items"]]
        replies = every_reply(agent.app.call, "sad", ids)
        return {one for one in ("zebra", "quagga", "heron") if one in replies}

    assert found() == {"heron"}
    for asked, expected in ((False, {"heron"}), (True, {"heron", "zebra"})):
        files = Files(agent.app.routes()[0], PURPOSE, [old], asked=asked)
        Importer(files).run(files.changed())
        assert found() == expected
    agent.app.admin.delete_entity(agent.app.entity)
    capture_files(agent, *tmp_path.glob("*.jsonl"))
    assert found() == set()


@pytest.mark.parametrize(("days", "forgets", "stays"), [(29, 0, 1), (31, 0, 0), (0, 1, 0)])
def test_the_copy_from_before_an_upgrade_goes(home, clock, embedder, days, forgets, stays):
    shutil.unpack_archive(FOLDER / "format-12" / "store.zip", home)
    with Agent(home, None, clock, embedder) as agent:
        moment = agent.add_moment("A heron.")["id"]
    copy = home / "limbica.db.format-12"
    os.utime(copy, (time.time() - days * 86_400,) * 2)
    with Agent(home, None, clock, embedder) as agent:
        result = agent.release_memory(moment) if forgets else agent.get_memory(moment)
    assert (copy.exists(), "format-12" in str(result)) == (stays, False)


def test_the_copy_stays_while_the_store_fails_its_check(home, clock, embedder):
    shutil.unpack_archive(FOLDER / "format-12" / "store.zip", home)
    with Agent(home, None, clock, embedder) as agent:
        moment = agent.add_moment("A heron.")["id"]
        with agent.app.services.database._connection() as connection:
            connection.execute(
                "PRAGMA foreign_keys = OFF; INSERT INTO undreamt VALUES (7, 7); "
                "PRAGMA foreign_keys = ON"
            )
        assert "format-12, made before an upgrade" in str(agent.release_memory(moment))
