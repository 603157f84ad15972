"""Run a sentence model whose ONNX file was exported whole: the English one, or a user's own."""

import json

import numpy as np
from tokenizers import Tokenizer

from limbica.models.local_network import Floats, Network, Session, run
from limbica.models.model_files import ModelFiles


class ExportedNetwork(Network):
    def _load(self, files: ModelFiles) -> None:
        tokenizer = Tokenizer.from_file(files.tokenizer)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        pooling = json.loads(files.pooling.read_bytes()) if files.pooling else {}
        self._pools_first_token = bool(pooling.get("pooling_mode_cls_token"))
        self._inputs = [node.name for node in self._session.get_inputs()]
        marks = self._tokenizer.encode("").ids
        self._opening, self._closing = marks[:-1], marks[-1:]

    def _token_ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        ).ids

    def _pieces(self, ids: list[int]) -> list[str]:
        return self._tokenizer.decode_tokens(ids)

    def _run(self, session: Session, ids: list[int]) -> tuple[Floats, Floats]:
        marked = np.array([self._opening + ids + self._closing], dtype=np.int64)
        zeros = np.zeros(marked.shape, np.int64)
        known = {"input_ids": marked, "attention_mask": zeros + 1}
        feed = {name: known.get(name, zeros) for name in self._inputs}
        output = run(session, feed)[0][0].astype(np.float32, copy=False)
        if output.ndim == 1:  # The model pools for itself, and shows no tokens.
            return output * marked.size, np.empty((0, len(output)), np.float32)
        vector = output[0] * marked.size if self._pools_first_token else output.sum(axis=0)
        return vector, output[len(self._opening) :][: len(ids)]
