"""The embedding model that was chosen for the store. Each process looks it up for each call."""

from limbica.store.database import Transaction


def get(tx: Transaction) -> str | None:
    name: str | None = tx.value("SELECT name FROM chosen_model")
    return name


def put(tx: Transaction, name: str) -> None:
    tx.run(
        """INSERT INTO chosen_model (id, name) VALUES (1, :name)
           ON CONFLICT (id) DO UPDATE SET name = excluded.name""",
        name=name,
    )
