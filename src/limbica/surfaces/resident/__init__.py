"""The resident process: one warm model and index for all the clients of a data folder."""

import gc
import socket
import sys
from pathlib import Path

from limbica.runtime.resident.lifetime import leave_starter


def main() -> None:
    """Entered by `resident.lifetime.start`, which passes on the lock and the listening socket."""
    # Collecting during the imports would add a sixth to them, and later stall a search.
    gc.set_threshold(50_000)
    home, idle_seconds, lock, listener = sys.argv[1:]
    leave_starter(int(lock))
    from limbica.surfaces.resident.process import Resident

    Resident(Path(home), int(idle_seconds), int(lock), socket.socket(fileno=int(listener))).run()
