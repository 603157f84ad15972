"""What an import stored, what it left out, and why, in words."""

from collections import Counter

from limbica.domain.records import Json
from limbica.text import counted, listed

_STORED = {"conversations": "new conversation", "grown": "grown conversation", "notes": "note"}
_LEFT_OUT = {
    "known": "already stored",
    "released": "released earlier",
    "skipped": "entries that cannot be read",
    "unknown_files": "files of an unknown format",
}


def stored_count(result: Json) -> int:
    return sum(result[name] for name in _STORED)


def in_words(result: Json, dry_run: bool = False) -> str:
    stored = listed([counted(result[name], noun) for name, noun in _STORED.items() if result[name]])
    lines = [f"{'Would store' if dry_run else 'Stored'} {stored or 'nothing new'}."]
    if count := result["superseded"]:
        lines.append(f"Reworded lines superseded {counted(count, 'older note')}.")
    if count := result["learned"]:
        lines.append(
            f"Learned {counted(count, 'note')} from what you said; `limbica learned` lists them."
        )
    reasons = Counter({reason: result[name] for name, reason in _LEFT_OUT.items()})
    if left_out := reasons + Counter(result["left_out"]):
        lines.append("Left out:")
        lines += [f"  {reason}: {count:,}" for reason, count in left_out.items()]
    return "\n".join(lines)
