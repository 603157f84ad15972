"""Commands that read transcripts: import, encode, capture and detect."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

import click

from limbica.domain.records import Json
from limbica.files.text import as_text
from limbica.hosts.install.records import Install
from limbica.hosts.installed_transcripts import transcripts_of
from limbica.hosts.openclaw import watermark
from limbica.ingest import feeling, importing
from limbica.ingest.folders import importable_in
from limbica.ingest.judges import CappedJudge
from limbica.ingest.readers.notes import is_dream_log, is_memory_file
from limbica.ingest.routing import IGNORED
from limbica.ingest.sources import Files, files_in
from limbica.jobs import capture as capturing
from limbica.runtime.app import App
from limbica.surfaces.cli import distill, import_report
from limbica.surfaces.cli.common import current_app, dim, entity_time, json_option, show, tell
from limbica.surfaces.cli.progress import embed_backlog, progress_bar
from limbica.text import counted, listed

_EVENTS_SHOWN = _NOTICES_SHOWN = 20
_UNKNOWN_SHOWN = 5

_sensitivity_option = click.option(
    "--sensitivity",
    type=click.Choice(["quiet", "balanced"]),
    help="quiet (the default) seldom fires on neutral talk; balanced finds more.",
)
_groups_option = click.option(
    "--include-groups", is_flag=True, help="Read OpenClaw's group chats and other senders too."
)
_order_option = click.option(
    "--day-first/--month-first",
    default=None,
    help="How to read 01/02/2026, where no other date in the file shows it.",
)
_PATH = click.Path(path_type=Path, readable=False)


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=_PATH)
@click.option("--project", help="Default: that of the folder that each session ran in.")
@click.option("--git", is_flag=True, help="Read the commits of the repository at each path.")
@click.option("--dry-run", is_flag=True, help="Count what would be stored.")
@click.option("--no-embed", is_flag=True, help="Leave embedding to a running Limbica.")
@click.option("--no-learn", is_flag=True, help="Learn no rules, facts or threads from sessions.")
@_order_option
@_groups_option
@json_option
def import_(paths: tuple[Path, ...], git: bool, **options: Any) -> None:
    """Take in transcripts, chat exports and notes.

    A path is a file or a folder, and its format is detected. Importing again is safe: it
    resumes, extends what has grown and doubles nothing.

    \b
    Sessions:   Claude Code, Codex, Gemini CLI, OpenCode, OpenClaw
    Chats:      ChatGPT, Claude.ai, Cursor, SpecStory, Claude Code's /export
    Messengers: WhatsApp, Telegram, Slack, any text with `Name: message` lines
    Memories:   Markdown notes, mem0, OpenMemory, mcp-memory-service,
                the MCP memory server, hippocampus, `limbica export`
    """
    app = current_app()
    if not git:
        return import_paths(app, paths, **options)
    from limbica.surfaces.cli import history

    counts = history.import_commits(app, paths, options["project"], options["dry_run"])
    if not (options["dry_run"] or options["no_embed"]):
        _embed(app)
    return show(counts, options["as_json"], lambda _: history.in_words(counts, options["dry_run"]))


def import_paths(
    app: App,
    paths: Sequence[Path],
    *,
    project: str | None = None,
    dry_run: bool = False,
    no_embed: bool = False,
    no_learn: bool = False,
    include_groups: bool = False,
    as_json: bool = False,
    day_first: bool | None = None,
) -> None:
    passed_over: Counter[str] = Counter()
    found = [file for path in paths for file in importable_in(path, passed_over)]
    groups = include_groups or app.settings.capture_groups
    learn, actions = app.settings.learn and not no_learn, app.settings.capture_actions
    passes = [
        Files(
            route,
            importing.PURPOSE,
            found,
            named=paths,
            include_groups=groups,
            include_actions=actions,
            day_first=day_first,
            asked=True,
        )
        for route in app.routes()
    ]
    importers = [
        importing.Importer(one, project=project, dry_run=dry_run, learn=learn) for one in passes
    ]
    with progress_bar("Reading") as progress:
        result = _total(
            [i.run(one.changed(), progress) for i, one in zip(importers, passes, strict=True)]
        )
    files = passes[0]
    passed_over["files that have not changed since their last import"] = files.unchanged
    result["left_out"] += passed_over
    if not (dry_run or no_embed or (files.problems and not import_report.stored_count(result))):
        _embed(app)
    if not files.problems or import_report.stored_count(result):
        show(result, as_json, lambda _: import_report.in_words(result, dry_run))
    if files.unknown:
        names = [str(path) for path in files.unknown[:_UNKNOWN_SHOWN]]
        more = len(files.unknown) - len(names)
        tell(f"Of an unknown format: {listed(names + [f'{more:,} more'] * bool(more))}.")
    _tell_problems(files)


@click.command()
@click.argument("paths", nargs=-1, type=_PATH)
@click.option("--dry-run", is_flag=True, help="Show what would be felt and why. Sends nothing.")
@_sensitivity_option
@_order_option
@_groups_option
@json_option
def encode(
    paths: tuple[Path, ...],
    dry_run: bool,
    sensitivity: str | None,
    day_first: bool | None,
    include_groups: bool,
    as_json: bool,
) -> None:
    """Feel the new messages of transcripts. English only.

    With no path, it reads the hosts that allow capture.
    """
    app = current_app()
    found = [file for path in paths for file in _talk_in(path)] if paths else _allowed_files(app)
    groups = include_groups or app.settings.capture_groups
    passes = [
        Files(
            route, feeling.PURPOSE, found, named=paths, include_groups=groups, day_first=day_first
        )
        for route in app.routes()
    ]
    judge = None if dry_run else app.judge()
    result = _total([_encode(app, one, judge, sensitivity, dry_run) for one in passes])
    files = passes[0]
    if not files.problems or result["messages"] or result["pending"]:
        show(result, as_json, lambda _: _felt(result, dry_run))
    if judge and result["pending"]:
        judge.explain(result["pending"])
    _tell_problems(files)


@click.command()
@click.option("--background", is_flag=True, hidden=True)
@click.option("--only", multiple=True, type=_PATH, hidden=True)
@_groups_option
@json_option
def capture(background: bool, only: tuple[Path, ...], include_groups: bool, as_json: bool) -> None:
    """Import and encode whatever is new in the hosts that allow it."""
    app = current_app()
    settings = app.settings._replace(capture_groups=include_groups or app.settings.capture_groups)
    has_hosts, judge = bool(_allowed_hosts(app)), app.judge()
    with capturing.turn(
        settings.home, app.entity, background=background, waits=bool(only)
    ) as has_turn:
        # Another capture holds the lock. A turn that has just ended is still captured, unless that
        # could send the same messages to a judge twice.
        if not has_turn and (judge or not only):
            return
        with progress_bar("Reading") as progress:
            runs = capturing.capture_hosts(
                app.routes(), settings, judge, only=only, progress=progress
            )
        if has_hosts and has_turn:
            capturing.keep_up_with_memories(app.routes(), settings)
            _embed(app)
    distill.after_capture(app)
    imported, encoded = (
        _total([run.imported for run in runs]),
        _total([run.encoded for run in runs]),
    )
    if not background:  # Background output goes to a log, which forgetting cannot erase.
        result = {"imported": imported, "encoded": encoded}
        show(result, as_json, lambda _: f"{import_report.in_words(imported)}\n{_felt(encoded)}")
    if judge and encoded["pending"]:
        judge.explain(encoded["pending"])
    for run in runs:
        _tell_problems(run.files)


@click.command()
@_sensitivity_option
@click.option("--json", is_flag=True, expose_value=False, help="The result is always JSON.")
def detect(sensitivity: str | None) -> None:
    """Name the emotions in each line of standard input. English only."""
    from limbica.models.detector import Detector

    detector = Detector(sensitivity or current_app().settings.sensitivity)
    for line in as_text(sys.stdin.buffer, newline="\n"):
        emotions = [{"family": hit.family, "score": hit.score} for hit in detector.detect(line)]
        print(json.dumps({"emotions": emotions}), flush=True)


def _tell_problems(files: Files) -> None:
    if not files.route.is_default:
        return  # The first pass has met the same problems.
    for fate, count in files.route.left_out.items():
        where = "Left out" if fate == IGNORED else f"Sent to {fate}"
        tell(f"{where} by a folder's rule: {count:,} of the conversations and files.")
    for notice in files.notices[:_NOTICES_SHOWN]:
        tell(notice)
    if (more := len(files.notices) - _NOTICES_SHOWN) > 0:
        tell(f"And {counted(more, 'more file')} with entries that cannot be read.")
    files.raise_problems()


def _total(reports: list[Json]) -> Json:
    """Counts add up, and lists are joined."""
    return {name: reduce(add, (report[name] for report in reports)) for name in reports[0]}


def _talk_in(path: Path) -> list[Path]:
    """Notes are not felt, though they may quote a dialogue."""
    found = files_in(path)
    return [one for one in found if one == path or not (is_memory_file(one) or is_dream_log(one))]


def _allowed_files(app: App) -> list[Path]:
    return [path for host in _allowed_hosts(app) for path in transcripts_of(host)]


def _allowed_hosts(app: App) -> list[Install]:
    hosts = capturing.allowed_hosts(app.settings)
    if not hosts:
        tell("No host allows capture. Allow one with `limbica install HOST --capture`.")
    return hosts


def _embed(app: App) -> None:
    if left := embed_backlog(app):
        tell(f"Still to embed: {counted(left, 'memory', 'memories')}.")


def _encode(
    app: App,
    files: Files,
    judge: CappedJudge | None,
    sensitivity: str | None = None,
    dry_run: bool = False,
) -> Json:
    installs = capturing.own_installs(app.settings)
    passed_over = watermark.honour_old_watermarks(installs, files, dry_run=dry_run)
    encoder = feeling.Encoder(files, sensitivity or app.settings.sensitivity)
    with progress_bar("Feeling") as progress:
        return (
            encoder.preview(passed_over, progress) if dry_run else encoder.encode(judge, progress)
        )


def _felt(result: Json, dry_run: bool = False) -> str:
    events = result["events"]
    lines = list(map(_event_lines, events if dry_run else events[-_EVENTS_SHOWN:]))
    total = f"{counted(len(events), 'feeling')} from {counted(result['messages'], 'new message')}"
    return "\n".join([*lines, f"{'Would log' if dry_run else 'Logged'} {total}.{_skipped(result)}"])


def _event_lines(event: Json) -> str:
    when = entity_time(event["date"])
    cues = ": ".join(filter(None, [event["expressed"], ", ".join(event["cues"])]))
    why = f"{event['why']} ({cues})"
    return f"{when}  {event['label']} {event['intensity']:.2f}  {event['trigger']}\n  {dim(why)}"


def _skipped(result: Json) -> str:
    count = result["skipped"]
    return f" Skipped {counted(count, 'unreadable entry', 'unreadable entries')}." if count else ""
