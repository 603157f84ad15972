import pytest

from limbica.domain.errors import InvalidInputError, NotFoundError
from limbica.domain.mood.dynamics import BASELINE
from limbica.domain.recall import emotional_match
from tests.support.agent import ids
from tests.support.processes import cli_call, run_cli

OUTAGE = "The production database went down at midnight and we restored it from a backup by dawn."
FUNERAL = "Sam told me that their old dog had died, and we sat with it for a long time."
GARDEN = "We planned the spring garden together and chose tomatoes and basil."


@pytest.fixture
def lived(agent):
    arcs = {OUTAGE: "dread, then relief", FUNERAL: "grief", GARDEN: "contentment"}
    return {story: agent.capture_inner_state(story, arc)["id"] for story, arc in arcs.items()}


def test_a_new_trace(agent):
    trace = agent.capture_inner_state(OUTAGE, retrieval_keys="pager, midnight")
    assert (trace["accessibility"], trace["intensity"], trace["links"]) == (1, 5, [])
    assert (trace["protected"], trace["formative"]) == (False, False)
    assert (trace["original_narrative"], trace["retrieval_keys"]) == (OUTAGE, ["pager", "midnight"])
    assert ids(agent.search_memories("database")) == []


def test_a_trace_takes_its_feeling_from_the_mood(agent):
    agent.record_emotional_state("worried", 7)
    assert agent.capture_inner_state(OUTAGE)["emotional_arc"] == "fear"


def test_the_four_outcomes(agent, lived):
    full = agent.ecphoric_recall("the night the database crashed and we restored the backup")
    assert (full["outcome"], full["trace"]["narrative_kernel"]) == ("full", OUTAGE)
    assert set(full["scores"]) == {
        "meaning",
        "emotion",
        "keys",
        "context",
        "accessibility",
        "recency",
    }

    agent.capture_inner_state("We planned the autumn garden together and chose kale.", "calm")
    partial = agent.ecphoric_recall("planning a garden")
    assert partial["outcome"] == "partial"
    assert partial["trace"]["fragments"]
    assert "narrative_kernel" not in partial["trace"]

    familiar = agent.ecphoric_recall("quarterly tax forms", feeling="heartbroken")
    assert familiar["outcome"] == "familiar"
    assert familiar["trace"] == {"id": lived[FUNERAL], "emotional_arc": "grief"}

    nothing = agent.ecphoric_recall("quarterly tax forms")
    assert (nothing["outcome"], nothing["trace"]) == ("nothing", None)


def test_alike_labels_and_arcs_match():
    assert emotional_match("terrified", "terrified") > emotional_match("scared", "terrified") > 0.7
    assert emotional_match("relieved", "dread, then relief") > 0.7
    assert emotional_match("scared", "joy") < 0.1
    assert emotional_match("saudade", "Saudade") == 1


def test_feeling_keys_and_context_tell_like_traces_apart(agent):
    story = "We gave the demo to the client."
    afraid = agent.capture_inner_state(story, "terrified")
    keyed = agent.capture_inner_state(story, "calm", retrieval_keys=["blue projector"])
    placed = agent.capture_inner_state(story, "calm", task_context="billing rewrite")
    assert ids(agent.check_resonance("the demo", feeling="scared"))[0] == afraid["id"]
    assert ids(agent.check_resonance("that blue projector"))[0] == keyed["id"]
    assert ids(agent.check_resonance("the demo", task_context="billing"))[0] == placed["id"]


def test_resonance_changes_nothing_and_with_no_cue_uses_the_mood(agent, lived, clock):
    agent.record_emotional_state("sadness", 7)
    clock.advance(hours=1)
    before = agent.list_memories("trace"), agent.get_mood()
    assert ids(agent.check_resonance())[0] == lived[FUNERAL]
    assert ids(agent.check_resonance("tomatoes and basil"))[0] == lived[GARDEN]
    assert (agent.list_memories("trace"), agent.get_mood()) == before


def test_a_full_recall_echoes_how_it_ended_and_rumination_stops(agent, clock):
    agent.capture_inner_state(FUNERAL, "love, then grief", intensity=10)
    valences = [BASELINE["valence"]]
    for _ in range(100):
        assert agent.ecphoric_recall(FUNERAL)["outcome"] == "full"
        valences.append(agent.get_mood()["dimensions"]["valence"])
    assert valences[0] - valences[1] > valences[1] - valences[2] > 0
    assert valences[-1] > -0.15
    assert len(agent.list_memories("trace")["items"]) == 1


def test_releasing_a_trace_takes_its_echo(agent, lived):
    agent.ecphoric_recall(FUNERAL)
    agent.release_memory(lived[FUNERAL])
    assert agent.get_mood()["dimensions"] == BASELINE


def test_a_strong_feeling_with_a_cause_leaves_a_trace_until_undone(agent):
    agent.record_emotional_state("joy", 4, "a tidy commit")
    agent.record_emotional_state("joy", 9)
    strong = agent.record_emotional_state("pride", 9, "the launch went well", person="Sam")
    [trace] = agent.list_memories("trace")["items"]
    assert (trace["narrative_kernel"], trace["emotional_arc"]) == ("the launch went well", "pride")
    assert (trace["intensity"], trace["person"]) == (9, "Sam")
    agent.undo_emotion(strong["id"])
    with pytest.raises(NotFoundError):
        agent.get_memory(trace["id"])


def test_retelling_keeps_every_version(agent, lived):
    agent.reconsolidate_trace(lived[OUTAGE], "A second telling.")
    trace = agent.reconsolidate_trace(lived[OUTAGE], "A lighthouse keeper taught me patience.")
    assert trace["original_narrative"] == OUTAGE
    assert [version["narrative_kernel"] for version in trace["versions"]] == [
        OUTAGE,
        "A second telling.",
    ]
    assert ids(agent.check_resonance("the lighthouse keeper"))[0] == trace["id"]
    with pytest.raises(InvalidInputError, match="reconsolidate_trace"):
        agent.update_memory(trace["id"], summary="x")


def test_the_recall_and_dream_commands(embedder):
    cli_call("capture_inner_state", narrative_kernel=OUTAGE, emotional_arc="relief")
    assert OUTAGE in run_cli("recall", "the database went down at midnight").stdout
    assert "dream" in run_cli("dream").stdout


def test_a_key_brings_its_trace_back_but_one_word_of_another_story_does_not(agent, lived):
    story = "I deleted the wrong one and lost a day of Leo's work"
    agent.capture_inner_state(story, "shame", retrieval_keys="git, branch, purple walrus")
    assert agent.ecphoric_recall("purple walrus")["trace"]["narrative_kernel"] == story
    assert agent.ecphoric_recall("a tree branch fell in the storm")["outcome"] != "full"
