"""`limbica why`, and the part of `limbica import` that reads commits."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from limbica.operations.reminders.file_history import get_file_history
from limbica.runtime.app import App
from limbica.surfaces.cli.common import current_app, dim, json_option, show
from limbica.text import counted, one_line

if TYPE_CHECKING:
    from limbica.types import FileHistory


@click.command()
@click.argument("path")
@click.option("--project", help="Default: that of the file's folder.")
@click.option("--limit", type=click.IntRange(1, 100), default=20, show_default=True)
@json_option
def why(path: str, project: str | None, limit: int, as_json: bool) -> None:
    """Show why a file is as it is: its decisions, commits and earlier work."""
    app = current_app()
    whole = Path(app.folder, os.path.expanduser(path))
    is_here = whole.exists() or os.path.isabs(path)
    place = app.projects.place(whole.parent if is_here else app.folder)
    call = app.caller(entity=place.entity, project=place.project)
    history = call(get_file_history, _from_its_root(whole) if is_here else path, project, limit)
    show(history, as_json, lambda _: _described(history))


def _from_its_root(file: Path) -> str:
    """A file's path relative to its repository, which is the same in commits and in every clone."""
    file = Path(os.path.normpath(file))
    root = next((one for one in file.parents if (one / ".git").exists()), None)
    return (file.relative_to(root) if root else file).as_posix()


def _described(history: "FileHistory") -> str:
    if commits := history.get("unexplained_commits"):
        stored = f"{counted(commits, 'stored commit')} changed {history['path']}"
        return f"{stored}, with no reason given. No decision or session tells of it."
    if not history["items"]:
        return f"Nothing is known of {history['path']}. `limbica import --git .` reads its commits."
    entries = []
    for item in history["items"]:
        kind = {"commit": f"commit {item.get('hash', '')[:8]}", "conversation": "session"}
        place = item["id"] + (f", message {item['message']}" if "message" in item else "")
        heading = f"{item['date'][:10]}  {kind.get(item['type'], item['type'])}  {dim(place)}"
        parts = (
            click.wrap_text(one_line(one), 96, "  ", "  ") for one in item["text"].split(" | ")
        )
        entries.append("\n".join([heading, *parts]))
    return "\n\n".join(entries + ["There is more: raise --limit."] * history["more"])


def import_commits(
    app: App, folders: Sequence[Path], project: str | None, dry_run: bool
) -> Counter[str]:
    from limbica.ingest.git_history import import_history

    counts = Counter(dict.fromkeys(("commits", "known", "left_out", "older"), 0))
    for folder in folders:
        for route in app.routes():
            counts.update(import_history(route, folder, project, dry_run=dry_run))
    return counts


def in_words(counts: Counter[str], dry_run: bool) -> str:
    from limbica.ingest.git_history import NEWEST

    lines = [f"{'Would store' if dry_run else 'Stored'} {counted(counts['commits'], 'commit')}."]
    notes = {
        "known": "Stored or forgotten already",
        "left_out": "Left out by a folder's rule",
        "older": f"Older than the newest {NEWEST:,}, and not read",
    }
    return "\n".join(
        lines + [f"{text}: {counts[one]:,}." for one, text in notes.items() if counts[one]]
    )
