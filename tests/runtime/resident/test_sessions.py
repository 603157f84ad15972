import json
import subprocess

import psutil
import pytest

from limbica.domain import limits
from limbica.runtime.resident import client
from tests.support.agent import ids
from tests.support.processes import cli_call, mcp_session, run_cli, wait_until
from tests.support.resident import has_ended, has_loaded, resident_of, residents_of
from tests.surfaces.mcp.test_server import CORE_TOOLS, RawServer

KEY = "sk-ant-api03-" + "a1B2c3D4" * 6


def kill(home):
    process = resident_of(home)
    process.kill()
    wait_until(lambda: has_ended(process))


def test_each_client_stays_itself(home, tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path / "rocket"], check=True)
    own = {"LIMBICA_ENTITY": "reviewer", "LIMBICA_REDACT": "0", "TZ": "Asia/Tokyo"}
    with (
        mcp_session("--tools", "core", env=own, cwd=tmp_path / "rocket") as first,
        mcp_session(cwd=tmp_path) as second,
        mcp_session(env={"LIMBICA_MODEL": "./no-model"}, cwd=tmp_path) as third,
    ):
        theirs, ours = (
            session.call("add_moment", event=f"The key is {KEY}", date="2026-03-01T09:00")
            for session in (first, second)
        )
        assert (theirs["project"], theirs["redacted"], theirs["date"][11:13]) == ("rocket", 0, "00")
        assert (ours["redacted"], ours["date"][11:13]) == (1, "09")
        assert ours["project"] != "rocket"
        assert ids(first.call("search_memories", query="the key")) == [theirs["id"]]
        assert ids(second.call("search_memories", query="the key")) == [ours["id"]]
        assert str(tmp_path / "no-model") in third.error("search_memories", query="the key")
        assert {tool.name for tool in first.request("list_tools").tools} == CORE_TOOLS
        assert len(second.request("list_tools").tools) > len(CORE_TOOLS)
        assert client.status(home)["clients"] == 3
        assert not any(name.startswith("LIMBICA_") for name in resident_of(home).environ())
        # The entity's zone is named only to a reader whose own clock differs.
        for zone, is_named in (("Pacific/Honolulu", True), ("UTC", False)):
            shown = run_cli("search", "the key", env={"TZ": zone}).stdout
            assert ("2026-03-01 UTC" in shown) == is_named


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_a_session_outlives_the_process(home, mode):
    with mcp_session(mode=mode) as session:
        saved = session.call("add_moment", event="Sam adopted a greyhound")
        kill(home)
        assert ids(session.call("search_memories", query="who has a dog?")) == [saved["id"]]
        run_cli("stop")
        wait_until(lambda: not residents_of(home))
        assert ids(session.call("get_moments")) == [saved["id"]]


def test_writes_that_were_under_way_are_stored_once(home):
    server, count = RawServer(), 150
    assert not has_loaded(server.process.pid, "pydantic_core")
    for number in range(count):
        params = {"name": "add_moment", "arguments": {"event": f"Note {number}"}}
        server.send({"id": number, "method": "tools/call", "params": params})
    replies = [json.loads(server.process.stdout.readline())]
    kill(home)
    replies += [json.loads(server.process.stdout.readline()) for _ in range(count - 1)]
    server.close()
    assert sorted(reply["id"] for reply in replies) == list(range(count))
    assert all(not reply["result"]["isError"] for reply in replies)
    assert cli_call("get_overview")["counts"]["moment"] == count


def test_a_host_that_reuses_an_id_gets_both_writes():
    server = RawServer()
    for _ in range(2):
        server.call("add_moment", event="Twice \ud800")
    too_long = server.call("add_moment", event="x" * limits.REQUEST_BYTES)
    assert "32 MB" in too_long["error"]["message"]
    assert len(server.call("get_moments")["result"]["structuredContent"]["items"]) == 2
    server.close()


def test_a_session_that_finds_no_process_serves_itself(home):
    server = RawServer()
    server.call("add_moment", event="Before")
    kill(home)
    (home / "resident.lock").unlink()
    (home / "resident.lock").mkdir()
    found = server.call("get_moments")["result"]["structuredContent"]
    assert [item["event"] for item in found["items"]] == ["Before"]
    assert not [one for one in psutil.Process(server.process.pid).children() if not has_ended(one)]
    server.close()
    (home / "resident.lock").rmdir()


def test_a_hook_runs_there_in_its_own_folder(home, tmp_path):
    for name in ("rocket", "garden"):
        subprocess.run(["git", "init", "--quiet", tmp_path / name], check=True)
        run_cli("remember", f"Café plans for the {name}", cwd=tmp_path / name)
    for name, other in (("rocket", "garden"), ("garden", "rocket")):
        told = run_cli("hook", "session-start", input="{}", cwd=tmp_path / name).stdout
        assert f"Café plans for the {name}" in told
        assert other not in told
    wait_until(lambda: has_loaded(resident_of(home).pid, "onnxruntime"))
