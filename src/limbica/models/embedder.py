"""What the rest of Limbica needs from a model that embeds text."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from limbica.domain.records import Embedding


class QueryEmbedding(NamedTuple):
    """A query's vectors. A model with no token vectors gives `vector` alone."""

    vector: bytes  # A unit vector of little-endian float16, as in `Embedding`.
    tokens: bytes = b""  # One unit vector of little-endian float32 per token.
    words: tuple[str, ...] = ()  # For each token, the word that it is a piece of.


class Embedder(Protocol):
    """Safe to share between threads.

    Every method raises `UnavailableError` when the model cannot be had, and `EmbeddingError`
    when it ran and failed.
    """

    @property
    def name(self) -> str:
        """The tag stored with each vector. It is known without loading the model."""

    def load(self) -> None:
        """Make the model ready, however long that takes. Does nothing once it is."""

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        """Embed passages. A text's embedding does not depend on the others."""

    def embed_query(self, text: str) -> QueryEmbedding:
        """Embed a query for someone who is waiting: give up soon if the model is not ready."""
