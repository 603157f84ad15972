"""Our parsers as functions of bytes. Each must finish or raise a LimbicaError, whatever it gets."""

import io
import json
import zipfile
from contextlib import suppress
from datetime import UTC
from pathlib import Path

from limbica.domain.entities import EntityName
from limbica.domain.errors import LimbicaError
from limbica.domain.times import parse_time
from limbica.hosts.openclaw.workspace import logs, state_file
from limbica.hosts.openclaw.workspace.identity import read_identity
from limbica.ingest.readers.messages import Reading
from limbica.ingest.sources import read_messages
from limbica.operations.admin.restore import restore_backup
from limbica.operations.core.arguments import TEXT
from limbica.runtime.app import App
from limbica.settings import Settings
from tests.ingest.samples import WRITERS

RELEASED = sorted((Path(__file__).parents[1] / "release").glob("format-*"))[-1]
# A change to a zip's bytes only breaks its checksums, so backups are also fuzzed unpacked.
MEMBER = b"\n@@"


def transcripts(data, folder):
    for name in ("talk.txt", "talk.jsonl"):
        (folder / name).write_bytes(data)
        messages = []
        with suppress(LimbicaError):
            messages.extend(read_messages(Reading(folder / name)))
        for message in messages:  # The store must take whatever a reader gives.
            TEXT.check(message.text, "text")
            parse_time(message.date.isoformat(), UTC, "date")


def state(data, folder):
    (folder / "memory").mkdir(exist_ok=True)
    (folder / state_file.PATH).write_bytes(data)
    (folder / logs.FEELINGS).write_bytes(data)
    logs.read_feelings(folder)
    with suppress(LimbicaError):
        document = state_file.read(folder)
        for section in ("dimensions", "baseline", "decayRates"):
            assert all(-1 <= value <= 1 for value in state_file.numbers(document, section).values())
        state_file.unusable(document)
        state_file.write(folder, document)
        assert isinstance(json.loads((folder / state_file.PATH).read_bytes()), dict)


def identity(data, folder):
    (folder / "IDENTITY.md").write_bytes(data)
    found = read_identity(folder)
    assert found.name
    assert found.emoji
    assert (found.avatar or "data:image/").startswith("data:image/")


def backup(data, folder):
    file = io.BytesIO(b"" if data.startswith(MEMBER) else data)
    if data.startswith(MEMBER):
        members = dict(part.partition(b"\n")[::2] for part in data.split(MEMBER)[1:])
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name[:40].decode("ascii", "replace")), content)
    with App(Settings(folder / "data")) as app, suppress(LimbicaError):
        restore_backup(app.services, EntityName(), file, overwrite=True)
        for name in ("get_startup", "get_mood", "get_moments", "get_emotional_trend"):
            app.call(name, {})


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(MEMBER + n.encode() + b"\n" + archive.read(n) for n in archive.namelist())


def seeds(folder):
    """Sound inputs for each parser, from which the fuzzer starts."""
    return {
        transcripts: [write(folder).read_bytes() for write in WRITERS.values()],
        state: [(RELEASED / "emotional-state.json").read_bytes()],
        identity: [
            "- **Name:** Juniper\n- **Emoji:** 🧑🏽‍🚀 (mine)\n- **Avatar:**\n  me.png\n".encode()
        ],
        backup: [(RELEASED / "backup.zip").read_bytes(), unpacked(RELEASED / "backup.zip")],
    }


PARSERS = {parser.__name__: parser for parser in (transcripts, state, identity, backup)}
