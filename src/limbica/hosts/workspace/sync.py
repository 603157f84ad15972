"""Keeping a bound workspace's files and the ledger in step."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from limbica.domain.entities import EntityName
from limbica.domain.records import Call


@contextmanager
def kept_true(home: Path, entity: EntityName, call: Call, *, changes: bool) -> Iterator[None]:
    """Take in hand edits before a call that uses the mood; rewrite the files if it changes it."""
    yield


def refresh(home: Path, entity: EntityName, call: Call) -> None:
    """Bring the files up to date as the mood decays."""
