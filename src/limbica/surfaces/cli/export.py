"""`limbica export`."""

from pathlib import Path

import click

from limbica.ingest import exporting
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.common import json_option, show, tell
from limbica.text import counted, listed

_NAMED = 5


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False), metavar="DIR")
@click.option("--project", help="Only this project. Default: all.")
@json_option
def export(folder: Path, project: str | None, as_json: bool) -> None:
    """Write each memory to a Markdown file, for Obsidian or for `limbica import`.

    Exporting to the same folder again brings it up to date, and leaves alone every file that you
    changed or added.
    """
    report = exporting.export(common.caller(), folder, common.entity_time, project)
    show(report, as_json, _in_words)
    if report["private_left_out"]:
        tell("Private folders were left out. To export one, run this inside it.")
    if edited := report["edited"]:
        names = edited[:_NAMED] + [f"{len(edited) - _NAMED:,} more"] * (len(edited) > _NAMED)
        tell(f"Changed since the last export, so left as they are: {listed(names)}.")


def _in_words(report: exporting.Report) -> str:
    lines = [f"Exported {_amounts(report['exported']) or 'nothing'} to {report['folder']}."]
    if report["removed"]:
        lines.append(f"Removed {counted(report['removed'], 'outdated file')} of an earlier export.")
    if report["left_out"]:
        lines.append(f"Left out, as only a backup can hold them: {_amounts(report['left_out'])}.")
    return "\n".join(lines)


def _amounts(counts: dict[str, int]) -> str:
    return listed([f"{n:,} {layout.type_name(kind, n)}" for kind, n in counts.items()])
