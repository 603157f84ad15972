"""Fit the classifier of sentences, and the weights that say which are worth a note.

    python -m training.learning path/to/people

It needs the `research` extra. The classifier sees only the two files of lines beside this one,
which were written for this project and are model-labelled. A word's weight is its own, plus a
linear function of its vector. Real people's sessions set only the few weights in worth.json.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.people_data import HELD_BACK, TUNED_ON, Person, load_person, overlap
from limbica.language.learning import classifier, worth
from limbica.language.learning.own_voice import own_sentences
from limbica.language.ngram_model import BIAS, UNKNOWN_WORD, features_of, tokens_of
from training.word_vectors import ENGLISH, common_russian, common_words, word_vectors

# Tidy single statements, and what people say in the course of their work.
LINES = [Path(__file__).with_name(name) for name in ("kinds.tsv", "kinds_in_passing.tsv")]
ENGLISH_WORDS, RUSSIAN_WORDS, DIMENSIONS = 5_000, 3_000, 200
_LEAST_WEIGHT = 0.35
_PATH = re.compile(r"\S*[/\\]\S*[/\\]\S*")


def written_lines() -> list[list[str]]:
    return [line.split("\t") for path in LINES for line in path.read_text("utf-8").splitlines()]


def fit_classifier(rows: list[list[str]]) -> None:
    lines = [tokens_of(text) for _, text in rows]
    counts = Counter(token for line in lines for token in set(line))
    known = {token for token, count in counts.items() if count > 1}
    common = common_words(ENGLISH, "([a-z]{3,})", ENGLISH_WORDS) + common_russian(RUSSIAN_WORDS)
    vectors = word_vectors([*counts, *tokens_of(" ".join(common))])
    axes = np.linalg.svd(np.array(list(vectors.values())), full_matrices=False).Vh[:DIMENSIONS]
    vectors = {word: axes @ vector for word, vector in vectors.items()}

    found = [Counter([BIAS, *features_of(line, known)]) for line in lines]
    spread = Counter(feature for one in found for feature in one)
    vectorizer = DictVectorizer()
    own = vectorizer.fit_transform(
        {name: count * _freedom(name) for name, count in one.items() if spread[name] > 1}
        for one in found
    )
    summed = np.array([sum(map(vectors.get, line), np.zeros(DIMENSIONS)) for line in lines])
    scales = sparse.diags([classifier.length_scale(line) for line in lines])
    model = LogisticRegression(C=10, max_iter=2_000, fit_intercept=False)
    kinds = [classifier.Shares._fields.index(kind) for kind, _ in rows]
    model.fit(scales @ sparse.hstack([own, summed], format="csr"), kinds)

    fitted, by_vector = np.split(model.coef_.T, [own.shape[1]])
    names = vectorizer.get_feature_names_out()
    weights = {name: row * _freedom(name) for name, row in zip(names, fitted, strict=True)}
    kept = {o: row for o, row in weights.items() if abs(row).max() > _LEAST_WEIGHT * _freedom(o)}
    for word, vector in vectors.items():
        kept[f"={word}"] = weights.get(f"={word}", weights[UNKNOWN_WORD]) + vector @ by_vector
    with classifier.MODEL.path.open("w", encoding="utf-8", newline="\n") as file:
        for name, row in sorted((kept | {BIAS: weights[BIAS]}).items()):
            print(name, *(f"{round(value, 1) + 0:g}" for value in row), sep="\t", file=file)


def _freedom(feature: str) -> float:
    """A word's letters count less than the word, as it has several runs of them."""
    return 1 if feature[0] == "=" or "+" in feature or len(feature) > 4 else 0.4


def labelled_sentences(person: Person) -> Iterator[tuple[str, int, bool]]:
    """Each with the number of sentences in its message, and whether a label there quotes it."""
    places = [place for item in person.labels["standing"] for place in item["said"]]
    places += person.labels["acceptable"]
    for session in person.sessions:
        for message in (one for one in session["messages"] if one["role"] == "user"):
            address = session["session"], message["n"]
            here = [one for one in places if (one["session"], one["message"]) == address]
            # A long path would overlap by itself.
            quotes = [_PATH.sub(" ", place["quote"]) for place in here]
            for _, text in (lines := own_sentences(message["text"])):
                yield text, len(lines), any(overlap(_PATH.sub(" ", text), one) for one in quotes)


def fit_worth(people: Iterable[Person]) -> dict[str, float]:
    sentences = [one for person in people for one in labelled_sentences(person)]
    rows = [worth.signals(text, among) for text, among, _ in sentences]
    model = LogisticRegression(C=0.5, max_iter=1_000, fit_intercept=False)
    model.fit([list(row.values()) for row in rows], [is_quoted for *_, is_quoted in sentences])
    return dict(zip(rows[0], model.coef_[0].round(2).tolist(), strict=True))


def main() -> None:
    fit_classifier(written_lines())
    people = (load_person(Path(sys.argv[1]), name) for name in (*TUNED_ON, *HELD_BACK))
    worth.WEIGHTS_FILE.write_text(json.dumps(fit_worth(people), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
