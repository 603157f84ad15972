"""The likenesses at which Limbica decides something. Each model has its own, in `models/fits/`."""

from typing import NamedTuple


class Bounds(NamedTuple):
    """Each is a cosine between two texts, unless its comment says otherwise."""

    # Ranking.
    unrelated: float
    typical: float  # Of a passage that holds every keyword.
    quotation: float

    # Between a token of the query and the nearest token of a passage.
    token_unrelated: float
    token_far: float  # Below this, a word of the query has nothing like it in the passage.
    token_near: float
    token_similar: float  # From this, a result gives "similar words" as a reason.
    token_good: float
    token_shared: float
    token_exact: float

    # `match` and `why`.
    meaning: float
    chance: float  # What the best of a few unrelated passages reaches.

    # The order of results.
    same_note: float
    same_line: float
    same_answer: float  # For notes that both hold half of the keywords.
    same_pattern: float  # For notes of one length, which differ in a name or a number.
    copy: float
    changed: float  # For a line that tells of a change.
    may_update: float
    later_turn: float
    later_turn_with_a_word: float

    # Reminders of rules and preferences, by the kind of prompt.
    rule_for_question: float
    rule_for_order: float
    rule_for_long_prompt: float
    # Reminders of earlier talk. These are values of `reminding.relevance`.
    talk_for_recall: float
    talk_for_question: float
    talk_for_order: float
    # Reminders of earlier work. The last three are a cosine plus the share of keywords.
    work_least: float
    work_near: float
    work_lowest_bar: float
    work_highest_bar: float
    work_bar_for_advice: float

    # Recall of a trace. These are values of `ScoreParts.evidence`.
    trace_familiar: float
    trace_partial: float
    trace_full: float
    trace_unmistakable: float

    # Wisdom, and the insights that found a lesson or join it.
    wisdom_least: float
    wisdom_strong: float
    wisdom_same: float
    lesson_worth_a_look: float
    lesson_founding_least: float
    lesson_founding_mean: float
    lesson_joining_mean: float
    lesson_joining_best: float

    # Two memories.
    same_subject: float
    related: float
    related_with_no_common_word: float
    duplicate: float

    # `forget --about`.
    about: float
    about_with_a_word: float

    # A model that reads English alone finds any two texts in one other language alike.
    is_multilingual: bool
