"""What an install with capture does at once: read the latest history, and say what it learned."""

from collections import Counter
from itertools import accumulate

import click

from limbica.domain.errors import LimbicaError
from limbica.hosts.adapter import Host
from limbica.hosts.install.records import Install
from limbica.ingest.importing import PURPOSE, Importer
from limbica.ingest.readers.messages import Reading
from limbica.ingest.sources import Files
from limbica.operations.learning.review import get_learned
from limbica.runtime.app import App
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.progress import progress_bar
from limbica.text import counted, one_line

_BYTES_AT_ONCE = 30 * 2**20  # Some seconds' reading. Background capture takes the rest.
_EXAMPLES = 3


def read_history(app: App, host: Host, install: Install) -> None:
    """It feels nothing and embeds nothing, so no judge is asked and no model is loaded."""
    try:
        click.echo("\n".join(["", *_read(app, host, install)]))
    except LimbicaError as error:  # The host is connected all the same.
        common.tell(f"warning: its history was not read yet. {error}")


def _read(app: App, host: Host, install: Install) -> list[str]:
    settings, paths = app.settings, host.transcripts(install)
    if not paths:
        return [f"{host.title} has no history yet. Limbica learns from its next session."]
    counts, waiting = Counter[str](), 0
    for route in app.routes():
        groups, actions = settings.capture_groups, settings.capture_actions
        files = Files(route, PURPOSE, paths, include_groups=groups, include_actions=actions)
        changed = files.changed()
        latest = _latest(changed)
        with progress_bar("Reading") as progress:
            result = Importer(files, learn=settings.learn).run(latest, progress)
        counts.update({name: result[name] for name in ("conversations", "grown", "learned")})
        waiting = max(waiting, len(changed) - len(latest))
        for problem in files.problems[:_EXAMPLES] if route.is_default else ():
            common.tell(f"warning: {problem}")
    stored = counts["conversations"] + counts["grown"]
    lines = [
        f"Found {counted(len(paths), 'transcript')} of {host.title}, "
        f"and stored {counted(stored, 'conversation') if stored else 'nothing new'}."
    ]
    if waiting:
        lines.append(
            f"The other {waiting:,} are read in the background from its next session on, "
            "or now with `limbica capture`."
        )
    return lines + _learned(app, counts["learned"]) if stored and settings.learn else lines


def _latest(readings: list[Reading]) -> list[Reading]:
    """The newest that fit, oldest first, so that a later word still corrects an earlier one."""
    newest = [one for one in reversed(readings) if one.size <= _BYTES_AT_ONCE]
    totals = accumulate(reading.size for reading in newest)
    return newest[: sum(total <= _BYTES_AT_ONCE for total in totals)][::-1]


def _learned(app: App, count: int) -> list[str]:
    if not count:
        return ["Learned no rules, preferences or facts from them yet."]
    notes = app.caller()(get_learned, limit=_EXAMPLES)["items"]
    return [
        f"Learned {counted(count, 'note')} from what you said{', such as:' if notes else '.'}",
        *(
            f"  {one['learned']['kind']}: {layout.plain(one_line(one['text'], 90))}"
            for one in notes
        ),
        "`limbica learned` lists them all, and `limbica forget ID` erases one.",
    ]
