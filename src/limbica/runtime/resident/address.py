"""Where a data folder's resident process listens, and what it inherits from its starter."""

import os
import stat
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

LOCK_FILE = "resident.lock"  # Locked for as long as the process lives. It holds the process's id.
LOG_FILE = "resident.log"
PACKAGE = str(Path(os.path.abspath(__file__)).parents[2])

_NETWORK_PREFIXES = ("HF_", "HUGGINGFACE_", "XDG_CACHE_HOME", "PG", "SSL_", "HOME")
_STATUS_FIELDS = ("Umask", "CapEff", "NoNewPrivs", "Seccomp", "Seccomp_filters")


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


def confinement() -> dict[str, str]:
    """What decides which files and hosts this process can reach, as far as it can be read.

    A process started in a sandbox keeps that sandbox, so it serves only clients that share it.
    """
    import resource  # Windows has none.

    limits = (resource.RLIMIT_FSIZE, resource.RLIMIT_AS, resource.RLIMIT_CPU)
    found = {
        "groups": str(sorted({os.getegid(), *os.getgroups()})),
        "limits": str([resource.getrlimit(limit)[0] for limit in limits]),
    }
    for name in ("ns/mnt", "ns/net", "ns/user", "root"):
        with suppress(OSError):
            status = os.stat(f"/proc/self/{name}")
            found[name] = f"{status.st_dev}:{status.st_ino}"
    with suppress(OSError), open("/proc/self/status", encoding="ascii", errors="replace") as file:
        fields = (line.partition(":") for line in file)
        found |= {name: value.strip() for name, _, value in fields if name in _STATUS_FIELDS}
    with suppress(OSError), open("/proc/self/attr/current", encoding="ascii") as file:
        found["label"] = file.read()  # AppArmor's or SELinux's.
    return found


def is_in_seatbelt() -> bool:
    """Whether macOS's sandbox holds this process. One such sandbox cannot be told from another."""
    if sys.platform != "darwin":
        return False
    import ctypes

    return bool(ctypes.CDLL(None).sandbox_check(os.getpid(), None, 0))
