"""`limbica model`: seeing the embedding model, being offered another, and changing it."""

import json
import subprocess

import pytest

from limbica.domain.errors import InvalidInputError
from limbica.models.names import ENGLISH, MULTILINGUAL
from limbica.store import chosen_model
from tests.support.agent import ids
from tests.support.processes import LIMBICA, cli_call, mcp_session, run_cli, wait_until
from tests.support.server import serving

NOTES = {
    "Резервная копия базы снимается каждую ночь в три часа": "Когда делается бэкап?",
    "我对花生过敏，点外卖的时候要注意": "有什么食物不能吃？",
    "Mi hermana vive en Valparaíso desde hace dos años": "¿Dónde reside mi familia?",
    "Die Rechnungen gehen immer am Monatsende an die Kundin": "When do we send invoices?",
}

pytestmark = pytest.mark.usefixtures("multilingual")


def test_doctor_offers_the_change_and_the_change_finds_notes_by_meaning():
    for note in NOTES:
        cli_call("add_moment", event=note)
    assert "seem not to be in English" in run_cli("model").stdout
    assert "`limbica model multilingual`" in run_cli("doctor").stdout

    with mcp_session() as session:  # It began under the English model, and must follow.
        session.call("search_memories", query="бэкап")
        assert f"multilingual ({MULTILINGUAL})" in run_cli("model", "multilingual").stdout
        for note, question in NOTES.items():
            assert session.call("search_memories", query=question)["items"][0]["text"] == note
    report = json.loads(run_cli("model", "--json").stdout)
    assert (report["name"], report["unreadable"], report["pending"]) == ("multilingual", 0, 0)
    doctor = run_cli("doctor").stdout
    assert f"{MULTILINGUAL} loads" in doctor
    assert "limbica model" not in doctor

    assert ENGLISH in run_cli("model", "english").stdout
    [found, *_] = cli_call("search_memories", query="Valparaíso")["items"]
    assert "Valparaíso" in found["text"]
    assert found["distance"] is not None


def test_a_history_in_english_is_offered_nothing():
    for number in range(4):
        cli_call("add_moment", event=f"We moved the reports of team {number} to the new bucket")
    assert "multilingual" not in run_cli("model").stdout + run_cli("doctor").stdout


def test_a_change_that_is_killed_loses_nothing_and_search_works_meanwhile():
    filler = [{"role": "user", "text": f"Línea número {n} del tiempo. " * 5} for n in range(400)]
    cli_call("archive_conversation", title="El tiempo", messages=filler)
    for note in NOTES:
        cli_call("add_moment", event=note)
    with subprocess.Popen([*LIMBICA, "model", "multilingual"], stderr=subprocess.PIPE) as changing:
        assert any(b"Making the vectors again" in line for line in changing.stderr)
        changing.kill()
    assert json.loads(run_cli("model", "--json").stdout)["pending"]
    with mcp_session() as session:
        *_, (note, question) = NOTES.items()
        assert session.call("search_memories", query=question)["items"][0]["text"] == note
        assert "399" in session.call("search_memories", query="número 399")["items"][0]["text"]
        wait_until(lambda: not session.call("search_memories", query="tiempo")["pending"])


def test_the_prompt_hook_follows_the_change_in_the_resident_process():
    resident = {"LIMBICA_RESIDENT": "1"}

    def told(session):
        prompt = {"session_id": session, "prompt": "When is the database backup taken at night?"}
        return run_cli("hook", "prompt", env=resident, input=json.dumps(prompt)).stdout

    for note in NOTES:
        cli_call("add_moment", event=note)
    try:
        run_cli("search", "копия", env=resident)
        assert not told("before")
        run_cli("model", "multilingual", "--no-embed", env=resident)
        assert (
            "три часа"
            in json.loads(wait_until(lambda: told("after")))["hookSpecificOutput"][
                "additionalContext"
            ]
        )
    finally:
        run_cli("stop", env=resident)


def test_every_entity_follows_though_the_change_stopped_after_the_choice(open_agent):
    first, second = open_agent(), open_agent("other")
    saved = {note: second.add_moment(note)["id"] for note in NOTES}
    assert not second.search_memories("копия")["pending"]
    with first.app.services.database.write() as tx:
        chosen_model.put(tx, MULTILINGUAL)
    for note, question in NOTES.items():
        assert ids(second.search_memories(question))[0] == saved[note]


def test_a_running_server_changes_with_the_store(open_agent):
    agent, server = open_agent(), open_agent()
    saved = {note: agent.add_moment(note)["id"] for note in NOTES}
    with serving(server.app):
        agent.app.change_model(MULTILINGUAL)
        for one in (agent, server):
            for note, question in NOTES.items():
                assert ids(one.search_memories(question))[0] == saved[note]


def test_a_setting_that_would_overrule_the_choice_is_named(open_agent):
    with pytest.raises(InvalidInputError, match="LIMBICA_MODEL"):
        open_agent(model="some/model").app.change_model(MULTILINGUAL)
