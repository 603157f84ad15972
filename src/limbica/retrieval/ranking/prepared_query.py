"""A query set against one entity: how rare its words are there, and whom and when it names."""

import math
from collections import Counter
from datetime import datetime, time, tzinfo
from typing import NamedTuple

import numpy as np

from limbica.domain.times import DAY, from_datetime
from limbica.language.query import STOP_WORDS, Query
from limbica.language.terms import terms
from limbica.lazy import cached_property
from limbica.models.embedder import QueryEmbedding
from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats, Ints
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.index.postings import Holders, times_in

_KEYWORDS = 48  # Of a very long query, only the rarest keywords and tokens count.
_TOKENS = 32
_NEGLIGIBLE = 0.02  # The lightest tokens, up to this share of the weight, are not matched.
_NAME_WEIGHT = 0.05  # Who speaks is a signal of its own, and says nothing of the subject.
_STOP_WORD_WEIGHT = 0.1
_UNKNOWN_TOKENS = frozenset(("[UNK]", "<unk>"))
_DATE_REACH = 7 * DAY  # People tell of a thing some days before or after it happens.


class Keyword(NamedTuple):
    term: int
    weight: float  # Its share of the query. The shares add up to 1.
    holders: Holders


class PreparedQuery:
    """With no embedding it searches by keywords alone, and with `by_keyword` off, by meaning."""

    def __init__(
        self,
        view: View,
        query: Query,
        embedding: QueryEmbedding | None,
        zone: tzinfo,
        *,
        by_keyword: bool = True,
    ) -> None:
        is_multilingual = view.bounds.is_multilingual
        if is_multilingual and embedding:  # It tells these words apart by itself.
            kept = query.literals.keys() - query.in_other_scripts
            query = query._replace(literals={term: query.literals[term] for term in kept})
        self.query = query
        self.by_keyword = by_keyword
        self.by_meaning = embedding is not None
        self.names = [term for term in query.names if term in view.timeline.people]
        self._periods = [
            (
                from_datetime(datetime.combine(first, time.min, zone)),
                from_datetime(datetime.combine(last, time.max, zone)),
            )
            for first, last in query.periods
        ]
        embedding = embedding or QueryEmbedding(b"")
        self.model_can_read = is_multilingual or _model_can_read(embedding.words)
        token_terms = [_term_of(word) if self.model_can_read else 0 for word in embedding.words]
        self._view = view
        self._holders = view.table.postings.holders({*query.keywords, *self.names, *token_terms})
        self.keywords = self._weigh_keywords() if by_keyword else []
        self.weights = np.array([keyword.weight for keyword in self.keywords], np.float32)
        self.vector = np.frombuffer(embedding.vector, "<f2").astype(np.float32)
        self.tokens, self.token_weights, self.token_terms = self._weigh_tokens(
            embedding, token_terms
        )
        # The query's vector again, but from its rare words, with names and filler left out.
        self.focus = unit(self.token_weights @ self.tokens) if len(self.tokens) else self.vector

    def holders(self, term: int) -> Holders:
        if term not in self._holders:
            self._holders |= self._view.table.postings.holders([term])
        return self._holders[term]

    def strengths(self, slots: Ints | slice) -> Floats:
        """For each keyword and passage, BM25's factor; 0 where the passage lacks the keyword."""
        if isinstance(slots, slice):
            return self._all_strengths[:, slots]
        if not self._view.table.is_large:
            return self._all_strengths.take(slots, axis=1)
        times = times_in([keyword.holders for keyword in self.keywords], slots)
        return self._view.table.postings.strengths(slots, times)

    def coverage(self, slots: Ints) -> Floats:
        """The share of the keywords that each passage holds, by their weights."""
        return self.weights @ np.sign(self.strengths(slots))

    @cached_property
    def _all_strengths(self) -> Floats:
        return self._view.table.postings.all_strengths([one.holders for one in self.keywords])

    def timeliness(self, dates: Ints) -> Floats:
        """1 within a period that the query names, and falling away on either side."""
        if not self._periods:
            return np.zeros(len(dates), np.float32)
        gaps = np.full(len(dates), np.iinfo(np.int64).max)
        earliest, latest = dates.min() - 10 * _DATE_REACH, dates.max() + 10 * _DATE_REACH
        for first, last in self._periods:
            if first <= latest and last >= earliest:
                np.minimum(gaps, np.maximum(first - dates, dates - last), out=gaps)
        return np.asarray(np.exp(gaps.clip(0, 20 * _DATE_REACH).astype(np.float32) / -_DATE_REACH))

    def rarity(self, term: int) -> float:
        """From 1 for a term that is in one passage, to 0 for one that is in all."""
        return self._importance(term) / math.log(2 + len(self._view.timeline.order))

    def _importance(self, term: int) -> float:
        """BM25's IDF. A word that is nowhere counts as one that is in a single passage."""
        passages, holders = len(self._view.timeline.order), max(self.holders(term).count, 1)
        rarity = math.log(1 + (passages - holders + 1) / (holders + 0.5))
        return rarity * (_NAME_WEIGHT if term in self.names else 1)

    def _weigh_keywords(self) -> list[Keyword]:
        weights = {term: own * self._importance(term) for term, own in self.query.keywords.items()}
        kept = sorted(weights, key=lambda term: (not self.holders(term).count, -weights[term]))
        kept = kept[:_KEYWORDS]
        total = sum(weights[term] for term in kept)
        return [Keyword(term, weights[term] / total, self._holders[term]) for term in kept]

    def _weigh_tokens(
        self, embedding: QueryEmbedding, token_terms: list[int]
    ) -> tuple[Floats, Floats, list[int]]:
        words = embedding.words
        of_word = {
            word: self._importance(term) * (_STOP_WORD_WEIGHT if word.lower() in STOP_WORDS else 1)
            for word, term in zip(words, token_terms, strict=True)
            if term
        }
        pieces = Counter(words)
        weights = [of_word.get(word, 0) / math.sqrt(pieces[word]) for word in words]
        heaviest = sorted(range(len(words)), key=weights.__getitem__, reverse=True)[:_TOKENS]
        left = (1 - _NEGLIGIBLE) * sum(weights[n] for n in heaviest)
        kept = []
        for n in heaviest:
            if weights[n] and left >= 0:
                kept.append(n)
                left -= weights[n]
        total = sum(weights[n] for n in kept)
        tokens = np.frombuffer(embedding.tokens, "<f4").reshape(len(words), len(self.vector))
        shares = np.array([weights[n] / total for n in kept], np.float32)
        return tokens.take(kept, axis=0), shares, [token_terms[n] for n in kept]


def _term_of(word: str) -> int:
    """A token's word as a term; 0 for punctuation, the "s" of "Ana's" and unknown characters."""
    return 0 if word == "s" or word in _UNKNOWN_TOKENS else next(iter(terms(word)), 0)


def _model_can_read(token_words: tuple[str, ...]) -> bool:
    """A model that must spell a language out letter by letter does not understand it."""
    if all(map(str.isascii, token_words)) and _UNKNOWN_TOKENS.isdisjoint(token_words):
        return True
    letters = [word for word in token_words if word.isalpha() or word in _UNKNOWN_TOKENS]
    spelt = sum(
        word in _UNKNOWN_TOKENS or (not word.isascii() and pieces >= 0.7 * len(word))
        for word, pieces in Counter(letters).items()
    )
    return spelt <= len(set(letters)) / 2
