"""What the distiller's internal operations return."""

from typing import Any, Literal

from typing_extensions import TypedDict

from limbica.domain.choices import NoteStatus
from limbica.types.base import WriteResult


class DistillerBacklog(TypedDict):
    items: list[str]


class DistillerPlace(TypedDict):
    project: str
    folder: str | None  # None: it is not known.


class DistillerPlaces(TypedDict):
    places: list[DistillerPlace]
    roots: dict[str, list[str]]  # The folders that each of their projects stands for.


class DistillerRequest(WriteResult):
    """`request` is empty if the messages that `spans` covers say nothing."""

    outcome: Literal["ready", "done", "waiting", "capped"]
    request: str
    spans: list[dict[str, Any]]


class DistilledNote(TypedDict):
    id: str
    text: str
    status: NoteStatus


class Distilled(WriteResult):
    learned: list[DistilledNote]
    refused: int


class DistillerFailure(TypedDict):
    source: str | None
    error: str
    retry: str


class DistillerStatus(WriteResult):
    sent_today: int  # Characters.
    refused: int
    failures: list[DistillerFailure]
