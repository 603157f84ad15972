"""The third stage: compare the query with a short list of passages, token by token."""

import math

import numpy as np

from limbica.retrieval.arrays import Floats, Ints
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.signals import Candidates, Signals, in_context

# numpy copies rows of 16 or 32 bytes fastest, so query tokens go in groups of 8 or 16.
_LANES, _GROUP = 8, 16
_FIXED_ONE = 32_000  # A cosine of 1 as an int16, with room for rounding.
_SIGNS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(np.float32) * 2 - 1
_SIEVE = 2**12
_GIST_SHARE = 0.2
_LEAST_SPREAD = 0.03
_QUOTED_SHARE = 0.6


def token_signals(
    view: View, prepared: PreparedQuery, candidates: Candidates, known: Signals
) -> Signals:
    """Late interaction. Empty where the model has no token vectors."""
    if not len(prepared.tokens):
        return {}
    matches = token_matches(view, prepared, candidates.slots, known["cosine"])
    unshared = prepared.token_weights[:, None] * (matches < view.bounds.token_shared)
    other_tokens = (unshared * matches).sum(axis=0) / np.maximum(unshared.sum(axis=0), 1e-6)
    # A note is asked for by its gist as often as by its words: "the pricing call" shares no
    # token with "we agreed on the subscription tiers".
    matches = np.where(candidates.spoken, matches, (matches + known["cosine"]) / 2)
    weights = prepared.token_weights
    signals = {
        "tokens": weights @ matches,
        "other_tokens": other_tokens,  # How near it comes to the words that it does not hold.
        # Something for every word beats one perfect word.
        "every_token": weights @ np.minimum(matches, view.bounds.token_good),
        **in_context(["tokens"], matches, weights[None], candidates),
    }
    # A long query's scores lie close together, so a small lead means more there.
    for name in ("every_token", "tokens_in_window"):
        lead = signals[name] - signals[name].sum() / len(other_tokens)
        signals[f"{name}_lead"] = lead / (math.sqrt(lead @ lead / len(lead)) + _LEAST_SPREAD)
    return signals


def token_matches(view: View, prepared: PreparedQuery, slots: Ints, cosines: Floats) -> Floats:
    """For each query token and passage, the cosine with the passage's most similar token."""
    width = (prepared.tokens.shape[1] + 7) // 8
    stored = view.token_bits(slots)
    counts = np.fromiter(map(len, stored), np.intp) // width
    packed = np.frombuffer(b"".join(stored), np.uint8).reshape(-1, width)
    # A passage with no token vectors is judged by its words and its sentence vector.
    matches = np.zeros((len(prepared.tokens), len(slots)), np.float32)
    if not counts.all():
        matches += view.bounds.token_unrelated + _GIST_SHARE * cosines
        terms, owners = view.table.postings.terms_of(slots)
        held, places = np.nonzero(terms == np.array(prepared.token_terms, np.uint32)[:, None])
        matches[held, owners[places]] = view.bounds.token_exact
    if len(packed):
        columns = counts.nonzero()[0]
        starts = (counts.cumsum() - counts)[columns]
        for first in range(0, len(matches), _GROUP):
            group = slice(first, first + _GROUP)
            matches[group, columns] = best_cosines(prepared.tokens[group], packed, starts)
    return np.maximum(matches, 0)


def best_cosines(tokens: Floats, packed: Ints, starts: Ints) -> Floats:
    """Each unit vector's greatest cosine within each run of rows of sign bits, to about 0.001.

    What a byte of signs adds to a cosine is looked up in a table, so no row is ever unpacked.
    """
    (count, dimensions), width = tokens.shape, packed.shape[1]
    scaled = np.zeros((8 * width, count + -count % _LANES), np.float32)
    scaled[:dimensions, :count] = tokens.T * (_FIXED_ONE / math.sqrt(dimensions))
    tables = (_SIGNS @ scaled.reshape(width, 8, -1)).astype(np.int16)
    cosines = np.zeros((len(packed), scaled.shape[1]), np.int16)
    # Bytes that lie 8 apart are read faster than those a whole row apart.
    word = math.gcd(width, 8)
    words = np.ascontiguousarray(packed.view(f"u{word}").T).view(np.uint8)
    columns = (row[first::word] for row in words for first in range(word))
    for table, column in zip(tables, columns, strict=True):
        cosines += table.take(column, axis=0)
    return np.asarray(np.maximum.reduceat(cosines, starts).T[:count] / np.float32(_FIXED_ONE))


def phrase_signals(view: View, prepared: PreparedQuery, slots: Ints) -> Signals:
    """The share of the query's adjacent words that are adjacent in each passage too."""
    shares = np.zeros(len(slots))
    if prepared.by_keyword and prepared.query.pairs:
        terms, owners = view.table.postings.terms_of(slots)
        wanted = np.array(sorted(prepared.query.pairs), np.uint32)
        # Few pairs are of two of the query's words, and their low bits rule out most others.
        sieve = np.zeros(_SIEVE, np.bool_)
        sieve[wanted % _SIEVE] = True
        passes = sieve.take(terms & (_SIEVE - 1))
        places = (passes[:-1] & passes[1:] & (owners[:-1] == owners[1:])).nonzero()[0]
        keys, pairs = _pair_keys(*wanted.T), _pair_keys(terms[places], terms[places + 1])
        which = keys[:-1].searchsorted(pairs)
        seen = np.zeros((len(keys), len(slots)), np.bool_)
        found = keys[which] == pairs
        seen[which[found], owners[places[found]]] = True
        shares = seen.sum(axis=0) / (len(keys) + 1)  # One pair alone is no quotation.
    verbatim = np.maximum(shares - _QUOTED_SHARE, 0) / (1 - _QUOTED_SHARE)
    return {"phrase": shares, "verbatim": verbatim}


def _pair_keys(first: Ints, second: Ints) -> Ints:
    return np.asarray(first.astype(np.uint64) << np.uint64(32) | second.astype(np.uint64))
