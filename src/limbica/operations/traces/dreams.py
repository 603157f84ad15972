"""Dreams: consolidating what is new, by request and once a night. A dream never deletes."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, cast

from limbica.domain import fading
from limbica.domain.dream_report import summarise
from limbica.domain.errors import UnavailableError
from limbica.domain.records import Memory
from limbica.domain.times import from_datetime, to_datetime
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.embedding import catch_up
from limbica.operations.memory.saving import insert, new_memory, present
from limbica.operations.traces.dreaming.run import DreamRun
from limbica.store import dream_queue, embedding_queue, entities, traces
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import Dream

_NIGHT_HOUR = 3
_LAST_DREAM = "last_dream"
_BATCH = 128
_POLL_SECONDS = 0.1


@operation("write")
def dream(mind: Mind) -> "Dream":
    """Consolidate now: link memories, spot duplicates and contradictions, distil wisdom and let
    unused traces fade. It also runs nightly, and never deletes."""
    dreamer = Mind(mind.services, mind.name)  # It works on private folders too.
    dreamer.creates_entity = True
    run = DreamRun(dreamer)
    while not run.begin():
        time.sleep(_POLL_SECONDS)
    with run.lasting():
        _consolidate(run, lambda: False)
        report = _wake(run)
    with mind.reading() as tx:
        return cast("Dream", present(tx, report))


def dream_if_due(mind: Mind, should_stop: Callable[[], bool]) -> None:
    """Dream if a night has passed without one and no other process is at it.

    One that is stopped stays due, and the next call goes on with it.
    """
    run = DreamRun(mind)
    if _is_due(mind) and run.begin():
        with run.lasting():
            # Asked again: another process may have finished its dream a moment ago.
            if _is_due(mind):
                _consolidate(run, should_stop)
                if not should_stop():
                    _wake(run)


def _is_due(mind: Mind) -> bool:
    if mind.entity is None:
        return False
    now = to_datetime(mind.now, mind.zone)
    night = now.replace(hour=_NIGHT_HOUR, minute=0, second=0, microsecond=0)
    if night > now:
        night -= timedelta(days=1)
    with mind.reading() as tx:
        last: int = entities.get_state(tx, _LAST_DREAM) or mind.entity.created
    return last < from_datetime(night)


def _consolidate(run: DreamRun, should_stop: Callable[[], bool]) -> None:
    from limbica.operations.traces.dreaming.distilling import distil  # These load numpy.
    from limbica.operations.traces.dreaming.linking import link
    from limbica.operations.traces.dreaming.recurring import distil_fixes

    _fill_embeddings(run, should_stop)
    after = 0
    while not should_stop():
        with run.mind.reading() as tx:
            batch = dream_queue.ready(tx, after, _BATCH)
        if not batch:
            break
        link(run, batch)
        distil(run, batch)
        distil_fixes(run, batch)
        with run.writing() as tx:
            dream_queue.remove(tx, batch)
            run.keep_findings(tx)
        after = batch[-1]


def _fill_embeddings(run: DreamRun, should_stop: Callable[[], bool]) -> None:
    mind = run.mind
    with run.writing() as tx:
        embedding_queue.revive(tx)
        before = left = embedding_queue.pending(tx)
    try:
        while not should_stop():
            left = catch_up(mind)
            with mind.reading() as tx:
                if not embedding_queue.due(tx, mind.services.clock(), 1, leased_too=True):
                    break
    except UnavailableError as error:
        run.problems.append(f"Some memories still have no vector. {error}")
    run.counts["embedded"] += max(before - left, 0)
    if should_stop():
        with run.writing() as tx:
            run.keep_findings(tx)


def _wake(run: DreamRun) -> Memory:
    """Fade the traces and leave the report together, so a dream that is cut off fades nothing."""
    with run.writing() as tx:
        now = run.mind.services.clock()
        run.counts["faded"] = _fade(tx, now)
        findings = run.findings()
        report = insert(tx, new_memory("dream", now, {"report": summarise(findings), **findings}))
        entities.set_state(tx, _LAST_DREAM, now)
        run.drop_findings(tx)
        return report


def _fade(tx: Transaction, now: int) -> int:
    faded = {}
    for seq, use, fields in traces.fading(tx, now - fading.UNUSED_AFTER):
        left = fading.faded(
            use.accessibility,
            fields["intensity"],
            protected=fields["protected"],
            formative=fields["formative"],
        )
        if left < use.accessibility:
            faded[seq] = use._replace(accessibility=left)
    traces.save(tx, faded)
    return len(faded)
