import itertools

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from limbica.domain.errors import InvalidInputError
from limbica.domain.mood.dynamics import BASELINE, Event, Temperament, advance, bounds
from limbica.domain.mood.emotions import LABELS, emotions_in, find_emotion
from limbica.domain.times import MINUTE
from tests.support.agent import ids

ENTITIES = itertools.count()


def dimensions(agent, **arguments):
    return agent.get_mood(**arguments)["dimensions"]


@pytest.mark.parametrize(
    ("label", "intensity", "expected"),
    [
        ("joy", 8, {"valence": 0.25, "arousal": 0.4}),
        ("Happy", 4, {"valence": 0.175, "arousal": 0.35}),
        ("frustrated", 8, {"valence": 0.0, "arousal": 0.5, "frustrationTolerance": 0.35}),
        ("betrayal", 8, {"trust": 0.25, "valence": -0.1}),
        ("looking forward", 8, {"anticipation": 0.5, "arousal": 0.4}),
        ("EXHAUSTED", 8, {"energy": 0.3, "frustrationTolerance": 0.4}),
    ],
)
def test_a_feeling_moves_the_mood_in_proportion(agent, label, intensity, expected):
    agent.record_emotional_state(label, intensity)
    assert dimensions(agent) == pytest.approx(BASELINE | expected)


def test_the_vocabulary_is_wide_and_reads_arcs():
    assert len(LABELS) >= 120
    assert all(find_emotion(label.upper()) is emotion for label, emotion in LABELS.items())
    named = emotions_in("Dread, then relief; not angry, a bit let down")
    assert [emotion.name for emotion in named] == ["fear", "relief", "letdown"]


def test_an_unknown_label_is_stored_and_moves_nothing(agent):
    reply = agent.record_emotional_state("joyy", 8)
    assert "joy" in reply["warning"].partition("Near labels")[2]
    assert dimensions(agent) == BASELINE
    assert ids(agent.recall_feeling("joyy")) == [reply["id"]]


def test_an_intensity_on_the_wrong_scale_gets_a_hint(agent):
    with pytest.raises(InvalidInputError, match=r"from 1 to 10 .*give 8"):
        agent.record_emotional_state("joy", 0.8)


def test_decay_closes_a_tenth_every_six_hours(agent, clock):
    agent.call("adjust_mood", set_to={"valence": 0.8})
    clock.advance(days=1)
    assert dimensions(agent)["valence"] == 0.5593
    assert dimensions(agent, at=clock.ago(hours=18))["valence"] == 0.73
    assert dimensions(agent, at=clock.ago(days=2)) == BASELINE


def test_a_repeat_within_the_hour_counts_for_less(agent, clock):
    agent.record_emotional_state("joy", 8)
    clock.advance(minutes=10)
    assert 0 < agent.record_emotional_state("delight", 8)["effect"]["valence"] < 0.1
    assert agent.record_emotional_state("curiosity", 8)["effect"]["curiosity"] == 0.15
    clock.advance(minutes=61)
    assert agent.record_emotional_state("joy", 8)["effect"]["valence"] == 0.15


@pytest.mark.parametrize("gap_minutes", [0, 1, 61])
def test_a_hundred_joys_do_not_saturate(gap_minutes):
    state = None
    for number in range(100):
        state = advance(state, Event(number * gap_minutes * MINUTE, "joy", 1.0), Temperament())
    assert 0.55 < state.dimensions["valence"] < 0.97


def test_the_words_follow_the_mood_and_come_back(agent, clock):
    assert agent.get_mood()["text"].startswith("I feel settled.")
    agent.record_emotional_state("anger", 9, "a private quarrel", person="Sam")
    mood = agent.get_mood()
    assert mood["mood"] == "irritable"
    assert "quarrel" not in mood["text"]
    clock.advance(days=3)
    assert agent.get_mood()["mood"] == "settled"


def test_why_gives_what_is_left_of_each_event(agent, clock):
    joy = agent.record_emotional_state("joy", 8, "shipped, on time")
    clock.advance(hours=6)
    [cause] = agent.get_mood()["why"]
    assert (cause["id"], cause["label"], cause["trigger"]) == (joy["id"], "joy", "shipped, on time")
    assert cause["effect"] == {"valence": 0.135, "arousal": 0.09}
    agent.call("adjust_mood", set_to={"valence": 0.0})
    assert {c["label"]: set(c["effect"]) for c in agent.get_mood()["why"]} == {
        "joy": {"arousal"},
        "adjustment": {"valence"},
    }
    clock.advance(days=25)
    assert agent.get_mood()["why"] == []


