"""Vectors of single words, by which a word that no line holds is weighed as its synonyms and
translations are. Only the resulting weights are shipped, so no sentence model runs later.
"""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 256


def common_words(model: str, shape: str, count: int) -> list[str]:
    """A vocabulary lists its commonest words first. `shape` captures the word in a whole one."""
    from transformers import AutoTokenizer

    pieces = AutoTokenizer.from_pretrained(model).get_vocab()
    matches = (re.fullmatch(shape, one) for one in sorted(pieces, key=pieces.get))
    return [match[1] for match in matches if match][:count]


def common_russian(count: int) -> list[str]:
    return common_words(MULTILINGUAL, "▁([а-я]{4,})", count)


def word_vectors(words: Iterable[str]) -> dict[str, NDArray[np.float32]]:
    """Each word's vectors in both models, centred and joined."""
    listed = sorted(set(words), key=lambda word: (len(word), word))
    halves = [_encoded(model, listed) for model in (MULTILINGUAL, ENGLISH)]
    halves = [half - half.mean(axis=0) for half in halves]
    halves[1][[not word.isascii() for word in listed]] = 0
    return dict(zip(listed, np.hstack(halves), strict=True))


def _encoded(name: str, words: list[str]) -> NDArray[np.float32]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    batches = []
    for start in range(0, len(words), _BATCH):
        given = tokenizer(words[start : start + _BATCH], padding=True, return_tensors="pt")
        with torch.no_grad():
            summed = (model(**given).last_hidden_state * given.attention_mask[..., None]).sum(1)
        batches.append(torch.nn.functional.normalize(summed).numpy())
    return np.concatenate(batches)
