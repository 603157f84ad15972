"""Taking in commits: each once, and none that was forgotten."""

from typing import TYPE_CHECKING, Annotated

from limbica.domain import limits
from limbica.domain.records import Json
from limbica.operations.core.arguments import NAME, TEXT, TIME, Flag
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import LineRule, ListRule, TextRule
from limbica.operations.intake.conversation_intake import past_time
from limbica.operations.intake.imports import DIGEST, Digests, batch_of
from limbica.operations.memory import saving
from limbica.store import commits, embedding_queue, memories, passages, remains

if TYPE_CHECKING:
    from limbica.types import ImportedCommits, NewCommits

MOST_PATHS = 100

_COMMITS = batch_of(
    {
        "origin": DIGEST,
        "hash": LineRule(64, holds_prose=False),
        "date": TIME,
        "message": TEXT,
        "paths": ListRule(TextRule(limits.TEXT_CHARACTERS, may_be_blank=True), MOST_PATHS),
        "project": NAME,
    }
)


@operation("read", "internal", all_projects=True)
def get_new_commits(mind: Mind, origins: Digests, asked: Flag = False) -> "NewCommits":
    """Which of these are neither stored nor forgotten. Unless `asked`, nor a deleted entity's."""
    with mind.reading() as tx:
        known = commits.known_among(tx, origins)
        known |= set() if asked else remains.among(tx, mind.name, remains.DELETED, origins)
    return {"origins": [one for one in origins if one not in known]}


@operation("write", "internal", all_projects=True)
def import_commits(
    mind: Mind, items: Annotated[list[Json], _COMMITS], dry_run: Flag = False
) -> "ImportedCommits":
    """Store commits. They are quoted data, so nothing is learned, felt or dreamt from them."""
    with mind.reading() if dry_run else mind.writing() as tx:
        known = commits.known_among(tx, [item["origin"] for item in items])
        new = {item["origin"]: item for item in items if item["origin"] not in known}
        for origin, item in () if dry_run else new.items():
            fields = {name: item[name] for name in ("message", "hash", "paths")}
            at = past_time(mind, item["date"])
            commit = saving.new_memory("commit", at, fields, project=item["project"])
            commit = memories.insert(tx, commit._replace(origin=origin))
            passages.append(tx, commit.seq, saving.split(commit))
            embedding_queue.enqueue(tx, commit.seq)
    return {"commits": len(new), "redacted": 0}
