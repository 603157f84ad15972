"""The part of `benchmarks.kills` that kills the resident process under its clients."""

import random
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.products import COMMAND, LIMBICA, limbica_environment, stop_resident
from limbica.runtime.resident.address import LOCK_FILE

SESSIONS = 4
HANG_SECONDS = 90
_WRITES_PER_SESSION = 40


class Outcome(NamedTuple):
    acknowledged: dict[str, str]  # Texts by id.
    failed: int  # Clients that hung, or saw an error.
    left_behind: int


def kill_under_clients(home: Path, kills: int, new_text: Callable[[random.Random], str]) -> Outcome:
    acknowledged: dict[str, str] = {}
    done, finished = threading.Event(), []

    def write(seed: int) -> None:
        dice = random.Random(f"session {seed}")
        while not done.is_set():
            with LIMBICA.start(home) as session:
                for _ in range(_WRITES_PER_SESSION):
                    text = new_text(dice)
                    acknowledged[session.call("add_moment", event=text)["id"]] = text
                    time.sleep(dice.random() ** 4 / 2)
        finished.append(seed)

    def search(seed: int) -> None:
        for number in count():
            if done.is_set():
                break
            command, environment = (
                [COMMAND, "search", f"anchor {number}"],
                limbica_environment(home),
            )
            subprocess.run(
                command, env=environment, cwd=home, stdout=subprocess.DEVNULL, check=True
            )
        finished.append(seed)

    tasks = enumerate([search, *[write] * SESSIONS])
    clients = [threading.Thread(target=task, args=[seed], daemon=True) for seed, task in tasks]
    for client in clients:
        client.start()
    dice = random.Random(0)
    for _ in range(kills):
        # Most die while they serve; the rest while they start.
        before, deadline = len(acknowledged), time.monotonic() + HANG_SECONDS
        while len(acknowledged) < before + 5 and dice.random() < 0.999:
            time.sleep(0.005)
        while not _kill(home):
            if time.monotonic() > deadline:
                raise RuntimeError("No client starts the resident process any more.")
            time.sleep(0.01)
    done.set()
    for client in clients:
        client.join(HANG_SECONDS)
    stop_resident(home)
    time.sleep(1)
    return Outcome(acknowledged, len(clients) - len(finished), len(_processes_of(home)))


def _kill(home: Path) -> bool:
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int((home / LOCK_FILE).read_text()))
        if str(home) in process.cmdline():
            process.kill()
            return True
    return False


def _processes_of(home: Path) -> list[psutil.Process]:
    return [
        process
        for process in psutil.process_iter(["cmdline", "cwd"])
        if str(home) in [process.info["cwd"], *(process.info["cmdline"] or ())]
    ]
