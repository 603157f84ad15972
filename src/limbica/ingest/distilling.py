"""Running the distiller: a language model reads what the user typed, and writes notes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from limbica.domain.errors import UnavailableError
from limbica.domain.limits import TEXT_CHARACTERS
from limbica.domain.records import Json
from limbica.language.learning.distiller import INSTRUCTIONS
from limbica.models.llm import Completer, objects_in, without_reasoning
from limbica.operations.core.caller import Caller
from limbica.operations.learning.distiller_notes import MOST_NOTES, save_distilled
from limbica.operations.learning.distiller_requests import (
    get_distiller_backlog,
    get_distiller_places,
    prepare_distillation,
    record_distiller_failure,
)
from limbica.projects.withheld import Withheld
from limbica.text import clean

_ID_CHARACTERS = 40
_MOST_REPLACED = 20


class Distiller(NamedTuple):
    title: str  # Who is asked, in words.
    model: Completer
    source: str | None  # The host whose sessions it gets. None is all of them.


class Run:
    """One distiller's work on one entity. `withheld` reads the folders' rules anew."""

    def __init__(
        self,
        call: Caller,
        distiller: Distiller,
        day_cap: int,
        withheld: Callable[[], Withheld],
    ) -> None:
        self._call, self._day_cap, self._withheld = call, day_cap, withheld
        self.distiller = distiller
        self.learned: list[Json] = []
        self.requests = self.characters = self.refused = 0
        self.is_capped = False
        self.error: str | None = None

    def distil(self, *, background: bool) -> None:
        """Until the backlog or the cap ends. After a failure, what was not answered waits."""
        source = self.distiller.source
        try:
            for request, spans in self._requests(background=background):
                written = self._ask(request) if request else []
                saved = self._call(save_distilled, spans, written, source)
                self.learned += map(dict, saved["learned"])
                self.refused += saved["refused"]
        except _ModelError as error:
            self.error = str(error)
            self._call(record_distiller_failure, self.error, source)

    def preview(self) -> Iterator[str]:
        """Each request that would be sent, with the notes as they are now."""
        return (request for request, _ in self._requests(dry_run=True) if request)

    def _requests(self, **how: bool) -> Iterator[tuple[str, list[Json]]]:
        source = self.distiller.source
        for project in self._call(get_distiller_backlog, source)["items"]:
            shown: list[Json] = []
            while places := self._open_places(project):
                ready = self._call(
                    prepare_distillation, project, places, self._day_cap, source, sent=shown, **how
                )
                self.is_capped = ready["outcome"] == "capped"
                if self.is_capped:
                    return
                if ready["outcome"] != "ready":
                    break
                shown += ready["spans"] if how.get("dry_run") else []
                yield ready["request"], ready["spans"]

    def _open_places(self, project: str) -> list[Json]:
        """Asked before each request, as a long run may see a folder become private."""
        found = self._call(get_distiller_places, project, self.distiller.source)
        withheld, roots = self._withheld(), found["roots"]
        return [
            dict(one)
            for one in found["places"]
            if not withheld.covers(one["project"], roots[one["project"]], one["folder"])
        ]

    def _ask(self, request: str) -> list[Json]:
        self.requests += 1
        self.characters += len(INSTRUCTIONS) + len(request)
        try:
            answer = self.distiller.model.complete(INSTRUCTIONS, request)
        except UnavailableError as error:
            raise _ModelError(str(error)) from error
        found = [one for one in objects_in(without_reasoning(answer)) if "notes" in one]
        # A draft comes before the answer, and a request that was echoed is none.
        entries = found[-1]["notes"] if found and "sessions" not in found[-1] else None
        if not isinstance(entries, list):
            raise _ModelError(
                f"The reply of {self.distiller.title} is not the JSON that was asked for."
            )
        if len(entries) > MOST_NOTES:
            raise _ModelError(f"The reply of {self.distiller.title} has over {MOST_NOTES} notes.")
        return list(map(_well_formed, entries))


class _ModelError(Exception):
    """The model failed, and not the store."""


def _well_formed(entry: object) -> Json:
    """Without the fields that have the wrong shape. One that then lacks a quote is refused."""
    given = entry if isinstance(entry, dict) else {}

    def texts(name: str, longest: int) -> list[str]:
        values = given.get(name) if isinstance(given.get(name), list) else [given.get(name)]
        found = (clean(one).strip() for one in values or () if isinstance(one, str))
        return [one for one in found if 0 < len(one) <= longest]

    kept: Json = {name: given.get(name) is True for name in ("everywhere", "unsure")}
    for name in ("kind", "text", "quote", "until"):
        kept[name] = next(iter(texts(name, TEXT_CHARACTERS)), None)
    kept["repeats"] = next(filter(str.isidentifier, texts("repeats", _ID_CHARACTERS)), None)
    replaced = [one for one in texts("replaces", _ID_CHARACTERS) if one.isidentifier()]
    return kept | {"replaces": replaced[:_MOST_REPLACED]}
