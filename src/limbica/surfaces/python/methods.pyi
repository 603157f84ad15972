# Written by docs/generate.py. Change the code, and run `make docs`.
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal

from limbica.types import *

class Methods:
    def get_learned(
        self,
        kind: LearnedKind | None = None,
        project: str | None = None,
        include_superseded: bool = False,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        tags: Sequence[str] | None = None,
        status: NoteStatus = 'active',
    ) -> Page[LearnedNote]:
        """List the notes learned from what the user said, newest first; proposals, likeliest
        first."""

    def archive_conversation(
        self,
        title: str,
        content: str | None = None,
        source: str | None = None,
        summary: str | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        messages: Sequence[dict[str, Any]] | None = None,
    ) -> Conversation:
        """Keep a whole transcript. Search finds its best lines."""

    def get_conversation(
        self,
        id: str,
        offset: int = 0,
        max_chars: int = 20000,
        around: int | None = None,
        context_chars: int = 6000,
        as_messages: bool = False,
    ) -> Conversation:
        """Read one message of a conversation with its neighbours, or its content. Go on from
        next_offset."""

    def update_message(
        self,
        id: str,
        message: int,
        text: str | None = None,
        date: str | date | None = None,
    ) -> Conversation:
        """Correct one message of a conversation. What quoted words that are gone is erased."""

    def release_memory(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase a memory of any type for good, with what was derived from it. Use only when asked
        to forget."""

    def release_moment(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase a moment for good."""

    def release_insight(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase an insight for good."""

    def release_decision(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase a decision for good."""

    def release_messages(
        self,
        id: str,
        messages: Sequence[int],
    ) -> ReleasedMessages:
        """Erase single messages of a conversation for good, by their numbers, with what quotes
        them. The rest stays. Use only when asked to forget."""

    def send_message(
        self,
        text: str,
        date: str | date | None = None,
        person: str | None = None,
    ) -> ChatMessage:
        """Post to the group chat of the agents in your workspace."""

    def get_messages(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        mark_read: bool = True,
    ) -> Page[ChatMessage]:
        """Read your workspace's group chat, newest first."""

    def get_moments(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Moment]:
        """List moments, newest first."""

    def get_insights(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Insight]:
        """List insights, newest first."""

    def get_decisions(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Decision]:
        """List decisions, newest first."""

    def get_sessions(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Session]:
        """List recorded sessions, newest first."""

    def get_conversations(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Conversation]:
        """List conversations, without their content."""

    def get_wisdom(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Wisdom]:
        """List wisdom, newest first."""

    def list_memories(
        self,
        type: MemoryType,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
        person: str | None = None,
    ) -> Page[AnyMemory]:
        """List memories of any one type, newest first."""

    def merge_memories(
        self,
        keep_id: str,
        duplicate_id: str,
    ) -> AnyMemory:
        """Fold a duplicate into a memory of the same type. Tags and links are combined, and the
        duplicate is erased."""

    def add_moment(
        self,
        event: str,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        supersedes: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        pinned: bool = False,
    ) -> Moment:
        """Save something that happened, or a fact or preference worth knowing in a later session.
        Write it so that it makes sense alone."""

    def add_insight(
        self,
        content: str,
        project: str | None = None,
        supersedes: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        pinned: bool = False,
    ) -> Insight:
        """Save a lesson you learned. Lessons that recur become wisdom."""

    def add_decision(
        self,
        decision: str,
        context: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        supersedes: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        pinned: bool = False,
    ) -> Decision:
        """Save a decision when it is made, so that it is not argued again."""

    def record_session(
        self,
        summary: str,
        where_left_off: str | None = None,
        open_threads: Sequence[str] | None = None,
        anticipating: str | None = None,
        emotional_tone: str | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Session:
        """Call when work ends or pauses. The next session's briefing starts from this."""

    def set_profile(
        self,
        section: ProfileSection,
        name: str,
        text: str | None = None,
        date: str | date | None = None,
    ) -> ProfileEntry | RemovedProfileEntry:
        """Write an entry about yourself, a person or your research. Earlier versions are kept."""

    def get_profile(
        self,
        section: ProfileSection | None = None,
    ) -> Items[ProfileEntry]:
        """Read your identity, values, desires, steering rules, contacts and research notes."""

    def get_memory(
        self,
        id: str,
    ) -> AnyMemory:
        """Read a memory of any type in full, with the memories linked to it."""

    def store_screenshot(
        self,
        image: str,
        description: str,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Moment:
        """Save an image as a moment. Search finds it by its description."""

    def get_image(
        self,
        id: str,
    ) -> Image:
        """See the image of a moment."""

    def search_memories(
        self,
        query: str,
        limit: int = 10,
        threshold: float = 1.5,
        types: Sequence[SearchableType] | SearchableType | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        mode: SearchMode = 'hybrid',
        include_superseded: bool = False,
        max_chars: int = 4000,
        cursor: str | None = None,
    ) -> SearchResult:
        """Before answering about anything from the past, search memory by meaning and keywords. Ask
        in plain words, with any names and dates. A `weak` match is probably not about the query."""

    def update_memory(
        self,
        id: str,
        event: str | None = None,
        content: str | None = None,
        decision: str | None = None,
        context: str | None = None,
        title: str | None = None,
        summary: str | None = None,
        source: str | None = None,
        where_left_off: str | None = None,
        open_threads: Sequence[str] | None = None,
        anticipating: str | None = None,
        emotional_tone: str | None = None,
        context_boundaries: str | None = None,
        category: str | None = None,
        confidence: float | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        supersedes: str | None = None,
        pinned: bool | None = None,
    ) -> AnyMemory:
        """Correct a memory. Give only the fields to change; \"\" clears one. If a fact has changed
        since, add a new memory with supersedes instead."""

    def update_moment(
        self,
        id: str,
        event: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Moment:
        """Correct a moment."""

    def update_insight(
        self,
        id: str,
        content: str | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Insight:
        """Correct an insight."""

    def update_decision(
        self,
        id: str,
        decision: str | None = None,
        context: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Decision:
        """Correct a decision."""

    def tag_memories(
        self,
        ids: Sequence[str],
        project: str,
    ) -> Tagged:
        """Move memories to a project."""

    def record_emotional_state(
        self,
        primary_state: str,
        intensity: float,
        contributing_factors: Sequence[str] | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> RecordedFeeling:
        """Log a feeling of your own when something moves you. It shifts your lasting mood."""

    def get_mood(
        self,
        at: str | date | None = None,
    ) -> Mood:
        """How you feel, the events behind it, and your warmth toward each person."""

    def undo_emotion(
        self,
        id: str,
    ) -> Undone:
        """Take back a logged feeling, as if it had never been."""

    def recall_feeling(
        self,
        feeling: str,
        limit: int = 5,
    ) -> RecalledFeelings:
        """Past times that felt like this, with the memories around them."""

    def get_emotional_trend(
        self,
        days: float = 7,
    ) -> EmotionalTrend:
        """How your mood has moved lately, and the feelings logged most."""

    def get_file_history(
        self,
        path: str,
        project: str | None = None,
        limit: int = 20,
    ) -> FileHistory:
        """Why a file is as it is: its decisions, commits and earlier work, newest first."""

    def get_reminders(
        self,
        prompt: str,
        session: str | None = None,
        project: str | None = None,
        max_chars: int = 1500,
        dry_run: bool = False,
        repeat: bool = False,
        host: str | None = None,
    ) -> Reminders:
        """The few things from the past that bear on a prompt; usually none. Hooks call this."""

    def get_activity(
        self,
        session: str | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> Page[ActivityItem]:
        """List what you were told unasked, and what was learned, in the last 30 days."""

    def get_startup(
        self,
        project: str | None = None,
        max_chars: int = 6000,
        session: str | None = None,
        source: SessionSource = 'startup',
        dry_run: bool = False,
        host: str | None = None,
    ) -> Briefing:
        """Call first in every session: your mood, unfinished work, the user's rules, and what the
        last sessions did."""

    def close_thread(
        self,
        id: str,
        reopen: bool = False,
    ) -> ClosedThread:
        """Mark an open thread of the briefing as done."""

    def dream(
        self,
    ) -> Dream:
        """Consolidate now: link memories, spot duplicates and contradictions, distil wisdom and let
        unused traces fade. It also runs nightly, and never deletes."""

    def capture_inner_state(
        self,
        narrative_kernel: str,
        emotional_arc: str | None = None,
        retrieval_keys: Sequence[str] | None = None,
        task_context: str | None = None,
        intensity: float = 5,
        formative: bool = False,
        date: str | date | None = None,
        person: str | None = None,
        project: str | None = None,
    ) -> Trace:
        """Keep an experience that moved you, as a trace that a later cue can bring back."""

    def reconsolidate_trace(
        self,
        id: str,
        narrative_kernel: str,
    ) -> Trace:
        """Retell a trace as you now understand it. The original and every version are kept."""

    def protect_trace(
        self,
        id: str,
    ) -> Trace:
        """Mark a trace as important: it fades more slowly, and never out of reach."""

    def ecphoric_recall(
        self,
        cue: str,
        feeling: str | None = None,
        task_context: str | None = None,
    ) -> Recall:
        """Reach for a past experience with a phrase, situation or feeling. It comes back in full,
        in part, as only familiar, or not at all."""

    def check_resonance(
        self,
        cue: str | None = None,
        feeling: str | None = None,
        task_context: str | None = None,
        limit: int = 5,
        min_score: float = 0.3,
    ) -> Resonance:
        """List the traces that a cue stirs, without recalling them. With no cue, your mood is the
        cue."""

    def get_relevant_wisdom(
        self,
        situation: str,
        limit: int = 5,
    ) -> Items[RelevantWisdom]:
        """Before a hard or risky step, get the wisdom that fits the situation."""

    def add_wisdom(
        self,
        summary: str,
        context_boundaries: str | None = None,
        category: str | None = None,
        confidence: float = 0.5,
        date: str | date | None = None,
        person: str | None = None,
        project: str | None = None,
    ) -> Wisdom:
        """Save a pattern that has proved true more than once."""

    def record_wisdom_outcome(
        self,
        id: str,
        helped: bool,
    ) -> Wisdom:
        """After acting on wisdom, say whether it helped. This moves its confidence."""

class AsyncMethods:
    async def get_learned(
        self,
        kind: LearnedKind | None = None,
        project: str | None = None,
        include_superseded: bool = False,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        tags: Sequence[str] | None = None,
        status: NoteStatus = 'active',
    ) -> Page[LearnedNote]:
        """List the notes learned from what the user said, newest first; proposals, likeliest
        first."""

    async def archive_conversation(
        self,
        title: str,
        content: str | None = None,
        source: str | None = None,
        summary: str | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        messages: Sequence[dict[str, Any]] | None = None,
    ) -> Conversation:
        """Keep a whole transcript. Search finds its best lines."""

    async def get_conversation(
        self,
        id: str,
        offset: int = 0,
        max_chars: int = 20000,
        around: int | None = None,
        context_chars: int = 6000,
        as_messages: bool = False,
    ) -> Conversation:
        """Read one message of a conversation with its neighbours, or its content. Go on from
        next_offset."""

    async def update_message(
        self,
        id: str,
        message: int,
        text: str | None = None,
        date: str | date | None = None,
    ) -> Conversation:
        """Correct one message of a conversation. What quoted words that are gone is erased."""

    async def release_memory(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase a memory of any type for good, with what was derived from it. Use only when asked
        to forget."""

    async def release_moment(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase a moment for good."""

    async def release_insight(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase an insight for good."""

    async def release_decision(
        self,
        id: str,
        reason: str | None = None,
    ) -> Released:
        """Erase a decision for good."""

    async def release_messages(
        self,
        id: str,
        messages: Sequence[int],
    ) -> ReleasedMessages:
        """Erase single messages of a conversation for good, by their numbers, with what quotes
        them. The rest stays. Use only when asked to forget."""

    async def send_message(
        self,
        text: str,
        date: str | date | None = None,
        person: str | None = None,
    ) -> ChatMessage:
        """Post to the group chat of the agents in your workspace."""

    async def get_messages(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        mark_read: bool = True,
    ) -> Page[ChatMessage]:
        """Read your workspace's group chat, newest first."""

    async def get_moments(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Moment]:
        """List moments, newest first."""

    async def get_insights(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Insight]:
        """List insights, newest first."""

    async def get_decisions(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Decision]:
        """List decisions, newest first."""

    async def get_sessions(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Session]:
        """List recorded sessions, newest first."""

    async def get_conversations(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Conversation]:
        """List conversations, without their content."""

    async def get_wisdom(
        self,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Page[Wisdom]:
        """List wisdom, newest first."""

    async def list_memories(
        self,
        type: MemoryType,
        limit: int = 20,
        cursor: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
        person: str | None = None,
    ) -> Page[AnyMemory]:
        """List memories of any one type, newest first."""

    async def merge_memories(
        self,
        keep_id: str,
        duplicate_id: str,
    ) -> AnyMemory:
        """Fold a duplicate into a memory of the same type. Tags and links are combined, and the
        duplicate is erased."""

    async def add_moment(
        self,
        event: str,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        supersedes: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        pinned: bool = False,
    ) -> Moment:
        """Save something that happened, or a fact or preference worth knowing in a later session.
        Write it so that it makes sense alone."""

    async def add_insight(
        self,
        content: str,
        project: str | None = None,
        supersedes: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        pinned: bool = False,
    ) -> Insight:
        """Save a lesson you learned. Lessons that recur become wisdom."""

    async def add_decision(
        self,
        decision: str,
        context: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        supersedes: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        pinned: bool = False,
    ) -> Decision:
        """Save a decision when it is made, so that it is not argued again."""

    async def record_session(
        self,
        summary: str,
        where_left_off: str | None = None,
        open_threads: Sequence[str] | None = None,
        anticipating: str | None = None,
        emotional_tone: str | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Session:
        """Call when work ends or pauses. The next session's briefing starts from this."""

    async def set_profile(
        self,
        section: ProfileSection,
        name: str,
        text: str | None = None,
        date: str | date | None = None,
    ) -> ProfileEntry | RemovedProfileEntry:
        """Write an entry about yourself, a person or your research. Earlier versions are kept."""

    async def get_profile(
        self,
        section: ProfileSection | None = None,
    ) -> Items[ProfileEntry]:
        """Read your identity, values, desires, steering rules, contacts and research notes."""

    async def get_memory(
        self,
        id: str,
    ) -> AnyMemory:
        """Read a memory of any type in full, with the memories linked to it."""

    async def store_screenshot(
        self,
        image: str,
        description: str,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Moment:
        """Save an image as a moment. Search finds it by its description."""

    async def get_image(
        self,
        id: str,
    ) -> Image:
        """See the image of a moment."""

    async def search_memories(
        self,
        query: str,
        limit: int = 10,
        threshold: float = 1.5,
        types: Sequence[SearchableType] | SearchableType | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        mode: SearchMode = 'hybrid',
        include_superseded: bool = False,
        max_chars: int = 4000,
        cursor: str | None = None,
    ) -> SearchResult:
        """Before answering about anything from the past, search memory by meaning and keywords. Ask
        in plain words, with any names and dates. A `weak` match is probably not about the query."""

    async def update_memory(
        self,
        id: str,
        event: str | None = None,
        content: str | None = None,
        decision: str | None = None,
        context: str | None = None,
        title: str | None = None,
        summary: str | None = None,
        source: str | None = None,
        where_left_off: str | None = None,
        open_threads: Sequence[str] | None = None,
        anticipating: str | None = None,
        emotional_tone: str | None = None,
        context_boundaries: str | None = None,
        category: str | None = None,
        confidence: float | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
        supersedes: str | None = None,
        pinned: bool | None = None,
    ) -> AnyMemory:
        """Correct a memory. Give only the fields to change; \"\" clears one. If a fact has changed
        since, add a new memory with supersedes instead."""

    async def update_moment(
        self,
        id: str,
        event: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Moment:
        """Correct a moment."""

    async def update_insight(
        self,
        id: str,
        content: str | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Insight:
        """Correct an insight."""

    async def update_decision(
        self,
        id: str,
        decision: str | None = None,
        context: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> Decision:
        """Correct a decision."""

    async def tag_memories(
        self,
        ids: Sequence[str],
        project: str,
    ) -> Tagged:
        """Move memories to a project."""

    async def record_emotional_state(
        self,
        primary_state: str,
        intensity: float,
        contributing_factors: Sequence[str] | None = None,
        date: str | date | None = None,
        person: str | None = None,
    ) -> RecordedFeeling:
        """Log a feeling of your own when something moves you. It shifts your lasting mood."""

    async def get_mood(
        self,
        at: str | date | None = None,
    ) -> Mood:
        """How you feel, the events behind it, and your warmth toward each person."""

    async def undo_emotion(
        self,
        id: str,
    ) -> Undone:
        """Take back a logged feeling, as if it had never been."""

    async def recall_feeling(
        self,
        feeling: str,
        limit: int = 5,
    ) -> RecalledFeelings:
        """Past times that felt like this, with the memories around them."""

    async def get_emotional_trend(
        self,
        days: float = 7,
    ) -> EmotionalTrend:
        """How your mood has moved lately, and the feelings logged most."""

    async def get_file_history(
        self,
        path: str,
        project: str | None = None,
        limit: int = 20,
    ) -> FileHistory:
        """Why a file is as it is: its decisions, commits and earlier work, newest first."""

    async def get_reminders(
        self,
        prompt: str,
        session: str | None = None,
        project: str | None = None,
        max_chars: int = 1500,
        dry_run: bool = False,
        repeat: bool = False,
        host: str | None = None,
    ) -> Reminders:
        """The few things from the past that bear on a prompt; usually none. Hooks call this."""

    async def get_activity(
        self,
        session: str | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> Page[ActivityItem]:
        """List what you were told unasked, and what was learned, in the last 30 days."""

    async def get_startup(
        self,
        project: str | None = None,
        max_chars: int = 6000,
        session: str | None = None,
        source: SessionSource = 'startup',
        dry_run: bool = False,
        host: str | None = None,
    ) -> Briefing:
        """Call first in every session: your mood, unfinished work, the user's rules, and what the
        last sessions did."""

    async def close_thread(
        self,
        id: str,
        reopen: bool = False,
    ) -> ClosedThread:
        """Mark an open thread of the briefing as done."""

    async def dream(
        self,
    ) -> Dream:
        """Consolidate now: link memories, spot duplicates and contradictions, distil wisdom and let
        unused traces fade. It also runs nightly, and never deletes."""

    async def capture_inner_state(
        self,
        narrative_kernel: str,
        emotional_arc: str | None = None,
        retrieval_keys: Sequence[str] | None = None,
        task_context: str | None = None,
        intensity: float = 5,
        formative: bool = False,
        date: str | date | None = None,
        person: str | None = None,
        project: str | None = None,
    ) -> Trace:
        """Keep an experience that moved you, as a trace that a later cue can bring back."""

    async def reconsolidate_trace(
        self,
        id: str,
        narrative_kernel: str,
    ) -> Trace:
        """Retell a trace as you now understand it. The original and every version are kept."""

    async def protect_trace(
        self,
        id: str,
    ) -> Trace:
        """Mark a trace as important: it fades more slowly, and never out of reach."""

    async def ecphoric_recall(
        self,
        cue: str,
        feeling: str | None = None,
        task_context: str | None = None,
    ) -> Recall:
        """Reach for a past experience with a phrase, situation or feeling. It comes back in full,
        in part, as only familiar, or not at all."""

    async def check_resonance(
        self,
        cue: str | None = None,
        feeling: str | None = None,
        task_context: str | None = None,
        limit: int = 5,
        min_score: float = 0.3,
    ) -> Resonance:
        """List the traces that a cue stirs, without recalling them. With no cue, your mood is the
        cue."""

    async def get_relevant_wisdom(
        self,
        situation: str,
        limit: int = 5,
    ) -> Items[RelevantWisdom]:
        """Before a hard or risky step, get the wisdom that fits the situation."""

    async def add_wisdom(
        self,
        summary: str,
        context_boundaries: str | None = None,
        category: str | None = None,
        confidence: float = 0.5,
        date: str | date | None = None,
        person: str | None = None,
        project: str | None = None,
    ) -> Wisdom:
        """Save a pattern that has proved true more than once."""

    async def record_wisdom_outcome(
        self,
        id: str,
        helped: bool,
    ) -> Wisdom:
        """After acting on wisdom, say whether it helped. This moves its confidence."""
