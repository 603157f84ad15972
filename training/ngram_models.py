"""Fit the models in language/weights/, which tell what a sentence of a session is for.

python -m training.ngram_models path/to/sentences/kinds.tsv

Its lines, and those in the .tsv files of the same names beside this file, were written for this
project and are model-labelled.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from limbica.language import descriptions, reactions, replies
from limbica.language.ngram_model import BIAS, NgramModel, features_of, tokens_of

_MIXTURES = 1_200
_LEAST_WEIGHT = 0.15
_STATEMENTS = ("rule", "fact", "preference", "decision")

Lines = list[tuple[str, list[str]]]  # Each with its kind.
Example = tuple[list[str], tuple]  # A label for each head, or None where it is not to learn.


def read(path: Path) -> Lines:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [(kind, tokens_of(text)) for kind, text in rows]


def of_reactions(own: Lines, others: Lines) -> Iterator[Example]:
    """People join reactions to each other, and to a subject."""
    dice = random.Random(1)
    subjects = [(kind, line) for kind, line in others if kind != "bare"]
    going_on = [(kind, line) for kind, line in own if kind == "go_on"]

    def like(line: list[str], among: Lines) -> list[str]:
        return dice.choice([one for _, one in among if one[0].isascii() == line[0].isascii()])

    for kind, line in own:
        yield (
            line,
            (True, kind == "worked", kind == "failed", False, None if kind == "go_on" else False),
        )
    yield from ((line, (True, None, None, False, None)) for kind, line in others if kind == "bare")
    for kind, line in subjects:
        yield line, (False, False, False, kind in _STATEMENTS, kind == "task")
    for kind, line in dice.choices(own, k=_MIXTURES):
        subject = like(line, subjects)
        yield line + like(line, own), (True, None, None, None, None)
        yield line + subject, (False, None, None, None, None)
        yield dice.sample(subject, min(len(subject), 5)), (False, None, None, None, None)
        yield subject[-2:] + line, (None, kind == "worked", kind == "failed", None, None)
        yield like(line, going_on) + subject, (None, False, False, None, None)


def of_replies(own: Lines, others: Lines) -> Iterator[Example]:
    """The same opening does the same job, whatever the subject that follows."""
    dice = random.Random(1)
    size = replies.OPENING_TOKENS
    for kind, line in own:
        labels = (kind == "narration", None if kind == "answer" else kind == "outcome")
        yield line[:size], labels
        for _ in range(3 if len(line) > 3 else 0):
            yield (line[:4] + dice.choice(others)[1][-3:])[:size], labels
    faults = [line for kind, line in others if kind == "report"]
    yield from ((line[:size], (False, None)) for line in faults[::3])


def of_projects(own: Lines, others: Lines) -> Iterator[Example]:
    """Some of the other facts describe a project too, so none of those counts against it."""
    dice = random.Random(1)
    size = descriptions.OPENING_TOKENS
    for _, line in own * 6:
        yield (line[: dice.randint(5, size)] + dice.choice(others)[1][-3:])[:size], (True,)
    yield from ((line[:size], (False,)) for kind, line in others if kind != "fact")


def fit(model: NgramModel, examples: list[Example], known: set[str]) -> None:
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(Counter(features_of(line, known)) for line, _ in examples)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    columns, biases = [], []
    for head in zip(*(labels for _, labels in examples), strict=True):
        used = [n for n, label in enumerate(head) if label is not None]
        fitted = LogisticRegression(C=3, max_iter=1_000).fit(rows[used], [head[n] for n in used])
        columns.append(fitted.coef_[0])
        biases.append(fitted.intercept_[0])
    weights = zip(vectorizer.get_feature_names_out(), np.transpose(columns), strict=True)
    kept = {one: row for one, row in weights if one[0] == "=" or abs(row).max() > _LEAST_WEIGHT}
    lines = (
        "\t".join([one, *(f"{value:.2f}" for value in row)]) + "\n"
        for one, row in ({BIAS: biases} | kept).items()
    )
    model.path.write_text("".join(lines), encoding="utf-8")


_MODELS = {
    reactions.MODEL: of_reactions,
    replies.MODEL: of_replies,
    descriptions.MODEL: of_projects,
}


def main() -> None:
    others = read(Path(sys.argv[1]))
    for model, examples in _MODELS.items():
        own = read(Path(__file__).with_name(model.path.name))
        counts = Counter(token for _, line in own + others for token in set(line))
        known = {token for token, count in counts.items() if count > 2}
        known |= {token for _, line in own for token in line if model is reactions.MODEL}
        fit(model, list(examples(own, others)), known)


if __name__ == "__main__":
    main()
