"""Which memories an export carries, and which of their fields."""

FORMAT = "1"
PROFILE = "profile"  # An entry about the self, which is no memory but travels like one.

# Each type's fields, with the value that one has where a file leaves it out. The first is the
# body of the file. Dreams, changes to the mood and the group chat make sense only where they were.
FIELDS: dict[str, dict[str, object]] = {
    "moment": {"event": None},
    "insight": {"content": None},
    "decision": {"decision": None, "context": None},
    "session": {
        "summary": None,
        "where_left_off": None,
        "open_threads": [],
        "anticipating": None,
        "emotional_tone": None,
    },
    "conversation": {"title": None, "source": None, "summary": None},
    "wisdom": {
        "summary": None,
        "context_boundaries": None,
        "category": None,
        "confidence": 0.5,
        "outcomes": [],
    },
    "trace": {
        "narrative_kernel": None,
        "original_narrative": None,
        "emotional_arc": "",
        "retrieval_keys": [],
        "task_context": None,
        "intensity": 5,
        "formative": False,
        "protected": False,
        "versions": [],
    },
    "emotional_state": {
        "primary_state": None,
        "intensity": 5,
        "contributing_factors": [],
        "source": None,
    },
    PROFILE: {"text": None, "section": None, "name": None},
}
# What any memory may have besides: a field's name in a file, and in the store.
EXTRAS = {
    "pinned": "pinned",
    "learned": "learned",
    "generated": "_generated",
    "quotes": "_messages",
    "distilled": "_distilled",
    "undistilled": "_undistilled",
    "by_assistant": "_by_assistant",
    "episode": "episode",
}
# What export and import work out, as the store keeps it elsewhere or in another form.
DERIVED = ("closed_threads", "erased", "unkeyed", "from_message", "strains", "eases", "also_said")


def headline_field(kind: str) -> str:
    return next(iter(FIELDS[kind]))
