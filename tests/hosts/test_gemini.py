import json

from limbica.hosts.gemini import Gemini
from tests.ingest.readers.reading import read, read_as_it_grows
from tests.ingest.samples import write_rows

FAILURE = "<untrusted_context>\nOutput: make: No rule\nExit Code: 2\n</untrusted_context>"


def session(user):
    def row(name, kind, content, **more):
        return {
            "id": name,
            "timestamp": "2026-03-14T09:30Z",
            "type": kind,
            "content": content,
        } | more

    call = {"id": "c", "name": "run_shell_command", "args": {"command": "make"}}
    result = [{"functionResponse": {"response": {"output": FAILURE}}}]
    ours = "<hook_context>&lt;limbica-briefing&gt;\nI feel hurt.</hook_context>"
    rows = [
        {"sessionId": "g1", "projectHash": "f4", "kind": "main"},
        row("a", "user", [{"text": "<session_context>\nToday\n</session_context>"}]),
        row("b", "user", [{"text": f"{ours}\n\nBuild it"}, {"text": ours}]),
        {"$set": {"lastUpdated": "2026-03-14T09:30Z"}},
        row("c", "gemini", "Building."),
        row("c", "gemini", "Building.", toolCalls=[call | {"status": "scheduled"}]),
        row("c", "gemini", "Building.", toolCalls=[call | {"status": "success", "result": result}]),
        row("d", "user", result),
    ]
    user.write(".gemini/tmp/shop/.project_root", "/home/ann/shop")
    return write_rows(user.home / ".gemini/tmp/shop/chats/session-1.jsonl", rows)


def test_its_transcript_gives_each_message_and_action_once(user):
    path = session(user)
    messages, _ = read(path, include_actions=True)
    said = [message.text or message.actions[0].text for message in messages]
    assert said == ["Build it", "Building.", "make", "make: No rule"]
    assert (messages[0].session, messages[0].conversation.folder) == ("g1", "/home/ann/shop")
    assert read_as_it_grows(path, include_actions=True) == [message.key for message in messages]


def test_install_registers_its_hooks_captures_and_comes_out_without_trace(user):
    path = user.write(".gemini/settings.json", '{"ui": {"theme": "Dracula"}} // Mine\n')
    before = path.read_bytes()
    session(user)
    user.limbica("install", "gemini", "--capture")
    settings = json.loads(path.read_text().partition(" // Mine")[0])
    assert "trust" not in settings["mcpServers"]["limbica"]
    assert list(settings["hooks"]) == [
        "SessionStart",
        "BeforeAgent",
        "AfterTool",
        "AfterAgent",
        "BeforeTool",
    ]
    assert settings["hooks"]["BeforeAgent"][0]["hooks"][0]["timeout"] == 10_000
    user.limbica("capture")
    assert [item["source"] for item in user.call("get_conversations")["items"]] == ["gemini"]
    user.limbica("uninstall", "gemini")
    assert path.read_bytes() == before


def test_only_a_command_that_failed_has_an_error():
    def error(output):
        payload = {"tool_response": {"llmContent": output}}
        return Gemini().read_event("tool-failure", payload, None).error

    assert "No rule" in error(FAILURE)
    assert error("Output: Error: a line of a log") == ""
