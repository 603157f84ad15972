"""Putting how earlier work ended before the excerpts of a search that asks for it."""

from limbica.operations.reminders.outcomes import outcomes_for
from limbica.operations.reminders.telling import Told
from limbica.retrieval.arrays import Mask
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.results.excerpts import Line
from limbica.retrieval.results.grouping import Hit

_SHARE = 0.5  # Of a search's characters, outcomes take at most so much.


def answers_for(view: View, prepared: PreparedQuery, allowed: Mask, budget: int) -> list[Told]:
    room, kept = int(_SHARE * budget), []
    for found in outcomes_for(view, prepared, allowed, room // 2, is_asked=True):
        if found.told.messages and not found.is_advice and len(found.told.text) < room:
            kept.append(found.told)
            room -= len(found.told.text) + 1
    return kept


def with_answers(hits: list[Hit], answers: list[Told]) -> list[Hit]:
    """Each outcome leads the text of its conversation, if that is on the page."""
    answered = []
    for hit in hits:
        if own := [one for one in answers if one.memory.seq == hit.memory.seq]:
            quoted = [Line(0, 0, one.messages[0], "Assistant", one.date, "") for one in own]
            others = [one for one in hit.excerpts if all(one.message != q.message for q in quoted)]
            text = "\n".join([*(one.text for one in own), hit.text])
            hit = hit._replace(text=text, excerpts=quoted + others, why=[*hit.why, "outcome"])
        answered.append(hit)
    return answered
