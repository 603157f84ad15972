"""A workspace that is bound to an entity: taking in its edits, and rewriting its files."""

import json
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from limbica.domain.errors import ConflictError, LimbicaError
from limbica.domain.records import Json
from limbica.domain.times import to_iso
from limbica.files import atomic
from limbica.hosts.install.records import Install
from limbica.hosts.openclaw.workspace import logs, pages, state_file
from limbica.operations.core.caller import Caller
from limbica.operations.mood.feelings_log import adopt_feelings
from limbica.operations.mood.state_file import get_mood_view, revise_mood
from limbica.text import listed

if TYPE_CHECKING:
    from limbica.types import MoodView

_SECTIONS = ("dimensions", "baseline", "decayRates")


class LastSync(NamedTuple):
    """What we last wrote to a workspace, kept in the data folder. It holds no triggers."""

    entity: str
    entity_id: int
    cursor: int = 0  # The logs hold every event up to this change.
    log_size: int = 0
    at: str | None = None
    summary: int | None = None  # A checksum of the mood's words and the temperament.
    document: Json | None = None  # The state file, with only a key for each recent feeling.


class BoundWorkspace:
    """Use it under `locked()`. What goes wrong with one file is added to `problems`."""

    def __init__(self, install: Install, call: Caller) -> None:
        assert install.agent_folder
        self.install = install
        self.folder = install.agent_folder
        self.problems: list[str] = []
        self.notices: list[str] = []  # Repairs to tell the user about.
        self._call = call
        self._written_path = install.path.with_suffix(".written")

    def locked(self) -> AbstractContextManager[None]:
        return atomic.locked(self.install.path.with_suffix(".lock"))

    def written(self) -> LastSync | None:
        try:
            return LastSync(**json.loads(self._written_path.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def save(self, written: LastSync) -> None:
        data = json.dumps(written._asdict()).encode()
        atomic.replace(self._written_path, data, atomic.PRIVATE, durable=False)

    def import_edits(self) -> Json | None:
        """Record hand edits of the state file, and return the file's content."""
        try:
            document = state_file.read(self.folder)
        except state_file.BrokenStateError as error:
            self.notices.append(f"{error} {self.keep_as(state_file.PATH, 'broken')}")
            return None
        written = self.written()
        if (
            document
            and written
            and written.document
            and without_triggers(document) != written.document
        ):
            self._record_edits(document, written.document, written.at)
            self.save(written._replace(document=without_triggers(document), summary=None))
        return document

    def sync(self, *, force: bool = False, extra: Json | None = None) -> None:
        """Rewrite the files if they are out of date. `extra` goes into the state file."""
        document, is_ours = None, False
        with self._reporting():
            document, is_ours = self.import_edits(), True
        written, view = self._read_mood(self.written())
        summary = _summary(view)
        is_new = view["events"] or view["released"] or summary != written.summary
        if force or is_new or (is_ours and not document):
            with self._reporting():
                written, view = self._write_logs(written, view)
            with self._reporting():
                pages.write_state_page(self.folder / pages.STATE_PAGE, view)
            if is_ours:
                document = state_file.compose(document or written.document or {}, view)
                with self._reporting():
                    state_file.write(self.folder, document | (extra or {}))
                    seen = without_triggers(document | (extra or {}))
                    written = written._replace(document=seen, at=view["at"])
            self.save(written._replace(summary=None if self.problems else summary))
        # Agents rewrite this file themselves, so the block is checked even when nothing is new.
        with self._reporting():
            pages.write_block(self.folder, view["text"], self.install.server)

    def write_dashboard(self) -> Path:
        from limbica.hosts.openclaw.workspace.dashboard import write_dashboard  # Loads Jinja2.

        return write_dashboard(self.folder, self._call)

    def keep_as(self, name: str, suffix: str) -> str:
        """Keep a file's content under another name, and return a notice that says so."""
        path = self.folder / name
        copy = atomic.keep_copy(path, suffix)
        if path.is_symlink():
            atomic.replace(path, b"")
        else:
            path.unlink()
        return f"It is kept as {copy.name} and rebuilt from the ledger."

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except ConflictError as error:
            self.problems.append(str(error))
        except (OSError, LimbicaError) as error:
            self.problems.append(failure(error))

    def _record_edits(self, document: Json, known: Json, written_at: str | None) -> None:
        path = self.folder / state_file.PATH
        # Dated when it was saved, so that an edit which nobody noticed for days has decayed.
        saved = to_iso(path.stat().st_mtime_ns // 1_000)
        date = max(saved, written_at or saved, key=lambda iso: iso.rstrip("Z"))
        added = [
            line
            for line in recent_feelings(document, undated=date)
            if "id" not in line
            if {_key(line), _key(line | {"timestamp": ""})}.isdisjoint(known[state_file.RECENT])
        ]
        for batch in logs.batches(added):
            self._call(adopt_feelings, lines=batch)
        changes = {
            section: dict(
                state_file.numbers(document, section).items()
                - state_file.numbers(known, section).items()
            )
            for section in _SECTIONS
        }
        if any(changes.values()):
            self._call(
                revise_mood, changes["dimensions"], changes["baseline"], changes["decayRates"], date
            )
        if unusable := state_file.unusable(document):
            self.notices.append(f"{path}: ignored {listed(unusable)}, for want of a fit number.")

    def _read_mood(self, written: LastSync | None) -> tuple[LastSync, "MoodView"]:
        view = self._call(get_mood_view, after=written.cursor if written else 0)
        fresh = LastSync(view["entity"], view["entity_id"], log_size=-1)
        if written is None:
            return fresh, view
        if written.entity_id == view["entity_id"] and written.cursor <= view["cursor"]:
            return written, view
        # The entity was deleted or restored. The log may be the only record of its past.
        if logs.size(self.folder):
            notice = self.keep_as(logs.FEELINGS, "earlier")
            self.notices.append(f"{self.folder / logs.FEELINGS} is of another ledger. {notice}")
        return fresh._replace(document=written.document), self._call(get_mood_view, after=0)

    def _write_logs(self, written: LastSync, view: "MoodView") -> tuple[LastSync, "MoodView"]:
        # A log of another size has lines that others wrote, or that we wrote before a crash.
        is_as_left = logs.size(self.folder) == written.log_size
        logged = set() if is_as_left else logs.logged_ids(self.folder, self._call)
        released = view["released"]
        while True:
            logs.record(self.folder, [new for new in view["events"] if new["id"] not in logged])
            if not view["more"]:
                break
            view = self._call(get_mood_view, after=view["cursor"])
            released |= view["released"]
        if released:
            logs.erase_released(self.folder, self._call)
            if (self.folder / pages.DASHBOARD).exists():
                self.write_dashboard()
        return written._replace(cursor=view["cursor"], log_size=logs.size(self.folder)), view


def failure(error: OSError | LimbicaError) -> str:
    cause = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else error
    return f"The workspace's files could not be brought up to date. {cause}"


def recent_feelings(document: Json, undated: str = "") -> list[Json]:
    """The state file's feelings. One with no timestamp gets `undated`."""
    entries = document.get(state_file.RECENT)
    lines = filter(None, map(logs.read_feeling, entries if isinstance(entries, list) else []))
    return [line | {"timestamp": line["timestamp"] or undated} for line in lines]


def without_triggers(document: Json) -> Json:
    return document | {state_file.RECENT: [_key(line) for line in recent_feelings(document)]}


def _key(line: Json) -> int:
    return zlib.crc32(logs.json_bytes([line["label"], line["timestamp"]]))


def _summary(view: "MoodView") -> int:
    parts = [view["text"], view["words"], view["baseline"], view["decay_rates"]]
    return zlib.crc32(logs.json_bytes(parts))
