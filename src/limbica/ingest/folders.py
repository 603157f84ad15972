"""Which files of a folder an import reads."""

import os
from collections import Counter
from pathlib import Path

from limbica.ingest.exporting import MANIFEST
from limbica.ingest.readers import notes
from limbica.ingest.sources import files_in, may_hold_talk
from limbica.text import listed

_OTHERS_NAMED = 3
_AGENT_FOLDER_MARKS = {"AGENTS.md", "SOUL.md"}
_NOT_THE_USERS = {".git", ".obsidian", ".trash", ".venv", "node_modules", "__MACOSX"}
_NOT_NOTES = "files of an OpenClaw workspace that are not its notes"
_OF_PROGRAMS = "folders such as .git and node_modules"


def _is_part_of_export(file: Path) -> bool:
    """An export's images are read with their memories."""
    is_image = file.suffix == ".webp" and (file.parent.parent / MANIFEST).exists()
    return is_image or file.name == MANIFEST


def importable_in(path: Path, left_out: Counter[str] | None = None) -> list[Path]:
    """A file itself, or the files below a folder. `left_out` counts the others, by reason."""
    if not path.is_dir():
        return files_in(path)
    left_out = Counter() if left_out is None else left_out
    found: list[Path] = []
    others: list[str] = []
    for root, folders, names in os.walk(path):
        folder = Path(root)
        # Apart from its notes, OpenClaw's workspace holds the agent's instructions and its work.
        if _AGENT_FOLDER_MARKS.intersection(names) and (own := notes.find_notes(folder)):
            found += own
            for other in set(filter(Path.is_file, folder.rglob("*"))).difference(own):
                left_out[notes.DREAM_LOG if notes.is_dream_log(other) else _NOT_NOTES] += 1
            folders.clear()
            continue
        left_out.update(_OF_PROGRAMS for name in folders if name in _NOT_THE_USERS)
        folders[:] = [name for name in folders if name not in _NOT_THE_USERS]
        for file in (folder / name for name in names):
            if not may_hold_talk(file):
                others += [] if _is_part_of_export(file) else [file.name]
            elif notes.is_dream_log(file.resolve()):
                left_out[notes.DREAM_LOG] += 1
            else:
                found.append(file)
    if others:
        examples = listed(sorted(others)[:_OTHERS_NAMED])
        left_out[f"files that are neither notes nor chats, such as {examples}"] += len(others)
    return sorted(found)
