"""Whatever is done in between, forgetting takes all that was asked for, and nothing else."""

import io
import json
import random

import pytest

from limbica.operations.admin.backup import write_backup
from tests.ingest.samples import write_rows
from tests.support.agent import Agent
from tests.support.sweep import every_reply
from tests.support.transcript_files import capture_files, stored_bytes, write_session

RULES = (
    "Never use the Heron queue for billing jobs.",
    "Always sign releases with the badger key.",
    "Never publish otter drafts on Fridays.",
    "Always run the walrus linter before a commit.",
)
STEPS = (
    *("forget_session", "forget_rule", "forget_subject", "correct_typo", "delete_entity"),
    *("merge_conversations", "merge_notes", "merge_traces", "restore"),
)


class Life:
    def __init__(self, agent, home, clock, root, seed):
        self.agent, self.home, self.clock, self.root = agent, home, clock, root
        self.dice, self.files, self.words = random.Random(seed), [], 0
        self.gone, self.forgotten = set(), set()

    def word(self):
        self.words += 1
        return f"quagga{self.words}q"

    def talk(self):
        """Two rules are said, and some work is done. A fork may copy an earlier session."""
        talk, rules = [], [rule for rule in RULES if rule not in self.forgotten]
        for rule in self.dice.sample(rules, min(len(rules), 2)):
            talk += [f"Thansk. {rule}", f"Understood. {rule}"]
        word = self.word()
        talk += [f"The {word} export crashes.", f"I fixed the {word} export: it lacked an index."]
        path = write_session(self.root / f"{len(self.files)}.jsonl", talk, self.clock, self.root)
        self.files.append(path)
        rows = map(json.loads, self.dice.choice(self.files).read_text().splitlines())
        fork = write_rows(self.root / "fork.jsonl", [row | {"sessionId": word} for row in rows])
        capture_files(self.agent, *self.files, fork)

    def talks(self):
        found = self.agent.get_conversations(limit=100)["items"][::-1]
        return {
            one["id"]: self.agent.get_conversation(one["id"], as_messages=True)["messages"]
            for one in found
        }

    def rules(self):
        return {one["text"]: one for one in self.agent.get_learned("rule")["items"]}

    def words_in(self, said):
        return {word for one in said for word in one["text"].split() if word.startswith("quagga")}

    def forget_session(self):
        talk, said = next(iter(self.talks().items()))
        self.agent.release_memory(talk)
        self.gone |= self.words_in(said)

    def forget_rule(self):
        if len(self.forgotten) < 2:
            rule, note = self.dice.choice(sorted(self.rules().items()))
            self.agent.release_memory(note["id"])
            self.forgotten.add(rule)

    def forget_subject(self):
        said = [one for messages in self.talks().values() for one in messages]
        word = self.dice.choice([*sorted(self.words_in(said)), self.word()])
        self.agent.capture_inner_state("A long day.", emotional_arc=f"dread of the {word}")
        found = self.agent.call("find_about", about=word)["items"]
        exact = [one for one in found if word in one["text"] or one["type"] != "conversation"]
        if items := [{k: one[k] for k in ("id", "message") if k in one} for one in exact]:
            self.agent.call("release_found", items=items)
        self.gone.add(word)

    def correct_typo(self):
        rule, note = self.dice.choice(sorted(self.rules().items()))
        self.agent.update_memory(note["id"], pinned=True)
        source = note["learned"]["source"]
        self.agent.update_message(source["id"], source["message"], text=f"Thanks. {rule}")
        assert self.rules().get(rule, {}).get("pinned"), "a typo's correction took the rule"

    def delete_entity(self):
        self.gone |= {word for said in self.talks().values() for word in self.words_in(said)}
        self.agent.app.admin.delete_entity(self.agent.app.entity)
        self.forgotten.clear()
        self.talk()

    def merge_conversations(self):
        talks, before = self.talks(), self.rules().keys()
        duplicate, *_, kept = talks
        self.agent.merge_memories(kept, duplicate)
        assert self.rules().keys() == before, "a merge took a rule"
        self.gone |= self.words_in(talks[duplicate]) - self.words_in(self.talks()[kept])

    def merge_notes(self):
        kept = self.agent.add_moment("Use metric units.")["id"]
        duplicate = self.agent.add_moment(f"Use {(word := self.word())}.", project="shop")["id"]
        self.agent.update_memory(duplicate, pinned=True)
        merged = self.agent.merge_memories(kept, duplicate)
        assert (merged["project"], merged["pinned"]) == (None, True), "a merge lost a label"
        self.gone.add(word)

    def merge_traces(self):
        word = self.word()
        felt = [self.agent.record_emotional_state("fear", 9, word)["id"] for _ in range(2)]
        kept, duplicate = (self.agent.get_memory(one)["linked"][0]["id"] for one in felt)
        self.agent.merge_memories(kept, duplicate)
        named = str(self.agent.release_memory(kept)["not_reached"])
        for one in filter(named.__contains__, felt):
            self.agent.undo_emotion(one)
        self.gone.add(word)

    def restore(self):
        write_backup(self.agent.app.services, self.agent.app.entity, file := io.BytesIO())
        self.agent.app.admin.restore(None, file, overwrite=True)

    def check(self):
        talks, agent = self.talks(), self.agent
        typed = " ".join(m["text"] for said in talks.values() for m in said if m["role"] == "user")
        standing = {rule for rule in RULES if rule in typed} - self.forgotten
        assert self.rules().keys() == standing, "the rules are not those that messages say"
        project = agent.app.projects.place(self.root).project
        for rule in self.forgotten:
            told = agent.get_startup(project, max_chars=20_000)["text"]
            for prompt in (rule, f"What did we decide? {rule.split(' ', 1)[1]}"):
                told += agent.get_reminders(prompt[:-1] + " now", project=project)["text"]
            assert rule[:-1] not in told, "a forgotten rule was told"
        replies = every_reply(agent.app.call, "Why does the export crash?", list(talks))
        everything = replies + stored_bytes(self.home).decode("latin-1")
        assert "quagga" in replies
        assert [word for word in self.gone if word in everything] == [], "it came back"


@pytest.mark.parametrize("seed", range(3))
def test_forgetting_is_exact(home, clock, embedder, tmp_path, seed):
    (root := tmp_path / "shop").mkdir()
    with Agent(home, None, clock, embedder) as agent:
        life = Life(agent, home, clock, root, seed)
        for _ in range(3):
            life.talk()
        for step in life.dice.sample(STEPS, len(STEPS)):
            getattr(life, step)()
            life.talk()
            life.check()
