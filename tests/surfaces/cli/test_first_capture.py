"""An install with capture reads the latest history, and says what it learned."""

import os

from limbica.ingest.readers.messages import Reading
from limbica.surfaces.cli import first_capture
from tests.ingest.samples import START, claude_code_rows, write_rows


def write_history(user, name, said, cwd="/nowhere/shop"):
    rows = claude_code_rows([("user", said), ("assistant", "Understood.")], START, name, cwd)
    return write_rows(user.home / ".claude" / "projects" / "shop" / f"{name}.jsonl", rows)


def test_it_says_what_it_found_and_learned(user):
    assert "has no history yet" in user.limbica("install", "claude-code", "--capture").stdout
    write_history(user, "one", "Never run npm in this repo.")
    write_history(user, "two", "Make the logo bigger")
    user.limbica("install", "claude-code")
    user.limbica("install", "claude-code", "--capture", "--dry-run")
    assert user.call("get_conversations")["items"] == []
    printed = user.limbica("install", "claude-code", "--capture").stdout
    assert "Found 2 transcripts of Claude Code, and stored 2 conversations." in printed
    assert "Learned 1 note from what you said, such as:\n  rule: Never run npm" in printed


def test_a_history_in_another_language_is_offered_the_multilingual_model(user):
    for number, said in enumerate(("Сделай логотип крупнее", "Почини вход", "把按钮改成蓝色")):
        write_history(user, f"session-{number}", said)
    printed = user.limbica("install", "claude-code", "--capture", "--yes").stdout
    assert "`limbica model multilingual`" in printed
    assert "Model: english" in user.limbica("model").stdout


def test_an_ignored_folder_is_not_read(user, tmp_path):
    (folder := tmp_path / "diary").mkdir()
    user.limbica("folder", folder, "--ignore")
    write_history(user, "one", "Never tell anyone about this.", str(folder))
    assert "stored nothing new" in user.limbica("install", "claude-code", "--capture").stdout


def test_of_a_long_history_only_the_latest_is_read_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(first_capture, "_BYTES_AT_ONCE", 10)
    for number, size in enumerate([4, 4, 4, 11]):
        (tmp_path / str(number)).write_bytes(b"x" * size)
        os.utime(tmp_path / str(number), (number, number))
    latest = first_capture._latest([Reading(path) for path in sorted(tmp_path.iterdir())])
    assert [reading.path.name for reading in latest] == ["1", "2"]
