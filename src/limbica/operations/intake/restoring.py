"""Taking in what `limbica export` wrote. A memory keeps its id, so its links still hold."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from limbica.domain import portable
from limbica.domain.fading import Use
from limbica.domain.notes import BY_AGENT
from limbica.domain.records import KINDS, QUOTES, Action, Json, Memory
from limbica.domain.sessions.messages import ChatMessage, spoken
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import (
    Flag,
)
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import (
    ListRule,
)
from limbica.operations.intake.export_rules import MEMORIES, MEMORY_ID, check_exported
from limbica.operations.intake.format_6 import unkeyed_fields
from limbica.operations.learning.lessons import learn_from
from limbica.operations.memory import message_writing, saving, screenshots
from limbica.operations.mood.feelings import feeling
from limbica.operations.reminders import threads
from limbica.store import (
    episodes,
    ledger,
    links,
    memories,
    messages,
    profile,
    sayings,
    traces,
    transcripts,
)
from limbica.store.database import Transaction
from limbica.text import digest

if TYPE_CHECKING:
    from limbica.types import RestoredCounts

# Until all files are read, a memory notes here how many messages it has, and what it links to.
_UNFINISHED = "_restoring"


@operation("write", "internal", mood="changes", all_projects=True)
def import_exported(
    mind: Mind,
    items: Annotated[list[Json] | None, MEMORIES] = None,
    finish: Annotated[Sequence[str] | None, ListRule(MEMORY_ID)] = None,
    dry_run: Flag = False,
) -> "RestoredCounts":
    """Store exported memories. Once all are sent, `finish` those ids, which makes their links."""
    for item in items or []:
        check_exported(item)
    with mind.reading() if dry_run else mind.writing() as tx:
        outcomes = [_take(mind, tx, item, dry_run) for item in items or []]
        for memory_id in () if dry_run else finish or ():
            memory = memories.find(tx, memory_id)
            if memory and _UNFINISHED in memory.fields:
                _finish(tx, memory)
    return {"outcomes": outcomes}


def _take(mind: Mind, tx: Transaction, item: Json, dry_run: bool) -> str:
    if item["type"] == portable.PROFILE:
        return _take_profile_entry(mind, tx, item, dry_run)
    origin = item.get("origin") or digest("exported", item["id"])
    if stored := memories.find(tx, item["id"]) or memories.find_by_origin(tx, origin):
        count = stored.fields.get(_UNFINISHED, {}).get("messages")
        if count and count == item.get("messages_before") and not dry_run:
            _add_messages(mind, tx, stored, item["messages"])
        return "known"
    if memories.was_released(tx, origin):
        return "released"
    if not (dry_run or item.get("messages_before")):
        _insert(mind, tx, _memory(mind, item)._replace(origin=origin), item)
    return "stored"


def _take_profile_entry(mind: Mind, tx: Transaction, item: Json, dry_run: bool) -> str:
    fields = item["fields"]
    if profile.entries(tx, fields["section"], fields["name"]):
        return "known"
    if not dry_run:
        version = profile.Version(fields["name"], fields["text"], mind.time(item["date"]))
        profile.add(tx, fields["section"], version)
    return "stored"


def _memory(mind: Mind, item: Json) -> Memory:
    given, kind = item["fields"], item["type"]
    fields: Json = {name: given.get(name, usual) for name, usual in portable.FIELDS[kind].items()}
    fields |= {stored: given[name] for name, stored in portable.EXTRAS.items() if name in given}
    if "learned" in given:  # Anyone can write such a file, so its notes are quoted data.
        until = given["learned"].get("until")
        checked = {"by": BY_AGENT, "until": until and to_iso(mind.time(until, "until"))}
        fields["learned"] = {"status": "active", "quote": None} | given["learned"] | checked
    if "episode" in given:
        fields["episode"] = {"command": None, "tried": [], "fix": None} | given["episode"]
    if kind == "trace" and "from_message" in given:
        fields["source"] = given["from_message"]
    if "unkeyed" in given:
        fields |= unkeyed_fields(given["unkeyed"])
    if "quotes" in given:
        fields[QUOTES] = list(map(int, given["quotes"]))
    pending = {name: item.get(name) for name in ("superseded_by", "sources", "related")}
    pending["also_said"] = given.get("also_said")
    labels = {name: item.get(name) for name in ("project", "person", "tags")}
    memory = saving.new_memory(kind, mind.time(item["date"]), fields, **labels)
    memory = memory._replace(id=item["id"], fields=fields | {_UNFINISHED: pending})
    closed = fields.get("learned", {}).get("closed")
    for thread in list(threads.threads_of(memory)):
        if closed or thread.text in given.get("closed_threads", ()):
            memory = thread.with_closed(memory, mind.time(closed))
    return memory


def _insert(mind: Mind, tx: Transaction, memory: Memory, item: Json) -> None:
    fields, origin = memory.fields, memory.origin or ""
    if memory.type == "emotional_state":
        felt = feeling(memory.date, memory.headline, fields["intensity"] / 10, None, memory.person)
        fields["emotion"] = felt.memory.fields["emotion"]
        strain = {
            name: item["fields"][name] for name in item["fields"].keys() & {"strains", "eases"}
        }
        ledger.add(tx, {memories.insert(tx, memory).seq: felt.event._replace(**strain)})
        # The second half of a felt message's origin is that message, which must count only once.
        transcripts.count(tx, transcripts.uncounted(tx, [origin[32:]] if origin[32:] else []))
    elif memory.type == "moment" and "image" in item:
        screenshots.insert_with_image(tx, memory, screenshots.compressed(item["image"]))
    else:
        memory = saving.insert(tx, memory)
    if memory.type == "trace":
        traces.save(tx, {memory.seq: Use(1.0, memory.date)})
    if memory.type == "trace" and "episode" in fields:
        from limbica.domain.sessions.errors import signature_of  # Its patterns are slow to load.

        anchors = [signature_of(error).anchor for error in fields["episode"]["errors"]]
        episodes.set_anchors(tx, memory.seq, anchors)
    if memory.type == "conversation":
        messages.save_keys(tx, memory.seq, dict.fromkeys(item["fields"].get("erased", ()), 0))
        _add_messages(mind, tx, memory, item["messages"])


def _add_messages(mind: Mind, tx: Transaction, conversation: Memory, given: list[Json]) -> None:
    pending = conversation.fields[_UNFINISHED]
    pending["messages"] = pending.get("messages", 0) + len(given)
    said = [_message(mind, one) for one in given]
    conversation = message_writing.append_numbered(tx, conversation, said)
    # Capturing its session then adds only what is new, and its notes are not learned again.
    keys = {key: one["n"] for one in given for key in one.get("keys", ())}
    messages.save_keys(tx, conversation.seq, keys)
    sayings.withhold(tx, [(conversation.seq, one["n"]) for one in given if one.get("withheld")])
    learn_from(mind, tx, conversation, skip=True)


def _message(mind: Mind, given: Json) -> ChatMessage:
    message = spoken(given["role"], given.get("speaker"), mind.time(given["date"]), given["text"])
    kept = given.keys() & {"n", "prefix", "suffix", "session", "trusted"}
    actions = tuple(Action(**action) for action in given.get("actions", ()))
    return message._replace(actions=actions, **{name: given[name] for name in kept})


def _finish(tx: Transaction, memory: Memory) -> None:
    """A link to a memory that was not imported is dropped."""
    fields = dict(memory.fields)
    pending = fields.pop(_UNFINISHED)
    for name, kind in (("sources", links.SOURCE), ("related", links.RELATED)):
        others = filter(None, (memories.find(tx, other) for other in pending[name] or ()))
        links.add(tx, [links.Link(memory.seq, other.seq, kind) for other in others])
    source = (fields if memory.type == "trace" else fields.get("learned", {})).get("source")
    if conversation := source and memories.find(tx, source["id"]):
        fields["_source"] = [conversation.seq, source["message"]]
        if memory.learned_kind:
            sayings.add(tx, memory.seq, [(conversation.seq, source["message"])])
    for talk, n in map(str.split, (memory.learned_kind and pending.get("also_said")) or ()):
        if (other := memories.find(tx, talk)) and other.type == "conversation":
            sayings.add(tx, memory.seq, [(other.seq, int(n))])
    memories.update(tx, memory := memory._replace(fields=fields))
    successor = memories.find(tx, pending["superseded_by"] or "")
    if successor and KINDS[memory.type].searchable and KINDS[successor.type].searchable:
        saving.supersede(tx, memory, successor)
