"""Which entity each host's transcripts were captured into. The record outlasts an uninstall."""

import json
from contextlib import suppress

from limbica.files.atomic import PRIVATE, replace
from limbica.hosts.install.records import Install
from limbica.text import digest

_FILE = "captured.json"


def other_recipient(wanted: Install, previous: Install | None) -> str | None:
    """The entity that has this host's history, if the install would send it to a second one."""
    last = _recipient(previous) if previous and previous.capture else _read(wanted).get(wanted.name)
    if not wanted.capture or last is None or last == _recipient(wanted):
        return None
    return last[0] if last[0] != str(wanted.entity) else f"{last[0]} in another store"


def record_recipient(install: Install) -> None:
    if install.capture:
        recipients = _read(install) | {install.name: _recipient(install)}
        replace(install.home / _FILE, json.dumps(recipients).encode(), PRIVATE)


def _recipient(install: Install) -> list[str]:
    return [str(install.entity), digest(install.store.rpartition("@")[2])]  # Without a password.


def _read(install: Install) -> dict[str, list[str]]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((install.home / _FILE).read_bytes()))
    return {}
