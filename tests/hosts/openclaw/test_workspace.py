"""A bound workspace's files stay true, whichever side changes."""

import codecs
import json
import os
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbica.domain.injected import BLOCK_BEGIN, BLOCK_END
from limbica.domain.times import DAY
from limbica.hosts.openclaw.workspace import pages
from limbica.runtime.app import system_clock
from tests.support.processes import mcp_session

OLD_LOG = [
    {"label": "joy", "intensity": 0.8, "trigger": "shipped", "timestamp": "2026-01-30T10:00:00Z"},
    {"label": "worry", "intensity": "0,6", "trigger": "the audit", "timestamp": "2026-02-01T02:50"},
]
OLD_STATE = {
    "version": "1.0",
    "lastUpdated": "",
    "dimensions": {"valence": 0.62, "arousal": 0.4, "whimsy": 0.9},
    "baseline": {"valence": 0.2},
    "decayRates": {"arousal": 0.5},
    "recentEmotions": [*OLD_LOG, {"label": "pride", "timestamp": "2026-02-02T00:00:00Z"}],
    "lastProcessedSignal": "abc",
    "notes": {"mine": [1, "é"]},
}


@pytest.fixture
def veteran(user):
    """A user of the old skill."""
    user.write(user.state_file, OLD_STATE)
    user.write(user.log_file, "\n".join([*map(json.dumps, OLD_LOG), '{"label": "cut sh']))
    user.write(user.skill / "scripts" / "get-state.sh", "echo old")
    user.write(user.agents_file, "# My rules\n")
    return user


def edit(user, change, encode=str.encode):
    state = user.state()
    change(state)
    user.write(user.state_file, encode(json.dumps(state, indent=2)))


def feelings(user):
    items = user.call("list_memories", type="emotional_state")["items"]
    return {item["primary_state"]: item for item in items}


def test_adoption_happens_once_and_uninstall_puts_the_old_skill_back(veteran):
    before = veteran.files()
    veteran.limbica("install", "openclaw", "--dry-run")
    assert veteran.files() == before
    assert not veteran.data_folder.exists()

    output = veteran.limbica("install", "openclaw").stdout
    assert "Adopted 3 logged feelings" in output
    assert "Skipped 1 log entry" in output
    mood, state = veteran.call("get_mood"), veteran.state()
    assert (mood["dimensions"]["valence"], mood["baseline"]["valence"]) == (0.62, 0.2)
    assert (state["dimensions"]["whimsy"], state["decayRates"]) == (0.9, {"arousal": 0.5})
    assert (state["notes"], state["lastProcessedSignal"]) == (OLD_STATE["notes"], "abc")
    assert [entry["label"] for entry in state["recentEmotions"]] == ["pride", "worry", "joy"]
    assert feelings(veteran)["worry"]["intensity"] == 6
    assert veteran.log_file.read_text().count("shipped") == 1
    assert json.loads(veteran.log_file.read_text().splitlines()[-1])["label"] == "pride"
    assert set(before.values()) - set(veteran.files().values()) == {b"# My rules\n"}

    veteran.script("update-state", "--dimension", "valence", "--set", "-0.5")
    veteran.limbica("install", "openclaw")
    veteran.limbica("uninstall", "openclaw")
    assert veteran.agents_file.read_text() == "# My rules\n"
    assert [path.read_text() for path in veteran.skill.rglob("*.*")] == ["echo old"]
    with veteran.log_file.open("a") as log:
        log.write(json.dumps({"label": "calm", "timestamp": "2026-02-03T00:00:00Z"}) + "\n")
    veteran.limbica("install", "openclaw")
    assert len(veteran.call("list_memories", type="emotional_state")["items"]) == 4
    assert veteran.dimensions()["valence"] == pytest.approx(-0.5, abs=0.001)


def test_a_foreign_state_file_stops_the_install_and_stays(user):
    user.write(user.state_file, {"state": "engaged", "energy": "high"})
    before = user.files()
    done = user.limbica("install", "openclaw", check=False)
    assert done.returncode == 1
    assert "emotional-state.json has another tool's format" in done.stderr
    assert user.files() == before


def test_a_file_that_turns_foreign_or_broken_later(claw, capsys):
    edit(claw, lambda state: state.update(mine="kept"))
    claw.call("feel", label="joy", intensity=0.8)
    for number, broken in enumerate((b"", claw.state_file.read_bytes()[:90]), 1):
        claw.write(claw.state_file, broken)
        assert claw.dimensions()["valence"] == 0.25
        assert "rebuilt from the ledger" in capsys.readouterr().err
        assert (claw.state()["dimensions"]["valence"], claw.state()["mine"]) == (0.25, "kept")
        kept = sorted(claw.state_file.parent.glob("*.broken*"))
        assert (len(kept), kept[-1].read_bytes()) == (number, broken)

    claw.write(claw.state_file, {"state": "engaged"})
    claw.call("feel", label="anger", intensity=1)
    assert capsys.readouterr().err.count("another tool's format") == 1
    assert claw.state() == {"state": "engaged"}
    assert claw.call("get_mood")["text"] in claw.agents_file.read_text()


