"""Commits, outcomes, and what is known of a file or a project."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from limbica.types.base import BaseMemory, WriteResult


class Commit(BaseMemory):
    type: Literal["commit"]
    message: str
    hash: str
    paths: list[str]


class NewCommits(TypedDict):
    origins: list[str]


class ImportedCommits(WriteResult):
    commits: int


class WorkOutcome(TypedDict):
    """How a unit of work in a conversation ended."""

    message: int  # The first of the unit.
    date: str
    about: str
    status: Literal["worked", "failed", "unknown"]
    text: str
    tried: list[str]  # In vain.


class WorkOutcomes(TypedDict):
    items: list[WorkOutcome]


class FileEvent(TypedDict):
    id: str
    type: Literal["decision", "commit", "conversation"]
    date: str
    project: str | None
    text: str
    hash: NotRequired[str]
    message: NotRequired[int]
    status: NotRequired[Literal["worked", "failed", "unknown"]]


class FileHistory(TypedDict):
    """The newest first. `more` says that there are older items too.

    With no items, `unexplained_commits` counts the file's stored commits, which give no reason.
    """

    path: str
    items: list[FileEvent]
    more: bool
    unexplained_commits: NotRequired[int]


class ProjectCard(TypedDict):
    lines: list[str]
