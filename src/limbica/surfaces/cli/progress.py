"""Long work at a terminal: a progress bar, and waiting for the embedding backlog."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from limbica.domain.entities import EntityName
from limbica.domain.errors import UnavailableError
from limbica.operations.memory.embedding import embed_pending
from limbica.operations.memory.overview import get_overview
from limbica.runtime.app import App
from limbica.surfaces.cli.common import tell

if TYPE_CHECKING:
    from limbica.ingest.sources import Progress


@contextmanager
def progress_bar(label: str) -> Iterator["Progress | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def embed_backlog(app: App, entity: EntityName | None = None) -> int:
    """Embed until every memory can be found by meaning. Returns how many could not be."""
    call, total = app.caller(entity=entity), 0
    try:
        with progress_bar("Embedding") as progress:
            while True:
                step = call(embed_pending)
                if step["stalled"] or not step["pending"]:
                    return step["pending"]
                total = max(total, step["pending"])
                if progress:
                    progress(total - step["pending"], total)
    except UnavailableError as error:
        tell(f"Everything is stored, but for now only keyword search finds it. {error}")
        return call(get_overview)["pending"]
