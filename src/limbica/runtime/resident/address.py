"""Where a data folder's resident process listens, and which variables it depends on."""

import os
import stat
import sys
from collections.abc import Mapping
from pathlib import Path

LOCK_FILE = "resident.lock"  # Locked for as long as the process lives. It holds the process's id.
LOG_FILE = "resident.log"
PACKAGE = str(Path(os.path.abspath(__file__)).parents[2])

_NETWORK_PREFIXES = ("HF_", "HUGGINGFACE_", "XDG_CACHE_HOME", "PG", "SSL_", "HOME")


def socket_path(home: Path) -> str:
    """Raises `OSError` where there can be no socket that only the folder's owner reaches.

    It is outside the data folder, because a socket's path must be short and breaks tools that copy
    folders. It is under /tmp itself, because hosts start their servers without TMPDIR.
    """
    if sys.platform == "win32":
        raise OSError("Python has no Unix sockets on Windows.")
    user, folder = os.geteuid(), os.stat(home)
    if folder.st_uid != user:
        raise PermissionError(f"{home} belongs to another user.")
    sockets = f"/tmp/limbica-{user}"
    os.makedirs(sockets, mode=0o700, exist_ok=True)
    found = os.lstat(sockets)
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != user or found.st_mode & 0o077:
        raise PermissionError(f"{sockets} is not a folder that only you can open.")
    return f"{sockets}/{folder.st_dev:x}-{folder.st_ino:x}.sock"


def network_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """What libraries read by themselves when they connect. One process can have only one set."""
    return {
        name: value
        for name, value in environment.items()
        if name.startswith(_NETWORK_PREFIXES) or name.upper().endswith("_PROXY")
    }
