"""The lock that keeps other threads and processes out."""

import fcntl
from concurrent.futures import ThreadPoolExecutor

import pytest

from limbica.files.atomic import locked


def take(path):
    with locked(path, 0):
        pass


def test_a_lock_keeps_another_thread_out_until_it_is_freed(tmp_path):
    path = tmp_path / "a.lock"
    with ThreadPoolExecutor() as other:
        with locked(path), pytest.raises(TimeoutError, match="keeps it locked"):
            other.submit(take, path).result()
        other.submit(take, path).result()
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_lock_is_the_one_that_earlier_releases_take(tmp_path):
    path = tmp_path / "a.lock"
    with path.open("wb") as file:
        with locked(path), pytest.raises(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(TimeoutError):
            take(path)
