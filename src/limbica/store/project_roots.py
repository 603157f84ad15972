"""The repositories and folders that projects stand for, and which of them are private."""

from pathlib import PurePosixPath

from limbica.domain.projects import ProjectRoot
from limbica.store import entities
from limbica.store.database import Transaction

_SELECT = f"SELECT {', '.join(ProjectRoot._fields)} FROM sites WHERE entity_id = :entity"


def find(tx: Transaction, folder: str, origin: str) -> ProjectRoot | None:
    row = tx.row(
        f"{_SELECT} AND folder = :folder AND origin = :origin", folder=folder, origin=origin
    )
    return ProjectRoot._make(row) if row else None


def every(tx: Transaction) -> list[ProjectRoot]:
    return list(map(ProjectRoot._make, tx.rows(f"{_SELECT} ORDER BY folder, origin")))


def save(tx: Transaction, root: ProjectRoot) -> None:
    remove(tx, root)
    tx.run(
        """INSERT INTO sites (entity_id, folder, origin, kind, wanted, fingerprint, private, name)
           VALUES (:entity, :folder, :origin, :kind, :wanted, :fingerprint, :private, :name)""",
        **root._asdict(),
    )


def remove(tx: Transaction, root: ProjectRoot) -> None:
    tx.run(
        "DELETE FROM sites WHERE entity_id = :entity AND folder = :folder AND origin = :origin",
        folder=root.folder,
        origin=root.origin,
    )


def private_projects(tx: Transaction) -> dict[str, str]:
    """The private folder of each project that has one."""
    sql = "SELECT name, private FROM sites WHERE entity_id = :entity AND private IS NOT NULL"
    return dict(tx.rows(sql))


def derived_outside(tx: Transaction, projects: list[str]) -> dict[int, str]:
    """The seq of each memory of no project that has a source in one of these, and which."""
    rows = tx.rows(
        """SELECT l.seq, source.project FROM links l
           JOIN memories source ON source.entity_id = l.entity_id AND source.seq = l.other
           JOIN memories derived ON derived.entity_id = l.entity_id AND derived.seq = l.seq
           WHERE l.entity_id = :entity AND l.kind = 'source' AND derived.project IS NULL
             AND source.project IN :projects""",
        projects=projects,
    )
    return dict(rows)


def other_names(tx: Transaction, project: str) -> list[str]:
    """What other clones of this project's remote are called."""
    rows = tx.rows(
        """SELECT DISTINCT clone.name FROM sites own CROSS JOIN sites clone
           WHERE own.entity_id = :entity AND own.name = :project
             AND clone.entity_id = :entity AND clone.origin = own.origin AND clone.name <> own.name
             AND coalesce(clone.private, '') = coalesce(own.private, '')""",
        project=project,
    )
    return sorted(name for (name,) in rows)


def projects_above(tx: Transaction, project: str) -> list[str]:
    """The projects of the folders that this one lies in, but for private ones."""
    sql = "SELECT folder FROM sites WHERE entity_id = :entity AND name = :project"
    own = [PurePosixPath(folder) for (folder,) in tx.rows(sql, project=project)]
    rows = tx.rows(
        """SELECT DISTINCT name FROM sites WHERE entity_id = :entity AND folder IN :folders
           AND private IS NULL AND name <> :project""",
        folders=[str(parent) for folder in own for parent in folder.parents],
        project=project,
    )
    return sorted(name for (name,) in rows)


def unscoped_until(tx: Transaction) -> int:
    """The seq of the last memory from before roots were recorded."""
    return int(entities.get_state(tx, "unscoped_until") or 0)


def is_old_name(tx: Transaction, project: str) -> bool:
    """Whether a memory from before roots were recorded has this project."""
    sql = """SELECT 1 FROM memories
             WHERE entity_id = :entity AND seq <= :until AND project = :project LIMIT 1"""
    return tx.row(sql, until=unscoped_until(tx), project=project) is not None
