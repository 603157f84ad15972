"""Backups bring an entity back whole, and a bad one changes nothing."""

import io
import json
import os
import threading
import zipfile
from contextlib import suppress

import pytest

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.domain.errors import ConflictError, InvalidInputError, NotFoundError, TooLargeError
from limbica.store import schema, tables
from limbica.store.sqlite.staging import staging
from tests.support.agent import Agent, ids
from tests.support.lives import live_a_little, readings
from tests.support.processes import run_cli
from tests.support.server import ok, refused, route


def backup_of(agent):
    file = io.BytesIO()
    agent.app.admin.backup(agent.app.entity, file)
    return file.getvalue()


def restore(agent, data, overwrite=False):
    return agent.app.admin.restore(agent.app.entity, io.BytesIO(data), overwrite=overwrite)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def with_manifest(members, **changes):
    return members | {"manifest.json": json.dumps(json.loads(members["manifest.json"]) | changes)}


def with_first_row(members, table, **changes):
    first, *others = members[f"{table}.jsonl"].splitlines(keepends=True)
    changed = json.dumps(json.loads(first) | changes).encode() + b"\n"
    return members | {f"{table}.jsonl": b"".join([changed, *others])}


def test_every_table_is_backed_up_or_left_out_for_a_stated_reason():
    with staging(schema.current_version()) as store:
        copied, names = store.backed_up_tables(), set(store.table_names())
    left_out = (
        tables.DERIVED
        | tables.TRANSIENT
        | {"credentials", "provider_keys", "oauth_clients", "servers", "milestones"}
    )
    assert names - {table.name for table in copied} == left_out | {
        "entities",
        "remains",
        "chosen_model",
    }
    assert all(table.key for table in copied)


def test_an_entity_reads_the_same_after_moving_to_sqlite_and_back(
    agent, open_agent, tmp_path, clock, embedder
):
    live_a_little(agent)
    open_agent("sibling").add_moment("The sibling's own business.")
    token = agent.app.admin.create_token(Grant(agent.app.entity))
    agent.app.openai_keys.save("home", "sk-test-123456")
    original = backup_of(agent)
    content = b"".join(unzipped(original).values()).decode()
    for absent in ("sibling", token["id"], '123456"', "Forget this"):
        assert absent not in content
    with Agent(tmp_path / "laptop", None, clock, embedder) as laptop:
        restore(laptop, original)
        back = open_agent("acme/back")
        restore(back, backup_of(laptop))
        rows = {name: data for name, data in unzipped(original).items() if name.endswith(".jsonl")}
        assert rows.items() <= unzipped(backup_of(back)).items()
        assert readings(laptop) == readings(back) == readings(agent)
    assert back.add_moment("Life goes on.")["id"] == ids(back.get_moments())[0]


def test_a_used_entity_is_replaced_only_when_told_and_running_processes_see_it(
    server, agent, open_agent
):
    kept = agent.add_moment("The heron nests in May.")["id"]
    saved, client, other = backup_of(agent), server.client_for(), open_agent()
    agent.release_moment(kept)
    later = agent.add_moment("The heron left in June.")["id"]
    assert ids(other.search_memories("heron")) == [later]
    assert "--overwrite" in refused(client.post(route("restore"), content=saved), 409)
    assert ids(agent.get_moments()) == [later]
    ok(client.post(route("restore?overwrite=true"), content=saved))
    assert ids(other.search_memories("heron")) == [kept]
    assert ids(ok(client.post(route("search_memories"), json={"query": "heron"}))) == [kept]


def test_an_entity_with_only_a_profile_counts_as_used(agent, open_agent):
    agent.add_moment("Anything.")
    other = open_agent("other")
    other.call("set_profile", section="values", name="care", text="I check twice.")
    with pytest.raises(ConflictError):
        restore(other, backup_of(agent))


def test_a_backup_taken_during_writes_is_consistent(agent, open_agent):
    writer, done = open_agent(), threading.Event()
    agent.add_moment("First.")

    def write():
        while not done.is_set():
            writer.record_emotional_state("joy", 3)

    thread = threading.Thread(target=write)
    thread.start()
    try:
        backups = [backup_of(agent) for _ in range(4)]
    finally:
        done.set()
        thread.join()
    for data in backups:
        counts = json.loads(unzipped(data)["manifest.json"])["rows"]
        assert counts["ledger"] == counts["memories"] - 1
        restore(open_agent("copy"), data, overwrite=True)


