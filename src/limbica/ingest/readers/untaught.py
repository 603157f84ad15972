"""The user's turns that teach nothing: those that were undone, and a script's prompt."""

from limbica.ingest.readers.messages import Message, Reading

_KEPT = 40  # A host's rewind may go further back, but seldom does.


def add_turn(reading: Reading, message: Message, place: object = None) -> None:
    """`place` is what the host names when it goes back to before this turn."""
    turns, key = reading.bookmark.get("turns", []), message.key
    if not any(key == known for known, _ in turns):
        reading.bookmark["turns"] = [*turns, [key, place]][-_KEPT:]


def undo_last(reading: Reading, count: int) -> None:
    turns = reading.bookmark.get("turns", [])
    staying = max(len(turns) - count, 0)
    reading.unlearned += [key for key, _ in turns[staying:]]
    reading.bookmark["turns"] = turns[:staying]


def undo_from(reading: Reading, place: object, but: Message | None = None) -> None:
    """Undo the turn at a place and all after it, unless that turn is `but` itself."""
    turns = reading.bookmark.get("turns", [])
    for number, (key, own) in enumerate(turns):
        if place is not None and own == place and not (but and but.key == key):
            return undo_last(reading, len(turns) - number)
    return None


def check_headless(reading: Reading, opening: Message) -> None:
    """A script may have sent the first prompt of a headless session. Learning judges that."""
    reading.headless.append(opening.key)
