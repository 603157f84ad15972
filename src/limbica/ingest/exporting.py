"""Write an entity's memory to a folder of Markdown files, which an import reads back."""

import base64
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict

from limbica.domain import portable
from limbica.domain.errors import InvalidInputError, NotFoundError
from limbica.domain.records import Json
from limbica.files import atomic
from limbica.ingest.readers import memory_file
from limbica.operations.core.caller import Caller
from limbica.operations.memory.exporting import export_keys, export_memories, export_messages
from limbica.operations.memory.profile import get_profile
from limbica.operations.memory.screenshots import get_image
from limbica.text import digest

MANIFEST = ".limbica-export"  # A digest of each file as it was written.
_FOLDERS = {"wisdom": "wisdom", "emotional_state": "feelings", portable.PROFILE: "profile"}


class Report(TypedDict):
    folder: str
    exported: dict[str, int]  # By type.
    left_out: dict[str, int]
    removed: int  # Files of an earlier export whose memories are gone or were renamed.
    edited: list[str]  # Files that someone changed since, and that were left as they are.
    private_left_out: bool


def export(
    call: Caller, root: Path, when: Callable[[str], str], project: str | None = None
) -> Report:
    if root.exists() and not root.is_dir():
        raise InvalidInputError(f"{root} is a file. Give a folder.")
    found, is_partial = _records(call)
    found = [record for record in found if project in (None, record["project"])]
    records = [record for record in found if record["type"] in portable.FIELDS]
    stems = {record["id"]: memory_file.stem_of(record) for record in records}
    keys = _keys(call)
    folder, exported = _Folder(root), Counter[str]()
    try:
        for record in records:
            kind = record["type"]
            name = f"{_FOLDERS.get(kind, kind + 's')}/{stems[record['id']]}"
            with suppress(NotFoundError):  # It was released a moment ago.
                said = _messages(call, record, keys[record["id"]]) if kind == "conversation" else []
                text = memory_file.render(record, stems, said, when)
                if record["has_image"]:
                    image = call(get_image, record["id"])["image"]
                    folder.write(f"{name}.webp", base64.b64decode(image))
                folder.write(f"{name}.md", text.encode())
                exported[kind] += 1
        # A narrower export must not take away what a wider one wrote.
        removed = folder.remove_stale() if project is None else 0
    finally:
        folder.save_manifest()
    return {
        "folder": str(root),
        "exported": exported,
        "left_out": Counter(one["type"] for one in found if one["type"] not in portable.FIELDS),
        "removed": removed,
        "edited": folder.edited,
        "private_left_out": is_partial,
    }


def _records(call: Caller) -> tuple[list[Json], bool]:
    records = list(map(_profile_record, call(get_profile)["items"]))
    page = call(export_memories)
    while page["next_after"]:
        records += page["items"]
        page = call(export_memories, page["next_after"])
    return records, page["private_left_out"]


def _profile_record(entry: Mapping[str, Any]) -> Json:
    return dict.fromkeys(("project", "person", "superseded_by", "origin", "has_image")) | {
        "id": f"pro_{digest(entry['section'], entry['name'].casefold())[:14]}",
        "type": portable.PROFILE,
        "date": entry["date"],
        "fields": {name: entry[name] for name in portable.FIELDS[portable.PROFILE]},
        **{name: [] for name in ("tags", "sources", "related")},
    }


def _keys(call: Caller) -> dict[str, dict[int, list[str]]]:
    """By conversation, and by the number of the message."""
    keys: dict[str, dict[int, list[str]]] = defaultdict(dict)
    after: str | None = ""
    while after is not None:
        page = call(export_keys, after)
        for one in page["items"]:
            keys[one["id"]].setdefault(one["n"], []).append(one["key"])
        after = page["next_after"]
    return keys


def _messages(call: Caller, record: Json, keys: dict[int, list[str]]) -> list[Json]:
    """The keys that no message claims go to the record, so that what was erased stays so."""
    said: list[Json] = []
    after: int | None = -1
    while after is not None:
        page = call(export_messages, record["id"], after)
        said += page["items"]
        after = page["next_after"]
    for message in said:
        message |= {"keys": keys.pop(message["n"])} if message["n"] in keys else {}
    record["fields"]["erased"] = [key for group in keys.values() for key in group]
    return said


class _Folder:
    """Replaces or removes a file only if an earlier export wrote it, and nobody changed it."""

    def __init__(self, root: Path) -> None:
        root.mkdir(0o700, parents=True, exist_ok=True)
        self.edited: list[str] = []
        self._root = root
        self._written: set[str] = set()
        self._digests: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self._digests = dict(json.loads((root / MANIFEST).read_bytes()))

    def write(self, name: str, data: bytes) -> None:
        path, present = self._root / name, atomic.read_bytes(self._root / name)
        self._written.add(name)
        if path.is_symlink() or (present not in (None, data) and not self._is_ours(name)):
            self.edited.append(name)
            return
        if present != data:
            atomic.replace(path, data, 0o600, durable=False)
        self._digests[name] = digest(data.hex())

    def remove_stale(self) -> int:
        names = (path.relative_to(self._root).as_posix() for path in self._root.glob("*/*"))
        stale = sorted(self._digests.keys() & set(names) - self._written)
        ours = set(filter(self._is_ours, stale))
        self.edited += [name for name in stale if name not in ours]
        for name in ours:
            (self._root / name).unlink()
        return len(ours)

    def save_manifest(self) -> None:
        """A file's name quotes its memory, so the names of removed files go too."""
        kept = {name: mark for name, mark in self._digests.items() if (self._root / name).exists()}
        atomic.replace(self._root / MANIFEST, json.dumps(kept, indent=0).encode(), 0o600)

    def _is_ours(self, name: str) -> bool:
        return self._digests.get(name) == digest((self._root / name).read_bytes().hex())
