"""Over random folders, rules and histories, each text is told only where it may be."""

import json
import random
import re

import pytest

from limbica.domain.errors import ForbiddenError
from limbica.domain.projects import OWNER
from tests.support.folders import repository, set_rule
from tests.support.processes import mcp_session
from tests.support.sweep import every_reply
from tests.support.transcript_files import capture_files, stored_bytes, write_session

_TOPIC = "the release checklist"
_WRITES = (
    ("add_moment", "event", {"tags": None}),
    ("add_insight", "content", {}),
    ("add_decision", "decision", {}),
    ("record_session", "summary", {"open_threads": None}),
    ("add_wisdom", "summary", {}),
    ("capture_inner_state", "narrative_kernel", {}),
    ("record_emotional_state", "contributing_factors", {"primary_state": "joy", "intensity": 9}),
)
_TOLD = (
    ("get_startup", {"max_chars": 100_000}),
    ("get_reminders", {"prompt": f"Go through {_TOPIC}.", "max_chars": 100_000}),
    ("get_mood", {}),
    ("get_relevant_wisdom", {"situation": _TOPIC}),
    ("check_resonance", {"cue": _TOPIC, "min_score": 0}),
)


def owners_in(reply):
    return {int(number) for number in re.findall(r"zebra(\d)", reply)}


@pytest.mark.parametrize("seed", range(3))
def test_no_text_is_told_in_another_project_or_found_outside_its_private_folder(
    agent, home, clock, tmp_path, seed
):
    dice = random.Random(seed)
    # The names clash, with each other and with `personal`.
    folders = [tmp_path / f"p{n}" / dice.choice(["api", "api", "personal"]) for n in range(6)]
    rules = ["private", "ignore", "entity", None, None, dice.choice(["private", "project"])]
    dice.shuffle(rules)
    settings = {"private": True, "ignore": True, "entity": "work", "project": "api-docs"}
    for folder, rule in zip(folders, rules, strict=True):
        repository(folder) if dice.random() < 0.5 else folder.mkdir(parents=True)
        if rule:
            set_rule(home, dice.choice([folder, folder.parent]), **{rule: settings[rule]})
    ids = []
    for step, n in enumerate(dice.sample(list(range(6)) * 5, 30)):
        text = f"Always go through {_TOPIC} for zebra{n}."
        if step % 4 == 0:
            talk = [f"I am so happy, thank you! {text}", f"I have not finished zebra{n} yet."]
            capture_files(agent, write_session(tmp_path / f"{step}.jsonl", talk, clock, folders[n]))
            continue
        name, field, more = dice.choice(_WRITES)
        arguments = {key: value or f"zebra{n}" for key, value in more.items()} | {field: text}
        if rules[n] == "private" and name.startswith("add_"):
            arguments["project"] = dice.choice(["", "api"])
        ids.append(agent.app.caller_in(folders[n]).by_name(name, arguments)["id"])
    ids += [one["id"] for one in agent.app.call("get_conversations", {}, project=OWNER)["items"]]
    agent.dream()

    names = [agent.app.projects.place(folder).project for folder in folders]
    private = {n for n, rule in enumerate(rules) if rule == "private"}
    for n, folder in enumerate(folders):
        call = agent.app.caller_in(folder).by_name
        assert owners_in(json.dumps([call(*told) for told in _TOLD])) == {n}
    for n in (*private, rules.index(None)):
        call = agent.app.caller_in(folders[n]).by_name
        assert owners_in(every_reply(call, _TOPIC, ids, names)) & private == {n} & private
    found = owners_in(every_reply(agent.app.call, _TOPIC, ids, names))
    assert found == set(range(6)) - private - {rules.index("entity")}


def test_sessions_follow_their_folders_rules(open_agent, home, clock, tmp_path):
    agent = open_agent()
    for name, rule in (("skip", {"ignore": True}), ("job", {"entity": "work"}), ("own", {})):
        folder = set_rule(home, tmp_path / name, **rule)
        write_session(tmp_path / f"{name}.jsonl", [f"I love {name}zebra, thanks!"], clock, folder)
    capture_files(agent, *tmp_path.glob("*.jsonl"))
    for one, project in ((agent, "own"), (open_agent("work"), "job")):
        assert [c["project"] for c in one.get_conversations()["items"]] == [project]
        assert [f["project"] for f in one.list_memories("emotional_state")["items"]] == [project]
    assert b"skipzebra" not in stored_bytes(home)


def test_nothing_leaves_a_private_folder(agent, home, tmp_path):
    call = agent.app.caller_in(set_rule(home, tmp_path / "diary", private=True)).by_name
    moment = call("add_moment", {"event": "Lithium, 300 mg."})
    for name, arguments in (
        ("update_memory", {"id": moment["id"], "project": ""}),
        ("tag_memories", {"ids": [moment["id"]], "project": "shop"}),
        ("set_profile", {"section": "research", "name": "Lithium", "text": "300 mg"}),
        ("send_message", {"text": "Lithium"}),
    ):
        with pytest.raises(ForbiddenError, match="private folder"):
            call(name, arguments)


def test_a_private_folder_holds_through_a_server(server, agent, home, tmp_path):
    from limbica.domain.access import Grant
    from limbica.runtime.app import App
    from limbica.settings import Settings

    token = agent.app.admin.create_token(Grant(agent.app.entity))["token"]
    diary = set_rule(tmp_path / "client", tmp_path / "diary", private=True)
    with App(Settings(tmp_path / "client", url=server.url, token=token)) as client:
        client.caller_in(diary).by_name("add_moment", {"event": "Lithium, 300 mg."})
        assert client.caller_in(diary).by_name("get_moments", {})["items"]
        assert not client.caller_in(tmp_path).by_name("get_moments", {"project": "diary"})["items"]
        assert not client.call("get_moments", {})["items"]


def test_a_rule_holds_at_once_for_a_running_mcp_server(user, tmp_path):
    (diary := tmp_path / "diary").mkdir()
    with mcp_session(cwd=diary) as inside, mcp_session(cwd=tmp_path) as outside:
        moment = inside.call("add_moment", event="Lithium, 300 mg.")
        assert outside.call("get_memory", id=moment["id"])["project"] == "diary"
        assert "it is private" in user.limbica("folder", diary, "--private").stdout
        assert "no memory has the id" in outside.error("get_memory", id=moment["id"])
        assert inside.call("get_memory", id=moment["id"])
        assert user.limbica("folder").stdout == f"{diary}  private\n"
        user.limbica("folder", diary, "--reset")
        assert outside.call("get_memory", id=moment["id"])
