"""A workspace's keys for outside services. They arrive here encrypted."""

from typing import NamedTuple

from limbica.store.database import Transaction


class SealedKey(NamedTuple):
    sealed: bytes
    last_six: str
    created: int


def find(tx: Transaction, workspace: str, provider: str) -> SealedKey | None:
    row = tx.row(
        """SELECT sealed, last_six, created FROM provider_keys
           WHERE workspace = :workspace AND provider = :provider""",
        workspace=workspace,
        provider=provider,
    )
    return SealedKey(*row) if row else None


def save(tx: Transaction, workspace: str, provider: str, key: SealedKey) -> None:
    tx.run(
        """INSERT INTO provider_keys (workspace, provider, sealed, last_six, created)
           VALUES (:workspace, :provider, :sealed, :last_six, :created)
           ON CONFLICT (workspace, provider) DO UPDATE
           SET sealed = excluded.sealed, last_six = excluded.last_six,
               created = excluded.created""",
        workspace=workspace,
        provider=provider,
        **key._asdict(),
    )


def remove(tx: Transaction, workspace: str, provider: str | None = None) -> None:
    """Remove one of a workspace's keys, or all."""
    where = "AND provider = :provider" if provider else ""
    sql = f"DELETE FROM provider_keys WHERE workspace = :workspace {where}"
    tx.run(sql, workspace=workspace, provider=provider)
