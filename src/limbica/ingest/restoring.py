"""Sends the files of `limbica export` to the store, in batches."""

import json
from collections import Counter

from limbica.domain.limits import LIST_ITEMS
from limbica.domain.records import Json
from limbica.operations.core.caller import Caller
from limbica.operations.intake.restoring import import_exported

_BATCH_CHARACTERS = 300_000
_BATCH_ITEMS = 200


class Restorer:
    def __init__(self, call: Caller, dry_run: bool) -> None:
        self._call = call
        self._dry_run = dry_run
        self._batch: list[Json] = []
        self._characters = 0
        self._outcomes: dict[str, str] = {}  # By id, as a long conversation comes in parts.

    def take(self, item: Json) -> None:
        size = len(json.dumps(item))
        if len(self._batch) >= _BATCH_ITEMS or self._characters + size > _BATCH_CHARACTERS:
            self._flush()
        self._batch.append(item)
        self._characters += size

    def finish(self) -> Counter[str]:
        """Link the memories to each other, and count them as an import does."""
        self._flush()
        ids = list(self._outcomes)
        for start in range(0, 0 if self._dry_run else len(ids), LIST_ITEMS):
            self._call(import_exported, finish=ids[start : start + LIST_ITEMS])
        return Counter(self._outcomes.values())

    def _flush(self) -> None:
        if self._batch:
            outcomes = self._call(import_exported, self._batch, dry_run=self._dry_run)["outcomes"]
            for item, outcome in zip(self._batch, outcomes, strict=True):
                stored_as = "conversations" if item["type"] == "conversation" else "notes"
                self._outcomes.setdefault(item["id"], stored_as if outcome == "stored" else outcome)
        self._batch, self._characters = [], 0
