"""Looking at a data folder's resident process."""

from contextlib import suppress

import psutil

from limbica.runtime.resident import client


def resident_of(home):
    return psutil.Process(client.status(home)["pid"])


def residents_of(home):
    """Found without asking any of them."""
    processes = psutil.process_iter(["cmdline"])
    return [
        process
        for process in processes
        if str(home) in (words := process.info["cmdline"] or [])
        if any("limbica.surfaces.resident" in word for word in words)
    ]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def has_loaded(pid, library):
    return any(library in mapped.path for mapped in psutil.Process(pid).memory_maps())


def has_closed_the_store(home):
    return not any("limbica.db" in file.path for file in resident_of(home).open_files())
