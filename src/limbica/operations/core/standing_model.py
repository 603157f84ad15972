"""While a server runs on a store, its embedding model stands."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from limbica.domain.errors import UnavailableError
from limbica.domain.records import Embedding

if TYPE_CHECKING:
    from limbica.models.embedder import Embedder, QueryEmbedding


class YieldingEmbedder:
    """An embedder that is unavailable while a server embeds the store with another model.

    It never stands in that model itself: text goes only where this process's settings send it.
    """

    def __init__(self, embedder: "Embedder", standing_model: Callable[[], str | None]) -> None:
        self._embedder = embedder
        self._standing_model = standing_model

    @property
    def name(self) -> str:
        return self._embedder.name

    def load(self) -> None:
        self.allowed().load()

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        return self.allowed().embed(texts)

    def embed_query(self, text: str) -> "QueryEmbedding":
        return self.allowed().embed_query(text)

    def allowed(self) -> "Embedder":
        """The embedder itself, unless a server's other model stands."""
        standing = self._standing_model()
        if standing not in (None, self.name):
            raise UnavailableError(
                f"A server that runs on this store embeds with {standing}, and this process is "
                f"set to {self.name}. Connect to the server with LIMBICA_URL, or use its "
                "LIMBICA_EMBEDDER and LIMBICA_MODEL."
            )
        return self._embedder
