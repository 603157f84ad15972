import stat
import sys

import pytest

from limbica import Limbica
from limbica.redaction import redact

# Built in pieces, so that secret scanners leave this file alone.
GITHUB = "ghp" + "_" + "a1B2" * 9
SECRETS = [
    GITHUB,
    "github" + "_pat_" + "11AB_" * 16,
    "sk-" + "T3st" * 12,
    "sk-" + "proj-" + "ab-_1" * 20,
    "sk-" + "ant-api03-" + "xY9_" * 20,
    "sk_" + "live_" + "4eC39Hq" * 4,
    "AKIA" + "IOSFODNN7EXAMPLE",
    "AIza" + "Sy0-_" * 7,
    "xox" + "b-1234567890-abcdefghij",
    "glpat" + "-" + "x1" * 10,
    "hf" + "_" + "Ab1" * 12,
    "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxIn0." + "c2lnbmF0dXJl" * 2,
    "-----BEGIN RSA PRIVATE" + " KEY-----\nMIIEow+/=\nabc\n-----END RSA PRIVATE KEY-----",
    "-----BEGIN PRIVATE" + " KEY-----\n" + "MIIEvQIBADANBgkq" * 4,
]


def files_holding(folder, text):
    return [f.name for f in folder.rglob("*") if f.is_file() and text.encode() in f.read_bytes()]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("frame", ["the key is {} ok", 'KEY="{}"', "line\\n{}.", "密钥是{}。"])
def test_a_secret_is_redacted_wherever_it_stands(secret, frame):
    assert redact(frame.format(secret)) == (frame.format("[redacted]"), 1)


def test_the_words_around_a_password_are_kept():
    assert redact("postgres://app:hunter2@db/x")[0] == "postgres://app:[redacted]@db/x"
    assert redact("Authorization: Bearer " + "abc123" * 5)[0] == "Authorization: Bearer [redacted]"


@pytest.mark.parametrize(
    "text",
    [
        "the task-management-system-overview-notes and sk-learn-is-a-library-for-models",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
        "http://localhost:8080/a@b and postgres://app:${PASSWORD}@db",
        "the bearer of-some-really-quite-bad-news",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == (text, 0)


def test_a_token_reaches_no_file(home):
    with Limbica.open() as memory:
        reply = memory.add_moment(f"Deploy with {GITHUB}", tags=[GITHUB], person=GITHUB)
        memory.record_session("Worked", open_threads=[f"rotate {GITHUB}"])
        memory.archive_conversation("Chat", f"Ana: use {GITHUB}")
        assert (reply["event"], reply["redacted"]) == ("Deploy with [redacted]", 3)
        assert files_holding(home, "Deploy with")
        assert not files_holding(home, GITHUB)


def test_redaction_can_be_turned_off(monkeypatch):
    monkeypatch.setenv("LIMBICA_REDACT", "0")
    with Limbica.open() as memory:
        assert memory.add_moment(GITHUB)["event"] == GITHUB


def test_released_text_and_the_reason_are_in_no_file(home):
    with Limbica.open() as memory, Limbica.open() as bystander:
        for number in range(50):
            memory.add_moment(f"An ordinary note, number {number}")
        moment = memory.add_moment("quokkaword " * 3_000, tags="quokkatag", person="quokkaperson")
        memory.update_moment(moment["id"], event="quokkaedit")
        feeling = memory.record_emotional_state("shame", 9, "quokkacause", person="quokkafriend")
        bystander.search_memories("anything")
        assert files_holding(home, "quokka")
        memory.release_moment(moment["id"], reason="quokkareason")
        memory.release_memory(feeling["id"])
    assert not files_holding(home, "quokka")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_the_data_folder_is_private(home):
    home.mkdir(mode=0o755)
    with Limbica.open() as memory:
        memory.add_moment("private")
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert stat.S_IMODE((home / "limbica.db").stat().st_mode) == 0o600
