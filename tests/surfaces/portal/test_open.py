import re
import socket
from contextlib import suppress

import httpx2
import psutil
import pytest

from tests.support.processes import cli_call, run_cli


def test_open_starts_a_server_once_and_logs_in(database_url, monkeypatch):
    monkeypatch.setenv("LIMBICA_DATABASE_URL", database_url or "")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    first = run_cli("open", "--no-browser", "--port", port)
    server = psutil.Process(int(re.search(r"process (\d+)", first.stderr)[1]))
    try:
        second = run_cli("open", "--no-browser", "--port", port)
        assert "Started" not in second.stderr
        with httpx2.Client(follow_redirects=True, trust_env=False) as browser:
            page = browser.get(second.stdout.strip())
        assert (page.status_code, page.url.path) == (200, "/home/agent/mind")
        assert f":{port}, process {server.pid}" in run_cli("status").stdout
        assert "Stopped the server" in run_cli("stop").stdout
        assert "Server    not running" in run_cli("status").stdout
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
    finally:
        with suppress(psutil.NoSuchProcess):
            server.kill()


def test_the_demo_fills_every_category_once(monkeypatch, embedder):
    assert "limbica --entity demo/agent open" in run_cli("demo").stdout
    monkeypatch.setenv("LIMBICA_ENTITY", "demo/agent")
    counts = cli_call("get_overview")["counts"]
    assert len(counts) == 16
    kinds = {note["learned"]["kind"] for note in cli_call("get_learned")["items"]}
    assert kinds == {"rule", "preference", "fact", "decision", "thread"}
    events = {one["event"] for one in cli_call("get_activity")["items"]}
    assert events == {"briefing", "reminder", "learned"}
    assert "fix" in {
        one["reason"] for one in cli_call("get_activity", session="codex-day-33")["items"]
    }
    assert "filled already" in run_cli("demo").stdout
    assert cli_call("get_overview")["counts"] == counts
