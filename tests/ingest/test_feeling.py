import json
import shutil
from datetime import timedelta

import pytest

from limbica.domain.errors import StoreError
from limbica.domain.injected import BLOCK_BEGIN, BLOCK_END
from limbica.ingest import feeling, sources
from tests.ingest import samples
from tests.ingest.samples import START, TALK, WRITERS

THANKS = ("user", "Thank you so much!")
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def session(tmp_path, talk, name="s", **options):
    rows = samples.claude_code_rows(talk, session=name, **options)
    return samples.write_rows(tmp_path / f"{name}.jsonl", rows)


def feelings(agent):
    return agent.list_memories(type="emotional_state", limit=100)["items"]


@pytest.mark.parametrize("name", WRITERS)
def test_thanks_bring_warmth_at_the_time_of_the_message(agent, encode, tmp_path, name):
    result = encode(WRITERS[name](tmp_path))
    [event] = result["events"]
    assert (result["messages"], result["skipped"]) == (3, 0)
    assert (event["label"], event["trigger"]) == ("warmth", TALK[2][1])
    assert event["date"] == "2026-03-14T09:32:00Z"
    assert agent.get_mood()["people"]["user"] > 0
    assert feelings(agent)[0]["source"] == event["source"]


@pytest.mark.parametrize(
    "text",
    [
        "I am furious with my landlord.",
        "My mother passed away last night. Thank you for listening.",
        "I'm terrified about tomorrow.",
    ],
)
def test_anger_grief_and_fear_bring_concern(agent, encode, tmp_path, text):
    assert [e["label"] for e in encode(session(tmp_path, [("user", text)]))["events"]] == [
        "concern"
    ]
    mood = agent.get_mood()
    assert mood["dimensions"]["frustrationTolerance"] == mood["baseline"]["frustrationTolerance"]


def test_negation_jargon_and_the_agents_own_words_move_nothing(encode, tmp_path):
    texts = ["I'm not angry about it", "restart the server", "permission denied"]
    talk = [*(("user", text) for text in texts), ("assistant", "I am so happy, thank you!")]
    result = encode(session(tmp_path, talk))
    assert (result["messages"], result["events"]) == (4, [])


def test_a_rebuke_is_felt_when_typed_and_not_when_pasted(encode, tmp_path):
    said = "You broke the build again."
    talk = [("user", f"Draft a reply to this message:\n\n{said}"), ("user", said)]
    events = encode(session(tmp_path, talk))["events"]
    assert [(event["label"], event["trigger"]) for event in events] == [("regret", said)]


@pytest.mark.parametrize(
    "question",
    [
        "how come this isn't working now at all?",
        "how to do the same but using psql instead of pg_dump?",
    ],
)
def test_a_question_after_a_rebuke_brings_neither_relief_nor_regret(encode, tmp_path, question):
    talk = [("user", "You broke the build again."), ("assistant", "Done."), ("user", question)]
    assert [event["label"] for event in encode(session(tmp_path, talk))["events"]] == ["regret"]


def test_old_history_does_not_jolt_todays_mood(agent, encode, tmp_path):
    assert encode(session(tmp_path, [THANKS] * 5, start=START - timedelta(days=60)))["events"]
    mood = agent.get_mood()
    assert mood["dimensions"] == mood["baseline"]


def test_one_conversation_moves_the_mood_only_so_far_however_it_arrives(agent, encode, tmp_path):
    for length in range(5, 100, 10):
        encode(session(tmp_path, [THANKS] * length))
    assert sum(feeling["intensity"] for feeling in feelings(agent)) <= 15
    assert encode(session(tmp_path, [THANKS], "other"))["events"][0]["intensity"] == 0.6


def test_a_trigger_is_short_and_holds_no_piece_of_a_secret(encode, tmp_path):
    texts = [
        f"Thank you so much! {'ok ' * 30}{TOKEN} more",
        f"Thank you! {TOKEN} {'go on. ' * 200}",
    ]
    events = encode(session(tmp_path, [("user", text) for text in texts]))["events"]
    assert [len(event["trigger"]) <= 120 for event in events] == [True, True]
    assert "ghp_" not in json.dumps(events)


