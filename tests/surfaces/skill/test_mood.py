"""The skill's scripts, run as cron runs them: with no variables and no PATH."""

import json
import re
import shutil
import subprocess

import pytest

from limbica.hosts.openclaw.skill import SCRIPTS
from tests.support.server import served


def test_the_lines_that_programs_parse(claw):
    def lines(*arguments):
        return claw.script(*arguments).stdout.splitlines()

    assert lines("get-state")[0] == "🎭 Emotional State"
    assert "Valence:    [██████░░░░] 0.10" in lines("get-state")
    assert "Overall mood: settled" in lines("load-emotion")
    assert lines("update-state", "--emotion", "joy", "--intensity", "0.8", "--trigger", "--ok") == [
        "✅ valence: 0.10 → 0.25 (delta: +0.15)",
        "✅ arousal: 0.30 → 0.40 (delta: +0.1)",
        "🎭 Logged emotion: joy (intensity: 0.8)",
    ]
    brief = ["Mood: joy | V:0.25 A:0.40 C:0.40 Cu:0.50 E:0.50 An:0.30 T:0.50"]
    assert lines("load-emotion", "--format", "brief") == lines("load-emotion", "brief") == brief
    assert lines("get-state", "--dimension", "valence") == ["valence: 0.25"]
    assert lines("get-state", "--json", "--dimension=valence") == ['{"valence": 0.25}']
    document = json.loads(claw.script("get-state", "--json").stdout)
    assert document["recentEmotions"][0]["trigger"] == "--ok"
    assert json.loads(claw.script("load-emotion", "json").stdout).keys() == claw.state().keys()
    assert lines("update-state", "--dimension", "energy", "--set", "0.7") == [
        "✅ Set energy = 0.70"
    ]
    assert lines("update-state", "--dimension", "valence", "--delta", "-2") == [
        "✅ valence: 0.25 → -1.00 (delta: -2)"
    ]
    assert f"Energy:       [{'█' * 14}{'░' * 6}]   0.70  energetic" in lines("visualize")
    assert [entry["label"] for entry in claw.state()["recentEmotions"]] == ["joy"]


def test_every_script_has_help_and_is_declared(claw):
    manual = (claw.skill / "SKILL.md").read_text(encoding="utf-8")
    assert str(claw.workspace / "brain-dashboard.html") in manual
    assert {path.stem for path in (claw.skill / "scripts").iterdir()} == SCRIPTS.keys()
    for name in SCRIPTS:
        assert f"`{name}.sh`" in manual
        assert f"Usage: {name}.sh" in claw.script(name, "--help").stdout


def test_intensity_is_read_in_any_locale_and_refused_out_of_range(claw):
    for text in ("5", "-3", "nan", "abc"):
        done = claw.script("update-state", "--emotion", "joy", "--intensity", text, check=False)
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.count("\n") == 1
        assert "from 0 to 1" in done.stderr
    assert claw.dimensions()["valence"] == 0.1
    german = {"LC_ALL": "de_DE.UTF-8", "PYTHONIOENCODING": "cp1252"}
    for text in ("0,8", "80%"):
        arguments = ("--emotion", "joy", "--intensity", text, "--trigger", "Đà Nẵng 🌧")
        assert "(intensity: 0.8)" in claw.script("update-state", *arguments, env=german).stdout
    assert [line["trigger"] for line in claw.log()] == ["Đà Nẵng 🌧"] * 2


def test_misuse_and_unknown_labels_are_not_called_success(claw):
    for *arguments, cause in [
        ("update-state", "Give --emotion"),
        ("update-state", "--emotion", "needs a value"),
        ("update-state", "--dimension", "mojo", "--set", "1", "dimension must be valence"),
        ("update-state", "--dimension", "energy", "--set", "inf", "--set must be a number"),
        ("get-state", "--jsno", "is not an option"),
        ("load-emotion", "yaml", "prose, brief or json"),
        ("log-event", "decay", "oops", "KEY=VALUE"),
    ]:
        done = claw.script(*arguments, check=False)
        assert done.returncode == 1
        assert cause in done.stderr
    done = claw.script("update-state", "--emotion", "joyy")
    assert done.stdout == ""
    assert "Near labels: joy" in done.stderr


def test_two_decay_runs_take_two_steps_and_a_dry_run_none(claw):
    claw.script("update-state", "--dimension", "valence", "--set", "0.9")
    assert "valence: 0.90 → 0.82 (rate: 0.1)" in claw.script("decay-emotion", "--dry-run").stdout
    assert "valence: 0.90 → 0.82 (rate: 0.1)" in claw.script("decay-emotion").stdout
    assert "valence: 0.82 → 0.75 (rate: 0.1)" in claw.script("decay-emotion").stdout
    assert claw.state()["dimensions"]["valence"] == pytest.approx(0.748, abs=0.001)
    assert claw.log("brain-events.jsonl")[-1]["event"] == "decay"


def test_a_six_hour_job_adds_nothing_to_what_time_has_done(agent, clock):
    agent.call("revise_mood", dimensions={"valence": 0.8}, at_install=True)
    for _ in range(4):
        clock.advance(hours=6)
        agent.call("top_up_decay")
    assert agent.get_mood()["dimensions"]["valence"] == pytest.approx(0.1 + 0.7 * 0.9**4, abs=1e-4)
    clock.advance(hours=2)
    after = agent.call("top_up_decay")["after"]
    assert after["valence"] == pytest.approx(0.1 + 0.7 * 0.9**5, abs=1e-4)


