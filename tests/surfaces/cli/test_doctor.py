"""`doctor` names each fault, mends what is derived, and loses nothing."""

import json
import os
import resource
import shutil
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from limbica.domain.times import DAY
from limbica.models.model_files import cache_folder
from limbica.runtime.app import system_clock
from limbica.settings import DEFAULT_MODEL

MOMENT = "We agreed on three subscription tiers."
NO_MODEL = {"HF_HOME": "none", "HF_HUB_OFFLINE": "1"}  # Quicker, where the model does not matter.


@pytest.fixture
def owner(user):
    user.call("add_moment", event=MOMENT)
    user.call("feel", label="joy", intensity=0.4)
    return user


def doctor(user, *arguments, env=NO_MODEL, **options):
    """The messages of the checks that were not ok, by status and check."""
    done = user.limbica("doctor", "--json", *arguments, env=env, check=False, **options)
    report = json.loads(done.stdout)
    found = {(c["status"], c["check"]): c["message"] for c in report["checks"]}
    assert report["ok"] == (done.returncode == 0) == all(key[0] != "problem" for key in found)
    return {key: message for key, message in found.items() if key[0] in ("problem", "mended")}


def assert_nothing_is_lost(user):
    assert [item["event"] for item in user.call("get_moments")["items"]] == [MOMENT]


def run_sql(user, sql):
    with closing(apsw.Connection(str(user.data_folder / "limbica.db"))) as connection:
        return connection.execute(sql).fetchall()


def test_a_new_machine_is_well_and_stays_untouched(user):
    assert doctor(user) == {}
    assert not user.data_folder.exists()


def test_it_says_what_goes_where_and_shows_no_secret(owner):
    llm = {"LIMBICA_LLM_URL": "http://me:hunter2@llm.invalid/v1", "LIMBICA_LLM_MODEL": "m"}
    owner.limbica("install", "codex", "--capture", env=llm | {"LIMBICA_JUDGE": "llm"})
    output = owner.limbica("doctor", env=NO_MODEL | {"OPENAI_API_KEY": "sk-idle"}).stdout
    assert f"Codex's transcripts in {owner.home / '.codex'}" in output
    assert "The commit messages of the repositories that Codex ran in" in output
    assert "For Codex: Messages to be judged" in output
    assert "http://llm.invalid/v1" in output
    assert "hunter2" not in output
    assert "openai" not in output.lower()

    (owner.home / ".codex" / "hooks.json").unlink()
    assert "`limbica install codex --capture` again" in doctor(owner)["problem", "codex"]


def test_a_full_disk(owner):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    done = owner.limbica("remember", "long " * 9_000, preexec_fn=no_room, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "full" in done.stderr
    assert "is full" in doctor(owner, preexec_fn=no_room)["problem", "data folder"]
    assert_nothing_is_lost(owner)
    assert doctor(owner) == {}


def test_a_read_only_folder(owner):
    owner.data_folder.chmod(0o500)
    try:
        assert "is read-only" in doctor(owner)["problem", "data folder"]
    finally:
        owner.data_folder.chmod(0o700)
    assert_nothing_is_lost(owner)


@pytest.mark.parametrize("offset", [0, 3 * 16_384], ids=["header", "pages"])
def test_a_damaged_store_is_named_and_left_as_it_is(owner, offset):
    store = owner.data_folder / "limbica.db"
    with store.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xa5" * 5 * 16_384)
    before = store.read_bytes()
    assert "is damaged" in owner.limbica("remember", "more", check=False).stderr
    assert "limbica restore" in doctor(owner)["problem", "store"]
    assert store.read_bytes() == before


def test_a_folders_name_is_no_sign_of_damage(user, tmp_path):
    folder = tmp_path / "damaged"
    folder.mkdir(mode=0o700)
    with closing(apsw.Connection(str(folder / "limbica.db"))) as connection:
        connection.execute("CREATE TABLE theirs (x)")
    found = doctor(user, env=NO_MODEL | {"LIMBICA_HOME": str(folder)})
    assert "another program's database" in found["problem", "store"]


def test_a_damaged_index_is_rebuilt(owner):
    [(page,)] = run_sql(owner, "SELECT rootpage FROM sqlite_schema WHERE name = 'memories_by_date'")
    [(size,)] = run_sql(owner, "PRAGMA page_size")
    with (owner.data_folder / "limbica.db").open("r+b") as file:
        file.seek((page - 1) * size)
        content = file.read(size)
        file.seek((page - 1) * size)
        file.write(content.replace(b"moment", b"mOment"))
    assert owner.call("get_moments")["items"] == []
    assert "Rebuilt its damaged indexes" in doctor(owner)["mended", "store"]
    assert_nothing_is_lost(owner)


def test_derived_data_is_made_again(owner, embedder):
    run_sql(owner, "DELETE FROM passages; DELETE FROM embedding_jobs; UPDATE ledger SET state='['")
    assert doctor(owner, env={}) == {
        ("mended", "indexes"): "Rebuilt the search index of 1 memory and the mood's cached states."
    }
    assert owner.dimensions()["valence"] == pytest.approx(0.175, abs=0.001)
    vectors = run_sql(owner, "SELECT vector FROM vectors")
    assert len(vectors) == 1

    run_sql(owner, "UPDATE vectors SET vector = zeroblob(length(vector))")
    assert ("mended", "indexes") in doctor(owner, "--rebuild", env={})
    assert run_sql(owner, "SELECT vector FROM vectors") == vectors
    assert doctor(owner) == {}


def test_a_half_downloaded_model(owner, embedder, tmp_path):
    source = cache_folder(DEFAULT_MODEL)
    copy = shutil.copytree(source, tmp_path / "hub" / source.name, symlinks=True)
    network = next(Path(copy).rglob("model_quantized.onnx")).resolve()
    assert network.is_relative_to(tmp_path.resolve())
    os.truncate(network, 1_000_000)
    env = NO_MODEL | {"HF_HOME": str(tmp_path)}
    assert "half-downloaded" in doctor(owner, env=env)["problem", "model"]
    assert "damaged" in owner.limbica("search", "pricing", env=env, check=False).stderr
    assert MOMENT in owner.limbica("search", "tiers", "--mode=keyword", env=env).stdout


def test_a_clock_set_back(owner):
    def tomorrow():
        return system_clock() + DAY

    with owner.app(clock=tomorrow) as app:
        app.call("feel", {"label": "grief", "intensity": 1})
    assert "set back" in doctor(owner)["problem", "clock"]
    owner.call("feel", label="calm")
    with owner.app(clock=tomorrow) as app:
        labels = {event["label"] for event in app.call("get_mood", {})["why"]}
    assert labels == {"joy", "grief", "calm"}


def test_gaps_are_found_and_filled_on_each_database(agent):
    def health():
        report = agent.call("check_health")
        return report["unindexed"], report["mood_is_sound"]

    agent.add_moment(MOMENT)
    agent.archive_conversation("A call", "Sam: the kiln is booked for Friday")
    for label in ("joy", "fear"):
        agent.call("feel", label=label)
    assert health() == (0, True)
    with agent.mind().writing() as tx:
        tx.run("DELETE FROM passages WHERE entity_id = :entity")
        tx.run("UPDATE ledger SET intensity = 0.9 WHERE entity_id = :entity AND emotion = 'joy'")
    assert health() == (2, False)
    assert agent.call("rebuild_derived")["next"] is None
    assert health() == (0, True)
    assert "kiln" in agent.search_memories("kiln")["items"][0]["text"]