def test_hand_edits_are_judged_against_what_was_written(claw, capsys):
    def as_notepad_saves(text):
        return codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()

    edit(claw, lambda state: state["dimensions"].update(valence=0.75), as_notepad_saves)
    claw.call("feel", label="energized", intensity=0.8)
    state = claw.state()
    assert (state["dimensions"]["valence"], state["dimensions"]["energy"]) == (0.75, 0.7)
    assert [entry["label"] for entry in state["recentEmotions"]] == ["energized"]
    assert claw.state_file.read_bytes().endswith(b"}\r\n")

    def several(state):
        state["baseline"]["trust"] = 0.9
        state["decayRates"] = {"valence": 0}
        state["dimensions"].update(arousal="high", connection=7)
        state["recentEmotions"].append({"label": "nostalgia", "trigger": "by hand"})

    edit(claw, several, lambda text: f"// Mine\n{text[:-1].rstrip()},\n}}".encode())
    now = claw.dimensions()
    assert (now["trust"], now["connection"]) == (0.5, 1)
    assert "ignored dimensions.arousal" in capsys.readouterr().err
    assert [line["label"] for line in claw.log()] == ["energized", "nostalgia"]

    # The file is stale by now, which is no edit.
    with claw.app(clock=lambda: system_clock() + 30 * DAY) as app:
        later = app.call("get_mood", {})["dimensions"]
    assert (later["trust"], later["energy"], later["valence"]) == (0.9, 0.5, now["valence"])


def test_the_block_follows_decay_and_is_written_only_when_its_words_change(claw):
    claw.call("feel", label="anger", intensity=1, trigger="a secret", person="Sam")
    text = claw.agents_file.read_text()
    assert "irritable" in text
    assert "secret" not in text
    assert "Sam" not in text

    def inodes():
        return [path.stat().st_ino for path in (claw.agents_file, claw.state_file)]

    os.link(claw.agents_file, claw.home / "holds the inode")
    before = inodes()
    with claw.app() as app:
        app.refresh_files(app.entity)
    assert inodes() == before
    with claw.app(clock=lambda: system_clock() + 4 * DAY) as app:
        app.refresh_files(app.entity)
    assert "I feel settled." in claw.agents_file.read_text()


def test_a_change_over_mcp_is_in_the_files_when_the_call_returns(claw):
    with mcp_session() as session:
        felt = session.call("record_emotional_state", primary_state="grief", intensity=7)
        assert claw.log()[0]["id"] == claw.state()["recentEmotions"][0]["id"] == felt["id"]
        assert "I feel low" in claw.agents_file.read_text()


def test_a_released_trigger_is_in_no_file(veteran):
    veteran.limbica("install", "openclaw")
    secret = 'the "Đà Nẵng" affair'
    felt = veteran.call("feel", label="shame", intensity=0.9, trigger=secret)
    veteran.script("log-event", "update", f"trigger={secret}")
    veteran.script("generate-dashboard")
    veteran.write(veteran.workspace / "memory/emotional-signals.jsonl", {"text": f"On {secret}."})

    veteran.call("undo_emotion", id=felt["id"])
    veteran.call("release_memory", id=feelings(veteran)["worry"]["id"])
    for name, data in veteran.files().items():
        assert b"affair" not in data, name
        assert b"audit" not in data or name.endswith(".before-limbica"), name
    assert b"shipped" in veteran.log_file.read_bytes()
    assert b"cut sh" in veteran.log_file.read_bytes()

    veteran.limbica("uninstall", "openclaw")
    veteran.write(veteran.log_file, json.dumps(OLD_LOG[1]))
    veteran.limbica("install", "openclaw")
    assert "worry" not in feelings(veteran)


def test_markup_in_a_trigger_stays_one_line_of_text(claw):
    trigger = f"one\n# Heading\n</script>\n{BLOCK_END}\u2028![x](http://localhost/x)"
    claw.call("feel", label="joy", trigger=trigger)
    page = (claw.workspace / "AMYGDALA_STATE.md").read_text(encoding="utf-8")
    [line] = [line for line in page.splitlines() if "Heading" in line]
    assert line.startswith("- joy (0.5)")
    assert "<" not in page
    assert "](" not in page
    assert claw.agents_file.read_text().count(BLOCK_END) == 1
    assert claw.log()[0]["trigger"].startswith("one # Heading </script>")
    assert "\n# Heading" not in claw.script("load-emotion").stdout