def test_log_event_and_sync(claw):
    pairs = ("found=2", "valence=-.85", "note=a=b", "id=007", "odd=nan", "type=other")
    assert claw.script("log-event", "encoding", *pairs, "key=ghp_" + "a1" * 18).stdout == ""
    [line] = claw.log("brain-events.jsonl")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", line.pop("ts"))
    values = {"found": 2, "valence": -0.85, "note": "a=b", "id": "007", "odd": "nan"}
    assert line == {"type": "amygdala", "event": "encoding", "key": "[redacted]", **values}

    (claw.workspace / "brain-dashboard.html").unlink()
    claw.script("sync-state", "--output", "elsewhere.md")
    assert "I feel settled" in (claw.home / "elsewhere.md").read_text(encoding="utf-8")
    assert (claw.workspace / "brain-dashboard.html").exists()


def test_fifty_scripts_at_once_lose_no_update(claw):
    def start(*arguments):
        command = [claw.skill / "scripts" / "update-state.sh", *arguments]
        return subprocess.Popen(command, env={}, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    running = [start("--emotion", "joy", "--trigger", f"win {n}") for n in range(30)]
    running += [start("--dimension", "energy", "--delta", "0.01") for _ in range(20)]
    while any(process.poll() is None for process in running):
        assert claw.state()["dimensions"]  # A reader never meets half a file.
    assert {(process.communicate()[1], process.returncode) for process in running} == {(b"", 0)}

    assert sorted(line["trigger"] for line in claw.log()) == sorted(f"win {n}" for n in range(30))
    assert len(claw.log("brain-events.jsonl")) == 50
    assert claw.state()["dimensions"]["energy"] == pytest.approx(0.7, abs=0.001)
    assert claw.state()["dimensions"] == pytest.approx(claw.dimensions(), abs=0.001)


def test_scripts_load_nothing_heavy(claw):
    launcher = claw.data_folder / "bin" / "limbica-launch"
    launcher.write_text(launcher.read_text().replace("-X utf8", "-X utf8 -X importtime"))
    strong = ("--emotion", "joy", "--intensity", "0.9", "--trigger", "a win")
    log = claw.script("update-state", *strong).stderr + claw.script("get-state").stderr
    loaded = [line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()]
    assert "apsw" in loaded
    assert {"numpy", "onnxruntime", "mcp", "pydantic", "fastapi", "click", "jinja2"}.isdisjoint(
        loaded
    )
    assert {"dataclasses", "inspect", "logging"}.isdisjoint(loaded)


def test_a_script_serves_the_workspace_that_is_meant(claw):
    second = claw.home / "second"
    refusal = claw.limbica("install", "openclaw", "--dir", second, check=False)
    assert "--entity NAME" in refusal.stderr
    assert not second.exists()
    claw.limbica("--entity", "bo", "install", "openclaw", "--dir", second)

    claw.script("update-state", "--emotion", "fear", env={"WORKSPACE": str(second)})
    claw.script("update-state", "--emotion", "joy", env={"LIMBICA_ENTITY": "bo"})
    assert [line["label"] for line in claw.log()] == ["joy"]
    assert '"fear"' in (second / "memory" / "emotional-log.jsonl").read_text()
    servers = json.loads((claw.home / ".openclaw/openclaw.json").read_text())["mcp"]["servers"]
    assert list(servers) == ["limbica", "limbica-bo"]

    copy = shutil.copytree(claw.workspace, claw.home / "copy")
    done = claw.run(copy / "skills/amygdala-memory/scripts/get-state.sh", check=False)
    assert f"not installed in the workspace {copy}" in done.stderr


def test_install_sh_repeats_the_install_also_after_a_move(user):
    user.limbica("--entity", "bo", "install", "openclaw", "--capture")
    user.script("update-state", "--emotion", "joy")
    output = user.run("./install.sh", cwd=user.skill).stdout
    assert "connected to home/bo" in output
    assert "transcripts are captured" in output
    assert "brain-dashboard.html" in output

    skill = user.workspace.rename(user.home / "moved") / "skills" / "amygdala-memory"
    user.run("./install.sh", cwd=skill)
    assert "Mood: joy" in user.run(skill / "scripts" / "load-emotion.sh", "brief").stdout
    assert (user.home / "moved/memory/emotional-log.jsonl").read_text().count("\n") == 1


def test_scripts_use_the_recorded_server_and_never_a_local_store(user, tmp_path):
    server_home = {"LIMBICA_HOME": str(tmp_path / "server")}
    token = user.limbica("--entity", "bo", "token", "create", env=server_home).stdout.strip()
    with served(env=server_home) as server:
        client = {"LIMBICA_URL": server.url, "LIMBICA_TOKEN": token}
        user.limbica("install", "openclaw", env=client)
        user.script("update-state", "--emotion", "joy", "--intensity", "0.8")
        mood = json.loads(user.limbica("mood", "--json", env=client).stdout)
    assert mood["dimensions"]["valence"] == user.state()["dimensions"]["valence"] == 0.25

    done = user.script("update-state", "--emotion", "joy", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "problem store" in user.limbica("doctor", env=client, check=False).stdout
    assert not (user.data_folder / "limbica.db").exists()
    assert not any(token.encode() in data for data in user.files().values())
    [record] = (user.data_folder / "installs").glob("*.json")
    assert record.stat().st_mode & 0o777 == 0o600
