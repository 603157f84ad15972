"""A dream's report. It is stored as counts and ids, so it never outlives a released text."""

from collections.abc import Mapping

from limbica.domain.records import Json
from limbica.text import counted, listed, one_line

_QUOTED = 100
_SHOWN = 5


def summarise(found: Json) -> str:
    """What a dream did, in a sentence or two with no stored text."""
    parts = [
        words.format(counted(number, noun, plural))
        for number, words, noun, plural in (
            (found["embedded"], "embedded {}", "memory", "memories"),
            (found["links_made"], "made {}", "link", None),
            (found["tagged"], "tagged {}", "memory", "memories"),
            (len(found["new_wisdom"]), "distilled {} of wisdom", "piece", None),
            (len(found["strengthened_wisdom"]), "strengthened {} of wisdom", "piece", None),
            (len(found["duplicates"]), "noticed {}", "likely duplicate", None),
            (len(found["contradictions"]), "noticed {}", "possible contradiction", None),
            (found["faded"], "let {} fade a little", "trace", None),
        )
        if number
    ]
    summary = f"I {listed(parts)}." if parts else "A quiet dream: nothing needed doing."
    return " ".join([summary, *found["problems"]])


def mentioned_ids(found: Json) -> list[str]:
    """The memories that the report quotes."""
    pairs = found["duplicates"][:_SHOWN] + found["contradictions"][:_SHOWN]
    lessons = found["new_wisdom"][:_SHOWN] + found["strengthened_wisdom"][:_SHOWN]
    return [*lessons, *(memory_id for pair in pairs for memory_id in pair)]


def write_report(found: Json, texts: Mapping[str, str]) -> str:
    """The summary, then a line for each finding whose memories are still there."""
    lines = [found["report"]]
    for heading, groups in (
        ("New wisdom", [[one] for one in found["new_wisdom"]]),
        ("Stronger wisdom", [[one] for one in found["strengthened_wisdom"]]),
        ("Possible contradiction", found["contradictions"]),
        ("Likely duplicate", found["duplicates"]),
    ):
        for group in groups[:_SHOWN]:
            if all(one in texts for one in group):
                quoted = [f"“{one_line(texts[one], _QUOTED)}” ({one})" for one in group]
                lines.append(f"{heading}: {listed(quoted)}")
    return "\n".join(lines)
