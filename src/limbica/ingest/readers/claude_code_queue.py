"""What the user types while Claude Code is working.

It is queued, and then either starts the next turn (`dequeue`), which writes an ordinary message,
or is handed to the running turn (`remove`). Newer versions then write an attachment too.
"""

from limbica.domain.records import Json
from limbica.ingest.readers.messages import json_object, texts_in

_LONGEST_QUEUE = 200


def is_from_person(row: Json) -> bool:
    """Background tasks and other agents send prompts as well."""
    return json_object(row.get("origin")).get("kind") in (None, "human")


class InputQueue:
    def __init__(self) -> None:
        self._queued: list[Json] = []
        self._delivered: list[Json] = []

    def is_waiting(self) -> bool:
        return bool(self._queued or self._delivered)

    def read(self, row: Json) -> object:
        """Follow a row. Returns what was typed, if the row is its attachment."""
        attachment = json_object(row.get("attachment"))
        if row.get("type") == "queue-operation":
            self._apply(row)
        elif attachment.get("type") == "queued_command":
            for entry in (*self._delivered, *self._queued):
                if not entry.get("attached") and _is_same(entry, attachment.get("prompt")):
                    entry["attached"] = True
                    break
            is_prompt = attachment.get("commandMode", "prompt") == "prompt"
            if is_prompt and is_from_person(attachment) and not attachment.get("isMeta"):
                return attachment.get("prompt")
        return None

    def pop_delivered(self) -> list[Json]:
        """The rows of what the running turn was given, where no attachment has shown it."""
        rows, self._delivered = self._delivered, []
        return [row for row in rows if not row.get("attached")]

    def clear(self) -> None:
        """A new turn has begun, with all that was queued."""
        self._queued.clear()
        self._delivered.clear()

    def _apply(self, row: Json) -> None:
        operation, content = row.get("operation"), row.get("content")
        if operation == "enqueue":
            self._queued = [*self._queued[-_LONGEST_QUEUE:], row]
        elif operation == "popAll":  # The user took it back, to edit it.
            self._queued.clear()
        elif found := [entry for entry in self._queued if not content or _is_same(entry, content)]:
            self._queued.remove(found[0])
            if operation == "remove":
                self._delivered = [*self._delivered[-_LONGEST_QUEUE:], found[0]]


def _is_same(entry: Json, content: object) -> bool:
    return "".join(texts_in(entry.get("content"))).strip() == "".join(texts_in(content)).strip()
