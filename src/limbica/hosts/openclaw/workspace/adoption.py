"""Taking over the mood that a workspace had before it was bound."""

from pathlib import Path

from limbica.domain.records import Json
from limbica.domain.times import to_iso
from limbica.files import atomic
from limbica.hosts.install.records import Install
from limbica.hosts.openclaw.workspace import logs, state_file
from limbica.hosts.openclaw.workspace.bound import (
    BoundWorkspace,
    LastSync,
    recent_feelings,
    without_triggers,
)
from limbica.operations.core.caller import Caller
from limbica.operations.mood.feelings_log import adopt_feelings
from limbica.operations.mood.state_file import get_mood_view, revise_mood
from limbica.text import counted, listed

KEPT = "before-limbica"


def adopt(install: Install, call: Caller) -> list[str]:
    """Import the log and the state, and say what was done. Repeating it adds nothing."""
    workspace = BoundWorkspace(install, call)
    written, view = workspace.written(), call(get_mood_view)
    if written and written.entity_id == view["entity_id"]:
        # Back after an uninstall: what the old skill did to the state since counts as an edit.
        lines = [line for line in logs.read_feelings(workspace.folder) if line and "id" not in line]
        return _record_log(list(lines), call)
    names = [n for n in (state_file.PATH, logs.FEELINGS) if (workspace.folder / n).is_file()]
    if written and written.entity != view["entity"]:
        suffix = written.entity.replace("/", "-")
        report = [
            f"{name} is {written.entity}'s. {workspace.keep_as(name, suffix)}" for name in names
        ]
    else:
        report = [f"Kept {atomic.keep_copy(workspace.folder / name, KEPT)}" for name in names]
    document = read_state(workspace.folder)
    report += _record_log(
        [*logs.read_feelings(workspace.folder), *_recent(workspace, document)], call
    )
    mood = call(
        revise_mood,
        dimensions=state_file.numbers(document, "dimensions"),
        baseline=state_file.numbers(document, "baseline"),
        decay_rates=state_file.numbers(document, "decayRates") if document else None,
        at_install=True,
    )
    if document:
        report.append(f"The mood goes on from the stored values: {mood['mood']}.")
    if unusable := state_file.unusable(document):
        report.append(f"Ignored {listed(unusable)}, for want of a fit number.")
    entity_id = call(get_mood_view)["entity_id"]
    workspace.save(
        LastSync(view["entity"], entity_id, log_size=-1, document=without_triggers(document))
    )
    return report


def read_state(folder: Path) -> Json:
    """The state file's content. A broken file reads as empty, and another tool's is refused."""
    try:
        return state_file.read(folder) or {}
    except state_file.BrokenStateError:
        return {}


def _recent(workspace: BoundWorkspace, document: Json) -> list[Json]:
    if not document:
        return []
    saved = to_iso((workspace.folder / state_file.PATH).stat().st_mtime_ns // 1_000)
    return recent_feelings(document, undated=saved)


def _record_log(lines: list[Json | None], call: Caller) -> list[str]:
    feelings = sorted(filter(None, lines), key=lambda line: line["timestamp"])
    results = [call(adopt_feelings, lines=batch) for batch in logs.batches(feelings)]
    adopted = sum(result["adopted"] for result in results)
    skipped = lines.count(None) + sum(result["undated"] for result in results)
    report = [f"Adopted {counted(adopted, 'logged feeling')}."] if adopted else []
    if skipped:
        what = counted(skipped, "log entry", "log entries")
        report.append(f"Skipped {what} with no JSON, label or ISO 8601 timestamp.")
    return report
