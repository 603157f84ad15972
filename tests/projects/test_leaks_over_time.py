"""Whatever happens to folders, memories and entities, private text stays in its folder."""

import io
import json
import random
import re
import zipfile
from contextlib import suppress

import pytest

from limbica.domain.access import Grant
from limbica.domain.errors import InvalidInputError
from limbica.domain.projects import OWNER
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.store import memories
from tests.ingest.samples import write_rows
from tests.support.agent import Agent
from tests.support.folders import repository, set_rule
from tests.support.server import serving
from tests.support.sweep import every_reply
from tests.support.transcript_files import capture_files, stored_bytes, write_session

STEPS = ("wander", "rename", "merge", "edit", "delete_entity", "back_up", "count", "hide_old")
TOKENS = ({}, {"admin": True}, {"read_only": True}, {"admin": True, "read_only": True})


def owners_in(text):
    return set(re.findall(r"zebra(diary|skip|shop|old)", text))


class Life:
    """Each text names the folder that it was typed in."""

    def __init__(self, agent, server, home, clock, root, seed):
        self.agent, self.server, self.home, self.clock, self.root = agent, server, home, clock, root
        self.dice, self.files, self.hidden = random.Random(seed), [], {"diary", "skip"}
        self.folders = {one: repository(root / one) for one in ("diary", "skip", "shop", "old")}
        set_rule(home, self.folders["diary"], private=True)
        set_rule(home, self.folders["skip"], ignore=True)
        for name in self.folders:
            self.talk([name])

    def talk(self, names):
        """A session with one turn in each of these folders."""
        talk = []
        for name in names:
            word = f"zebra{name}{len(self.files)}"
            talk += [f"Thank you so much, I love it! Always ask about {word}.", f"I fixed {word}."]
        path = write_session(self.root / f"{len(self.files)}.jsonl", talk, self.clock)
        rows = map(json.loads, path.read_text().splitlines())
        placed = [row | {"cwd": str(self.folders[names[n // 2]])} for n, row in enumerate(rows)]
        self.files.append(write_rows(path, placed))
        capture_files(self.agent, *self.files)

    def as_owner(self, name, **arguments):
        return self.agent.app.call(name, arguments, project=OWNER)

    def stored(self, kind):
        return self.as_owner("list_memories", type=kind, limit=100)["items"]

    def wander(self):
        self.talk(["shop", *self.dice.sample(["diary", "skip", "shop"], 3)])

    def rename(self):
        for name in self.dice.sample(list(self.folders), 3):
            self.folders[name] = self.folders[name].rename(self.root / f"moved{len(self.files)}")
            self.talk([name])

    def merge(self):
        found = self.stored(self.dice.choice(["conversation", "insight"]))
        # What is merged out of a folder before that is made private is no longer its own.
        found = [one for one in found if "zebraold" not in str(one) or "old" in self.hidden]
        for _ in range(3 if len(found) > 1 else 0):
            kept, duplicate = self.dice.sample(found, 2)
            with suppress(InvalidInputError):
                self.as_owner("merge_memories", keep_id=kept["id"], duplicate_id=duplicate["id"])
                break

    def edit(self):
        for talk in self.stored("conversation")[:2]:
            content = self.as_owner("get_conversation", id=talk["id"])["content"]
            self.as_owner("update_memory", id=talk["id"], content=content.replace("ask", "asks"))

    def delete_entity(self):
        self.agent.app.admin.delete_entity(self.agent.app.entity)
        self.talk(["diary"])
        self.talk(["shop"])

    def hide_old(self):
        """A folder whose feelings have no project, as in format 6, is made private."""
        if "old" not in self.hidden:
            with self.agent.mind().writing() as tx:
                for one in memories.stored_after(tx, 0, 1_000):
                    if one.type in ("emotional_state", "trace") and "zebraold" in str(one):
                        memories.update(tx, one._replace(project=None))
            self.agent.app.projects.place(set_rule(self.home, self.folders["old"], private=True))
            self.hidden.add("old")

    def back_up(self):
        for rights in TOKENS:
            token = self.agent.app.admin.create_token(Grant(self.agent.app.entity, **rights))
            file, settings = io.BytesIO(), {"url": self.server.url, "token": token["token"]}
            with App(Settings(self.root / "client", **settings)) as client:
                client.admin.backup(client.entity, file)
            with zipfile.ZipFile(file) as archive:
                held = owners_in(b"".join(map(archive.read, archive.namelist())).decode())
            assert "shop" in held
            assert bool(held & self.hidden) != ("read_only" in rights), "backup"

    def count(self):
        counts = self.agent.call("get_overview")["counts"]
        for kind in ("conversation", "insight", "emotional_state"):
            listed = self.agent.list_memories(kind, limit=100)["items"]
            assert counts.get(kind, 0) == len(listed), "count"

    def check(self):
        ids = [one["id"] for one in self.stored("conversation")]
        call = self.agent.app.caller_in(self.folders["shop"]).by_name
        found = owners_in(every_reply(call, "What did you fix? Ask about the zebra.", ids))
        assert "shop" in found
        assert not found & self.hidden, "leak"
        assert b"zebraskip" not in stored_bytes(self.home), "ignored"


@pytest.mark.parametrize("seed", range(3))
def test_private_text_stays_in_its_folder(home, clock, embedder, tmp_path, seed):
    with Agent(home, None, clock, embedder) as agent, serving(agent.app) as server:
        life = Life(agent, server, home, clock, tmp_path, seed)
        for step in life.dice.sample(STEPS, len(STEPS)):
            getattr(life, step)()
            life.check()