def test_warmth_is_kept_per_person_and_outlasts_the_mood(agent, clock):
    agent.record_emotional_state("gratitude", 8, person="Ana")
    hurt = agent.record_emotional_state("betrayal", 8, person="Bo")
    clock.advance(days=14)
    agent.record_emotional_state("warmth", 8, person="ana")
    people = agent.get_mood()["people"]
    assert people["ana"] > 0.25
    assert people["Bo"] < -0.2
    agent.undo_emotion(hurt["id"])
    assert list(agent.get_mood()["people"]) == ["ana"]


def test_a_memory_carries_the_mood_at_its_date_even_from_a_late_event(agent, clock):
    moment = agent.add_moment("The launch", date=clock.ago(days=10))
    agent.record_emotional_state("grief", 9, date=clock.ago(days=10, hours=1))
    assert agent.get_memory(moment["id"])["mood"] == "low"
    assert agent.add_moment("Today")["mood"] == "settled"


def test_a_feeling_is_recalled_with_the_memories_around_it(agent, clock):
    moment = agent.add_moment("The database went down", date=clock.ago(days=3, minutes=20))
    agent.add_moment("Lunch", date=clock.ago(days=1))
    fear = agent.record_emotional_state("terrified", 6, date=clock.ago(days=3))
    agent.record_emotional_state("joy", 6)
    [item] = agent.recall_feeling("scared")["items"]
    assert item["id"] == fear["id"]
    assert [memory["id"] for memory in item["memories"]] == [moment["id"]]


def test_the_trend_names_its_direction(agent, clock):
    agent.record_emotional_state("sadness", 9, date=clock.ago(days=6))
    agent.record_emotional_state("joy", 9, date=clock.ago(days=2))
    agent.record_emotional_state("fear", 9, date=clock.ago(days=30))
    trend = agent.get_emotional_trend()
    assert (trend["direction"], trend["emotions"]) == ("rising", {"joy": 1, "sadness": 1})


FEELINGS = st.lists(
    st.tuples(
        st.sampled_from(["joy", "pride", "anger", "betrayal", "warmth", "fatigue", "unknown"]),
        st.integers(1, 10),
        st.sampled_from([0, 0, 10, 45, 70, 600]),
        st.sampled_from([None, "Ana", "Bo"]),
    ),
    min_size=1,
    max_size=8,
)


@pytest.fixture
def live(open_agent, clock):
    """Gives a new entity these feelings, and returns its mood after undoing one of them."""

    def run(feelings, undo=None):
        agent = open_agent(f"life-{next(ENTITIES)}")
        stored = [
            agent.record_emotional_state(label, strength, date=clock.ago(minutes=ago), person=who)
            for label, strength, ago, who in feelings
        ]
        if undo is not None:
            agent.undo_emotion(stored[undo]["id"])
        mood = agent.get_mood()
        assert agent.get_mood() == mood
        agent.close()
        return mood["dimensions"], mood["people"], mood["text"]

    return run


@settings(max_examples=20)
@given(feelings=FEELINGS, data=st.data())
def test_the_order_of_arrival_does_not_matter(live, feelings, data):
    assert live(data.draw(st.permutations(feelings))) == live(feelings)


@settings(max_examples=20)
@given(feelings=FEELINGS, data=st.data())
def test_undo_equals_never_having_happened(live, feelings, data):
    undone = data.draw(st.integers(0, len(feelings) - 1))
    assert live(feelings, undo=undone) == live(feelings[:undone] + feelings[undone + 1 :])


AMOUNTS = st.dictionaries(st.sampled_from(list(BASELINE)), st.floats(-3, 3), max_size=3)
EVENTS = st.builds(
    Event,
    at=st.integers(0, 600 * MINUTE),
    emotion=st.sampled_from([emotion.name for emotion in LABELS.values()]),
    intensity=st.floats(0, 1),
    set_to=AMOUNTS,
    add=AMOUNTS,
    decay_steps=st.floats(0, 1),
    strains=st.booleans(),
    eases=st.floats(0, 1),
)
BASELINES = st.fixed_dictionaries({name: st.floats(*bounds(name)) for name in BASELINE})


@given(events=st.lists(EVENTS, max_size=40), baseline=BASELINES)
@example(events=[Event(0, "sadness", 1.0)], baseline=dict.fromkeys(BASELINE, 5e-324))
def test_every_dimension_stays_in_range(events, baseline):
    state = None
    for event in sorted(events, key=lambda event: event.at):
        state = advance(state, event, Temperament(baseline))
        assert all(bounds(name)[0] <= v <= bounds(name)[1] for name, v in state.dimensions.items())
