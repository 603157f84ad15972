"""Traces: felt experiences, which fade unless they are used."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, cast

from limbica.domain import fading
from limbica.domain.fading import ORDINARY_INTENSITY, Use
from limbica.domain.mood.dynamics import mood_at
from limbica.domain.mood.words import SETTLED, dominant_emotion
from limbica.domain.records import Json, Memory
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import (
    Flag,
    Id,
    Intensity,
    OptionalName,
    OptionalText,
    Phrases,
    Text,
    Time,
    WorkingProject,
)
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.saving import insert, new_memory, present, require, rewrite
from limbica.store import ledger, links, memories, traces
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import Trace


@operation("write", "core", mood="reads")
def capture_inner_state(
    mind: Mind,
    narrative_kernel: Annotated[Text, "What happened and what it was like"],
    emotional_arc: Annotated[
        OptionalText, "Such as 'dread, then relief'; default your mood"
    ] = None,
    retrieval_keys: Annotated[Phrases, "Cues that should bring it back"] = None,
    task_context: OptionalText = None,
    intensity: Intensity = ORDINARY_INTENSITY,
    formative: Flag = False,
    date: Time = None,
    person: OptionalName = None,
    project: WorkingProject = None,
) -> "Trace":
    """Keep an experience that moved you, as a trace that a later cue can bring back."""
    at = mind.time(date)
    with mind.writing() as tx:
        fields = trace_fields(narrative_kernel, emotional_arc or feeling_at(tx, at), intensity)
        fields |= {
            "retrieval_keys": retrieval_keys or [],
            "task_context": task_context,
            "formative": formative,
        }
        trace = insert_trace(tx, new_memory("trace", at, fields, project=project, person=person))
        return cast("Trace", present(tx, trace))


@operation("write")
def reconsolidate_trace(mind: Mind, id: Id, narrative_kernel: Text) -> "Trace":
    """Retell a trace as you now understand it. The original and every version are kept."""
    with mind.writing() as tx:
        trace = require(tx, id, "trace")
        earlier = {"narrative_kernel": trace.headline, "replaced": to_iso(mind.now)}
        changes = {
            "narrative_kernel": narrative_kernel,
            "versions": [*trace.fields["versions"], earlier],
        }
        trace = rewrite(tx, trace._replace(fields=trace.fields | changes))
        use = traces.uses(tx, [trace.seq])[trace.seq]
        traces.save(tx, {trace.seq: fading.recalled(use, "partial", mind.now)})
        return cast("Trace", present(tx, trace))


@operation("write")
def protect_trace(mind: Mind, id: Id) -> "Trace":
    """Mark a trace as important: it fades more slowly, and never out of reach."""
    with mind.writing() as tx:
        trace = require(tx, id, "trace")
        trace = trace._replace(fields=trace.fields | {"protected": True})
        memories.update(tx, trace)
        use = traces.uses(tx, [trace.seq])[trace.seq]
        raised = max(use.accessibility, fading.PROTECTED_FLOOR)
        traces.save(tx, {trace.seq: use._replace(accessibility=raised)})
        return cast("Trace", present(tx, trace))


def leave_traces(tx: Transaction, feelings: Sequence[Memory]) -> None:
    """Give each strong feeling with a known cause a trace, which goes when the feeling does."""
    for felt in feelings:
        cause = ", ".join(felt.fields.get("contributing_factors", ()))
        if (
            cause
            and felt.fields["emotion"]
            and felt.fields["intensity"] >= fading.LASTING_INTENSITY
        ):
            fields = trace_fields(cause, felt.headline, felt.fields["intensity"])
            trace = new_memory("trace", felt.date, fields, project=felt.project, person=felt.person)
            trace = insert_trace(tx, trace)
            links.add(tx, [links.Link(trace.seq, felt.seq, links.SOURCE)])


def feeling_at(tx: Transaction, at: int) -> str:
    """The name of the emotion that the mood at a time is most like."""
    temperament = ledger.temperament(tx)
    mood = mood_at(ledger.state_at(tx, at), at, temperament)
    dominant = dominant_emotion(mood, temperament.baseline)
    return dominant[0].name if dominant else SETTLED


def trace_fields(narrative: str, arc: str, intensity: float) -> Json:
    return {
        "narrative_kernel": narrative,
        "original_narrative": narrative,
        "emotional_arc": arc,
        "retrieval_keys": [],
        "task_context": None,
        "intensity": intensity,
        "formative": False,
        "protected": False,
        "versions": [],
    }


def insert_trace(tx: Transaction, trace: Memory) -> Memory:
    trace = insert(tx, trace)
    traces.save(tx, {trace.seq: Use(1.0, trace.date)})
    return trace
