"""The briefing that starts a session."""

from collections.abc import Callable
from typing import Annotated

from limbica.domain.briefing import Section, compose
from limbica.domain.records import Filters, Json, Memory
from limbica.domain.times import local_day
from limbica.operations.arguments import WorkingProject
from limbica.operations.mind import Mind
from limbica.operations.mood import describe_mood
from limbica.operations.registry import operation
from limbica.operations.rules import NumberRule
from limbica.store import memories
from limbica.store.database import Transaction

_PER_SECTION = 10
_WISDOM_CANDIDATES = 50
_TRUSTED = 0.3
_CONVERSATION_END = 4_000
_ROOM_FOR_FULL_MOOD = 1_000


@operation("read", "core", mood="reads")
def get_startup(
    mind: Mind,
    project: WorkingProject = None,
    max_chars: Annotated[int, NumberRule(150, 100_000, whole=True)] = 6_000,
) -> Json:
    """Call first in every session: your mood, where you left off, open threads, decisions and
    recent memories."""
    project = project or None
    with mind.reading() as tx:
        mood = describe_mood(tx, mind.now)
        sections = [*_continuity(mind, tx, project), *_knowledge(mind, tx, project)]
    opening = mood["text"] if max_chars >= _ROOM_FOR_FULL_MOOD else f"I feel {mood['mood']}."
    return {
        "text": compose(f"Mood: {opening}", sections, max_chars),
        "entity": str(mind.name),
        "project": project,
        "mood": mood["mood"],
    }


def _current(tx: Transaction, kind: str, project: str | None, limit: int) -> list[Memory]:
    """The project's latest memories that still hold, along with those of no project."""
    filters = Filters((kind,), project, include_superseded=False, or_no_project=True)
    return memories.newest(tx, filters, limit)


def _latest(tx: Transaction, kind: str, project: str | None) -> Memory | None:
    found = memories.newest(tx, Filters((kind,), project, include_superseded=False), 1)
    return found[0] if found else None


def _continuity(mind: Mind, tx: Transaction, project: str | None) -> list[Section]:
    session = _latest(tx, "session", project) or _latest(tx, "session", "")
    conversation = _latest(tx, "conversation", project or "")
    sections = _session_sections(mind, session) if session else []
    if conversation and (session is None or conversation.date > session.date):
        start = max(conversation.fields["length"] - _CONVERSATION_END, 0)
        lines = memories.read_body_part(tx, conversation.seq, start, _CONVERSATION_END).splitlines()
        whole_lines = [line for line in lines[start > 0 and len(lines) > 1 :] if line.strip()]
        heading = f"How the last conversation ended ({local_day(conversation.date, mind.zone)})"
        sections.append(Section(heading, whole_lines[::-1][:12], 500, leads=True, reverse=True))
    return sections


def _session_sections(mind: Mind, session: Memory) -> list[Section]:
    fields = session.fields
    labels = {"where_left_off": "", "summary": "Session: ", "anticipating": "Expected next: "}
    lines = [f"{label}{fields[name]}" for name, label in labels.items() if fields[name]]
    return [
        Section(
            f"Where we left off ({local_day(session.date, mind.zone)})", lines, 900, leads=True
        ),
        Section("Open threads", fields["open_threads"], leads=True),
    ]


def _knowledge(mind: Mind, tx: Transaction, project: str | None) -> list[Section]:
    def dated(kind: str, text: Callable[[Memory], str] = lambda m: m.headline) -> list[str]:
        found = _current(tx, kind, project, _PER_SECTION)
        return [f"{local_day(memory.date, mind.zone)} {text(memory)}" for memory in found]

    def with_reason(decision: Memory) -> str:
        context = decision.fields["context"]
        return f"{decision.headline} (why: {context})" if context else decision.headline

    wisdom = _current(tx, "wisdom", project, _WISDOM_CANDIDATES)
    wisdom.sort(key=lambda memory: -memory.fields["confidence"])
    trusted = [memory.headline for memory in wisdom if memory.fields["confidence"] >= _TRUSTED]
    return [
        Section("Decisions", dated("decision", with_reason), 400),
        Section("Wisdom", trusted[:_PER_SECTION]),
        Section("Recent moments", dated("moment")),
        Section("Recent insights", dated("insight")),
    ]
