"""The second stage: what can be said of each candidate from the index alone.

Every signal is on a fixed scale, mostly 0 to 1, so that one set of weights holds for six notes
and for a hundred thousand.
"""

from typing import NamedTuple, Self

import numpy as np

from limbica.bounds import Bounds
from limbica.language.traits import Trait
from limbica.retrieval.arrays import Floats, Ints, Mask
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.index.timeline import QUESTION_REACH
from limbica.retrieval.ranking.prepared_query import PreparedQuery

Signals = dict[str, Floats]

# Where a passage's neighbours are. What was said before explains more than what follows.
_OFFSETS = np.array([-1, -2, -3, -4, 1, 2, -5, -6, -7, -8, 3, 4])
_EARLIER, _NEXT, _WINDOW, _BEYOND = slice(QUESTION_REACH), 4, slice(6), slice(6, None)
# How much a neighbour, and a question, still counts with each step away.
_FADING = (0.95 ** np.abs(_OFFSETS[:, None])).astype(np.float32)
_QUESTION_FADING = (0.8 ** np.arange(QUESTION_REACH)[:, None]).astype(np.float32)

_TYPICAL_TERMS = 25
_FORMS = (Trait.TELLS_TIME, Trait.HAS_NAME, Trait.SAYS_I, Trait.ENDS_ASKING)
_UNREADABLE_TRUST = 0.2  # In the vector of a query in a language that the model does not know.


class Candidates(NamedTuple):
    """Some passages in rising order of slot, and which of them are each other's neighbours."""

    slots: Ints
    spoken: Mask
    columns: Ints  # For every slot, its place in `slots`. One past the end stands for none.
    neighbours: Ints  # For each offset and candidate: the slot that is there,
    links: Floats  # how much it counts,
    answers: Floats  # and for the earlier ones, how likely the candidate is to answer it.

    @classmethod
    def of(cls, view: View, slots: Ints) -> Self:
        timeline = view.timeline
        neighbours, links = timeline.neighbours(slots, _OFFSETS)
        links *= _FADING
        answers = links[_EARLIER] * timeline.answered(slots) * _QUESTION_FADING
        columns = _columns(slots, len(view.table))
        return cls(slots, timeline.spoken(slots), columns, neighbours, links, answers)

    def only(self, kept: Ints) -> "Candidates":
        slots = self.slots[kept]
        return Candidates(
            slots,
            self.spoken[kept],
            _columns(slots, len(self.columns)),
            self.neighbours.take(kept, axis=1),
            self.links.take(kept, axis=1),
            self.answers.take(kept, axis=1),
        )

    def around(self, values: Floats) -> Floats:
        """Each row's values at each offset, as far as that neighbour counts."""
        padded = np.zeros((len(values), len(self.slots) + 1), np.float32)
        padded[:, :-1] = values
        around = padded.take(self.columns.take(self.neighbours), axis=1)
        around *= self.links
        return around


def _columns(slots: Ints, size: int) -> Ints:
    columns = np.full(size, len(slots), np.min_scalar_type(len(slots)))
    columns[slots] = np.arange(len(slots))
    return columns


def index_signals(
    view: View, prepared: PreparedQuery, candidates: Candidates, cosines: Floats
) -> Signals:
    """`cosines` has a row for the query's vector and one for its focus."""
    matches, weights = prepared.strengths(candidates.slots), prepared.weights
    signals = _keywords(prepared, matches, weights)
    if prepared.by_meaning:  # A passage with no vector must not sink for that.
        guesses = view.bounds.typical * signals["coverage"]
        cosines = np.where(view.table.vectors.present[candidates.slots], cosines, guesses)
    signals |= _meaning(prepared, candidates, cosines, view.bounds)
    shares = np.zeros((2, len(weights) + 1), np.float32)
    shares[0, :-1], shares[1, -1] = weights, 1
    parts = np.concatenate([matches, signals["focus"][None]])
    signals |= in_context(["keywords", "focus"], parts, shares, candidates)
    signals |= _people(view, prepared, candidates)
    return signals | _form(view, prepared, candidates)


