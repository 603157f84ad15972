"""Fit the model that tells a rebuke and praise. Needs the `research` extra.

    python -m training.feedback PEOPLE_FOLDER GOEMOTIONS_FOLDER path/to/sentences/kinds.tsv

The lines of the .tsv files were written for this project, and are model-labelled.
GoEmotions (Demszky et al., CC BY 4.0) gives common words and lively thanks. Real people's messages
move the weights, but add no word or pair of words to them.

A word's weight is its own, plus a linear function of its vector.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks import feelings
from benchmarks.detector import read_split
from limbica.language import feedback
from limbica.language.feedback import FAMILIES, THRESHOLD, Clause, clauses_of
from limbica.language.ngram_model import BIAS, UNKNOWN_WORD, NgramModel, features_of
from training.word_vectors import common_russian, word_vectors

COMMON_WORDS, RUSSIAN_WORDS, DIMENSIONS = 7_000, 3_000, 200
PENALTY, VECTOR_SCALE, LETTERS_SCALE = 0.6, 4.0, 0.4
# Written lines are tidy single sentences, so only real messages show what these are worth.
MANNERS = (
    *("<exclaims>", "<outcry>", "<trails off>", "<capitals>"),
    *("<curt>", "<curt question>", "<part>"),
)
# The larger a feature's scale, the less it is shrunk. That of a sign of blame is 2.
SCALES = {"<always>": 15, "<length>": 3, "<opens>": 0.7, "<blames>": 3} | dict.fromkeys(MANNERS, 1)
LEAST_WEIGHT = 0.04
FALSE_ALARMS = {"rebuke": 0.003, "praise": 0.008}  # Of real neutral messages.
# Each kind of line: its label and weight for a rebuke, and then for praise. A complaint is a rebuke
# in full sentences, of a sort that people seldom type. Some of `no_rebuke` praise.
KINDS = {
    "complaint": ((1, 0.4), (0, 1)),
    "rebuke": ((1, 2.5), (0, 1)),
    "rebuke, then work": ((1, 0.8), (0, 1)),
    "no_rebuke": ((0, 0.7), (0, 0)),
    "praise": ((0, 1), (1, 1)),
    "neutral": ((0, 2), (0, 1)),
    "work": ((0, 1.2), (0, 1)),
    "warm comment": ((0, 1), (0, 0)),
    "real rebuke": ((1, 5), (0, 1)),
    "real pleased": ((0, 1), (1, 2)),
    "real neutral": ((0, 3), (0, 2)),
    "real unsure": ((0, 0), (0, 0)),
}
JOINED = {"rebuke": "rebuke, then work", "praise": "praise", "neutral": "work"}
IN_PASSING = ("task", "question", "fact", "decision", "report", "bare")
TO_THE_AGENT = re.compile(r"\b(?:your?|ты)\b")

Floats = NDArray[np.float64]


def written_lines(kinds: Path) -> list[tuple[str, str]]:
    def rows(path: Path) -> Iterable[list[str]]:
        lines = path.read_text(encoding="utf-8").splitlines()
        return (line.split("\t") for line in lines)

    plain = [text for kind, text in rows(kinds) if kind not in ("bare", "report")]
    own = [(kind, text) for kind, text in rows(Path(__file__).with_name("feedback.tsv"))]
    # People react, and then go on with the work.
    dice, joined = random.Random(1), []
    for kind, text in own:
        if kind in JOINED:
            alike = [one for one in plain if one.isascii() == text.isascii()]
            more = ". ".join(dice.sample(alike, dice.randint(1, 3)))
            joined.append((JOINED[kind], f"{text}{'.' * text[-1].isalnum()} {more}"))
    passing = rows(Path(__file__).with_name("kinds_in_passing.tsv"))
    # A report that speaks to the agent may well blame it.
    plain += [o for kind, o in passing if kind in IN_PASSING and not TO_THE_AGENT.search(o)]
    return own + joined + [("work", text) for text in plain]


class Examples:
    """Every clause of every message, as the rows of one matrix."""

    def __init__(self, written: list[tuple[str, str]], real: list[feelings.Said], common: set[str]):
        messages = [(kind, "", text) for kind, text in written]
        messages += [(f"real {label}", person, text) for person, label, text in real]
        split = [(kind, person, clauses_of(text)) for kind, person, text in messages]
        kinds, people, bags = zip(*(one for one in split if one[2]), strict=True)
        self.kinds, self.people = np.array(kinds), np.array(people)
        self.owner = np.repeat(np.arange(len(bags)), list(map(len, bags)))
        clauses: list[Clause] = list(chain(*bags))
        is_written = self.people[self.owner] == ""
        own = [[clause.tokens for clause in bag] for bag in bags[: sum(self.people == "")]]
        vectors = word_vectors(chain(common, common_russian(RUSSIAN_WORDS), *chain(*own)))
        counts = Counter(
            one for bag in own for one in {f for line in bag for f in features_of(line, vectors)}
        )
        self.names = [f"={word}" for word in vectors]
        self.names += sorted(one for one, count in counts.items() if count > 1 and one[0] != "=")
        self.names += [UNKNOWN_WORD] * (UNKNOWN_WORD not in self.names)
        whole = np.array(list(vectors.values()), np.float32)
        axes = np.linalg.svd(whole, full_matrices=False).Vh[:DIMENSIONS]
        self.vectors = whole @ axes.T * VECTOR_SCALE
        counter = CountVectorizer(analyzer=list, vocabulary=self.names, dtype=np.float64)
        self.present = counter.transform(features_of(one.tokens, vectors) for one in clauses)
        self.words = sparse.diags([clause.scale for clause in clauses]) @ self.present
        self.features = sorted({name for clause in clauses for name in clause.features})
        self.scales = np.array([SCALES.get(name, 2) for name in self.features])
        values = np.array([[one.features.get(n, 0) for n in self.features] for one in clauses])
        values[np.ix_(is_written, np.isin(self.features, MANNERS))] = 0
        self.values = values * self.scales

    def fit(self, family: int, without: str | None) -> tuple[Floats, Floats, Floats]:
        """The weights of words and of other features, and then the log odds of each message."""
        truth, weight = np.array([KINDS[kind][family] for kind in self.kinds]).T
        freedom = self._freedom(truth == 1, (self.people == "") & (weight > 0))
        weight = weight * (self.people != without)
        ends = np.cumsum([len(self.names), self.vectors.shape[1]])
        known = len(self.vectors)

        def forward(fitted: Floats) -> tuple[Floats, Floats, Floats, Floats]:
            own, direction, others = np.split(fitted, ends)
            words = own * freedom
            words[:known] += self.vectors @ direction.astype(np.float32)
            odds = np.exp(np.clip(self.words @ words + self.values @ others, -30, 30))
            pooled = np.bincount(self.owner, odds)
            return words, others, np.log(pooled), odds / pooled[self.owner]

        def loss(fitted: Floats) -> tuple[float, Floats]:
            *_, odds, shares = forward(fitted)
            error = (weight * (expit(odds) - truth))[self.owner] * shares
            by_word = self.words.T @ error
            by_vector = by_word[:known].astype(np.float32) @ self.vectors
            slope = np.concatenate([by_word * freedom, by_vector, error @ self.values])
            misfit = weight @ (np.logaddexp(0, odds) - truth * odds)
            return misfit + PENALTY * fitted @ fitted, slope + 2 * PENALTY * fitted

        start = np.zeros(ends[-1] + self.values.shape[1])
        best = minimize(loss, start, jac=True, method="L-BFGS-B").x
        words, others, odds, _ = forward(best)
        return words, others * self.scales, odds

    def _freedom(self, truth: NDArray[np.bool_], among: NDArray[np.bool_]) -> Floats:
        """A feature is shrunk less the more one-sided it is in the written lines."""
        with_it, without = (
            np.asarray(self.present[(among & side)[self.owner]].sum(axis=0)).ravel()
            for side in (truth, ~truth)
        )
        ratio = (among & ~truth).sum() / (among & truth).sum()
        is_letters = np.array([name[0] != "=" and "+" not in name for name in self.names])
        one_sided = np.abs(np.log((with_it + 1) / (without / ratio + 1)))
        return (0.6 * one_sided + 0.3) * np.where(is_letters, LETTERS_SCALE, 1)


def write(path: Path, examples: Examples, fits: list, thresholds: list[float]) -> None:
    words, others = (np.transpose([fit[part] for fit in fits]) for part in (0, 1))
    rows = {BIAS: [0.0] * len(fits), THRESHOLD: thresholds}
    rows |= dict(zip(examples.features, others, strict=True))
    rows |= {
        name: row
        for name, row in zip(examples.names, words, strict=True)
        if name[0] == "=" or abs(row).max() > LEAST_WEIGHT
    }
    lines = ("\t".join([name, *(f"{one:.2f}" for one in row)]) + "\n" for name, row in rows.items())
    path.write_text("".join(lines), encoding="utf-8")


def main() -> None:
    real = feelings.labelled_messages(Path(sys.argv[1]))
    comments = read_split(Path(sys.argv[2]), "train")
    openings = (clause for one in comments for clause in clauses_of(one.text)[:1])
    common = Counter(word for clause in openings for word in clause.tokens).most_common(
        COMMON_WORDS
    )
    # Without these, "you" and an exclamation mark would be taken for blame.
    warm = [one.text for one in comments if set(one.families) in ({"connection"}, {"joy"})]
    lively = [("warm comment", text) for text in warm if "!" in text and "you" in text.lower()]
    written = written_lines(Path(sys.argv[3])) + lively
    examples = Examples(written, real, {word for word, _ in common})
    families = range(len(FAMILIES))
    people = list(dict.fromkeys(one.person for one in real))
    folds = {person: [examples.fit(family, person) for family in families] for person in people}
    thresholds = []
    for family, name in enumerate(FAMILIES):
        is_neutral = examples.kinds == "real neutral"
        unseen = [folds[one][family][2][is_neutral & (examples.people == one)] for one in people]
        thresholds.append(float(np.quantile(np.concatenate(unseen), 1 - FALSE_ALARMS[name])))
    write(feedback.MODEL.path, examples, [examples.fit(n, None) for n in families], thresholds)

    total = Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as folder:
        for person, fits in folds.items():
            feedback.MODEL = NgramModel(str(Path(folder, person)))
            write(feedback.MODEL.path, examples, fits, thresholds)
            total += (felt := feelings.felt(one for one in real if one.person == person))
            feelings.report(person, felt)
    feelings.report("Each left out in turn", total)


if __name__ == "__main__":
    main()
