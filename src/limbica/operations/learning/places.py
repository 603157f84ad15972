"""Where a conversation took place, so that a rule which its folder gets later holds for it too."""

from typing import NamedTuple

from limbica.domain.limits import PATH_CHARACTERS
from limbica.domain.projects import PERSONAL
from limbica.domain.records import Memory
from limbica.operations.core.rules import TextRule
from limbica.store import memories
from limbica.store.database import Transaction

FOLDER = TextRule(PATH_CHARACTERS, holds_prose=False)
_FOLDERS = "_folders"  # On a conversation: all that it has been in. Missing if that is not known.


class SessionPlace(NamedTuple):
    project: str
    folder: str | None = None  # None: it may be any folder of the project.


def with_folders(conversation: Memory, folders: list[str], *, is_new: bool) -> Memory:
    """One that began with no record of its folders gets none, as it would be incomplete."""
    fields = {name: value for name, value in conversation.fields.items() if name != _FOLDERS}
    if folders and (is_new or _FOLDERS in conversation.fields):
        fields[_FOLDERS] = sorted({*folders, *conversation.fields.get(_FOLDERS, ())})
    return conversation._replace(fields=fields)


def places_of(tx: Transaction, memory: Memory) -> set[SessionPlace]:
    """Those of a conversation, or of the one that a note was learned from."""
    source = memories.by_seq(tx, memory.fields.get("_source", [])[:1])
    talk = next(iter(source), memory)
    return {
        SessionPlace(talk.project or PERSONAL, one) for one in talk.fields.get(_FOLDERS, [None])
    }
