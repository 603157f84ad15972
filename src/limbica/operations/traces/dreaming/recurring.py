"""Wisdom from a fix that has worked again."""

from collections.abc import Sequence

from limbica.domain.records import Memory
from limbica.language.query import STOP_WORDS
from limbica.language.terms import fold, word_terms, words
from limbica.operations.memory.saving import insert, new_memory
from limbica.operations.traces.dreaming.run import DreamRun
from limbica.operations.traces.past_fixes import episodes_of
from limbica.operations.traces.wisdom import (
    add_sources,
    may_be_distilled,
    wisdom_fields,
    with_distilled_summary,
)
from limbica.store import links, memories
from limbica.store.database import Transaction

_FIRST_CONFIDENCE = 0.5
_SAME_FIX = 0.5  # The share of the shorter account's words that the other has too.


def distil_fixes(run: DreamRun, seqs: Sequence[int]) -> None:
    with run.writing() as tx:
        for trace in filter(_was_seen_to_work, memories.by_seq(tx, seqs)):
            episode = trace.fields["episode"]
            alike = [
                other
                for other in filter(_was_seen_to_work, episodes_of(tx, episode["errors"]))
                if other.project == trace.project and _is_same_fix(trace, other)
            ]
            if len(alike) > 1:
                summary = f"For “{episode['errors'][0]}”, this has worked again: {episode['fix']}"
                _keep(run, tx, alike, summary)


def _was_seen_to_work(trace: Memory) -> bool:
    return trace.fields.get("episode", {}).get("outcome") == "seen" and may_be_distilled(trace)


def _is_same_fix(*pair: Memory) -> bool:
    first, second = (
        {word_terms(w)[0] for w in words(one.fields["episode"]["fix"]) if fold(w) not in STOP_WORDS}
        for one in pair
    )
    return len(first & second) >= _SAME_FIX * min(len(first), len(second))


def _keep(run: DreamRun, tx: Transaction, sources: list[Memory], summary: str) -> None:
    """Make the wisdom, or strengthen the one that these sources have already."""
    owners = [
        far.seq
        for source in sources
        for far in links.of(tx, source.seq)
        if far.is_derived and far.type == "wisdom"
    ]
    [wisdom] = memories.by_seq(tx, owners[:1]) or [
        insert(tx, with_distilled_summary(_blank(run, sources[0]), summary))
    ]
    known = {far.seq for far in links.of(tx, wisdom.seq) if far.is_source}
    if new := [source for source in sources if source.seq not in known]:
        add_sources(tx, wisdom, new)
        run.wisdom.setdefault(wisdom.id, not owners)


def _blank(run: DreamRun, source: Memory) -> Memory:
    fields = wisdom_fields("", _FIRST_CONFIDENCE, category="fix")
    return new_memory("wisdom", run.mind.now, fields, project=source.project)
