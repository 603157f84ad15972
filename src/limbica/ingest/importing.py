"""Import: transcripts become conversations, and notes become moments."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from limbica.domain.limits import NAME_CHARACTERS
from limbica.domain.records import Json
from limbica.ingest.readers import notes
from limbica.ingest.readers.formats import read_items
from limbica.ingest.readers.memory_file import Exported
from limbica.ingest.readers.messages import Conversation, Message, Reading
from limbica.ingest.restoring import Restorer
from limbica.ingest.sources import Files, Progress, with_progress
from limbica.operations.intake.imports import BATCH_LIMIT, OUTCOMES, import_memories
from limbica.redaction import conceal
from limbica.text import digest, one_line

PURPOSE = "import"

# A longer message is stored as several, each of which fits a request as JSON.
MESSAGE_CHARACTERS = 4_000_000
# A batch holds the store's write lock, so it is small.
_BATCH_CHARACTERS = 300_000
_BATCH_ITEMS = 200
_BATCH_MESSAGES = 2_000
_TITLE_CHARACTERS = 200
_NOTHING_SAID = "files or sessions in which no person says anything"
_PRECEDENCE = ("conversations", "grown", "released", "known", "empty")


class Importer:
    """Sends what files hold to the store in batches, each with the watermarks that it earns."""

    def __init__(
        self,
        files: Files,
        *,
        project: str | None = None,
        dry_run: bool = False,
        learn: bool = True,
    ) -> None:
        self._call = files.route.call
        self._files = files
        self._project = project
        self._dry_run = dry_run
        self._learn = learn
        self._restorer = Restorer(self._call, dry_run)
        self._notes_counted: Counter[str] = Counter()
        self._outcomes: dict[str, str] = {}  # By origin, as a long conversation takes many batches.
        self._conversations: list[Json] = []
        self._notes: list[Json] = []
        self._edits: list[Json] = []
        self._read: list[Reading] = []
        self._unlearned: list[str] = []
        self._characters = self._messages = 0
        self._current: tuple[Reading, Conversation] | None = None
        self._place = 0

    def run(self, readings: list[Reading], progress: Progress | None = None) -> Json:
        for reading in with_progress(readings, progress):
            self._take_file(reading)
            self._read.append(reading)
            self._flush_if_full()
        self.flush()
        self._notes_counted += self._restorer.finish()
        return self.report()

    def take(self, message: Message, reading: Reading) -> None:
        if self._current != (reading, message.conversation):
            self._current, self._place = (reading, message.conversation), 0
        origin = message.conversation.key
        for piece in _pieces(message):
            if not self._conversations or self._conversations[-1]["origin"] != origin:
                self._flush_if_full()
                self._conversations.append(self._conversation(message))
            is_dated = message.date is not reading.modified
            piece |= (
                {"headless": True} if reading.headless and message.key in reading.headless else {}
            )
            self._conversations[-1]["messages"].append(
                piece | {"place": self._place, "dated": is_dated}
            )
            # One that does not say where it took place follows the folder that holds it.
            here = message.conversation.folder or reading.path
            self._conversations[-1]["folders"].update(message.folders, [here])
            self.take_unlearned(reading)
            if piece["text"]:
                self._place += len(f"{message.speaker or message.role}: \n") + len(piece["text"])
            self._characters += len(piece["text"])
            self._messages += 1
            if self._characters >= _BATCH_CHARACTERS or self._messages >= _BATCH_MESSAGES:
                self.flush()

    def take_unlearned(self, reading: Reading) -> None:
        self._unlearned += reading.unlearned
        reading.unlearned.clear()

    def flush(self) -> None:
        for reading in self._read:
            self.take_unlearned(reading)
        talks, watermarks = self._conversations, self._files.watermarks(self._read)
        for talk in talks:
            talk["folders"] = [{"path": self._files.route.folder_of(o)} for o in talk["folders"]]
        if talks or self._notes or watermarks or self._unlearned:
            result = self._call(
                import_memories,
                talks,
                self._notes,
                watermarks,
                self._dry_run,
                self._edits or None,
                self._learn,
                asked=self._files.asked,
                unlearned=self._unlearned or None,
            )
            self._notes_counted["superseded"] += result["superseded"]
            self._notes_counted.update({name: cast(Json, result)[name] for name in OUTCOMES})
            self._notes_counted.subtract(result["outcomes"])
            for talk, outcome in zip(talks, result["outcomes"], strict=True):
                earlier = self._outcomes.get(talk["origin"], outcome)
                self._outcomes[talk["origin"]] = min(earlier, outcome, key=_PRECEDENCE.index)
        self._conversations, self._notes, self._edits, self._read = [], [], [], []
        self._unlearned, self._characters, self._messages = [], 0, 0

    def report(self) -> Json:
        counts, files = self._notes_counted + Counter(self._outcomes.values()), self._files
        left_out = files.left_out + Counter({_NOTHING_SAID: counts["empty"]})
        return {name: counts[name] for name in (*OUTCOMES, "superseded")} | {
            "skipped": files.skipped,
            "unknown_files": len(files.unknown),
            "left_out": left_out if files.route.is_default else Counter(),
        }

    def _take_file(self, reading: Reading) -> None:
        is_new, has_items = not reading.bookmark, False
        before, present, is_export = reading.bookmark.get("notes", {}), {}, False
        for item in self._files.read(reading, read_items):
            has_items = True
            if isinstance(item, Message):
                self.take(item, reading)
            elif isinstance(item, Exported):
                is_export = True
                self._take_exported(item.item, reading.path)
            else:
                self._take_note(item, reading.path)
                present[item.key] = [item.lead, item.former_key]
        # An export gets no watermark: a run that was cut off must see all of it, to link it.
        reading.finished &= not is_export
        if not reading.finished:
            return
        if is_new and not (has_items or reading.left_out or self._files.route.left_out):
            self._notes_counted["empty"] += 1
        if 0 < len(present) <= BATCH_LIMIT:
            # Only digests are kept, so that the next import can tell which lines were edited.
            reading.bookmark["notes"] = present
            edit = {"gone": _missing(before, present), "added": _missing(present, before)}
            self._edits += [edit] if all(edit.values()) else []

    def _conversation(self, first: Message) -> Json:
        conversation = first.conversation
        # Cutting a secret in two would hide it from the store's redaction.
        title = one_line(conceal((conversation.title or "")[:2000])[0], _TITLE_CHARACTERS)
        return {
            "origin": conversation.key,
            "title": title or None,
            "source": conversation.source,
            "date": first.date.isoformat(),
            "project": self._project_of(conversation),
            "messages": [],
            "folders": set(),
        } | ({"is_part": True} if conversation.part else {})

    def _take_note(self, note: notes.Note, path: Path) -> None:
        item = {"origin": note.key, "text": note.text, "date": note.date.isoformat()}
        project = self._project_of(self._files.route.subject(note, path))
        labels = {"tags": note.tags, "person": note.person, "project": project}
        self._notes.append(item | labels | {"lead": note.lead, "former": note.former_key})
        self._characters += len(note.text)
        self._flush_if_full()

    def _take_exported(self, item: Json, path: Path) -> None:
        """It keeps its project, even none, unless the user or a folder's rule names one."""
        if self._project or self._files.route.has_rule(path):
            item = item | {"project": self._project_of(path)}
        self._restorer.take(item)

    def _project_of(self, source: Conversation | Path) -> str:
        return self._files.route.project(source, self._project, dry_run=self._dry_run)

    def _flush_if_full(self) -> None:
        items = len(self._conversations) + len(self._notes) + len(self._read)
        if items >= _BATCH_ITEMS or self._characters >= _BATCH_CHARACTERS:
            self.flush()


def _missing(these: Json, others: Json) -> list[Json]:
    """The notes of one version of a file that another version lacks."""
    return [
        {"origin": key, "lead": lead, "former": former}
        for key, (lead, former) in these.items()
        if key not in others
    ]


def _pieces(message: Message) -> Iterator[Json]:
    text = message.text
    if len(text) > MESSAGE_CHARACTERS:
        text = conceal(text)[0]  # A cut must not fall inside a secret or a private part.
    for start in range(0, len(text) or 1, MESSAGE_CHARACTERS):
        yield {
            "key": digest(message.key, start) if start else message.key,
            "role": message.role,
            "speaker": one_line(message.speaker or "", NAME_CHARACTERS) or None,
            "text": text[start : start + MESSAGE_CHARACTERS],
            "date": message.date.isoformat(),
            "actions": [action._asdict() for action in message.actions if not start],
            "session": one_line(message.session or "", NAME_CHARACTERS) or None,
            "trusted": message.trusted,
            **({"secrets": list(message.secrets)} if message.secrets else {}),
        }
