import json
import os
import subprocess
from functools import partial

import pytest

from limbica.domain.errors import InvalidInputError
from limbica.ingest import git_history
from limbica.jobs.repositories import capture_commits
from tests.support.folders import set_rule
from tests.support.sessions import said, wrote
from tests.support.transcript_files import write_session

REASON = (
    "fix: round invoice totals half to even\n\nThe ledger uses banker's rounding, so rounding half"
    "\nup left totals a cent apart.\n\nSigned-off-by: A <a@example.com>"
)
REPORT = "invoice totals differ from the ledger by a cent, please look at the rounding"


def git(folder, *arguments, when="2026-01-05T10:00:00Z"):
    names = {
        f"GIT_{who}_{what}": "a" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    }
    env = os.environ | names | {"GIT_AUTHOR_DATE": when, "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", "-C", folder, *arguments], env=env, check=True, capture_output=True)


def commit(folder, message, path="billing/totals.py", **more):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    with (folder / path).open("a", encoding="utf-8") as file:
        file.write(f"{message}\n")
    git(folder, "add", ".")
    git(folder, "commit", "-m", message, **more)


@pytest.fixture
def shop(tmp_path):
    (folder := tmp_path / "shop").mkdir()
    git(folder, "init")
    commit(folder, "initial commit", "README")
    commit(folder, REASON, when="2026-01-06T10:00:00Z")
    commit(folder, "perf: simplify totals", when="2026-01-07T10:00:00Z")
    return folder


def take(agent, folder):
    [route] = agent.app.routes()
    counts = git_history.import_history(route, folder)
    agent.call("embed_pending", seconds=60)
    return counts


def test_a_commit_is_told_as_data_and_found_but_not_listed(agent, shop):
    assert take(agent, shop)["commits"] == 3
    [line] = [
        one
        for one in agent.get_reminders(REPORT, project="shop")["text"].splitlines()
        if one[0] == ">"
    ]
    assert line.startswith("> 2026-01-06 Commit ")
    assert "half to even. The ledger uses banker's rounding, so rounding half up left" in line
    assert "Signed-off" not in line
    assert agent.get_reminders(REPORT, project="other")["text"] == ""
    [found, *_] = agent.search_memories("banker's rounding")["items"]
    assert agent.get_memory(found["id"])["paths"] == ["billing/totals.py"]
    elsewhere = agent.get_startup("shop"), agent.get_learned(), agent.call("get_map")
    assert "rounding" not in json.dumps(elsewhere)


def test_nothing_is_doubled_by_a_rebase_or_a_clone_and_what_is_forgotten_stays_so(agent, shop):
    take(agent, shop)
    agent.release_memory(agent.search_memories("banker's rounding")["items"][0]["id"])
    git(shop, "-c", "committer.name=b", "rebase", "--root", "--no-ff", "--signoff")
    git(shop.parent, "clone", "shop", "copy")
    assert [take(agent, one)["commits"] for one in (shop, shop.parent / "copy")] == [0, 0]
    assert len(agent.list_memories("commit")["items"]) == 2


def test_capture_goes_a_step_at_a_time_and_stops_at_the_limit(agent, home, shop, monkeypatch):
    monkeypatch.setattr(git_history, "STEP", 1)
    monkeypatch.setattr(git_history, "NEWEST", 2)
    stored = []
    for folders in ([str(shop / "billing")], [], []):
        agent.mind().create_entity()
        capture_commits(home, agent.app.routes(), folders, most=1)
        stored.append([one["message"][:4] for one in agent.list_memories("commit")["items"]])
    assert stored == [["perf"], ["perf", "fix:"], ["perf", "fix:"]]
    assert take(agent, shop)["older"] == 1


def test_a_commit_follows_the_rules_of_the_folders_that_it_touches(agent, home, shop):
    commit(shop, "note the salary bands", "people/bands.txt")
    commit(shop, "note the merger terms", "legal/terms.txt")
    set_rule(home, shop / "people", private=True)
    set_rule(home, shop / "legal", ignore=True)
    assert take(agent, shop)["left_out"] == 1
    seen = agent.app.call("search_memories", {"query": "salary bands merger"}, project="shop")
    assert not any(word in json.dumps(seen) for word in ("salary", "merger"))


def test_a_repository_with_no_commit_is_empty_and_a_plain_folder_is_refused(agent, tmp_path):
    with pytest.raises(InvalidInputError, match="not a git repository"):
        take(agent, tmp_path)
    git(tmp_path, "init")
    assert take(agent, tmp_path)["commits"] == 0


def test_a_files_history_has_its_reasons_newest_first(agent, shop):
    take(agent, shop)
    commit(shop, "Keep the totals of quotes apart.\n\nThey have no tax.", "quotes/totals.py")
    take(agent, shop)
    outcome = "I moved the tax into its own line, because credit notes need it apart."
    said(agent, "split out the tax", wrote("/src/shop/billing/totals.py"), ("assistant", outcome))
    agent.add_decision(
        "totals.py holds cents only", "floats drift", date="2026-02-01", project="shop"
    )
    agent.add_decision("subtotals.py goes", project="shop")
    items = agent.get_file_history("billing/totals.py", "shop")["items"]
    assert [one["type"] for one in items] == ["conversation", "decision", "commit"]
    assert outcome in items[0]["text"]
    assert agent.get_file_history("billing/totals.py", "other")["items"] == []
    assert outcome in agent.get_reminders("tidy up billing/totals.py", project="shop")["text"]


def test_the_commands(user, shop):
    run = partial(user.limbica, env={"PATH": os.environ["PATH"]})
    assert "Stored 3 commits." in run("import", "--git", shop, "--no-embed").stdout
    assert "already: 3." in run("import", "--git", shop, "--no-embed").stdout
    assert "half to even" in run("why", shop / "billing" / "totals.py").stdout
    unexplained = run("why", shop / "README").stdout
    assert "1 stored commit changed README, with no reason given." in unexplained
    assert "import --git" not in unexplained
    assert "import --git" in run("why", shop / "LICENSE").stdout
    assert "needs git" in user.limbica("import", "--git", shop, check=False).stderr


@pytest.mark.parametrize(("flags", "stored"), [((), 3), (("--no-git",), 0)])
def test_capture_reads_commits_unless_the_install_says_not_to(user, shop, clock, flags, stored):
    write_session(user.home / ".claude" / "projects" / "p" / "s.jsonl", ["hi"], clock, str(shop))
    run = partial(user.limbica, env={"PATH": os.environ["PATH"]})
    run("install", "claude-code", "--capture", *flags)
    run("capture")
    listed = user.limbica("call", "list_memories", '{"type": "commit"}').stdout
    assert len(json.loads(listed)["items"]) == stored


def test_a_long_commit_that_reads_like_a_rule_is_told_whole(agent, shop):
    filler = " ".join(f"Case {word} was checked against the ledger." for word in "abcdefghijklmnop")
    body = f"Invoice totals must never be rounded twice. {filler} Credit notes round down."
    commit(shop, f"fix: round each invoice total once\n{body}", when="2026-01-08T10:00:00Z")
    take(agent, shop)
    text = agent.get_reminders(REPORT, project="shop", max_chars=3_000)["text"]
    assert f"total once. {body}" in text
