"""The store, what is derived from it, and the clock."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from typing import TYPE_CHECKING

from limbica.domain.errors import DamagedStoreError, LimbicaError, StoreError
from limbica.domain.times import MINUTE, parse_time, to_iso
from limbica.files.atomic import unused_name
from limbica.operations.memory.health import check_health, rebuild_derived
from limbica.operations.memory.readability import get_model
from limbica.runtime.app import STORE_FILE, App
from limbica.settings import Settings
from limbica.surfaces.cli import model
from limbica.surfaces.cli.doctor.findings import Finding, without_secrets
from limbica.surfaces.cli.progress import embed_backlog
from limbica.text import counted, one_line

if TYPE_CHECKING:
    from limbica.types import Health

_CLOCK_SLACK = 5 * MINUTE
_RESTORE = (
    "It was left as it is. Keep a copy, try `limbica backup FILE`, then move the store aside and "
    "`limbica restore` that or an earlier backup."
)


def last_write(settings: Settings) -> int:
    """When the local store was last written, by the clock of that day. 0 if there is none."""
    with suppress(OSError):
        return 0 if settings.store else (settings.home / STORE_FILE).stat().st_mtime_ns // 1_000
    return 0


def check(app: App, written: int, *, rebuild: bool, may_embed: bool) -> Iterator[Finding]:
    settings = app.settings
    if not settings.store and not written:
        yield Finding("store", "ok", "None yet. The first write makes it.")
        return
    try:
        integrity = None if settings.url else _check_integrity(settings)
        if integrity:
            yield integrity
            if integrity.status == "problem":
                return
        health = app.caller()(check_health)
        where = without_secrets(settings.store) if settings.store else settings.home / STORE_FILE
        held = counted(health["memories"], "memory", "memories")
        yield Finding("store", "ok", f"{health['entity']} has {held} in {where}.")
        yield _check_clock(health, written)
        yield _check_derived(app, health, rebuild=rebuild, may_embed=may_embed)
        if model.needs_multilingual(report := app.caller()(get_model)):
            yield Finding("languages", "note", model.advice(report))
    except LimbicaError as error:
        yield Finding("store", "problem", str(error))


def _check_integrity(settings: Settings) -> Finding | None:
    """A damaged index is made again from its table, after a copy. Other damage is only reported."""
    path = settings.home / STORE_FILE
    try:
        with App(settings) as app:
            problems = app.services.database.problems()
    except DamagedStoreError:
        problems = ["SQLite cannot read it"]
    if not problems:
        return None
    damage = f"is damaged ({one_line(problems[0], 160)})"
    if settings.store or not all(" index " in f"{problem} " for problem in problems):
        return Finding(
            "store", "problem", f"{'The database' if settings.store else path} {damage}. {_RESTORE}"
        )
    copy = unused_name(path, "damaged")
    with suppress(OSError, StoreError), App(settings) as app:
        shutil.copy(path, copy)  # Before this process opens it again: a copy would drop its locks.
        app.services.database.reindex()
        if not app.services.database.problems():
            message = (
                f"Rebuilt its damaged indexes. Delete {copy}, the copy from before, if all is well."
            )
            return Finding("store", "mended", message)
    return Finding("store", "problem", f"{path} {damage}. {_RESTORE}")


def _check_clock(health: "Health", written: int) -> Finding:
    now, latest = (parse_time(health[name], UTC, name) for name in ("now", "latest"))
    if (latest := max(latest, written)) <= now + _CLOCK_SLACK:
        return Finding("clock", "ok", f"{health['now'][:19]}Z.")
    return Finding(
        "clock",
        "problem",
        f"The clock seems set back: it says {health['now'][:19]}Z, and the store goes up to "
        f"{to_iso(latest)[:19]}Z. Nothing is lost, but later feelings do not count until their "
        "time comes. Set the clock, or undo a feeling that has a wrong date.",
    )


def _check_derived(app: App, health: "Health", *, rebuild: bool, may_embed: bool) -> Finding:
    rebuilt = []
    if rebuild or health["unindexed"]:
        number = health["memories"] if rebuild else health["unindexed"]
        rebuilt.append(f"the search index of {counted(number, 'memory', 'memories')}")
    if rebuild or not health["mood_is_sound"]:
        rebuilt.append("the mood's cached states")
    if not rebuilt or not health["memories"]:
        return Finding("indexes", "ok", f"Whole.{_waiting(health['pending'])}")
    if rebuild and not app.remote:
        app.services.database.reindex()
    after: int | None = 0
    while after is not None:
        after = app.caller()(rebuild_derived, everything=rebuild, after=after)["next"]
    pending = embed_backlog(app) if may_embed else app.caller()(check_health)["pending"]
    message = f"Rebuilt {' and '.join(rebuilt)}.{_waiting(pending)}"
    return Finding("indexes", "mended", message)


def _waiting(pending: int) -> str:
    return f" Still to embed: {counted(pending, 'memory', 'memories')}." if pending else ""
