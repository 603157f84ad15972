"""Fit the multilingual model's bounds, and write them into `models/fits/`.

python -m training.bounds path/to/data

The English model's bounds were set on the benchmarks. Both models read the same pairs of texts,
and each new bound is the likeness that the same share of those pairs reaches.
"""

import argparse
from pathlib import Path

import numpy as np

from limbica.bounds import Bounds
from limbica.models.fit import fit_of
from limbica.models.local import LocalEmbedder
from limbica.models.names import ENGLISH, MULTILINGUAL
from limbica.retrieval.arrays import Floats
from limbica.retrieval.ranking.late_interaction import best_cosines
from training import fits, texts

_QUERIES = 60  # Of each sample, whose tokens are compared with all of its texts.
# A bound on a sum moves as far as the cosine in that sum does.
_SUMS = dict.fromkeys(("work_lowest_bar", "work_highest_bar", "work_bar_for_advice"), "work_near")


def likenesses(model: str, samples: list[list[str]]) -> tuple[Floats, Floats]:
    """Those of each pair of texts in a sample, and of each token with a text, in rising order."""
    embedder, of_texts, of_tokens = LocalEmbedder(model, progress=True), [], []
    for sample in samples:
        embedded = embedder.embed(sample)
        vectors = np.array([np.frombuffer(one.vector, "<f2") for one in embedded], np.float32)
        of_texts.append((vectors @ vectors.T)[np.triu_indices(len(sample), 1)])
        width = vectors.shape[1]
        bits = [np.frombuffer(one.tokens, np.uint8).reshape(-1, width // 8) for one in embedded]
        packed, starts = np.concatenate(bits), np.cumsum([0, *map(len, bits[:-1])])
        for number, text in enumerate(sample[:_QUERIES]):
            tokens = np.frombuffer(embedder.embed_query(text).tokens, "<f4").reshape(-1, width)
            of_tokens.append(np.delete(best_cosines(tokens, packed, starts), number, 1).ravel())
    return np.sort(np.concatenate(of_texts)), np.sort(np.concatenate(of_tokens))


def fit(known: Bounds, old: tuple[Floats, Floats], new: tuple[Floats, Floats]) -> Bounds:
    def shift(name: str) -> float:
        kind, value = int(name.startswith("token_")), getattr(known, name)
        share = np.searchsorted(old[kind], value) / len(old[kind])
        return float(np.quantile(new[kind], share) - value)

    moved = {
        name: round(value + shift(_SUMS.get(name, name)), 3)
        for name, value in known._asdict().items()
        if isinstance(value, float)
    }
    return Bounds(**moved, is_multilingual=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    samples = texts.english(parser.parse_args().data)
    old, new = (likenesses(model, samples) for model in (ENGLISH, MULTILINGUAL))
    fits.save(fit_of(MULTILINGUAL)._replace(bounds=fit(fit_of(ENGLISH).bounds, old, new)))


if __name__ == "__main__":
    main()