def in_context(
    names: list[str], matches: Floats, weights: Floats, candidates: Candidates
) -> Signals:
    """How well the query's parts are matched by each passage and its neighbours together.

    `matches` has a row for each part, and `weights` one for each name, which weighs the parts.
    The scene is every neighbour, and the window the nearer ones. Any of them matches a little by
    chance, so every passage is granted that much, or those that stand alone would always lose.
    """
    count = matches.shape[1]
    chance = np.sort(matches, axis=1)[:, count * 2 // 3, None]
    alone = np.maximum(matches, chance * (candidates.links.max(axis=0).sum() / count))
    around = candidates.around(matches)
    window = np.maximum(alone, around[:, _WINDOW].max(axis=1))
    scene = np.maximum(window, around[:, _BEYOND].max(axis=1))
    earlier = around[:, _EARLIER].reshape(len(matches), -1)
    asked = (weights @ np.maximum(earlier - chance, 0)).reshape(len(names), -1, count)
    found = {
        "in_window": weights @ window,
        "in_scene": weights @ scene,
        "of_question": (candidates.answers * asked).max(axis=1),
    }
    return {f"{name}_{kind}": found[kind][n] for n, name in enumerate(names) for kind in found}


def _keywords(prepared: PreparedQuery, matches: Floats, weights: Floats) -> Signals:
    literals = [prepared.query.literals.get(keyword.term, 0) for keyword in prepared.keywords]
    held = np.sign(matches)
    return {
        "keywords": weights @ matches,
        "coverage": weights @ held,
        "literal": np.minimum((weights * np.array(literals, np.float32)) @ held, 1),
    }


def _meaning(
    prepared: PreparedQuery, candidates: Candidates, cosines: Floats, bounds: Bounds
) -> Signals:
    whole, focus = cosines if prepared.model_can_read else cosines * _UNREADABLE_TRUST
    return {
        "cosine": whole,
        "focus": focus,
        # A note stands by itself, so its vector says more than that of a line of talk.
        "cosine_of_note": ~candidates.spoken * prepared.by_meaning * (whole - bounds.unrelated),
        "quotation": np.maximum(whole - bounds.quotation, 0) / (1 - bounds.quotation),
    }


def _people(view: View, prepared: PreparedQuery, candidates: Candidates) -> Signals:
    slots = candidates.slots
    if not prepared.names:
        return dict.fromkeys(
            ("person", "first_person_named", "mention"), np.zeros(len(slots), np.float32)
        )
    names = np.array(prepared.names, np.uint32)[:, None]
    own = (view.table.speaker[slots] == names) | (view.table.person[slots] == names)
    mentions = np.array([prepared.holders(name).times_in(slots) > 0 for name in prepared.names])
    mentions &= ~own
    about = own | (mentions & ~candidates.spoken)  # A note is about whomever it mentions.
    return {
        "person": about.any(axis=0).astype(np.float32),
        "first_person_named": about[0].astype(np.float32),
        "mention": mentions.any(axis=0).astype(np.float32),
    }


def _form(view: View, prepared: PreparedQuery, candidates: Candidates) -> Signals:
    table, slots, spoken = view.table, candidates.slots, candidates.spoken.astype(np.float32)
    tells_time, has_name, says_i, ends_asking = table.have(_FORMS, slots)
    lengths = np.minimum(table.postings.lengths[slots] + 1, 2 * _TYPICAL_TERMS, dtype=np.float32)
    depths = view.timeline.depth(slots).astype(np.float32)
    timeliness = prepared.timeliness(table.date[slots])
    on_date = (timeliness == 1).astype(np.float32)
    return {
        "date": timeliness,
        "on_date": on_date,
        "note_on_date": on_date * (1 - spoken),
        "tells_when": tells_time * prepared.query.asks_when,
        "tells_name": has_name * prepared.query.asks_name,
        # Chat features do not apply to notes, which get the middle of each scale.
        "tells_of_self": spoken * (says_i - 0.75),
        "specific": spoken * (has_name + tells_time - 0.5),
        "states": spoken * (0.25 - ends_asking),
        "substance": spoken * np.log(lengths / _TYPICAL_TERMS),
        "opens_episode": spoken * candidates.links[_NEXT] * np.exp(depths / -2),
    }
