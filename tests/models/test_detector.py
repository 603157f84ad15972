import pytest

from limbica.domain.mood.appraisal import APPRAISALS, FeelingBudget
from limbica.domain.mood.emotions import find_emotion
from limbica.domain.times import DAY
from limbica.models.detector import SENSITIVITIES, Detector

QUIET = Detector()


def families(text, detector=QUIET):
    return [detection.family for detection in detector.detect(text)]


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("Thank you so much, that fixed it!", "connection"),
        ("I got the job!! So excited", "joy"),
        ("My mother passed away last night.", "sadness"),
        ("I am furious, you deleted my files!", "anger"),
        ("I'm really worried about the launch.", "fear"),
        ("I'm really curious how this works.", "curiosity"),
        ("I feel calm and relaxed today.", "calm"),
        ("I’ve been feeling so alone lately", "loneliness"),
        ("There is no one to talk to here.", "loneliness"),
        ("Long day. I'm completely exhausted.", "fatigue"),
        ("I haven't slept.", "fatigue"),
        ("Feeling energized and ready to go!", "energized"),
        ("```\nmake test\n```\nThanks a lot, it passes now!", "connection"),
    ],
)
def test_each_family_is_found(text, family):
    assert family in families(text)
    assert family in APPRAISALS


@pytest.mark.parametrize("sensitivity", SENSITIVITIES)
@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("I'm not happy with this", "joy"),
        ("I am not at all excited about it", "joy"),
        ("I'm not tired.", "fatigue"),
        ("I'm tired of writing YAML", "fatigue"),
        ("Remind me to stop if I'm tired", "fatigue"),
        ("The pool is exhausted.", "fatigue"),
        ("I don't feel lonely.", "loneliness"),
        ("I never feel calm", "calm"),
        ("The token is refreshed.", "energized"),
    ],
)
def test_what_is_denied_or_meant_otherwise_is_not_found(text, family, sensitivity):
    assert family not in families(text, Detector(sensitivity))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "restart the server",
        "I'm afraid the file is missing",
        "Great, now run the tests",
        "Write a sad poem about rain",
        "permission denied",
        "Kill the stuck worker, then check the happy path.",
        "What does this function return?",
        "I'd be happy to send a patch.",
        "> I love this, thank you so much!",
        'The ticket says "I hate this, it is terrible".',
        "Rename `thanks_so_much` and showHappyFace().",
        "```\nprint('I am so happy')\nthank you\n```",
        "2026-03-14 09:30:01 ERROR terrible, horrible failure",
        "const love = true; // I love this",
    ],
)
def test_jargon_code_logs_and_quotes_express_nothing(text):
    assert families(text) == []


def test_a_feeling_is_found_after_a_long_paste_and_its_words_are_named():
    text = "The job reads the queue and writes a row. " * 2000 + "\nThank you so much!"
    (detection,) = QUIET.detect(text)
    assert detection.passage.endswith("Thank you so much!")
    assert "thank" in detection.cues


def test_the_agent_feels_known_labels_and_never_anger():
    felt = {cause: find_emotion(response.label).family for cause, response in APPRAISALS.items()}
    distress = {cause: one for cause, one in felt.items() if one in ("anger", "fear", "sadness")}
    assert distress == {"outage": "fear"}  # That is its own worry, and mirrors nobody.


def test_a_conversation_runs_out_of_room_but_not_for_a_first_grief():
    room, thanks = FeelingBudget([]), APPRAISALS["connection"]
    assert 1 < sum(room.take(DAY - 2 + at, thanks, 1) for at in range(100)) <= 1.5
    assert room.take(DAY + 100, APPRAISALS["sadness"], 1) >= 0.4
    assert room.take(3 * DAY, thanks, 1) == thanks.intensity
