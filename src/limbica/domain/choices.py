"""The words that an argument or a field can be. `limbica.types` exports them."""

from datetime import date
from typing import Literal

from limbica.language.learning.kinds import LearnedKind as LearnedKind

SearchableType = Literal[
    "moment", "insight", "decision", "session", "conversation", "wisdom", "commit"
]
MemoryType = Literal[SearchableType, "emotional_state", "adjustment", "trace", "dream", "message"]
SearchMode = Literal["hybrid", "keyword", "semantic"]
Match = Literal["strong", "weak"]
ProfileSection = Literal["identity", "values", "desires", "steering_rules", "contacts", "research"]
RecallOutcome = Literal["full", "partial", "familiar", "nothing"]
Direction = Literal["rising", "falling", "steady"]

# ISO 8601 text, a date or a datetime. One without a zone is in the entity's zone.
When = str | date
SessionSource = Literal["startup", "resume", "compact", "clear", "fork", "subagent"]
# Who wrote a note: the user, the distiller, or a tool call or a command with no terminal.
Author = Literal["user", "model", "agent"]
NoteStatus = Literal["active", "proposed"]