def test_two_sessions_that_grow_in_turn_count_each_message_once(agent, encode, tmp_path):
    texts = {
        tmp_path / f"{name}.jsonl": session(tmp_path, [THANKS] * 3, name).read_text()
        for name in "ab"
    }
    counted = 0
    for share in (0.4, 0.5, 0.9, 1):  # All but the last cut a line in two.
        for path, text in texts.items():
            path.write_text(text[: int(len(text) * share)])
            counted += encode(*texts)["messages"]
    assert (counted, len(feelings(agent))) == (6, 6)


@pytest.mark.parametrize("name", WRITERS)
def test_a_copy_counts_for_nothing_and_growth_for_itself(encode, tmp_path, name):
    path = WRITERS[name](tmp_path)
    encode(path)
    assert encode(shutil.copy(path, path.with_stem("copy")))["messages"] == 0
    assert encode(WRITERS[name](tmp_path, [*TALK, THANKS]))["messages"] == 1


def test_openclaws_move_to_sqlite_counts_nothing_again(encode, tmp_path):
    encode(WRITERS["openclaw"](tmp_path))
    assert encode(WRITERS["sqlite"](tmp_path))["messages"] == 0


def test_a_run_with_nothing_new_opens_no_transcript(encode, tmp_path, monkeypatch):
    paths = [WRITERS[name](tmp_path) for name in ("codex", "sqlite", "zip")]
    encode(*paths)
    monkeypatch.setattr(sources, "reader_for", pytest.fail)
    assert encode(*paths)["messages"] == 0


@pytest.mark.parametrize("reaches_store", [False, True])
def test_a_crash_loses_nothing_and_doubles_nothing(
    agent, encode, tmp_path, monkeypatch, reaches_store
):
    monkeypatch.setattr(feeling, "_BATCH_MESSAGES", 2)
    commits = []

    def crashing(name, arguments):
        commits.extend([name] * (name == "count_messages"))
        if len(commits) < 2:
            return agent.call(name, arguments)
        if reaches_store:
            agent.call(name, arguments)
        raise StoreError("The connection broke.")

    path = session(tmp_path, [THANKS] * 5)
    with pytest.raises(StoreError):
        encode(path, call=crashing)
    assert encode(path)["messages"] == (1 if reaches_store else 3)
    assert len(feelings(agent)) == 5


@pytest.mark.parametrize("name", ["claude-code", "openclaw", "plain"])
def test_our_own_text_makes_no_event_and_no_memory(agent, encode, take_in, tmp_path, name):
    agent.record_emotional_state(primary_state="joy", intensity=9)
    agent.archive_conversation(title="Earlier", content="User: Thanks, I love it!\nAssistant: Yay")
    echoes = [
        agent.get_startup()["text"],
        f"{BLOCK_BEGIN}\nUser: I am so happy!\n{BLOCK_END}",
        agent.get_mood()["text"],
        "✅ valence: 0.20 → 0.35 (delta: +0.15)\n🎭 Logged emotion: joy (intensity: 0.8)",
        "🎭 Current Emotional State:\nOverall mood: very cheerful\nConnection: very warm",
        "Mood: joy | V:0.25 A:0.40 C:0.40 Cu:0.50 E:0.50 An:0.30 T:0.50",
    ]
    talk = [turn for text in echoes for turn in (("user", text), ("assistant", "Noted."))]
    path = WRITERS[name](tmp_path, talk * 20)
    assert (encode(path)["events"], list(take_in(path))) == ([], ["left_out"])


@pytest.mark.parametrize("import_first", [True, False])
def test_releasing_a_conversation_takes_its_feelings(
    agent, encode, take_in, tmp_path, import_first
):
    path = session(tmp_path, TALK)
    for step in (take_in, encode)[:: 1 if import_first else -1]:
        step(path)
    released = agent.release_memory(id=agent.get_conversations()["items"][0]["id"])
    assert len(released["derived_released"]) == 1
    assert encode(session(tmp_path, [*TALK, THANKS]))["events"] == feelings(agent) == []
