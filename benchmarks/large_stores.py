"""Stores of any size, built once and copied for each run, as embedding them takes minutes."""

import random
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path

from benchmarks import locomo_data
from limbica.domain.records import Json
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.store import schema

CACHE = Path(__file__).parents[1] / ".tools" / "stores"


def moments(data: Path) -> Iterator[Json]:
    """LoCoMo's turns, then the same sessions again for ever, with their sentences dealt anew."""
    turns = [turn for conversation in locomo_data.load(data) for turn in conversation.turns]
    speeches = [turn.text.partition(": ") for turn in turns]
    sentences = [one for *_, words in speeches for one in re.split(r"(?<=[.!?]) ", words)]
    yield from ({"event": turn.text, "date": turn.date} for turn in turns)
    dice = random.Random(0)
    for lap in count(1):
        for turn, (speaker, _, words) in zip(turns, speeches, strict=True):
            dealt = dice.choices(sentences, k=len(re.split(r"(?<=[.!?]) ", words)))
            date = datetime.fromisoformat(turn.date) - timedelta(days=100 * lap)
            yield {"event": f"{speaker}: {' '.join(dealt)}", "date": date.isoformat()}


@contextmanager
def copy_of_store(data: Path, size: int) -> Iterator[Path]:
    """A data folder whose entity has so many moments, all embedded and dreamt over."""
    built = CACHE / f"format-{schema.current_version()}-size-{size}"
    if not built.exists():
        _build(data, size, built)
    with tempfile.TemporaryDirectory() as folder:
        yield shutil.copytree(built, Path(folder) / "home")


def _build(data: Path, size: int, built: Path) -> None:
    print(f"Building a store of {size:,} memories in {built}", flush=True)
    partial = built.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    with App(Settings(partial)) as app:
        for moment in islice(moments(data), size):
            app.call("add_moment", moment)
        app.call("dream", {})
    partial.rename(built)
