"""Fit the classifier of sentences, and the weights that say which are worth a note.

    python -m training.learning path/to/people

It needs the `research` extra. The classifier sees only kinds.tsv beside this file, whose lines were
written for this project and are model-labelled. Real people's sessions set only the few weights
in worth.json.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.people_data import HELD_BACK, TUNED_ON, Person, load_person, overlap
from limbica.language.learning import classifier, worth
from limbica.language.learning.own_voice import own_sentences
from limbica.language.learning.wordings.matching import worded
from limbica.language.ngram_model import BIAS, features_of, tokens_of

LINES = Path(__file__).with_name("kinds.tsv")
_LEAST_WEIGHT = 0.35


def fit_classifier() -> None:
    rows = [line.split("\t") for line in LINES.read_text(encoding="utf-8").splitlines()]
    lines = [tokens_of(text) for _, text in rows]
    counts = Counter(token for line in lines for token in set(line))
    known = {token for token, count in counts.items() if count > 1}
    found = [Counter([BIAS, *features_of(line, known)]) for line in lines]
    spread = Counter(feature for one in found for feature in one)
    vectorizer = DictVectorizer()
    # A word's letters count less than the word, as it has several runs of them.
    matrix = vectorizer.fit_transform(
        {
            feature: count * _freedom(feature) * classifier.length_scale(line)
            for feature, count in one.items()
            if spread[feature] > 1
        }
        for one, line in zip(found, lines, strict=True)
    )
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    model = LogisticRegression(C=20, max_iter=2_000, fit_intercept=False)
    model.fit(matrix, [classifier.Shares._fields.index(kind) for kind, _ in rows])
    with classifier.MODEL.path.open("w", encoding="utf-8", newline="\n") as file:
        for feature, fitted in zip(vectorizer.get_feature_names_out(), model.coef_.T, strict=True):
            row = fitted * _freedom(feature)
            if (
                feature[0] == "="
                or feature == BIAS
                or abs(row).max() > _LEAST_WEIGHT * _freedom(feature)
            ):
                print(feature, *(f"{value:.1f}" for value in row), sep="\t", file=file)


def _freedom(feature: str) -> float:
    return 1 if feature[0] == "=" or "+" in feature or len(feature) > 4 else 0.4


def fit_worth(people: Iterable[Person]) -> dict[str, float]:
    rows, labels = [], []
    for person in people:
        places = [place for item in person.labels["standing"] for place in item["said"]]
        quotes = [place["quote"] for place in (*places, *person.labels["acceptable"])]
        for session in person.sessions:
            for message in (one for one in session["messages"] if one["role"] == "user"):
                lines = own_sentences(message["text"])
                for _, text in lines:
                    rows.append(worth.signals(text, len(lines), bool(worded(text, ""))))
                    labels.append(any(overlap(text, quote) for quote in quotes))
    model = LogisticRegression(C=0.5, max_iter=1_000, fit_intercept=False)
    model.fit([list(row.values()) for row in rows], labels)
    return dict(zip(rows[0], model.coef_[0].round(2).tolist(), strict=True))


def main() -> None:
    fit_classifier()
    people = (load_person(Path(sys.argv[1]), name) for name in (*TUNED_ON, *HELD_BACK))
    worth.WEIGHTS_FILE.write_text(json.dumps(fit_worth(people), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
