"""The skill's three transcript scripts. Running one is consent to encode, though not to archive."""

import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

from limbica.domain.errors import InvalidInputError, NotFoundError
from limbica.domain.mood.appraisal import APPRAISALS
from limbica.domain.records import Json
from limbica.domain.sessions.forget_markers import REQUEST_MARKER
from limbica.files.atomic import PRIVATE, replace
from limbica.files.text import open_text
from limbica.hosts.install.records import Install
from limbica.hosts.installed_transcripts import transcripts_of
from limbica.hosts.openclaw import watermark
from limbica.hosts.openclaw.workspace.logs import log_event
from limbica.hosts.openclaw.workspace.sync import read_watermark, set_watermark
from limbica.ingest.feeling import PURPOSE, Encoder
from limbica.ingest.readers.json_lines import parse_row
from limbica.ingest.readers.messages import USER, Message
from limbica.ingest.sources import Files
from limbica.language.forget_requests import asks_to_forget
from limbica.redaction import conceal
from limbica.surfaces.skill.script import Script, misuse
from limbica.text import counted, one_line

_SIGNALS = "memory/emotional-signals.jsonl"
_PENDING = "memory/pending-emotions.json"
_SIGNAL_CHARACTERS = 500


def preprocess_emotions(script: Script) -> None:
    encoder, files = _start(script)
    everything = "full" in script.options
    batches = encoder.batches(files.changed(from_start=everything), only_new=not everything)
    _write_signals(script, [_row(m) for batch in batches for _, m in batch.messages.values()])
    files.raise_problems()


def encode_pipeline(script: Script) -> None:
    encoder, files = _start(script)
    if "no-spawn" in script.options:
        _write_pending(script, encoder, files)
    else:
        _encode(script, encoder)
    files.raise_problems()


def update_watermark(script: Script) -> None:
    if ("to" in script.options) == ("from-signals" in script.options):
        raise misuse(script.name, "Give either --from-signals or --to ID")
    old = read_watermark(script.install)
    new = script.options.get("to") or _last_signal(script.agent_folder / _SIGNALS) or old
    if not new:
        print("No signals, so the watermark stays as it is.")
        return
    call = script.app.caller()
    # An id that no transcript holds is stored all the same, as the old script did.
    keys = watermark.messages_through(script.app.routes()[0], transcripts_of(_agent(script)), new)
    if keys is None:
        print(f"limbica: no transcript holds the message {new!r}.", file=sys.stderr)
    else:
        watermark.honour(call, new, keys)
    set_watermark(script.install, call, new)
    print(f"✅ Watermark updated: {old or 'none'} → {new}")


def _agent(script: Script) -> Install:
    agent_id = os.environ.get("AGENT_ID") or script.install.agent_id
    if Path(agent_id).name != agent_id or agent_id.startswith((".", "-")):
        raise InvalidInputError("AGENT_ID must be the name of an OpenClaw agent, such as main.")
    return script.install._replace(agent_id=agent_id)


def _start(script: Script) -> tuple[Encoder, Files]:
    app, agent = script.app, _agent(script)
    paths = transcripts_of(agent)
    if not paths:
        folder = agent.folder / "agents" / agent.agent_id
        print(f"limbica: there are no transcripts in {folder} yet.", file=sys.stderr)
    files = Files(app.routes()[0], PURPOSE, paths, include_groups=app.settings.capture_groups)
    watermark.honour_old_watermarks([agent], files)
    return Encoder(files, app.settings.sensitivity), files


def _encode(script: Script, encoder: Encoder) -> None:
    call = script.app.caller()
    judge = script.app.judge(_agent(script).agent_id)
    result = encoder.encode(judge)
    for event in result["events"]:
        print(f"🎭 Logged emotion: {event['label']} (intensity: {event['intensity']})")
    print(f"✅ Encoded {counted(result['messages'], 'new message')}.")
    log_event(script.agent_folder, "encoding", {"emotions_found": len(result["events"])})
    if judge and result["pending"]:
        judge.explain(result["pending"])
    elif encoder.newest:
        watermark.honour(call, encoder.newest.id)
        set_watermark(script.install, call, encoder.newest.id)
        (script.agent_folder / _PENDING).unlink(missing_ok=True)


def _write_pending(script: Script, encoder: Encoder, files: Files) -> None:
    rows, pending = [], []
    for batch in encoder.batches(files.changed()):
        rows += [_row(message) for _, message in batch.messages.values()]
        pending += [
            {
                **_row(signal.message),
                "text": signal.excerpt,
                "detected_emotions": [detection.family for detection in signal.detections],
                "estimated_intensity": round(
                    APPRAISALS[signal.verdict.family].intensity * signal.verdict.strength, 2
                ),
            }
            for signal in encoder.signals(batch)
        ]
    _write_signals(script, rows)
    pending.sort(key=lambda row: row["timestamp"])
    document = {"pending": pending, "created": _timestamp(datetime.now(UTC))}
    _write(
        script.agent_folder / _PENDING, json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    )
    print(f"Wrote {counted(len(pending), 'pending emotion')} to {script.agent_folder / _PENDING}")


def _write_signals(script: Script, rows: list[Json]) -> None:
    rows.sort(key=lambda row: row["timestamp"])
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    _write(script.agent_folder / _SIGNALS, "".join(lines))
    print(f"Wrote {counted(len(rows), 'signal')} to {script.agent_folder / _SIGNALS}")


def _write(path: Path, text: str) -> None:
    replace(path, text.encode(errors="replace"), PRIVATE, durable=False)


def _row(message: Message) -> Json:
    if message.role == USER and asks_to_forget(message.text):
        message = message._replace(text=REQUEST_MARKER)
    return {
        "id": message.id,
        "timestamp": _timestamp(message.date),
        "role": message.role,
        "text": one_line(conceal(message.text)[0], _SIGNAL_CHARACTERS),
    }


def _timestamp(date: datetime) -> str:
    return date.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _last_signal(path: Path) -> str | None:
    if not path.is_file():
        raise NotFoundError(f"There is no {path}. Run preprocess-emotions.sh first.")
    with open_text(path) as file:
        ids = [row["id"] for row in map(parse_row, file) if row and row.get("id")]
    return str(ids[-1]) if ids else None
