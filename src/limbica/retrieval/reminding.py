"""Which passages are worth bringing up unasked. The usual answer is none."""

from typing import NamedTuple

import numpy as np

from limbica.language.requests import asks, asks_to_recall, is_short_question
from limbica.language.traits import NOT_PROSE, Trait
from limbica.retrieval.arrays import Floats, Ints, Mask, highest
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.index.table import TYPE_CODES
from limbica.retrieval.ranking.ordering import in_order
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.stages import Ranking, rank_passages

_STANDING_TOLD, _FOUND_TOLD = 3, 8
_LEADING = 12  # A passage must be among so many of the search's first.
_RESCORED = 400
_SHORT_PROMPT = 20  # In keywords.
_BEHIND_BEST = 0.12
_KEYWORD_LIFT = 0.25
_ASSISTANT_NEEDS = 0.08  # More `relevance` than the user's words.
_SPECIFIC_WORDS = 2


class Relevant(NamedTuple):
    slot: int
    reason: str


def relevant_passages(
    view: View, prepared: PreparedQuery, prompt: str, allowed: Mask
) -> list[Relevant]:
    """The most relevant first."""
    if not prepared.query.names and not prepared.query.periods:
        return []  # Nothing but stop words.
    is_lookup = prepared.query.is_a_file or (
        prepared.query.periods and prepared.query.asks_what_happened
    )
    # A request and its replies, or a commit, are told as part of an outcome.
    allowed = allowed & (view.table.type != TYPE_CODES["commit"])
    standing = [] if is_lookup else _standing(view, prepared, prompt, allowed)
    looks_back = is_lookup or asks_to_recall(prompt) or prepared.query.asks_unfinished
    stands_alone = ~view.timeline.is_worked_on
    if is_short_question(prompt):
        stands_alone |= view.timeline.is_about_life & view.table.having(Trait.SAYS_I)
    among = allowed if looks_back else allowed & stands_alone
    found = _found(view, prepared, prompt, among, allowed)
    if asks_to_recall(prompt):
        return found + standing[:1]
    return standing + found


def _standing(view: View, prepared: PreparedQuery, prompt: str, allowed: Mask) -> list[Relevant]:
    """A rule is less like the request that it bears on than an answer is like its question."""
    table = view.table
    is_note = table.having(Trait.LEARNED | Trait.STANDING) & (table.message == 0)
    slots: Ints = np.flatnonzero(allowed & is_note)
    if (
        not len(slots)
        or not prepared.model_can_read
        or (
            len(prepared.query.names) < _SPECIFIC_WORDS
            and not asks(prompt)
            and not prepared.query.literals
        )
    ):
        return []
    coverage = prepared.coverage(slots)
    if len(slots) > _RESCORED and prepared.by_meaning:
        rows = highest(table.vectors.rough_cosines(slots, prepared.vector) + coverage, _RESCORED)
        slots, coverage = slots[rows], coverage[rows]
    whole = table.vectors.cosines(slots, prepared.vector)
    likeness = np.where(table.vectors.present[slots] & prepared.by_meaning, whole, coverage / 2)
    scores = likeness + _KEYWORD_LIFT * coverage * (len(prepared.keywords) >= _SPECIFIC_WORDS)
    # A question shows little of its subject. A long prompt shares some words with any rule.
    bar = view.bounds.rule_for_question if asks(prompt) else view.bounds.rule_for_order
    bar = bar if len(prepared.keywords) <= _SHORT_PROMPT else view.bounds.rule_for_long_prompt
    bar = max(bar, float(scores.max()) - _BEHIND_BEST)
    best = [row for row in np.argsort(-scores)[:_STANDING_TOLD] if scores[row] >= bar]
    return [Relevant(int(slots[row]), "standing") for row in best]


def _found(
    view: View, prepared: PreparedQuery, prompt: str, among: Mask, allowed: Mask
) -> list[Relevant]:
    """A correction may come from any passage that is `allowed`."""
    ranking = rank_passages(view, prepared, among, _LEADING, threshold=2)
    if ranking is None:
        return []
    rows = {slot: row for row, slot in enumerate(ranking.slots.tolist())}
    reasons = _reasons(view, prepared, prompt, ranking)
    if not any(reasons):  # As for most prompts. Ordering costs as much as ranking.
        return []
    found: list[Relevant] = []
    hits = in_order(view, prepared, ranking, allowed, _LEADING)[:_LEADING]
    # A correction is told in place of what it corrects, however little it is like the prompt.
    updates = {
        newer
        for hit in hits
        if hit.slot in rows and reasons[rows[hit.slot]]
        for newer in (hit.corrected_by, hit.followed_by)
    }
    for hit in hits:
        reason = "update" if hit.slot in updates else hit.slot in rows and reasons[rows[hit.slot]]
        if reason and hit.corrected_by is None and not hit.is_copy:
            found.append(Relevant(hit.slot, reason))
    return found[:_FOUND_TOLD]


def relevance(prepared: PreparedQuery, ranking: Ranking) -> Floats:
    signals = ranking.signals
    if not (prepared.by_meaning and prepared.model_can_read):
        return np.asarray(0.7 * signals["coverage"] ** 2)
    return np.asarray(0.75 * signals["cosine"] + 0.35 * signals["coverage"])


def _reasons(view: View, prepared: PreparedQuery, prompt: str, ranking: Ranking) -> list[str]:
    """For each passage, why it would be told; empty if it would not be."""
    table, slots, signals = view.table, ranking.slots, ranking.signals
    is_question = asks(prompt)
    bar = view.bounds.talk_for_question if is_question else view.bounds.talk_for_order
    bar = view.bounds.talk_for_recall if asks_to_recall(prompt) else bar
    by_assistant = table.has(Trait.BY_ASSISTANT, slots)
    prose = ~table.has(NOT_PROSE, slots)
    score = relevance(prepared, ranking) - _ASSISTANT_NEEDS * by_assistant * (
        not prepared.query.asks_assistant
    )
    # "Do it again" is like much that was said before, and is about none of it.
    says_enough = len(prepared.query.names) >= _SPECIFIC_WORDS or is_question
    is_reaction = table.has(Trait.CONFIRMATION | Trait.PUSHBACK, slots) & (
        table.postings.lengths[slots] < 8
    )
    opens = view.timeline.depth(slots) == 0
    tests = {
        "exact": (signals["literal"] >= 0.5) & (signals["coverage"] >= 0.5),
        "related": (score >= bar) & prose & says_enough & ~is_reaction,
        "date": (signals["on_date"] > 0) & opens & (prepared.query.asks_what_happened),
        "thread": table.has(Trait.UNFINISHED, slots) & prepared.query.asks_unfinished & is_question,
    }
    return [next((name for name in tests if tests[name][row]), "") for row in range(len(slots))]
