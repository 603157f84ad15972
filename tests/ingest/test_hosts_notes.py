"""The notes that hosts keep, and files that an import leaves out."""

from collections import Counter

import pytest

from limbica.domain.errors import InvalidInputError
from limbica.ingest.folders import importable_in
from tests.support.folders import repository, set_rule
from tests.support.transcript_files import stored_bytes


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def moments(agent):
    return {one["event"]: one["project"] for one in agent.get_moments(limit=100)["items"]}


def test_instructions_are_found_but_are_no_recent_moments(agent, take_in, tmp_path):
    shop = repository(tmp_path / "shop")
    agent.add_moment("We opened the shop.", project="shop", date="2026-01-01")
    rule = "---\ndescription: Forms\nglobs: *.tsx\nalwaysApply: false\n---\n- Label every heron\n"
    write(shop / ".cursor/rules/forms.mdc", rule)
    write(shop / ".cursorrules", "Name each heron.")
    write(shop / "AGENTS.md", "User: a heron\nAssistant: is only an example")
    write(shop / "CLAUDE.md", "\n".join(f"- Feed heron {n}" for n in range(40)))
    assert take_in(shop)["notes"] == 43
    assert moments(agent)["Forms, *.tsx: Label every heron"] == "shop"
    briefing = agent.get_startup("shop")["text"]
    assert ("heron" in briefing, "We opened the shop." in briefing) == (False, True)


def test_codexs_memories_are_notes_of_the_folders_that_they_name(agent, take_in, home, tmp_path):
    shop, memories = repository(tmp_path / "shop"), tmp_path / "memories"
    diary = set_rule(home, tmp_path / "diary", private=True)
    skipped = set_rule(home, tmp_path / "skipped", ignore=True)

    def header(folder):
        return f"updated_at: 2026-01-05T04:00:47+00:00\ncwd: {folder}\nrollout_path: /a.jsonl\n\n"

    summary = f"thread_id: 1\n{header(shop)}# Cart\n\nOutcome: success\n\nSteps: two"
    write(memories / "rollout_summaries/cart.md", summary)
    threads = [
        f"## Thread `{one.name}`\n{header(one)}- A {one.name} zebra\n" for one in (diary, skipped)
    ]
    write(memories / "raw_memories.md", "# Raw Memories\n\n" + "\n".join(threads))
    groups = f"# Task Group: Tax\napplies_to: cwd={shop}; reuse_rule=any\n\n- VAT is monthly\n"
    groups += f"# Task Group: Both\napplies_to: cwd={shop} and cwd={diary}\n\n- Another zebra\n"
    write(memories / "MEMORY.md", groups)
    assert take_in(memories) == {"notes": 5}
    expected = ["Cart: Outcome: success", "Cart: Steps: two", "Task Group: Tax: VAT is monthly"]
    assert moments(agent) == dict.fromkeys(expected, "shop")
    assert agent.get_moments()["items"][-1]["date"].startswith("2026-01-05")
    assert b"skipped zebra" not in stored_bytes(home)


def test_every_file_that_is_not_read_is_counted(tmp_path):
    for name in ("a.md", "plan.pdf", "deep/photo.png"):
        write(tmp_path / "notes" / name, "text")
    assert len(importable_in(tmp_path / "notes", left_out := Counter())) == 1
    assert left_out == {"files that are neither notes nor chats, such as photo.png and plan.pdf": 2}


@pytest.mark.parametrize(
    ("beside", "day"),
    [
        (["8/29/2024"], "2024-12-09"),
        (["29/8/2024"], "2024-09-12"),
        (["8/29/2024", "29/8/2024"], ""),
    ],
)
def test_a_folders_files_settle_the_order_of_dates(agent, take_in, tmp_path, beside, day):
    for n, date in enumerate(["12/9/2024", *beside]):
        chat = f"## SpecStory\n\n## Chat {n} ({date}, 4:34:35 PM)\n\n_**User**_\n\nhello {n}\n"
        write(tmp_path / "history" / f"{n}.md", chat)
    if not day:
        with pytest.raises(InvalidInputError, match="12/9/2024"):
            take_in(tmp_path / "history")
        return
    take_in(tmp_path / "history")
    dates = {one["title"]: one["date"][:10] for one in agent.get_conversations()["items"]}
    assert dates == {"Chat 0": day, "Chat 1": "2024-08-29"}
