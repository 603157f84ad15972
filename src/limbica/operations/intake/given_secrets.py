"""Secrets that no single text of an import gives away."""

from limbica.domain.records import Json
from limbica.operations.core.concealing import known_to
from limbica.operations.core.mind import Mind
from limbica.operations.memory.redacting import remember_secrets
from limbica.redaction import without
from limbica.redaction.labels import asked_for
from limbica.store import memories, messages


def redact_given(mind: Mind, conversations: list[Json]) -> None:
    """Those of commands, which the reader has redacted, and those that answer a question."""
    said = [message for item in conversations for message in item.get("messages", ())]
    values = {value for message in said for value in message.pop("secrets", ())}
    for item in conversations:
        texts = [message["text"] for message in item.get("messages", ()) if message["text"]]
        with mind.reading() as tx:
            stored = memories.find_by_origin(tx, item["origin"])
            last = "".join(one.text for one in messages.latest(tx, stored.seq, 1)) if stored else ""
        values.update(filter(None, map(asked_for, [last, *texts], texts)))
    if values and remember_secrets(mind, values) and (known := known_to(mind)):
        actions = [action for message in said for action in message.get("actions", ())]
        fields = [(holder, "text") for holder in (*said, *actions)]
        for holder, field in (*fields, *((item, "title") for item in conversations)):
            if text := holder.get(field):
                holder[field] = without(text, known.find(text))[0]
