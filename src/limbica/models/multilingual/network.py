"""Run the multilingual model, and put its vectors on the scale that Limbica's bounds are on."""

from importlib.resources import files as package_files
from typing import NamedTuple, Self

import numpy as np
from sentencepiece import SentencePieceProcessor

from limbica.models.local_network import Floats, Network, Session, run
from limbica.models.model_files import ModelFiles
from limbica.models.multilingual.tensors import Tensors
from limbica.models.unit_vectors import unit

# The network's ids are those of the tokenizer plus one, but for these three.
_OPENING, _CLOSING, _UNKNOWN = 0, 2, 3
_FIRST_PLACE = 2
_CONTEXT = 0.6  # So much of the sentence's vector is added to each token's.


class Projection(NamedTuple):
    """Raw vectors all point much the same way, and those of one language more so. This takes that
    out. `python -m training.projection` fits it."""

    mean: Floats
    matrix: Floats

    @classmethod
    def named(cls, name: str) -> Self:
        path = package_files("limbica.models") / "fits" / f"multilingual-{name}.npy"
        with path.open("rb") as file:
            rows = np.load(file).astype(np.float32)
        return cls(rows[0], rows[1:])

    def __call__(self, vectors: Floats) -> Floats:
        return unit((vectors - self.mean) @ self.matrix)


class MultilingualNetwork(Network):
    def _load(self, files: ModelFiles) -> None:
        assert files.vocabulary
        self._tokenizer = SentencePieceProcessor(model_proto=files.tokenizer.read_bytes())
        self._weights = weights = Tensors(files.vocabulary)
        self._places = weights["embeddings.position_embeddings.weight"][_FIRST_PLACE:]
        self._places += weights["embeddings.token_type_embeddings.weight"][0]
        self._of_sentence, self._of_tokens = map(Projection.named, ("sentence", "tokens"))

    def raw_vectors(self, text: str) -> tuple[Floats, Floats]:
        """A short text's vector and its tokens', as the reference implementation gives them."""
        return self._states(self._session, self._token_ids(text))

    def _token_ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text))

    def _pieces(self, ids: list[int]) -> list[str]:
        return list(map(self._tokenizer.id_to_piece, ids))

    def _run(self, session: Session, ids: list[int]) -> tuple[Floats, Floats]:
        sentence, tokens = self._states(session, ids)
        vector = self._of_sentence(sentence)
        return vector * (len(ids) + 2), self._of_tokens(tokens) + _CONTEXT * vector

    def _states(self, session: Session, ids: list[int]) -> tuple[Floats, Floats]:
        marked = [_OPENING, *(one + 1 if one else _UNKNOWN for one in ids), _CLOSING]
        words = self._weights.rows("embeddings.word_embeddings.weight", marked)
        feed = {"words": words[None], "places": self._places[None, : len(marked)]}
        middle, last = run(session, feed)
        return last[0, 0], middle[0, 1:-1]