def test_a_bad_backup_is_refused_and_changes_nothing(agent):
    live_a_little(agent)
    good, before = backup_of(agent), readings(agent)
    members = unzipped(good)
    rows = members["memories.jsonl"]
    bad = {
        "empty": b"",
        "not a zip": b"hello" * 100,
        "cut off": good[: len(good) // 2],
        "a flipped byte": zipped(members, zipfile.ZIP_STORED).replace(b"heron", b"herOn"),
        "another method": zipped(members, zipfile.ZIP_BZIP2),
        **{
            name: zipped(changed)
            for name, changed in {
                "a way out": members | {"../evil": b""},
                "an absolute name": members | {"/tmp/evil": b""},
                "a smuggled table": members | {"credentials.jsonl": b""},
                "a missing table": {k: v for k, v in members.items() if k != "ledger.jsonl"},
                "no manifest": {"memories.jsonl": rows},
                "a list as manifest": members | {"manifest.json": b"[]"},
                "a newer format": with_manifest(members, version=schema.current_version() + 1),
                "a bad name": with_manifest(members, entity="../x"),
                "a bad zone": with_manifest(members, timezone="../../etc/passwd"),
                "a low counter": with_manifest(members, changes=1),
                "a lost line": members | {"memories.jsonl": rows.partition(b"\n")[2]},
                "a doubled line": members | {"memories.jsonl": rows + rows},
                "deep nesting": members | {"tags.jsonl": b'{"a":' + b"[" * 100_000},
                "another's row": with_first_row(members, "memories", entity_id=7),
                "an orphan": with_first_row(members, "tags", seq=9_999),
                "an unknown type": with_first_row(members, "memories", type="rumour"),
                "no text": with_first_row(members, "memories", fields="{}"),
                "a number as text": with_first_row(members, "memories", fields='{"event": 5}'),
                "text as a date": with_first_row(members, "memories", date="May"),
                "an impossible date": with_first_row(members, "memories", date=2**62),
                "a NUL": with_first_row(members, "tags", tag="a\0"),
                "a bad state": with_first_row(members, "entity_state", value="{"),
                "a bad profile date": with_first_row(members, "profile", date=2**62),
            }.items()
        },
    }
    accepted = []
    for name, data in bad.items():
        with suppress(InvalidInputError):
            restore(agent, data, overwrite=True)
            accepted.append(name)
    assert accepted == []
    assert readings(agent) == before


def test_a_zip_bomb_is_refused_by_its_limit(home, clock, embedder):
    with Agent(home, None, clock, embedder) as agent:
        agent.add_moment("Safe.")
        members = unzipped(backup_of(agent))
        with pytest.raises(TooLargeError, match="8 MB"):
            restore(agent, zipped(members | {"tags.jsonl": b" " * (2**23 + 1)}), overwrite=True)
        declared = io.BytesIO(zipped(members))
        with zipfile.ZipFile(declared, "a") as archive:
            archive.writestr(".DS_Store", b"")
            archive.getinfo("messages.jsonl").file_size = 2**31
        with pytest.raises(TooLargeError, match="1,024 MB"):
            restore(agent, declared.getvalue(), overwrite=True)


def test_a_backup_that_was_unpacked_edited_and_zipped_again_restores(agent, open_agent):
    live_a_little(agent)
    members = unzipped(backup_of(agent))
    saved = {n: b"\xef\xbb\xbf" * bool(d) + d.replace(b"\n", b"\r\n") for n, d in members.items()}
    copy = open_agent("acme/copy")
    restore(copy, zipped(saved | {"__MACOSX/._tags.jsonl": b"", ".DS_Store": b""}))
    assert readings(copy) == readings(agent)


def test_a_backup_of_an_older_format_is_brought_up_to_date(agent, open_agent):
    moment = agent.add_moment("From long ago.")["id"]
    with staging(3) as old:
        names = {f"{table.name}.jsonl" for table in old.backed_up_tables()} | {"manifest.json"}
    members = {name: data for name, data in unzipped(backup_of(agent)).items() if name in names}
    stored = json.loads(members["memories.jsonl"])
    old_row = {
        name: stored[name]
        for name in stored.keys() - {"rewritten", "learned", "learned_from", "pinned"}
    }
    members |= {"bodies.jsonl": b"", "memories.jsonl": json.dumps(old_row).encode()}
    rows = json.loads(members["manifest.json"])["rows"] | {"bodies": 0}
    copy = open_agent("copy")
    restore(copy, zipped(with_manifest(members, version=3, rows=rows)))
    assert ids(copy.search_memories("long ago")) == [moment]


def test_there_is_no_backup_of_an_entity_that_does_not_exist(agent):
    with pytest.raises(NotFoundError):
        backup_of(agent)


def test_the_commands_move_an_entity_from_a_server_to_a_laptop_and_on(site, tmp_path):
    file = tmp_path / "my backup.zip"
    source = {"LIMBICA_URL": site.url, "LIMBICA_TOKEN": site.token("acme/robot")}
    target = source | {"LIMBICA_TOKEN": site.token("acme/heir")}
    saved = site.app.call("add_moment", {"event": "The heron."}, entity=EntityName("acme", "robot"))
    run_cli("backup", file, env=source)
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600
    restored = json.loads(run_cli("--home", tmp_path / "laptop", "restore", file, "--json").stdout)
    assert (restored["name"], restored["memories"], restored["pending"]) == ("robot", 1, 0)
    assert "Restored acme/heir, with 1 memory." in run_cli("restore", file, env=target).stdout
    assert ids(site.app.call("get_moments", {}, entity=EntityName("acme", "heir"))) == [saved["id"]]


def test_a_failed_backup_keeps_the_earlier_one_and_no_other_file_is_replaced(tmp_path):
    earlier, notes = tmp_path / "earlier.zip", tmp_path / "notes.txt"
    earlier.write_bytes(b"PK earlier")
    notes.write_bytes(b"my notes")
    assert "no entity" in run_cli("backup", earlier, check=False).stderr
    assert "not a zip" in run_cli("backup", notes, check=False).stderr
    assert (earlier.read_bytes(), notes.read_bytes()) == (b"PK earlier", b"my notes")
    assert not list(tmp_path.glob("*.part"))
