"""`limbica model`, and the offer of the multilingual one that `install` and `doctor` make."""

from typing import TYPE_CHECKING

import click

from limbica.models.multilingual.download import MEGABYTES
from limbica.models.names import HUB_NAMES
from limbica.operations.memory.readability import get_model
from limbica.runtime.app import App
from limbica.surfaces.cli import common
from limbica.surfaces.cli.progress import embed_backlog
from limbica.text import counted

if TYPE_CHECKING:
    from limbica.types import ModelReport

_OFFERED_FROM_SHARE, _OFFERED_FROM_COUNT = 0.2, 3  # Terse English can seem foreign too.


@click.command()
@click.argument("name", required=False, type=click.Choice(list(HUB_NAMES)))
@click.option("--no-embed", is_flag=True, help="Leave the new vectors to the background.")
@common.json_option
def model(name: str | None, no_embed: bool, as_json: bool) -> None:
    """Show the embedding model, or change it for this store."""
    app = common.current_app()
    if name:
        change(app, name, embed=not no_embed)
    common.show(common.caller(plain_folders=False)(get_model), as_json, _in_words)


def change(app: App, name: str, *, embed: bool) -> None:
    entities = app.change_model(HUB_NAMES[name])
    if embed and entities:
        common.tell("Making the vectors again. If you stop this, the next session goes on with it.")
        for entity in entities:
            embed_backlog(app, entity)


def offer(app: App, *, may_ask: bool) -> None:
    """After an install has read a history that the English model cannot."""
    report = app.caller()(get_model)
    if not needs_multilingual(report):
        return
    if not (may_ask and app.follows_store_model and not app.remote):
        click.echo(advice(report))
    elif click.confirm(
        f"{_unreadable(report)} Download the multilingual model ({MEGABYTES} MB), and use it?"
    ):
        change(app, "multilingual", embed=False)
        click.echo("Limbica now uses the multilingual model, and embeds in the background.")


def needs_multilingual(report: "ModelReport") -> bool:
    least = max(_OFFERED_FROM_SHARE * report["sampled"], _OFFERED_FROM_COUNT)
    return report["unreadable"] >= least


def advice(report: "ModelReport") -> str:
    return (
        f"{_unreadable(report)} `limbica model multilingual` changes to a model that reads other "
        f"languages ({MEGABYTES} MB to download)."
    )


def _unreadable(report: "ModelReport") -> str:
    share = report["unreadable"] / report["sampled"]
    return (
        f"Of the latest {counted(report['sampled'], 'note or message', 'notes and messages')}, "
        f"{report['unreadable']:,} ({share:.0%}) seem not to be in English, so only their keywords "
        "find them."
    )


def _in_words(report: "ModelReport") -> str:
    name, sampled = report["name"], report["sampled"]
    lines = [f"Model: {name} ({report['model']})" if name else f"Model: {report['model']}"]
    latest = f"the latest {counted(sampled, 'note or message', 'notes and messages')}"
    if report["unreadable"]:
        lines.append(advice(report))
    elif sampled and name == "english":
        lines.append(f"It reads English, and nothing in {latest} seems to be in another language.")
    elif sampled:
        reads = "It reads many languages." if name else "Which languages it reads is not known."
        lines.append(f"{reads} Of {latest}, {report['not_english']:,} seem not to be in English.")
    if pending := report["pending"]:
        waiting = counted(pending, "memory", "memories")
        lines.append(f"Still to embed: {waiting}. Until then, keywords find them.")
    return "\n".join(lines)
