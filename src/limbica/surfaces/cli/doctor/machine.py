"""The data folder and the model."""

import errno
import os
import shutil
import stat
import tempfile
from pathlib import Path

from limbica.domain.errors import UnavailableError
from limbica.models import local_files
from limbica.models.local import network_class
from limbica.models.model_files import cache_folder
from limbica.models.multilingual import download as multilingual
from limbica.models.names import MULTILINGUAL
from limbica.runtime.app import STORE_FILE
from limbica.settings import Settings
from limbica.surfaces.cli.doctor.findings import Finding

_MEGABYTE = 2**20
_LEAST_FREE = 20 * _MEGABYTE  # The store's log may grow to 16 MB.
_TRIAL_BYTES = 2**18


def check_folder(home: Path) -> Finding:
    def problem(cause: str, mend: str) -> Finding:
        return Finding("data folder", "problem", f"{cause}. Nothing stored is lost. {mend}.")

    folder = next(path for path in (home, *home.parents) if path.exists())
    full = problem(f"The disk of {home} is full", "Free some space, and writes will work again")
    try:
        for path in (folder, home / STORE_FILE):
            if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
                return problem(f"{path} is read-only", "Make it writable")
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_TRIAL_BYTES))
            trial.flush()
            os.fsync(trial.fileno())
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return full
        cause = f"{folder} is read-only ({error.strerror})"
        return problem(cause, "Make it writable, or set LIMBICA_HOME to another folder")
    if (free := shutil.disk_usage(folder).free) < _LEAST_FREE:
        return problem(f"The disk of {home} is almost full", "Free some space")
    state = f"{free // _MEGABYTE:,} MB free" if folder == home else "made at the first write"
    return Finding("data folder", "ok", f"{home}, {state}.")


def check_model(settings: Settings, model: str) -> Finding:
    """Load the model from what is on this machine. Nothing is downloaded."""
    if settings.url:
        return Finding("model", "ok", "The server embeds.")
    if settings.embedder == "openai":
        if settings.openai_api_key:
            return Finding("model", "ok", "OpenAI embeds. The key was not tried.")
        return Finding("model", "problem", "LIMBICA_EMBEDDER=openai needs OPENAI_API_KEY.")
    try:
        network = network_class(model)
    except UnavailableError as error:
        return Finding("model", "problem", str(error))
    is_from_hub = local_files.is_hub_name(model)
    again = "Nothing stored is lost. `limbica setup` downloads it again."
    try:
        files = local_files.cached_files(model) if is_from_hub else local_files.folder_files(model)
        if files and (model != MULTILINGUAL or multilingual.verify(files)):
            network(files).embed("A trial.")
            return Finding("model", "ok", f"{model} loads.")
    except UnavailableError as error:
        if not is_from_hub:
            return Finding("model", "problem", str(error))
    cache = cache_folder(model)
    if cache.exists():
        return Finding(
            "model", "problem", f"{model} is half-downloaded or damaged in {cache}. {again}"
        )
    return Finding("model", "note", f"{model} is not downloaded yet. `limbica setup` does that.")
