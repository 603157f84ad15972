"""Which passages are worth bringing up unasked. The usual answer is none."""

from typing import NamedTuple

import numpy as np

from limbica.language.cues import Cue
from limbica.language.terms import terms
from limbica.language.traits import NOT_PROSE, Trait
from limbica.retrieval.arrays import Floats, Ints, Mask, highest
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.ordering import in_order
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.stages import Ranking, rank_passages

_STANDING_TOLD, _FOUND_TOLD = 3, 6
_LEADING = 12  # A passage must be among so many of the search's first.
_RESCORED = 400
# The cosine that a rule or a preference needs. A request for suggestions is when those matter most.
_FOR_SUGGESTIONS, _FOR_OTHERS = 0.28, 0.38
_BEHIND_BEST = 0.12
_KEYWORD_LIFT = 0.25
# What earlier talk needs, of `relevance`.
_FOR_RECALL, _FOR_QUESTIONS, _FOR_ORDERS, _ASSISTANT_NEEDS = 0.40, 0.50, 0.58, 0.08
_SPECIFIC_WORDS = 2

_SEEKS_SUGGESTIONS = Cue(
    r"\b(?:recommend\w*|suggest\w*|ideas?|options|advice|tips|should (?:I|we)|(?:can|could|"
    r"may) (?:I|we)|best|top|good|great|must-\w+|looking (?:for|to)|plan(?:ning)?|help me (?:find|"
    r"choose|pick))\b"
)
_RECALLS = Cue(
    r"\b(?:(?:did|have|had|do|am|was|were|are)(?:n't)? (?:I|we)|did you|(?:I|we) (?:said|"
    r"mentioned|told|decided|chose|picked|discussed)|remind me|last time|again)\b"
    r"|\b(?:what|when|where|who|which|how (?:many|much|long|did))\b[^.?!]*\b(?:my|our|the)\b"
)
_ASKS = Cue(r"\?|\A\W*(?:what|when|where|who|which|why|how)\b")
# Links that the model does not know: a request for some work, and the words of a rule about it.
_WORK = (
    (
        Cue(r"\b(?:(?:un)?install|(?:add|upgrade|update|bump) (?:\S+ ){1,3}(?:dependenc|package))"),
        "npm pnpm yarn bun pip uv poetry conda lockfile",
    ),
    (
        Cue(r"\b(?:schema|migrations?|(?:add|drop|rename) (?:\w+ ){1,3}(?:column|table))\b"),
        "db migration schema prisma drizzle alembic",
    ),
    (Cue(r"\b(?:deploy|ship it|roll (?:it )?out)\b"), "deploy prod"),
    (Cue(r"\b(?:commit|merge|pull request)\b"), "git rebase squash"),
)
_SAME_WORK = 0.33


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
    standing = [] if is_lookup else _standing(view, prepared, prompt, allowed)
    found = _found(view, prepared, prompt, allowed)
    if _RECALLS(prompt) and not _SEEKS_SUGGESTIONS(prompt):
        return found[:3] + standing[:1] + found[3:]
    return standing + found


def _standing(view: View, prepared: PreparedQuery, prompt: str, allowed: Mask) -> list[Relevant]:
    """A rule is less like the request that it bears on than an answer is like its question."""
    table = view.table
    is_note = table.has(Trait.LEARNED | Trait.STANDING, slice(None)) & (table.message == 0)
    slots: Ints = np.flatnonzero(allowed & is_note)
    if (
        not len(slots)
        or not prepared.model_can_read
        or (
            len(prepared.query.names) < _SPECIFIC_WORDS
            and not _ASKS(prompt)
            and not prepared.query.literals
        )
    ):
        return []
    coverage = np.zeros(len(table), np.float32)
    for keyword in prepared.keywords:
        coverage[keyword.slots] += keyword.weight
    if len(slots) > _RESCORED and prepared.by_meaning:
        slots = slots[
            highest(
                table.vectors.rough_cosines(prepared.vector)[slots] + coverage[slots], _RESCORED
            )
        ]
    whole = table.vectors.cosines(slots, prepared.vector)
    likeness = np.where(
        table.vectors.present[slots] & prepared.by_meaning, whole, coverage[slots] / 2
    )
    scores = likeness + _KEYWORD_LIFT * coverage[slots] * (
        len(prepared.keywords) >= _SPECIFIC_WORDS
    )
    scores += _SAME_WORK * _of_same_work(view, prompt, slots)
    bar = _FOR_SUGGESTIONS if _SEEKS_SUGGESTIONS(prompt) else _FOR_OTHERS
    bar = max(bar, float(scores.max()) - _BEHIND_BEST)
    best = [row for row in np.argsort(-scores)[:_STANDING_TOLD] if scores[row] >= bar]
    return [Relevant(int(slots[row]), "standing") for row in best]


def _of_same_work(view: View, prompt: str, slots: Ints) -> Mask:
    wanted = {term for asks, named in _WORK if asks(prompt) for term in terms(named)}
    _, holders, _ = view.table.postings.holders(sorted(wanted), view.table.alive)
    return np.isin(slots, holders)


def _found(view: View, prepared: PreparedQuery, prompt: str, allowed: Mask) -> list[Relevant]:
    ranking = rank_passages(view, prepared, allowed, _LEADING, threshold=2)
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
    recalls, asks = _RECALLS(prompt), _ASKS(prompt)
    bar = _FOR_RECALL if recalls and asks else _FOR_QUESTIONS if asks else _FOR_ORDERS
    by_assistant = table.has(Trait.BY_ASSISTANT, slots)
    prose = ~table.has(NOT_PROSE, slots)
    score = relevance(prepared, ranking) - _ASSISTANT_NEEDS * by_assistant * (
        not prepared.query.asks_assistant
    )
    # "Do it again" is like much that was said before, and is about none of it.
    says_enough = len(prepared.query.names) >= _SPECIFIC_WORDS or asks
    is_reaction = table.has(Trait.CONFIRMATION | Trait.PUSHBACK, slots) & (
        table.postings.lengths[slots] < 8
    )
    opens = view.timeline.depth(slots) == 0
    tests = {
        "exact": (signals["literal"] >= 0.5) & (signals["coverage"] >= 0.5),
        "related": (score >= bar) & prose & says_enough & ~is_reaction,
        "date": (signals["on_date"] > 0) & opens & (prepared.query.asks_what_happened),
        "thread": table.has(Trait.UNFINISHED, slots) & prepared.query.asks_unfinished & asks,
    }
    return [next((name for name in tests if tests[name][row]), "") for row in range(len(slots))]
