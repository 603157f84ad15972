"""What an install with capture does at once: read the latest history, and say what it learned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

import click

from limbica.domain.errors import LimbicaError, UnavailableError
from limbica.domain.limits import PAGE_ITEMS
from limbica.domain.projects import PERSONAL
from limbica.hosts.install.records import Install
from limbica.hosts.registry import host_named
from limbica.ingest.importing import PURPOSE, Importer
from limbica.ingest.readers.messages import Reading
from limbica.ingest.sources import Files
from limbica.operations.learning.review import get_learned
from limbica.operations.memory.embedding import embed_pending
from limbica.operations.memory.statistics import list_latest
from limbica.operations.reminders.reminding import get_reminders
from limbica.runtime.app import App
from limbica.surfaces.cli import common, layout, model
from limbica.surfaces.cli.progress import progress_bar
from limbica.text import counted, listed, one_line

KEPT = "what was said, the commands run, the paths written and the first lines of errors"

_BYTES_AT_ONCE = 30 * 2**20  # Some seconds' reading. Background capture takes the rest.
_EXAMPLES = 3
_EMBEDDING_SECONDS = 10  # Notes and the newest prompts come first.
_QUESTIONS_TRIED = 8
_TITLE_LENGTHS = range(20, 121)


def read_history(
    app: App, installs: Sequence[Install], *, may_ask: bool, prepare_search: bool = False
) -> None:
    """It feels nothing, so no judge is asked. Only `prepare_search` loads the model."""
    click.echo()
    try:
        for line in _read(app, installs, may_ask, prepare_search):
            click.echo(line)
    except LimbicaError as error:  # The host is connected all the same.
        common.tell(f"warning: its history was not read yet. {error}")


def _read(
    app: App, installs: Sequence[Install], may_ask: bool, prepare_search: bool
) -> Iterator[str]:
    settings, hosts = app.settings, listed([host_named(one.host).title for one in installs])
    paths = [path for one in installs for path in host_named(one.host).transcripts(one)]
    if not paths:
        has, its = ("has", "its") if len(installs) == 1 else ("have", "their")
        yield f"{hosts} {has} no history yet. Limbica learns from {its} next session."
        return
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
    yield (
        f"Found {counted(len(paths), 'transcript')} of {hosts}, "
        f"and stored {counted(stored, 'conversation') if stored else 'nothing new'}."
    )
    if waiting:
        yield (
            f"The other {waiting:,} are read in the background from the next session on, "
            "or now with `limbica capture`."
        )
    if stored and settings.learn:
        yield from _learned(app, counts["learned"])
    model.offer(app, may_ask=may_ask)
    if stored and prepare_search:
        yield _question_to_try(app)


def _latest(readings: list[Reading]) -> list[Reading]:
    """The newest that fit, oldest first, so that a later word still corrects an earlier one."""
    newest = [one for one in reversed(readings) if one.size <= _BYTES_AT_ONCE]
    totals = accumulate(reading.size for reading in newest)
    return newest[: sum(total <= _BYTES_AT_ONCE for total in totals)][::-1]


def _learned(app: App, count: int) -> Iterator[str]:
    call = app.caller()
    if count:
        notes = call(get_learned, "rule", limit=_EXAMPLES)["items"]
        notes = list({one["id"]: one for one in notes + call(get_learned)["items"]}.values())
        yield f"Learned {counted(count, 'note')} from what you said{', such as:' if notes else '.'}"
        for one in notes[:_EXAMPLES]:
            yield f"  {one['learned']['kind']}: {layout.plain(one_line(one['text'], 90))}"
        yield "`limbica learned` lists them all, and `limbica forget ID` erases one."
    else:
        yield "Learned no rules, preferences or facts from them yet."
    proposed = call(get_learned, status="proposed", limit=PAGE_ITEMS)
    if proposed["items"]:
        number = len(proposed["items"])
        more = "Over " if proposed["next_cursor"] else ""
        waits = counted(number, "proposal waits", "proposals wait")
        yield f"{more}{waits} for your yes or no in `limbica review`."


def _question_to_try(app: App) -> str:
    """A question that brings back how earlier work ended, or else one that a briefing answers."""
    call = app.caller()
    latest = call(list_latest, ["conversation"], limit=PAGE_ITEMS)["items"]
    talks = [one for one in latest if one["type"] == "conversation"]
    whole = [
        one for one in talks if len(one["title"]) in _TITLE_LENGTHS and one["title"][-1] != "…"
    ]
    project, question = talks[0]["project"] if talks else None, "What did we work on last?"
    try:
        with progress_bar("Preparing search"):
            call(embed_pending, _EMBEDDING_SECONDS)
        for talk in whole[:_QUESTIONS_TRIED]:
            asked = f"What came of this: {one_line(talk['title'])}"
            told = call(get_reminders, asked, project=talk["project"], dry_run=True)["items"]
            if any(one["reason"] in ("outcome", "fix") for one in told):
                project, question = talk["project"], asked
                break
    except UnavailableError as error:
        common.tell(f"warning: for now, only keywords find things. {error}")
    where = "your home folder" if project in (None, PERSONAL) else f"the project {project}"
    return layout.plain(f"\nTry it: start a session in {where}, and ask\n  {question}")
