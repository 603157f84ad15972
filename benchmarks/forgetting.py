"""Releasing a conversation with 100 feelings, among 10,000, beside one replay of the ledger.

python -m benchmarks.forgetting
"""

import tempfile
import time
from pathlib import Path

from benchmarks.ledger import fill
from limbica.operations.core.mind import Mind
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.store import ledger, links, memories


def main() -> None:
    with tempfile.TemporaryDirectory() as home, App(Settings(Path(home))) as app:
        fill(app, app.entity, 10_000)
        talk = app.call("archive_conversation", {"title": "A talk", "content": "User: hello"})
        with Mind(app.services, app.entity).writing() as tx:
            conversation = memories.find(tx, talk["id"])
            assert conversation
            oldest = memories.stored_after(tx, 0, 100)  # The whole ledger comes after them.
            links.add(tx, (links.Link(one.seq, conversation.seq, links.SOURCE) for one in oldest))
            start = time.process_time()
            ledger.replay(tx, ledger.BEGINNING)
            replay = time.process_time() - start
        start = time.process_time()
        gone = app.call("release_memory", {"id": talk["id"]})["derived_released"]
        release = time.process_time() - start
    print(f"{len(gone)} feelings went in {release:.2f} s of CPU: {release / replay:.1f} replays")


if __name__ == "__main__":
    main()
