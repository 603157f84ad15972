"""Train the detector's weights on GoEmotions train. Needs the `research` extra.

    python -m training.detector GOEMOTIONS_FOLDER

A fifth of train is never fitted, and the thresholds are chosen on it. Dev is not read.
"""

import argparse
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.detector import Comment, read_split
from limbica.language.voice import passages, plain_words
from limbica.models.detector import scorer
from limbica.models.detector.features import forms, length_scale, words_and_pairs

KEPT_FEATURES = 12_000
REGULARISATION = 0.1
# Below the benchmark's limits, to leave room for other text.
FALSE_ALARM_BUDGETS = {"balanced": 0.21, "quiet": 0.035}
# Most of what GoEmotions calls curiosity is a plain question, so `quiet` wants near certainty.
QUIET_CURIOSITY = 0.95
# Whatever it would gain in F1, `quiet` reports nothing that is more likely absent than present.
QUIET_FLOOR = 0.5

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def tokens_of(comment: Comment) -> tuple[set[str], set[str]]:
    return words_and_pairs(plain_words(" ".join(passages(comment.text))))


def fit_family(present: sparse.csr_matrix, scales: Floats, truth: Flags) -> tuple[Floats, float]:
    """Logistic regression that shrinks a feature less the more one-sided it is."""
    rate = truth.mean()
    with_it = np.asarray(present[truth].sum(axis=0)).ravel() + 1
    without = np.asarray(present[~truth].sum(axis=0)).ravel() + (1 - rate) / rate
    freedom = np.abs(np.log(with_it / without * (1 - rate) / rate)) + 0.3
    model = LogisticRegression(C=REGULARISATION, max_iter=1000, tol=1e-6)
    model.fit(sparse.diags(scales) @ present @ sparse.diags(freedom), truth)
    return model.coef_[0] * freedom, model.intercept_[0]


def fit(comments: list[Comment], truth: Flags) -> scorer.Weights:
    """Fit every feature, keep those that matter most, and fit those again."""
    tokens = list(map(tokens_of, comments))
    found = [[*chain(*map(forms, words)), *pairs] for words, pairs in tokens]
    vectoriser = CountVectorizer(analyzer=list, min_df=3, dtype=np.float64)
    present = vectoriser.fit_transform(found)
    scales = np.array([length_scale(words) for words, _ in tokens])
    first = np.array([fit_family(present, scales, column)[0] for column in truth.T])
    importance = np.abs(first).max(axis=0) * np.asarray(present.sum(axis=0)).ravel() ** 0.25
    kept = np.sort(np.argsort(-importance, kind="stable")[:KEPT_FEATURES])
    slopes, biases = zip(*(fit_family(present[:, kept], scales, c) for c in truth.T), strict=True)
    rows = zip(vectoriser.get_feature_names_out()[kept], np.array(slopes).T, strict=True)
    return {scorer.BIAS: whole(np.array(biases))} | {name: whole(row) for name, row in rows}


def whole(values: Floats) -> tuple[int, ...]:
    return tuple(round(value / scorer.WEIGHT_UNIT) for value in values)


def logit(probability: float) -> float:
    return float(np.log(probability / (1 - probability)))


def choose_thresholds(
    logits: Floats, truth: Flags, neutral: Flags, floors: Floats, budget: float
) -> Floats:
    """The best F1 within a budget of false alarms: raise their price until it is met."""
    grid = np.arange(-3, 4, 0.05)
    fires = logits[:, :, None] >= grid
    f1 = (
        2
        * (fires & truth[:, :, None]).sum(axis=0)
        / (fires.sum(axis=0) + truth.sum(axis=0)[:, None])
    )
    smooth_f1 = np.array([np.convolve(row, np.ones(7) / 7, "same") for row in f1])
    for price in np.arange(0, 100, 0.05):
        worth = smooth_f1 - price * fires[neutral].mean(axis=0)
        thresholds = np.maximum(grid[worth.argmax(axis=1)], floors)
        if (logits[neutral] >= thresholds).any(axis=1).mean() <= budget:
            return thresholds
    raise ValueError(f"No thresholds keep false alarms under {budget}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goemotions", type=Path)
    comments = read_split(parser.parse_args().goemotions, "train")
    truth = np.array([[f in c.families for f in scorer.TRAINED_FAMILIES] for c in comments])
    held = np.arange(len(comments)) % 5 == 0
    weights = fit([comments[at] for at in np.flatnonzero(~held)], truth[~held])

    unfitted = [comments[at] for at in np.flatnonzero(held)]
    model = scorer.Model(weights)
    logits = np.array([model.logits(*tokens_of(comment)) for comment in unfitted])
    neutral = np.array([comment.is_neutral for comment in unfitted])
    quiet = [QUIET_CURIOSITY if f == "curiosity" else QUIET_FLOOR for f in scorer.TRAINED_FAMILIES]
    floors = {"quiet": np.array(list(map(logit, quiet))), "balanced": np.full(len(quiet), -np.inf)}
    thresholds = {
        scorer.threshold_row(name): whole(
            choose_thresholds(logits, truth[held], neutral, floors[name], budget)
        )
        for name, budget in FALSE_ALARM_BUDGETS.items()
    }

    with scorer.WEIGHTS_FILE.open("w", encoding="utf-8", newline="\n") as file:
        print("# Trained on GoEmotions (CC BY 4.0): see CREDIT.md.", file=file)
        print("# feature", *scorer.TRAINED_FAMILIES, sep="\t", file=file)
        for name, row in (thresholds | weights).items():
            print(name, *row, sep="\t", file=file)
    print(f"Wrote {len(weights):,} rows to {scorer.WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
