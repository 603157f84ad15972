"""The plugin's and the bundle's files, which repeat what an install declares."""

import json
import re
import sys
from pathlib import Path

import pytest

from limbica import __version__
from tests.support.processes import mcp_session

ROOT = Path(__file__).parents[2]
SETTINGS = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}


def hooks_in(path):
    return {
        event: (group.get("matcher"), hook["timeout"], re.search("hook .*", hook["command"])[0])
        for event, [group] in json.loads(path.read_text())["hooks"].items()
        for hook in group["hooks"]
    }


@pytest.mark.parametrize("host", SETTINGS)
def test_it_has_the_hooks_of_an_install_and_is_silent_beside_one(user, host):
    def briefing(path):
        script = ["/bin/sh", ROOT / "plugin/run.sh", host, "hook", "session-start"]
        variables = {"PATH": f"{path}:/usr/bin:/bin", "LIMBICA_HOME": str(user.data_folder)}
        return user.run(*script, env=variables, input="{}").stdout

    assert "pipx install ." in json.loads(briefing("/nonexistent"))["systemMessage"]
    assert "<limbica-briefing>" in briefing(Path(sys.executable).parent)
    user.limbica("install", host)
    assert briefing(Path(sys.executable).parent) == ""
    assert hooks_in(ROOT / f"plugin/hooks/{host}.json") == hooks_in(user.home / SETTINGS[host])


def test_beside_an_install_its_server_offers_nothing():
    with mcp_session("--tools", "none") as session:
        assert session.request("list_tools").tools == []


def test_every_manifest_has_this_version():
    manifests = [*ROOT.glob("plugin/.*/plugin.json"), ROOT / "bundle/manifest.json"]
    assert [json.loads(one.read_text())["version"] for one in manifests] == [__version__] * 3
