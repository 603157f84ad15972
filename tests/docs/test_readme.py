"""The README's steps and its example, from a built wheel, in a home of their own."""

import json
import re
from datetime import UTC, datetime, timedelta

from tests.docs.test_manual import ROOT, blocks, commands
from tests.ingest.samples import claude_code_rows, write_rows
from tests.support.wheel import install_wheel

README = ROOT / "README.md"
_TURN = re.compile(r"  (you|agent|Limbica)  +(.+(?:\n {26}\S.*)*)")


def turns_of(part):
    return [(who, " ".join(text.split())) for who, text in _TURN.findall(part)]


def test_what_is_said_in_one_client_is_told_in_another(user, tmp_path, embedder):
    first, later = map(turns_of, blocks(README, "text")[0].split("\n\n"))
    env, shop = install_wheel(tmp_path / "wheel"), user.home / "shop"
    (shop / ".git").mkdir(parents=True)
    earlier = datetime.now(UTC) - timedelta(days=4)
    talk = [("user" if who == "you" else "assistant", text) for who, text in first]
    rows = claude_code_rows(talk, earlier, "one", shop)
    write_rows(user.home / ".claude" / "projects" / "shop" / "one.jsonl", rows)

    def run(*arguments, **options):
        return user.limbica(*arguments, env=env, cwd=shop, **options).stdout

    answers = {"install": ["--yes", "--capture"]}  # There is no terminal to answer at.
    printed = {
        arguments[0]: run(*arguments, *answers.get(arguments[0], ()))
        for arguments in commands(README)
        if arguments[0] not in ("open", "review")  # These need a person, and have their own tests.
    }
    rule = first[0][1]
    assert rule in printed["learned"]
    assert rule in printed["activity"]
    assert printed["search"].startswith("We agreed on three subscription tiers")

    def hook(name, **event):
        event |= {"session_id": "two", "cwd": str(shop)}
        return json.loads(run("hook", name, input=json.dumps(event)))["hookSpecificOutput"]

    prompt, reminder, command, stop = (text for _, text in later)
    assert reminder in hook("prompt", prompt=prompt)["additionalContext"]
    denied = hook("before-tool", tool_name="Bash", tool_input={"command": command.lstrip("$ ")})
    dated = re.sub(r"\d{4}-\d\d-\d\d", f"{earlier:%Y-%m-%d}", stop)
    assert dated in denied["permissionDecisionReason"]
