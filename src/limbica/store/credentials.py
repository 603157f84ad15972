"""Tokens, login codes and browser sessions. Only a digest of each secret is stored."""

from typing import Literal, NamedTuple

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.store.database import Row, Transaction

Kind = Literal["token", "code", "session"]

_COLUMNS = "id, workspace, entity, admin, read_only, kind, digest, created, expires, parent, name"


class Credential(NamedTuple):
    grant: Grant
    kind: Kind
    digest: str
    created: int
    expires: int | None = None
    parent: str | None = None  # The credential that it came from, and ends with.
    name: str | None = None


def add(tx: Transaction, credential: Credential) -> None:
    columns = credential._asdict()
    grant = columns.pop("grant")
    tx.run(
        f"""INSERT INTO credentials ({_COLUMNS})
            VALUES (:id, :workspace, :entity_name, :admin, :read_only, :kind, :digest, :created,
                    :expires, :parent, :name)""",
        id=grant.id,
        workspace=grant.entity.workspace,
        entity_name=grant.entity.name,
        admin=int(grant.admin),
        read_only=int(grant.read_only),
        **columns,
    )


def find(tx: Transaction, kind: Kind, digest: str, now: int) -> Credential | None:
    row = tx.row(
        f"""SELECT {_COLUMNS} FROM credentials
            WHERE digest = :digest AND kind = :kind AND (expires IS NULL OR expires > :now)""",
        digest=digest,
        kind=kind,
        now=now,
    )
    return _credential(row) if row else None


def by_id(tx: Transaction, kind: Kind, credential_id: str) -> Credential | None:
    sql = f"SELECT {_COLUMNS} FROM credentials WHERE id = :id AND kind = :kind"
    row = tx.row(sql, id=credential_id, kind=kind)
    return _credential(row) if row else None


def tokens(tx: Transaction, workspace: str | None) -> list[Credential]:
    where = "AND workspace = :workspace" if workspace else ""
    sql = f"SELECT {_COLUMNS} FROM credentials WHERE kind = 'token' {where} ORDER BY created, id"
    return [_credential(row) for row in tx.rows(sql, workspace=workspace)]


def remove(tx: Transaction, credential: Credential) -> bool:
    """Say whether this call was the one that removed it."""
    sql = "DELETE FROM credentials WHERE id = :id RETURNING id"
    return tx.row(sql, id=credential.grant.id) is not None


def remove_expired(tx: Transaction, now: int) -> None:
    tx.run("DELETE FROM credentials WHERE expires <= :now", now=now)


def remove_for(tx: Transaction, entity: EntityName) -> None:
    sql = "DELETE FROM credentials WHERE workspace = :workspace AND entity = :name"
    tx.run(sql, **entity._asdict())


def _credential(row: Row) -> Credential:
    credential_id, workspace, entity, admin, read_only, *rest = row
    grant = Grant(EntityName(workspace, entity), bool(admin), bool(read_only), credential_id)
    return Credential(grant, *rest)
