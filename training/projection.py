"""Fit the multilingual model's two projections, and write them into `models/fits/`.

python -m training.projection path/to/data

Each takes out the mean, and evens out the spread between directions. The files hold means and
covariances of thousands of vectors, and none of the text. Every store that uses the model is
embedded again after this, and the bounds and the weights must be fitted again.
"""

import argparse
import hashlib
from itertools import chain
from pathlib import Path

import numpy as np

from limbica.models import local_files
from limbica.models.fit import FOLDER, fit_of
from limbica.models.local import LocalEmbedder
from limbica.models.multilingual.network import MultilingualNetwork
from limbica.models.names import MULTILINGUAL
from limbica.retrieval.arrays import Floats
from training import fits, texts

# At 0.5 every direction would have the same spread. These ranked best on LoCoMo's first five.
SENTENCE_POWER, TOKEN_POWER = 0.1, 0.35
# With a little of the mean left, unrelated texts are as alike as they are to the English model.
SENTENCE_MEAN = 0.85


def fit(vectors: Floats, power: float, share_of_mean: float) -> Floats:
    """The mean, and below it the matrix."""
    spreads, directions = np.linalg.eigh(np.cov(vectors.T))
    spreads = np.maximum(spreads / spreads.mean(), 0.05)  # Do not blow up what is only noise.
    matrix = (directions * spreads**-power) @ directions.T
    return np.vstack([share_of_mean * vectors.mean(axis=0), matrix])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    LocalEmbedder(MULTILINGUAL, progress=True).load()
    files = local_files.present_files(MULTILINGUAL)
    assert files
    network = MultilingualNetwork(files)
    sample = chain(*texts.english(data), *texts.other_languages(data))
    sentences, tokens = zip(*map(network.raw_vectors, sample), strict=True)
    digest = hashlib.sha256()
    for name, rows in (
        ("sentence", fit(np.array(sentences), SENTENCE_POWER, SENTENCE_MEAN)),
        ("tokens", fit(np.concatenate(tokens), TOKEN_POWER, 1)),
    ):
        np.save(path := Path(str(FOLDER), f"multilingual-{name}.npy"), rows.astype("<f2"))
        digest.update(path.read_bytes())
    fits.save(fit_of(MULTILINGUAL)._replace(projection=digest.hexdigest()[:8]))


if __name__ == "__main__":
    main()
