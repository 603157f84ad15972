"""The mood reaches each host's model, and the model's tool calls reach the store."""

import base64
import io
import json
import socket
import subprocess

import pytest
from PIL import Image

from tests.support.processes import wait_until

pytestmark = pytest.mark.real_hosts

NOTE = "A note from a real turn"


def moments(host):
    return [item["event"] for item in host.call("get_moments")["items"]]


def test_the_model_gets_the_mood_and_its_tool_call_is_stored(host):
    host.install()
    host.limbica("feel", "betrayal", "--intensity", "0.7", "--trigger", "the leaked plan")
    mood = host.call("get_mood")["text"]
    assert "hurt" in mood

    requests = host.turn("hello", tool="add_moment", event=NOTE)
    assert mood in json.dumps(requests[0], ensure_ascii=False)
    assert moments(host) == [NOTE]


@pytest.mark.parametrize("name", ["claude-code", "codex"])
def test_the_model_gets_an_image_once_and_as_an_image(open_host, name):
    host, picture = open_host(name), io.BytesIO()
    host.install()
    Image.effect_noise((64, 64), 60).save(picture, "PNG")
    encoded = base64.b64encode(picture.getvalue()).decode()
    stored = host.call("store_screenshot", image=encoded, description="Noise")

    sent = json.dumps(host.turn("Look", tool="get_image", id=stored["id"])[-1])
    assert '"type": "image"' in sent or '"type": "input_image"' in sent
    assert sent.count(host.call("get_image", id=stored["id"])["image"][:200]) == 1


def test_codex_has_our_tools_at_once_and_runs_without_them_if_limbica_is_broken(open_host):
    host = open_host("codex")
    host.install()
    assert "search_memories" in json.dumps(host.turn("hello")[0]["tools"])
    (host.data_folder / "bin" / "limbica-launch").unlink()
    assert host.turn("hello")


def test_openclaw_is_connected_in_the_workspace_that_it_is_set_to_use(open_host):
    host = open_host("openclaw")
    host.config["agents"]["defaults"]["workspace"] = "~/elsewhere"
    host.write(".openclaw/openclaw.json", host.config)
    host.install()
    sent = json.dumps(host.turn("hello"))
    assert "## Mood and memory" in sent
    assert "<limbica-briefing>" in sent


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_group_gets_the_mood_but_no_trigger_and_if_listed_no_tool(open_host, is_listed):
    host = open_host("openclaw")
    groups = {"channels": {"telegram": {"groups": {"*": {}}}}} if is_listed else {}
    host.write(".openclaw/openclaw.json", host.config | groups)
    host.install()
    host.limbica("feel", "betrayal", "--intensity", "0.7", "--trigger", "the leaked plan")

    group = ("--session-key", "agent:main:telegram:group:-100123")
    requests = json.dumps(host.turn("hello", *group, tool="add_moment", event=NOTE))
    assert "I feel hurt" in requests
    assert "leaked" not in requests
    assert moments(host) == ([] if is_listed else [NOTE])


def test_openclaws_cron_runs_our_jobs_in_place_of_the_old_ones(open_host):
    host = open_host("openclaw")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host.config["gateway"] |= {"port": port, "auth": {"mode": "token", "token": "for-this-test"}}
    host.write(".openclaw/openclaw.json", host.config)

    def jobs():
        listing = json.loads(host.cli("cron", "list", "--all", "--json").stdout)["jobs"]
        return [job for job in listing if job["name"].startswith(("limbica", "amygdala"))]

    env = host.env | {"HOME": str(host.home)}
    with subprocess.Popen(["openclaw", "gateway", "run"], env=env, cwd=host.home) as gateway:
        try:
            wait_until(lambda: host.cli("cron", "status", check=False).returncode == 0, 240)
            host.cli("cron", "add", "--name=amygdala-decay", "--every=6h", "--command=true")
            for _ in range(2):
                host.limbica("install", "openclaw", "--with-cron", env=host.env)
            decay, encoding = sorted(jobs(), key=lambda job: job["name"])
            assert (decay["name"], encoding["name"]) == ("limbica-decay", "limbica-encoding")

            events = host.workspace / "memory" / "brain-events.jsonl"
            host.cli("cron", "run", decay["id"])
            wait_until(lambda: events.exists() and '"decay"' in events.read_text())
            host.limbica("uninstall", "openclaw", env=host.env)
            assert jobs() == []
        finally:
            gateway.terminate()


def test_the_model_cannot_erase_where_nobody_can_be_asked(host):
    host.install("--tools", "all")
    note = host.call("add_moment", event=NOTE)
    assert host.turn("hello", tool="release_memory", id=note["id"])
    assert moments(host) == [NOTE]


def test_opencodes_small_model_is_told_nothing(open_host):
    host, name = open_host("opencode"), ".config/opencode/opencode.json"
    config = json.loads((host.home / name).read_bytes()) | {"small_model": "mock/small"}
    config["provider"]["mock"]["models"]["small"] = {}
    host.write(name, config)
    host.install()
    host.call("add_moment", event="The staging database listens on port 9443", date="2020-01-01")
    for number in range(40):
        host.call("add_moment", event=f"Invoice {number} was sent. " + "It is long. " * 30)
    host.limbica("search", "port", env=host.env)

    own = json.dumps(host.turn("Which port does the staging database listen on?"))
    small = json.dumps([one for one in host.model.requests if one["model"] == "small"])
    assert "<limbica-briefing>" in own
    assert "9443" in own
    assert "Which port" in small
    assert "limbica-" not in small
