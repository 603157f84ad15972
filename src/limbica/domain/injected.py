"""The markers around text that Limbica gives a model, so that it never reads that text back."""

import re

BRIEFING_BEGIN = "<limbica-briefing>"
BRIEFING_END = "</limbica-briefing>"
BLOCK_BEGIN = "<!-- limbica:begin -->"
BLOCK_END = "<!-- limbica:end -->"


def defuse(text: str) -> str:
    """Keep stored text from opening or closing one of our markers."""
    return re.sub(r"(?i)<(?=[\s/!-]{0,8}limbica[-:])", "‹", text)
