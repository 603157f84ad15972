"""A store of any size in a minute or two: copies of 3 MB of sessions, with stand-in vectors.

Its passages and their terms are real, and its vectors are random. So it shows what size costs, and
nothing of what is found.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np

from limbica.runtime.app import STORE_FILE
from limbica.settings import DEFAULT_MODEL

_DIMENSIONS = 384
_CHARACTERS_A_TOKEN = 4


def multiply(home: Path, times: int) -> None:
    """Copy the conversations of a store that has nothing else, and give each passage a vector."""
    dice = np.random.default_rng(0)

    def vector() -> bytes:
        values = dice.standard_normal(_DIMENSIONS, np.float32)
        return (values / np.linalg.norm(values)).astype("<f2").tobytes()

    with closing(sqlite3.connect(home / STORE_FILE)) as store, store:
        store.create_function("vector", 0, vector)
        [(last, changes)] = store.execute("SELECT max(seq), max(changed) FROM memories")
        for lap in range(1, times):
            moved = {
                "seq": f"seq + {lap * last}",
                "changed": f"changed + {lap * max(last, changes)}",
            }
            moved |= {"id": "'con_' || lower(hex(randomblob(7)))", "origin": "NULL"}
            for table in ("memories", "messages", "passages"):
                names = [row[1] for row in store.execute(f"PRAGMA table_info({table})")]
                values = ", ".join(moved.get(name, name) for name in names)
                store.execute(
                    f"INSERT INTO {table} SELECT {values} FROM {table} WHERE seq <= {last}"
                )
        store.execute("UPDATE entities SET changes = changes + ?", [times * max(last, changes)])
        store.execute(
            """INSERT OR REPLACE INTO vectors SELECT entity_id, seq, position, ?, vector(),
                   CASE depth WHEN 2 THEN randomblob((length(text) / ? + 1) * ?) ELSE x'' END
               FROM passages WHERE depth > 0""",
            [DEFAULT_MODEL, _CHARACTERS_A_TOKEN, _DIMENSIONS // 8],
        )
        store.execute("DELETE FROM embedding_jobs")
        store.execute("DELETE FROM undreamt")
        store.execute(
            "INSERT OR REPLACE INTO entity_state SELECT id, ?, json_quote(?) FROM entities",
            ["embedding_model", DEFAULT_MODEL],
        )


def mark_undreamt(home: Path) -> None:
    """As if no dream had run yet."""
    with closing(sqlite3.connect(home / STORE_FILE)) as store, store:
        store.execute("INSERT OR IGNORE INTO undreamt SELECT DISTINCT entity_id, seq FROM passages")
