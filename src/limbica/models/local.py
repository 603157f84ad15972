"""The embedder that runs on this machine. It loads nothing until it is used."""

import hashlib
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from limbica.domain import pacing
from limbica.domain.errors import UnavailableError
from limbica.domain.records import Embedding
from limbica.models import local_files
from limbica.models.embedder import QueryEmbedding
from limbica.models.fit import vector_tag
from limbica.models.model_files import digest, hub_cache
from limbica.models.names import MULTILINGUAL

if TYPE_CHECKING:
    from limbica.models.local_network import Network

_PATIENCE_SECONDS = 15
_WATCHED_PATIENCE_SECONDS = 600  # Someone who watches a download can stop it.


class LocalEmbedder:
    """An ONNX sentence model, given by its hub name or its folder."""

    def __init__(
        self,
        model: str,
        *,
        progress: bool = False,
        cache: Path | None = None,
        split_queries: bool = False,
    ) -> None:
        """`split_queries` spends memory on faster queries, which pays in a lasting process."""
        self._split_queries = split_queries
        self._model = model
        self._cache = cache or hub_cache()
        self._progress = progress
        self._watched = progress and sys.stderr is not None and sys.stderr.isatty()
        self._from_hub = local_files.is_hub_name(model)
        self._name = vector_tag(model) if self._from_hub else None
        self._network: Network | None = None
        self._failure: UnavailableError | None = None
        self._loader: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        """A folder is named by its contents: it may move, and its files may be replaced."""
        if self._name is None:
            with suppress(OSError, UnavailableError):  # Loading reports it; writes must go on.
                files = filter(None, local_files.folder_files(self._model))
                digests = "".join(map(digest, files))
                self._name = f"folder:{hashlib.sha256(digests.encode()).hexdigest()[:16]}"
        return self._name or "folder:missing"

    def load(self) -> None:
        self._loaded(None)

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        network, embeddings = self._loaded(None), []
        for text in texts:
            pacing.give_way()
            embeddings.append(network.embed(text))
        return embeddings

    def embed_query(self, text: str) -> QueryEmbedding:
        patience = _WATCHED_PATIENCE_SECONDS if self._watched else _PATIENCE_SECONDS
        return self._loaded(patience).embed_query(text)

    def _loaded(self, patience: float | None) -> "Network":
        """Wait for the model. It loads on a daemon thread, which never delays an exit."""
        if self._network is None:
            with self._lock:
                if self._loader is None or not self._loader.is_alive():
                    self._loader = threading.Thread(target=self._load, name="model", daemon=True)
                    self._loader.start()
                loader = self._loader
            loader.join(patience)
        if self._network is None:
            raise UnavailableError(
                str(self._failure or "")
                or f"The model {self._model} is still downloading or loading. Try again shortly."
            )
        return self._network

    def _load(self) -> None:
        try:
            if self._network is None:
                self._network = network = self._open()
                if self._split_queries:  # Nobody waits for this.
                    threading.Thread(target=network.split_queries, daemon=True).start()
        except UnavailableError as error:
            self._failure = error

    def _open(self) -> "Network":
        network = network_class(self._model)
        if not self._from_hub:
            self._name = None  # The files may have been mended since they were named.
            return network(local_files.folder_files(self._model))
        if files := local_files.cached_files(self._model, self._cache):
            with suppress(UnavailableError):  # A damaged copy is downloaded again.
                return network(files)
        return network(local_files.download(self._model, self._cache, progress=self._progress))


def network_class(model: str) -> "type[Network]":
    try:
        if model == MULTILINGUAL:
            from limbica.models.multilingual.network import MultilingualNetwork

            return MultilingualNetwork
        from limbica.models.exported_network import ExportedNetwork

        return ExportedNetwork
    except ImportError as error:
        mend = "Reinstall limbica."
        if sys.platform == "darwin" and sys.version_info >= (3, 14):
            mend = (
                "On an Intel Mac or macOS 13 it needs Python 3.13 or older. Install limbica "
                "again with `--python 3.13`, which uv and pipx both take."
            )
        raise UnavailableError(
            f"The local model's runtime does not load ({error}). {mend}"
        ) from error
