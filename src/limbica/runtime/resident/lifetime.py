"""Starting and stopping the resident process.

The lock is taken with fcntl rather than locket, because the new process must inherit it.
"""

import errno
import fcntl
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from limbica.data_folder import make_private_folder
from limbica.domain.errors import StoreError, UnavailableError
from limbica.runtime.resident import address, client
from limbica.settings import Settings

_START = (
    "import os, sys; sys.path[:] = os.environ.pop('RESIDENT_PATH').split(os.pathsep); "
    "import limbica.surfaces.resident as resident; resident.main()"
)
_INHERITED = ("PATH", "LANG", "LC_", "TMPDIR", "TZDIR", "LD_LIBRARY", "DYLD_", "PYTHONHOME")
_LOG_BYTES = 2**16
_STOP_SECONDS = 3.0


def start(settings: Settings) -> bool:
    """Start the process, unless another has the lock.

    The socket listens before the process starts, so clients can connect at once and wait there.
    """
    home = settings.home
    try:
        if not home.exists():
            make_private_folder(home)
    except StoreError as error:
        raise OSError(str(error)) from error
    path = address.socket_path(home)
    with ExitStack() as stack:
        lock = _open(stack, home / address.LOCK_FILE, os.O_RDWR)
        if not _take(lock):
            return False
        os.ftruncate(lock, 0)
        _write_id(lock, 0)  # On a full disk this fails, before there is a process to lose.
        log = _open(stack, home / address.LOG_FILE, os.O_WRONLY | os.O_APPEND)
        if os.fstat(log).st_size > _LOG_BYTES:
            os.ftruncate(log, 0)
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        with suppress(FileNotFoundError):
            os.unlink(path)
        listener.bind(path)
        os.chmod(path, 0o600)
        listener.listen(socket.SOMAXCONN)
        arguments = (home, settings.resident_idle, lock, listener.fileno())
        process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-c", _START, *map(str, arguments)],
            env=_environment(),
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=(lock, listener.fileno()),
            start_new_session=True,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # Leaves no zombie.
    return True


def leave_starter(lock: int) -> None:
    """Go on as nobody's child, as a host may end all that descends from its server when it exits.

    The new process calls this first. It ends if its id cannot be written, as nothing could stop it.
    """
    if pid := os.fork():
        try:
            _write_id(lock, pid)
        except OSError:
            os.kill(pid, signal.SIGKILL)
        os._exit(0)


def stop(home: Path) -> int | None:
    """End the process, even a stuck one, and return its id. None if there was none."""
    try:
        file = open(home / address.LOCK_FILE, "rb", buffering=0)  # noqa: SIM115 - closed below.
    except (FileNotFoundError, NotADirectoryError):
        return None
    with file:
        # Asked first, as one that was started in a sandbox may have an id that means nothing here.
        pid: int | None = (client.status(home, then_end=True) or {}).get("pid")
        for number in (signal.SIGTERM, signal.SIGKILL):
            deadline, signalled = time.monotonic() + _STOP_SECONDS, False
            while time.monotonic() < deadline:
                if _take(file.fileno()):
                    return pid
                holder = int(os.pread(file.fileno(), 20, 0) or 0)
                if pid and holder != pid:  # A waiting client has started the next one already.
                    return pid
                if holder and not signalled and _is_ours(holder):
                    pid, signalled = holder, True
                    with suppress(ProcessLookupError):
                        os.kill(pid, number)
                time.sleep(0.01)
    raise UnavailableError(
        f"The resident process of {home} cannot be ended from here. "
        "It may run in another container or on another machine."
    )


def _write_id(lock: int, pid: int) -> None:
    line = b"%-10d\n" % pid
    if os.pwrite(lock, line, 0) != len(line):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _is_ours(pid: int) -> bool:
    """An id that was written in another container means another process here."""
    try:
        return _START.encode() in Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return not os.path.isdir("/proc/self")


def _open(stack: ExitStack, path: Path, flags: int) -> int:
    descriptor = os.open(path, flags | os.O_CREAT, 0o600)
    stack.callback(os.close, descriptor)
    return descriptor


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _environment() -> dict[str, str]:
    """None of the first client's settings: each client sends its own."""
    inherited = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
    # `python -m` puts the working folder first, and what lies there is not ours to import.
    paths = sys.path if sys.flags.safe_path else [*sys.path[1:], os.path.dirname(address.PACKAGE)]
    return {
        "HOME": os.path.expanduser("~"),
        **inherited,
        **address.network_variables(os.environ),
        "RESIDENT_PATH": os.pathsep.join(map(os.path.abspath, paths)),
        "OPENBLAS_NUM_THREADS": "1",
        # glibc would keep a heap for each client's thread, and in it every large array once freed.
        "MALLOC_ARENA_MAX": "2",
        # A search in a year's store makes arrays of 2 MB, which are slow to map each time.
        "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
        "MALLOC_TRIM_THRESHOLD_": str(16 * 2**20),
    }
