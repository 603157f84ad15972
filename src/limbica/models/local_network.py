"""Run a sentence model with onnxruntime. Importing this module is what loading mostly costs."""

import atexit
import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import Any, TypeAlias

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read when onnxruntime is imported.

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime.capi import onnxruntime_pybind11_state as native

from limbica.domain.errors import EmbeddingError, UnavailableError
from limbica.domain.records import Embedding
from limbica.language.terms import is_unspaced
from limbica.models.embedder import QueryEmbedding
from limbica.models.model_files import ModelFiles
from limbica.models.unit_vectors import unit

Floats = NDArray[np.float32]
Session: TypeAlias = onnxruntime.InferenceSession

_WINDOW_TOKENS = 254  # A longer text is read in several windows, so none of it is dropped.
_WORD_STARTS = ("▁", "Ġ")  # How SentencePiece and byte-level vocabularies mark a new word.
# onnxruntime's errors share no base but Exception.
_FAILURES: tuple[type[Exception], ...] = (
    OSError,
    RuntimeError,
    ValueError,
    *(
        kind
        for kind in vars(native).values()
        if isinstance(kind, type) and issubclass(kind, Exception)
    ),
)


class _ExitGate:
    """Holds the interpreter's exit until native calls return.

    A daemon thread that comes back from onnxruntime during shutdown aborts the process.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._calls = 0
        self._closed = False
        atexit.register(self._close)

    @contextmanager
    def passing(self) -> Iterator[None]:
        with self._changed:
            if self._closed:
                raise UnavailableError("The process is ending.")
            self._calls += 1
        try:
            yield
        finally:
            with self._changed:
                self._calls -= 1
                self._changed.notify_all()

    def _close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: self._calls == 0, timeout=2)


_gate = _ExitGate()


class Network(ABC):
    """A loaded model.

    Texts run one at a time: a quantised model scales its numbers by the whole batch, so a
    batch would make each vector depend on its neighbours.
    """

    def __init__(self, files: ModelFiles) -> None:
        self._file = files.network
        self._for_queries: Session | None = None
        try:
            self._session = _open(files.network, threads=1)
            self._load(files)
            self._run(self._session, self._token_ids("ready"))
        except _FAILURES as error:
            cause = str(error).strip().partition("\n")[0]
            raise UnavailableError(
                f"The model in {files.network.parent} is damaged, incomplete or not a sentence "
                f"model ({cause}). Replace its files, or set LIMBICA_MODEL to another model."
            ) from error

    def split_queries(self) -> None:
        """Load the model again, to run each query on two cores. Its vectors stay the same.

        Passages keep to one core, as they are embedded at low priority.
        """
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        if (cores or 1) > 1:
            with suppress(UnavailableError, *_FAILURES):  # Queries then stay on one.
                self._for_queries = _open(self._file, threads=2)

    def embed(self, text: str) -> Embedding:
        vector, tokens = self._read(self._session, self._token_ids(text))
        return Embedding(vector, np.packbits(tokens > 0, axis=1).tobytes())

    def embed_query(self, text: str) -> QueryEmbedding:
        ids = self._token_ids(text)
        vector, tokens = self._read(self._for_queries or self._session, ids)
        words = _whole_words(self._pieces(ids)) if len(tokens) else ()
        return QueryEmbedding(vector, unit(tokens).astype("<f4").tobytes(), words)

    def _read(self, session: Session, ids: list[int]) -> tuple[bytes, Floats]:
        """The text's vector, and the vector of each of its tokens."""
        try:
            windows = [
                self._run(session, ids[start : start + _WINDOW_TOKENS])
                for start in range(0, len(ids) or 1, _WINDOW_TOKENS)
            ]
        except _FAILURES as error:
            raise EmbeddingError(f"The model failed on a text: {error}") from error
        vector = unit(reduce(np.add, [vector for vector, _ in windows]))
        if not np.isfinite(vector).all():
            raise EmbeddingError("The model gave a vector that is not finite. Replace its files.")
        return vector.astype("<f2").tobytes(), np.concatenate([tokens for _, tokens in windows])

    @abstractmethod
    def _load(self, files: ModelFiles) -> None:
        """Load the tokenizer, and whatever else the session needs."""

    @abstractmethod
    def _token_ids(self, text: str) -> list[int]: ...

    @abstractmethod
    def _pieces(self, ids: list[int]) -> list[str]: ...

    @abstractmethod
    def _run(self, session: Session, ids: list[int]) -> tuple[Floats, Floats]:
        """One window's vector, scaled by its length, and its tokens' vectors."""


def run(session: Session, feed: Mapping[str, NDArray[Any]]) -> list[Floats]:
    with _gate.passing():
        return list(session.run(None, feed))


def _open(file: Path, *, threads: int) -> Session:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Sleep between runs.
    options.log_severity_level = 4
    with _gate.passing():
        return Session(file, options, providers=["CPUExecutionProvider"])


def _whole_words(pieces: list[str]) -> tuple[str, ...]:
    """For each token, the word that it is a piece of."""
    marks_starts = any(piece.startswith(_WORD_STARTS) for piece in pieces)
    words: list[list[str]] = []
    for piece in pieces:
        if marks_starts:
            # In a script without spaces, a piece is the best guess at a word.
            ends = (words[-1][-1] if words else "", piece)
            continues = all(end.isalnum() and not is_unspaced(end) for end in ends)
        else:
            continues = piece.startswith("##")
        if not (continues and words):
            words.append([])
        words[-1].append(piece.removeprefix("##").lstrip("".join(_WORD_STARTS)))
    return tuple(word for parts in words for word in ["".join(parts)] * len(parts))
