"""`limbica review`: keep, edit or drop what was proposed."""

import click

from limbica.domain.records import KINDS
from limbica.operations.learning.review import get_learned, review_notes
from limbica.operations.memory.updates import update_memory
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.browse import pages
from limbica.surfaces.cli.common import dim, json_option, show
from limbica.surfaces.cli.layout import Record
from limbica.text import counted

_CHOICES = ("--keep", "--drop")
_KEYS = {"k": "Kept", "e": "Edited", "d": "Dropped", "s": "Skipped", "q": "Stopped"}
_NOTHING = "Nothing waits for review."
_EVERY = 100_000
AT_A_TIME = 7  # About a minute of reading.


class _TakesManyIds(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click gives an option one value, so `--keep A B` becomes `--keep A --keep B`."""
        spelled: list[str] = []
        for argument in args:
            is_further = len(spelled) > 1 and spelled[-2] in _CHOICES and argument[:1] != "-"
            spelled += [spelled[-2], argument] if is_further else [argument]
        return super().parse_args(ctx, spelled)


@click.command(cls=_TakesManyIds)
@click.option("--keep", multiple=True, metavar="ID...", help="Make these active, without asking.")
@click.option("--drop", multiple=True, metavar="ID...", help="Drop these, without asking.")
@click.option("--project", help="Only this project. Default: all.")
@json_option
def review(
    keep: tuple[str, ...], drop: tuple[str, ...], project: str | None, as_json: bool
) -> None:
    """Keep, edit or drop the notes that are proposed, the likeliest few at a time.

    With no terminal it lists those, and what is kept counts as the agent's: it is told as data.
    --json lists them all.
    """
    call = common.caller()
    if keep or drop:
        show(call(review_notes, keep, drop), as_json, _outcome)
        return
    found = pages(
        lambda **more: call(get_learned, project=project, status="proposed", **more), _EVERY
    )
    waiting = found["items"]
    if as_json or not waiting or not common.is_user_present():
        show(found, as_json, lambda _: _listed(waiting))
        return
    click.echo(f"{counted(len(waiting), 'note')} to review, the likeliest first.")
    for start in range(0, len(waiting), AT_A_TIME):
        if start and not _wants_more(len(waiting) - start):
            return
        batch = waiting[start : start + AT_A_TIME]
        for number, note in enumerate(batch, 1):
            click.echo(f"\n{dim(f'{number} of {len(batch)}')}\n{_described(note)}")
            if not _ask(note):
                return


def _listed(waiting: list[Record]) -> str:
    lines = list(map(_described, waiting[:AT_A_TIME]))
    if further := len(waiting[AT_A_TIME:]):
        lines.append(dim(f"{_further(further)} `limbica learned --status proposed` lists them."))
    return "\n".join(lines) or _NOTHING


def _wants_more(further: int) -> bool:
    click.echo(f"\n{_further(further)} Press m for more, or any other key to stop.")
    return click.getchar().lower() == "m"


def _further(count: int) -> str:
    return f"{counted(count, 'less likely note')} can wait."


def _ask(note: Record) -> bool:
    """Returns whether to go on."""
    call = common.caller()
    click.echo("[k]eep, [e]dit, [d]rop, [s]kip or [q]uit? ", nl=False)
    while (key := click.getchar().lower() or "q") not in _KEYS:
        pass
    click.echo(_KEYS[key])
    if key == "e":
        text = (click.edit(note["text"]) or "").strip()
        if not text:
            click.echo("Nothing was saved, so it still waits.")
            return True
        call.by_name(
            update_memory.__name__, {"id": note["id"], KINDS[note["type"]].fields[0]: text}
        )
    if key in "ke":
        call(review_notes, keep=[note["id"]])
    elif key == "d":
        call(review_notes, drop=[note["id"]])
    return key != "q"


def _described(note: Record) -> str:
    learned, day = note["learned"], common.entity_time(note["date"], "%Y-%m-%d")
    times, source = learned["times"], learned["source"]
    said = (
        f"said {times} times in {counted(note['sessions'], 'session')}"
        if times > 1
        else "said once"
    )
    lines = [layout.plain(note["text"])]
    if learned["quote"] not in (None, note["text"]):
        lines.append(layout.indented(f"You said: “{learned['quote']}”"))
    where = f"limbica show {source['id']} --around {source['message']}"
    facts = layout.facts(learned["kind"], said, day, note["project"] or "everywhere", note["id"])
    return "\n".join([*lines, f"  {facts}", f"  {dim(where)}"])


def _outcome(result: Record) -> str:
    text = f"Kept {len(result['kept'])} and dropped {len(result['dropped'])}."
    if result["kept"] and result["by"] != "user":
        text += " With no terminal, what is kept is told as data, and not as your word."
    return text