def test_a_file_that_cannot_be_written_fails_no_call_and_catches_up(claw, capsys):
    claw.log_file.mkdir()
    claw.call("feel", label="joy", intensity=0.8)
    assert "emotional-log.jsonl: Is a directory" in capsys.readouterr().err
    assert claw.state()["dimensions"]["valence"] == 0.25
    claw.log_file.rmdir()
    claw.call("get_mood")
    assert [line["label"] for line in claw.log()] == ["joy"]


def test_lost_bookkeeping_repeats_no_line_and_a_lost_store_erases_no_log(claw):
    claw.call("feel", label="joy")
    [written] = claw.data_folder.glob("installs/*.written")
    written.write_bytes(b"")
    claw.call("feel", label="fear")
    assert [line["label"] for line in claw.log()] == ["joy", "fear"]

    (claw.data_folder / "limbica.db").unlink()
    claw.call("feel", label="calm")
    assert [line["label"] for line in claw.log()] == ["calm"]
    assert len(claw.log("emotional-log.jsonl.earlier")) == 2


def test_links_modes_and_line_endings_are_kept(user):
    real = user.write("dotfiles/AGENTS.md", "# Mine\r\n")
    real.chmod(0o640)
    user.write(user.log_file, json.dumps(OLD_LOG[0]) + "\r\n")
    user.agents_file.symlink_to(real)
    user.limbica("install", "openclaw")
    user.call("feel", label="grief", intensity=1)
    assert user.agents_file.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o640
    for data in (real.read_bytes(), user.log_file.read_bytes()):
        assert data.count(b"\n") == data.count(b"\r\n") > 1


@pytest.mark.parametrize(
    "original",
    [
        b"",
        b"# Rules\n",
        b"# No final newline",
        b"# Blank lines after\n\n\n",
        codecs.BOM_UTF8 + b"# Windows\r\n\r\nText\r\n",
        "# Wide é\r\n".encode("utf-16"),
        "# Legacy é\n".encode("cp1252"),
        f"{BLOCK_BEGIN}\nA marker with no partner, and `{BLOCK_END}` in a line.\n".encode(),
        b"---\ntitle: long\n---\n" + b"rule\n" * 5_000,
    ],
    ids=range(9),
)
def test_nothing_outside_the_block_is_touched(tmp_path, original):
    path = tmp_path / "AGENTS.md"
    path.write_bytes(original)
    for mood in ("I feel low.", "I feel warm."):
        pages.write_block(tmp_path, mood, "limbica")
    text = path.read_bytes().replace(b"\0", b"")
    assert b"I feel warm." in text[:20_000]
    assert b"I feel low." not in text
    assert pages.without_block(path.read_bytes()) == original


def test_an_edit_counts_from_when_it_was_saved(claw):
    edit(claw, lambda state: state["dimensions"].update(valence=0.8))
    os.utime(claw.state_file, (time.time(),) * 2)
    with claw.app(clock=lambda: system_clock() + DAY) as app:
        assert app.call("get_mood", {})["dimensions"]["valence"] == pytest.approx(0.56, abs=0.005)


def test_a_long_history_is_adopted_and_logged_in_full(agent, clock):
    lines = [
        {"label": "calm", "intensity": 0.3, "trigger": "", "timestamp": clock.ago(minutes=n)}
        for n in range(2_010)
    ]
    assert agent.call("adopt_feelings", lines=lines)["adopted"] == 2_010
    first = agent.call("get_mood_view", after=0)
    rest = agent.call("get_mood_view", after=first["cursor"])
    assert (first["more"], rest["more"]) == (True, False)
    assert len({event["id"] for event in first["events"] + rest["events"]}) == 2_010


scalars = st.sampled_from(
    [None, True, 0, -3, 0.5, 1e308, 10**400, float("nan"), "", "joy", "emo_x", "0,3", "\0\ud800"]
) | st.sampled_from(["\ufeff \u200b", "9999-12-31", "1000-01-01T00:00:00+23:59", "x" * 300, []])
names = st.sampled_from(["valence", "Trust", "other", "label", "intensity", "timestamp", "id"])
objects = st.dictionaries(names, scalars)
entries = st.lists(objects | objects.map(lambda rest: {"label": "joy"} | rest), max_size=3)
sections = st.sampled_from(["baseline", "decayRates", "recentEmotions", "version"])


@given(st.dictionaries(sections, scalars | objects | entries), objects, entries)
def test_no_edit_keeps_the_files_from_being_rewritten(claw, changes, dimensions, log):
    claw.write(claw.state_file, changes | {"dimensions": {"energy": 0.5} | dimensions})
    claw.write(claw.log_file, "\n".join(map(json.dumps, log)))
    with claw.app() as app:
        app.call("feel", {"label": "calm", "trigger": "the latest"})
        app.refresh_files(app.entity)  # Raises if a file is behind.
    assert claw.state()["dimensions"].keys() >= claw.dimensions().keys()
    assert b"the latest" in claw.log_file.read_bytes()
