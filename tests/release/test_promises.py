import json
import shutil
from datetime import UTC, datetime

import pytest

from limbica.operations.admin.restore import restore_backup
from tests.release import interface, tour
from tests.release.record import FOLDER, lasting_readings
from tests.support.agent import Agent
from tests.support.users import User

every_format = pytest.mark.parametrize(
    "released", sorted(FOLDER.glob("format-*")), ids=lambda p: p.name
)


def load(path):
    return json.loads(path.read_bytes())


def with_keys_of(recorded, now):
    """A later release may add fields, but lose none."""
    if isinstance(recorded, dict) and isinstance(now, dict):
        return {key: with_keys_of(recorded[key], now[key]) for key in recorded}
    if isinstance(recorded, list) and isinstance(now, list) and len(recorded) == len(now):
        return list(map(with_keys_of, recorded, now))
    return now


def assert_whole(agent, released):
    recorded = load(released / "readings.json")
    assert with_keys_of(recorded, lasting_readings(agent)) == recorded
    assert "9443" in agent.search_memories("where does the API listen?")["items"][0]["text"]


def broken(part, lines):
    """The lines of this part of any released interface that are not among those of today."""
    recorded = map(load, FOLDER.glob("*/interface.json"))
    promised = {line for one in recorded for line in interface.promised(one, part)}
    assert promised
    return sorted(promised - set(lines))


def test_no_name_order_or_default_has_changed(home):
    assert broken("declared", interface.declared(home)) == []


@every_format
def test_no_argument_has_become_required(released):
    now = interface.required()
    recorded = load(released / "interface.json")
    for name in interface.promised(recorded, "required"):
        assert set(now[name]) <= set(recorded["required"][name]), name


def test_no_result_has_lost_a_field(agent):
    assert broken("results", interface.fields(tour.operation_results(agent))) == []


def test_no_command_has_lost_a_field(tmp_path):
    assert broken("printed", interface.fields(tour.command_results(tmp_path))) == []


@every_format
def test_a_released_store_opens_whole(released, home, clock, embedder):
    shutil.unpack_archive(released / "store.zip", home)
    with Agent(home, None, clock, embedder) as agent:
        assert_whole(agent, released)
        assert agent.app.services.database.problems() == []


@every_format
def test_a_released_backup_restores_whole(released, agent):
    with (released / "backup.zip").open("rb") as file:
        restore_backup(agent.app.services, None, file, overwrite=False)
    assert_whole(agent, released)


@every_format
def test_a_released_state_file_is_adopted(released, tmp_path, home):
    state = load(released / "emotional-state.json") | {"lastUpdated": datetime.now(UTC).isoformat()}
    user = User(tmp_path / "user", home)
    user.write(user.state_file, json.dumps(state))
    user.limbica("install", "openclaw", "--no-capture")
    assert user.dimensions() == pytest.approx(state["dimensions"], abs=0.001)
    assert user.state()["recentEmotions"][0]["trigger"] == "a release"
