"""Capture and the hook, through real installs in a scratch home."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from limbica.domain.entities import EntityName
from limbica.jobs import capture
from tests.ingest import samples
from tests.ingest.samples import TALK
from tests.support.processes import mcp_session, wait_until


@pytest.fixture
def allowing(user):
    user.limbica("install", "claude-code", "--capture")
    return user


def claude_session(user, project, talk=TALK):
    (user.home / project / ".git").mkdir(parents=True)
    start = datetime.now(UTC) - timedelta(minutes=len(talk))
    rows = samples.claude_code_rows(talk, start, project, user.home / project)
    samples.write_rows(user.home / ".claude" / "projects" / project / "s.jsonl", rows)


def sources(user):
    return [conversation["source"] for conversation in user.call("get_conversations")["items"]]


def no_other_capture(user):
    return capture.turn(user.data_folder, EntityName(), background=False)


def test_capture_before_there_is_a_data_folder_says_what_is_missing(user):
    assert not user.data_folder.exists()
    assert "No host allows capture" in user.limbica("capture").stderr
    assert user.data_folder.stat().st_mode & 0o777 == 0o700


def test_only_hosts_that_allow_it_are_read_and_only_for_their_entity(user):
    claude_session(user, "shop")
    user.limbica("install", "claude-code", "--no-capture")
    user.limbica("install", "codex", "--capture")
    samples.write_rows(user.home / ".codex/sessions/2026/3/4/rollout-1.jsonl", samples.codex_rows())
    assert "No host allows capture" in user.limbica("--entity", "other", "encode").stderr
    result = json.loads(user.limbica("capture", "--json").stdout)
    assert (result["imported"]["conversations"], result["encoded"]["messages"]) == (1, 3)
    assert sources(user) == ["codex"]
    assert json.loads(user.limbica("encode", "--json").stdout)["messages"] == 0


def test_the_hook_gives_what_just_ended_to_its_own_project_with_no_model(allowing):
    claude_session(allowing, "shop", [*TALK, ("assistant", "A long answer.\n" * 30)])
    claude_session(allowing, "blog", [("user", "Fix the feed.")])

    def hook(project):
        request = json.dumps({"cwd": str(allowing.home / project)})
        listing_imports = {"PYTHONPROFILEIMPORTTIME": "1"}
        return allowing.limbica("hook", "session-start", input=request, env=listing_imports)

    with no_other_capture(allowing):
        shop, blog = hook("shop"), hook("blog")
    assert "billing job" in shop.stdout
    assert ("billing job" in blog.stdout, "Fix the feed" in blog.stdout) == (False, True)
    assert not [name for name in ("numpy", "onnxruntime", "pydantic") if name in shop.stderr]


def test_an_mcp_server_starts_a_capture_that_outlives_it(allowing):
    claude_session(allowing, "shop")
    with mcp_session():
        pass
    wait_until(lambda: allowing.call("get_mood")["why"])
    with no_other_capture(allowing):
        assert sources(allowing) == ["claude-code"]
        assert allowing.call("embed_pending", seconds=0)["pending"] == 0
    assert "Thank" not in (allowing.data_folder / capture.LOG_FILE).read_text()


def test_a_background_capture_yields_to_a_running_one(allowing):
    claude_session(allowing, "shop")
    with no_other_capture(allowing):
        allowing.limbica("capture", "--background")
    assert sources(allowing) == []
