"""A hook does not wait for another client's work."""

from contextlib import closing

import apsw

from limbica.operations.memory import search
from tests.support.agent import Agent
from tests.support.processes import wait_until


def test_a_hook_is_answered_while_the_store_is_held(home, clock, embedder):
    with Agent(home, None, clock, embedder) as agent:
        agent.add_moment("The staging API listens on port 9443.")
        agent.call("embed_pending")
        with closing(apsw.Connection(str(home / "limbica.db"))) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "9443" in agent.get_startup(session="one")["text"]
            asked = "Which port does the staging API listen on?"
            assert "9443" in agent.get_reminders(asked, session="two")["text"]
        for session in ("one", "two"):
            wait_until(lambda session=session: agent.get_activity(session)["items"])


def test_reminders_leave_a_long_conversation_to_the_background(home, clock, embedder):
    with Agent(home, None, clock, embedder) as agent:
        lines = "\n".join(f"Kim: line {n}" for n in range(2 * search._SHORT_BACKLOG))
        agent.archive_conversation("Log", lines)
        agent.get_reminders("What did Kim say?")
        with agent.mind().reading() as tx:
            assert tx.value("SELECT count(*) FROM vectors") == 0
