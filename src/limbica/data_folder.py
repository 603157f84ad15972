"""The data folder, and the secret that is kept in it."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from limbica.domain.errors import StoreError

_SECRET_FILE = "secret.key"


def make_private_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"The data folder {folder} cannot be made: {error.strerror}. "
            "Set LIMBICA_HOME to a folder that you can write to."
        ) from error
    mode = folder.stat().st_mode
    # A folder that others share, such as /tmp, is not ours to close.
    if not mode & stat.S_ISVTX and str(folder) != os.path.expanduser("~"):
        with suppress(OSError):
            folder.chmod(mode & 0o700)


def kept_secret(folder: Path) -> str:
    """The folder's own secret key, which is made when it is first needed."""
    path = folder / _SECRET_FILE
    try:
        if not path.exists():
            make_private_folder(folder)
            _create_secret(path)
        secret = path.read_text(encoding="utf-8-sig").strip()
    except (OSError, ValueError) as error:
        raise StoreError(f"{path} cannot be used ({error}). Set LIMBICA_SECRET_KEY.") from error
    if not secret:
        raise StoreError(f"{path} is empty. Delete it to get a new one, or set LIMBICA_SECRET_KEY.")
    return secret


def _create_secret(path: Path) -> None:
    with suppress(FileExistsError):  # Another process was first.
        descriptor = os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
        with open(descriptor, "w", encoding="ascii") as file:
            file.write(f"{os.urandom(32).hex()}\n")
            file.flush()
            os.fsync(descriptor)
