"""The projects of repositories and folders."""

from typing_extensions import TypedDict

from limbica.types.base import WriteResult


class RootProject(WriteResult):
    project: str
    private: bool
    unrecorded: bool
    entity_exists: bool


class PrivateProjects(WriteResult):
    projects: list[str]


class NameClash(TypedDict):
    name: str
    holder: str
    folder: str
    project: str
    may_be_mixed: bool
