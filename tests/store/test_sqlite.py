import shutil
from contextlib import closing

import apsw
import pytest

from benchmarks import kills
from limbica import Limbica
from limbica.domain.errors import StoreError
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.store import schema
from tests.support.processes import cli_call


def test_writers_that_are_killed_at_random_lose_nothing_acknowledged(home, embedder):
    outcome = kills.kill_writers(home, 8)
    assert outcome.acknowledged
    assert set(kills.faults(home, outcome).values()) == {0}


def test_a_store_from_a_newer_version_is_refused_untouched(home):
    cli_call("add_moment", event="precious")
    with closing(apsw.Connection(str(home / "limbica.db"))) as connection:
        connection.pragma("user_version", schema.current_version() + 1)
    before = {file.name: file.read_bytes() for file in home.iterdir()}
    with Limbica.open() as memory, pytest.raises(StoreError, match="newer version"):
        memory.add_moment("more")
    assert {file.name: file.read_bytes() for file in home.iterdir()} == before


def test_erasing_a_memory_reads_no_table_from_end_to_end(home):
    cli_call("add_moment", event="precious")
    with closing(apsw.Connection(str(home / "limbica.db"))) as connection:
        connection.pragma("foreign_keys", True)
        erase = "EXPLAIN QUERY PLAN DELETE FROM memories WHERE entity_id = 1 AND seq = 1"
        steps = [row[-1] for row in connection.execute(erase)]
    assert len(steps) > 10
    assert [step for step in steps if "(entity_id=? AND " not in step] == []


def test_another_programs_database_is_left_alone(home):
    home.mkdir()
    with closing(apsw.Connection(str(home / "limbica.db"))) as connection:
        connection.execute("CREATE TABLE theirs (x)")
    with Limbica.open() as memory, pytest.raises(StoreError, match="another program's"):
        memory.add_moment("more")


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration with the given script."""

    def add(script):
        folder = shutil.copytree(schema._FOLDER, tmp_path / "migrations")
        (folder / f"{schema.current_version() + 1:04}_next.sql").write_text(script)
        monkeypatch.setattr(schema, "_FOLDER", str(folder))
        schema._files.cache_clear()

    yield add
    schema._files.cache_clear()


def test_a_migration_keeps_the_data_and_a_copy(home, next_release):
    moment = cli_call("add_moment", event="precious")
    version = schema.current_version()
    next_release("ALTER TABLE memories ADD COLUMN shine TEXT;")
    with Limbica.open() as memory:
        assert memory.get_memory(moment["id"])["event"] == "precious"
        copy = home / f"limbica.db.format-{version}"
        assert b"precious" in copy.read_bytes()


def test_a_failed_migration_changes_nothing(next_release):
    moment = cli_call("add_moment", event="precious")
    next_release("DELETE FROM memories; SELECT broken FROM nowhere;")
    with Limbica.open() as memory, pytest.raises(apsw.SQLError):
        memory.get_moments()
    assert cli_call("get_memory", id=moment["id"])["event"] == "precious"


def test_a_write_after_the_folder_is_deleted_is_refused(home):
    with Limbica.open() as memory:
        memory.add_moment("before")
        shutil.rmtree(home)
        with pytest.raises(StoreError, match="deleted"):
            memory.add_moment("after")


def test_a_write_after_the_store_is_replaced_is_kept(home):
    with Limbica.open() as memory:
        memory.add_moment("before")
        shutil.rmtree(home)
        cli_call("add_moment", event="in the new store")
        memory.add_moment("after")
    assert [one["event"] for one in cli_call("get_moments")["items"]] == [
        "after",
        "in the new store",
    ]


def test_a_write_during_which_the_store_is_deleted_is_not_acknowledged(home):
    with Limbica.open() as memory, App(Settings(home)) as app:
        memory.add_moment("before")
        with pytest.raises(StoreError, match="not saved"), app.services.database.write():
            (home / "limbica.db").unlink()


def test_released_text_leaves_the_log_once_a_reader_has_finished(home, monkeypatch):
    monkeypatch.setattr("limbica.store.sqlite.database._SCRUB_WAIT_MILLISECONDS", 0)
    with Limbica.open() as memory, App(Settings(home)) as backup:
        moment = memory.add_moment("the biopsy")
        with backup.services.database.read():
            assert "limbica.db-wal" in memory.release_moment(moment["id"])["not_reached"][-1]
        assert b"biopsy" not in (home / "limbica.db-wal").read_bytes()
        assert not (home / "limbica.db-scrub").exists()
