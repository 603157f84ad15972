"""Fit the models in language/weights/, which tell what a sentence of a session is for.

python -m training.ngram_models

They learn from the .tsv files beside this one, whose lines were written for this project and are
model-labelled.
"""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from limbica.language import descriptions, reactions, replies
from limbica.language.ngram_model import BIAS, NgramModel, features_of, tokens_of

_MIXTURES, _REPEATS = 1_500, 3
_LEAST_WEIGHT = 0.15
_STATEMENTS = ("rule", "fact", "preference", "decision")
_KINDS = (*_STATEMENTS, "task", "question", "report", "bare")

Lines = list[tuple[str, list[str]]]  # Each with its kind.
Example = tuple[list[str], tuple]  # A label for each head, or None where it is not to learn.


def read(path: Path) -> Lines:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [(kind, tokens_of(text)) for kind, text in rows]


def _like(dice: random.Random, line: list[str], among: Lines) -> list[str]:
    """One of the lines in the same kind of script."""
    while (other := dice.choice(among)[1])[0].isascii() != line[0].isascii():
        pass
    return other


def of_bare(own: Lines, others: Lines) -> Iterator[Example]:
    """People join reactions to each other, and to a subject."""
    dice = random.Random(1)
    bare = own + [one for one in others if one[0] == "bare"]
    subjects = [one for one in others if one[0] != "bare"]
    yield from ((line, (True,)) for _, line in bare * _REPEATS)
    yield from ((line, (False,)) for _, line in subjects)
    for _, line in dice.choices(bare, k=_MIXTURES):
        subject = _like(dice, line, subjects)
        yield line + _like(dice, line, bare), (True,)
        yield line + subject, (False,)
        yield subject[:1] + subject[-3:], (False,)


def of_reactions(own: Lines, others: Lines) -> Iterator[Example]:
    dice = random.Random(1)
    subjects = [one for one in others if one[0] != "bare"]
    going_on = [one for one in own if one[0] == "go_on"]
    for kind, line in own * _REPEATS:
        yield line, (kind == "worked", kind == "failed", False, None if kind == "go_on" else False)
    for kind, line in subjects:
        yield line, (False, False, kind in _STATEMENTS, kind == "task")
    for kind, line in dice.choices(own, k=_MIXTURES):
        subject, labels = (
            _like(dice, line, subjects),
            (kind == "worked", kind == "failed", None, None),
        )
        yield subject[-2:] + line, labels
        yield line + subject[-2:], labels
        yield _like(dice, line, going_on) + subject, (False, False, None, None)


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


def main() -> None:
    def lines(name: str) -> Lines:
        return read(Path(__file__).with_name(f"{name}.tsv"))

    def common(found: Lines, least: int) -> set[str]:
        counts = Counter(token for _, line in found for token in set(line))
        return {token for token, count in counts.items() if count >= least}

    others = [one for one in lines("kinds") if one[0] in _KINDS]
    reacting = lines("reactions")
    # Any word that no bare line has counts as a subject.
    known = common(reacting + [one for one in others if one[0] == "bare"], 1)
    fit(reactions.BARE_MODEL, list(of_bare(reacting, others)), known)
    fit(reactions.MODEL, list(of_reactions(reacting, others)), known | common(others, 3))
    for model, examples in ((replies.MODEL, of_replies), (descriptions.MODEL, of_projects)):
        own = lines(model.path.stem)
        fit(model, list(examples(own, others)), common(own + others, 3))


if __name__ == "__main__":
    main()
