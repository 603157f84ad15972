"""Reaching for traces with a cue."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple, cast

from limbica.domain import fading, recall
from limbica.domain.fading import Use
from limbica.domain.filters import Filters
from limbica.domain.mood.emotions import emotions_in, find_emotion
from limbica.domain.projects import Audience
from limbica.domain.recall import ScoreParts
from limbica.domain.records import Json, Memory
from limbica.domain.times import local_day
from limbica.operations.core.arguments import FRACTION, Limit, OptionalName, OptionalQuery, Query
from limbica.operations.core.audience import audience_if_any
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.saving import excerpt, present
from limbica.operations.memory.search import nearest_to_text
from limbica.operations.mood import feelings
from limbica.operations.traces.experiences import feeling_at
from limbica.store import embedding_queue, links, memories, traces
from limbica.store.database import Transaction
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import Recall, RecallScores, Resonance, ResonatingTrace

_CANDIDATES = 100
_CANDIDATES_WITHOUT_CUE = 2_000
_STIRS_FROM = 0.3
_FRAGMENTS, _FRAGMENT_WORDS = 3, 8


class _Stirred(NamedTuple):
    score: float
    scores: ScoreParts
    trace: Memory


@operation("write", "core", mood="changes", uses_model=True)
def ecphoric_recall(
    mind: Mind, cue: Query, feeling: OptionalName = None, task_context: OptionalQuery = None
) -> "Recall":
    """Reach for a past experience with a phrase, situation or feeling. It comes back in full, in
    part, as only familiar, or not at all."""
    feeling = feeling or (cue if find_emotion(cue) else None)
    stirred = _stir(mind, cue, feeling, task_context)
    outcome = "nothing"
    if stirred:
        runner_up = stirred[1].scores if len(stirred) > 1 else None
        outcome = recall.outcome(
            stirred[0].scores, runner_up, mind.bounds, feeling_stated=bool(feeling)
        )
    with mind.writing() if outcome in ("full", "partial") else mind.reading() as tx:
        # It may have been released since it was scored.
        trace = memories.find(tx, stirred[0].trace.id) if outcome != "nothing" else None
        recalled = _bring_back(mind, tx, trace, outcome, cue) if trace else _NOTHING
        scores = stirred[0].scores if stirred else ScoreParts(0, 0, 0, 0, 0, 0)
        details = {"scores": _shown(scores), "pending": embedding_queue.pending(tx)}
        return cast("Recall", recalled | details)


@operation("read", mood="reads", uses_model=True)
def check_resonance(
    mind: Mind,
    cue: OptionalQuery = None,
    feeling: OptionalName = None,
    task_context: OptionalQuery = None,
    limit: Limit = 5,
    min_score: Annotated[float, FRACTION] = _STIRS_FROM,
) -> "Resonance":
    """List the traces that a cue stirs, without recalling them. With no cue, your mood is the
    cue."""
    stirred = _stir(mind, cue, feeling, task_context)[:limit]
    items: list[ResonatingTrace] = [
        {
            **excerpt(trace, 300),
            "emotional_arc": trace.fields["emotional_arc"],
            "score": round(min(score, 1.0), 4),
            "scores": _shown(scores),
        }
        for score, scores, trace in stirred
        if score >= min_score
    ]
    with mind.reading() as tx:
        return {"items": items, "pending": embedding_queue.pending(tx)}


_NOTHING: Json = {"outcome": "nothing", "trace": None, "text": "Nothing comes back."}


def _shown(scores: ScoreParts) -> "RecallScores":
    return cast("RecallScores", feelings.rounded(scores._asdict()))


def _stir(mind: Mind, cue: str | None, feeling: str | None, context: str | None) -> list[_Stirred]:
    """Score the traces that are within reach, the best first."""
    told = audience_if_any(mind, briefing=True)
    meanings = _meanings(mind, cue, told) if cue else {}
    with mind.reading() as tx:
        seqs = list(meanings) if cue else traces.surfacing(tx)[:_CANDIDATES_WITHOUT_CUE]
        found, uses = memories.by_seq(tx, seqs), traces.uses(tx, seqs)
        found = [trace for trace in found if not told or told.allows(trace)]
        felt = feeling or feeling_at(tx, mind.now)
    arcs = {trace.fields["emotional_arc"] for trace in found}
    emotions = {arc: recall.emotional_match(felt, arc) for arc in arcs}
    cued, situation = _terms(cue or context or ""), _terms(context or "")
    stirred = []
    for trace in found:
        fields, use = trace.fields, uses[trace.seq]
        scores = ScoreParts(
            meaning=meanings.get(trace.seq, 0.0),
            emotion=emotions[fields["emotional_arc"]],
            keys=_key_match(fields["retrieval_keys"], cued),
            context=_overlap(_terms(fields["task_context"] or ""), situation),
            accessibility=use.accessibility,
            recency=recall.recency(mind.now - use.used),
        )
        score = scores.total(feeling_stated=bool(feeling)) if cue else scores.total_without_cue()
        stirred.append(_Stirred(score, scores, trace))
    return sorted(stirred, key=lambda one: (-one.score, -one.trace.seq))


def _meanings(mind: Mind, cue: str, told: Audience | None) -> dict[int, float]:
    """How like the cue the nearest surfacing traces are. Faded ones must not crowd them out."""
    limit = _CANDIDATES
    while True:
        near = nearest_to_text(mind, cue, Filters(("trace",), audience=told), limit)
        with mind.reading() as tx:
            uses = traces.uses(tx, [one.seq for one in near])
        within_reach = {
            seq for seq, use in uses.items() if use.accessibility >= fading.SURFACES_FROM
        }
        if len(near) < limit or len(within_reach) >= _CANDIDATES // 4:
            break
        limit *= 8
    return {
        # A trace that still waits for its vector is judged by its words.
        one.seq: min(max(0.8 * (one.cosine or one.keywords) + 0.2 * one.keywords, 0.0), 1.0)
        for one in near
        if one.seq in within_reach
    }


def _terms(text: str) -> set[int]:
    from limbica.language.query import STOP_WORDS
    from limbica.language.terms import fold, word_terms, words

    return {
        term for word in words(text) if fold(word) not in STOP_WORDS for term in word_terms(word)
    }


def _overlap(first: set[int], second: set[int]) -> float:
    return len(first & second) / max(min(len(first), len(second)), 1)


def _key_match(keys: Sequence[str], cued: set[int]) -> float:
    """1 when the cue is a whole key. Part of a key, or of the cue, counts for less."""
    shares = (
        (len(wanted & cued) / len(wanted)) ** 2 * math.sqrt(len(wanted & cued) / max(len(cued), 1))
        for key in keys
        if (wanted := _terms(key))
    )
    return max(shares, default=0.0)


def _bring_back(mind: Mind, tx: Transaction, trace: Memory, outcome: str, cue: str) -> Json:
    arc = trace.fields["emotional_arc"]
    shown: Json = {"id": trace.id, "emotional_arc": arc}
    if outcome == "familiar":
        return {"outcome": outcome, "trace": shown, "text": f"This is familiar. It felt: {arc}."}
    use = traces.uses(tx, [trace.seq])[trace.seq]
    traces.save(tx, {trace.seq: fading.recalled(use, outcome, mind.now)})
    if outcome == "partial":
        shown["fragments"] = _fragments(trace.headline, cue)
        text = f"Only pieces come back: {' '.join(shown['fragments'])} It felt: {arc}."
        return {"outcome": outcome, "trace": shown, "text": text}
    _echo(mind, tx, trace, use)
    text = f"I remember {local_day(trace.date, mind.zone)}: {trace.headline} It felt: {arc}."
    return {"outcome": outcome, "trace": present(tx, trace), "text": text}


def _fragments(narrative: str, cue: str) -> list[str]:
    """The few short runs of words that are most like the cue: never the whole."""
    pieces = re.findall(r"\S{1,24}", narrative)
    size = min(_FRAGMENT_WORDS, max(len(pieces) // 2, 1))
    runs = [" ".join(pieces[start : start + size]) for start in range(0, len(pieces), size)]
    cued = _terms(cue)
    best = sorted(range(len(runs)), key=lambda place: -len(_terms(runs[place]) & cued))
    kept = sorted(best[: min(_FRAGMENTS, max(len(runs) // 2, 1))])
    return [f"… {one_line(runs[place])} …" for place in kept]


def _echo(mind: Mind, tx: Transaction, trace: Memory, use: Use) -> None:
    """Feel again, faintly, how the experience ended."""
    arc = emotions_in(trace.fields["emotional_arc"])
    if arc and (strength := fading.echo(trace.fields["intensity"], use.recalls)):
        felt = feelings.feeling(
            mind.now, arc[-1].name, strength, ["a memory came back"], source="recall"
        )
        [stored] = feelings.enter(tx, [felt])
        links.add(tx, [links.Link(stored.seq, trace.seq, links.SOURCE)])
