import json
import os
import resource
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import limbica
from limbica import Limbica
from limbica.runtime.resident import address, client
from tests.support.processes import LIMBICA, cli_call, run_cli, wait_until
from tests.support.resident import has_closed_the_store, has_ended, resident_of, residents_of
from tests.support.transcript_files import write_session


def search(query, *options, **more):
    found = json.loads(run_cli("search", query, "--json", *options, **more).stdout)
    return [item["text"] for item in found["items"]]


def status():
    return json.loads(run_cli("status", "--json").stdout)


def test_it_starts_once_for_many_and_ends_on_stop(home):
    cli_call("add_moment", event="Sam adopted a greyhound")
    assert (status()["resident"], status()["backlog"]) == (None, 1)
    command = [*LIMBICA, "search", "who has a dog?"]
    searches = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(6)]
    assert all("greyhound" in one.communicate(timeout=120)[0] for one in searches)
    [process] = residents_of(home)
    assert (status()["resident"]["pid"], status()["backlog"]) == (process.pid, 0)

    path = Path(address.socket_path(home))
    assert [stat.S_IMODE(one.stat().st_mode) for one in (path.parent, path)] == [0o700, 0o600]
    assert process.net_connections("inet") == []

    assert str(process.pid) in run_cli("stop").stdout
    wait_until(lambda: has_ended(process))
    assert (status()["resident"], path.exists()) == (None, False)
    assert "No resident process" in run_cli("stop").stdout


def test_a_warm_search_loads_nothing_heavy():
    search("a")
    traced = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "limbica", "search", "a"],
        capture_output=True,
        text=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in traced.stderr.splitlines()}
    assert "Nothing found" in traced.stdout
    assert "limbica.runtime.resident.client" in loaded
    assert not loaded & {"click", "apsw", "numpy", "subprocess", "limbica.runtime.app"}


def test_a_command_fails_as_it_does_alone():
    for arguments in (["search"], ["search", "a", "--mode", "fuzzy"], ["recall", " "]):
        shared, alone = (
            run_cli(*arguments, env={"LIMBICA_RESIDENT": switch}, check=False) for switch in "10"
        )
        assert shared.returncode
        assert (shared.returncode, shared.stderr) == (alone.returncode, alone.stderr)


def test_the_switch_and_the_python_class_do_without(home):
    search("a", env={"LIMBICA_RESIDENT": "0"})
    with Limbica.open() as memory:
        memory.search_memories("a")
    assert residents_of(home) == []


def test_it_ends_when_idle(home):
    search("a", env={"LIMBICA_RESIDENT_IDLE": "1"})
    wait_until(lambda: not residents_of(home))


@pytest.mark.parametrize("gone", ["folder", "store"])
def test_it_ends_when_its_data_goes(home, gone):
    cli_call("add_moment", event="The old store")
    assert search("store") == ["The old store"]
    process = resident_of(home)
    wait_until(lambda: has_closed_the_store(home))
    shutil.rmtree(home) if gone == "folder" else (home / "limbica.db").unlink()
    wait_until(lambda: has_ended(process))
    cli_call("add_moment", event="The new store")
    assert search("store") == ["The new store"]


def test_it_ends_when_the_package_changes(home, tmp_path):
    copy = shutil.copytree(Path(limbica.__file__).parent, tmp_path / "site" / "limbica")
    search("a")
    other_installation = resident_of(home)
    search("a", env={"PYTHONPATH": str(copy.parent)})
    process = resident_of(home)
    wait_until(lambda: has_ended(other_installation))
    os.utime(copy / "settings.py")
    wait_until(lambda: has_ended(process))


def test_a_stuck_one_is_passed_by_and_can_be_stopped(home):
    cli_call("add_moment", event="Sam adopted a greyhound")
    search("dog")
    process = resident_of(home)
    wait_until(lambda: has_closed_the_store(home))  # Or it may be stopped holding a lock.
    process.suspend()
    os.utime(home / address.LOCK_FILE, (0, 0))  # A young process is given more time.
    assert search("dog") == ["Sam adopted a greyhound"]
    run_cli("stop")
    wait_until(lambda: has_ended(process))


def test_a_client_that_cannot_start_one_does_the_work(home):
    cli_call("add_moment", event="Sam adopted a greyhound")
    (home / address.LOCK_FILE).mkdir()
    assert search("dog") == ["Sam adopted a greyhound"]
    assert client.status(home) is None
    (home / address.LOCK_FILE).rmdir()


def test_a_copy_of_the_store_may_be_put_back_under_it(home, tmp_path):
    cli_call("add_moment", event="Saw otters")
    older = shutil.copy(home / "limbica.db", tmp_path)
    cli_call("add_moment", event="Fed the parrot")
    assert search("parrot")[0] == "Fed the parrot"
    wait_until(lambda: has_closed_the_store(home))
    shutil.copyfile(older, home / "limbica.db")
    for number in range(5):
        cli_call("add_moment", event=f"Sold tractor {number}")
    assert len(search("tractor", "--mode", "keyword")) == 5
    assert search("parrot", "--mode", "keyword") == []


def test_none_starts_where_its_id_cannot_be_written(home):
    cli_call("add_moment", event="Sam adopted a greyhound")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    run_cli("search", "dog", preexec_fn=fill_the_disk, check=False)
    assert residents_of(home) == []
    assert search("who has a dog?") == ["Sam adopted a greyhound"]


def test_it_stops_though_its_lock_names_no_process(home):
    search("a")
    process = resident_of(home)
    (home / address.LOCK_FILE).write_bytes(b"")
    assert str(process.pid) in run_cli("stop").stdout
    wait_until(lambda: has_ended(process))


def test_one_from_a_sandbox_that_hides_a_host_does_not_keep_it_from_capture(user, home, clock):
    hide = 'mount -t tmpfs none "$HOME/.claude" && exec "$@"'
    sandbox = [shutil.which("unshare"), "--map-root-user", "--mount", "sh", "-c", hide, "sh"]
    env = {"PATH": os.defpath, "LIMBICA_RESIDENT": "1", "LIMBICA_HOME": str(home)}
    env["HF_HOME"] = os.environ["HF_HOME"]
    user.limbica("install", "claude-code", "--capture")
    if not sandbox[0] or user.run(*sandbox[:3], "true", env=env, check=False).returncode:
        pytest.skip("It needs user namespaces.")
    user.run(*sandbox, *LIMBICA, "search", "a", env=env)
    confined = resident_of(home)

    path = user.write(".claude/projects/shop/one.jsonl", "")
    write_session(path, ["Move the exporter to the quince queue.", "Done."], clock)
    user.limbica("hook", "stop", input=json.dumps({"transcript_path": str(path)}), env=env)

    wait_until(lambda: user.call("get_conversations")["items"])
    wait_until(lambda: has_ended(confined))
    user.limbica("capture")  # Waits for the one in the background.
