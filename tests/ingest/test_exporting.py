"""An export, and the import of it."""

import base64
import io
import itertools
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from limbica.domain.errors import InvalidInputError
from limbica.domain.records import SEARCHABLE_TYPES
from limbica.ingest import exporting
from limbica.ingest.readers import memory_file
from limbica.operations.core.caller import Caller
from limbica.text import is_blank, one_line
from tests.ingest.samples import TALK, WRITERS
from tests.support.transcript_files import capture_files, write_work

TYPES = (*SEARCHABLE_TYPES, "trace", "emotional_state")
AWKWARD = [
    "---",
    "\n---\n",
    "\r\n",
    "\r",
    "\n",
    " ",
    "../",
    "CON",
    "[[x]]",
    "# ",
    "a: b",
    "no",
    "1.10",
]
AWKWARD += [
    "null",
    "~",
    "<!-- limbica-message {} -->\n",
    "\\",
    "\nUser: ",
    "```",
    "\x85",
    "\u2028",
    "'",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=8), min_size=1, max_size=5)
texts = texts.map("".join).filter(lambda text: not is_blank(one_line(text)))
maybe = st.none() | texts
dates = st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001
dates = dates.map(datetime.isoformat)
phrases = st.lists(texts, max_size=3)
roles = st.sampled_from(["user", "assistant"])
message = st.fixed_dictionaries({"role": roles, "text": texts, "speaker": maybe, "date": dates})


def write(name, **arguments):
    labels = {"date": dates, "project": maybe, "person": maybe}
    return st.tuples(st.just(name), st.fixed_dictionaries(labels | arguments))


writes = st.one_of(
    write("add_moment", event=texts, tags=phrases, pinned=st.booleans()),
    write("add_insight", content=texts),
    write("add_decision", decision=texts, context=maybe, tags=phrases),
    write("record_session", summary=texts, where_left_off=maybe, open_threads=phrases),
    write("add_wisdom", summary=texts, context_boundaries=maybe, confidence=st.floats(0, 1)),
    write("capture_inner_state", narrative_kernel=texts, retrieval_keys=phrases),
    write("archive_conversation", title=texts, summary=maybe, content=texts),
    write("archive_conversation", title=texts, messages=st.lists(message, min_size=1, max_size=4)),
)


def export(agent, folder, **options):
    return exporting.export(Caller(agent.call), folder, str, **options)


def everything(agent):
    found = {}
    for kind in TYPES:
        for record in agent.list_memories(type=kind, limit=100)["items"]:
            if kind == "conversation":
                for as_messages in (False, True):
                    record |= agent.get_conversation(id=record["id"], as_messages=as_messages)
            found[record["id"]] = record
    return found


@pytest.fixture
def copy_of(open_agent, take_in, tmp_path):
    numbers = itertools.count()

    def round_trip(agent):
        number = next(numbers)
        export(agent, tmp_path / f"export-{number}")
        copy = open_agent(f"home/copy-{number}")
        take_in(tmp_path / f"export-{number}", call=copy.call)
        return copy

    return round_trip


sources = itertools.count()


@settings(max_examples=30)
@given(st.lists(writes, min_size=1, max_size=6))
def test_an_export_imports_as_the_same_memories(open_agent, copy_of, tmp_path, steps):
    agent = open_agent(f"home/source-{next(sources)}")
    for name, arguments in steps:
        agent.call(name, arguments)
    assert len(everything(agent)) == len(steps)
    assert everything(copy_of(agent)) == everything(agent)
    for path in tmp_path.glob("export-*/*/*"):
        assert re.fullmatch(r"[\w-]+\.md", path.name)
        assert len(path.name.encode()) < 100


def test_links_learning_feelings_and_the_self_come_along(agent, take_in, copy_of, tmp_path):
    said = [("user", "Never run npm in this repo. Don't let me forget the flaky test."), *TALK[1:]]
    session = WRITERS["codex"](tmp_path, said)
    take_in(session)
    thread, rule = sorted(agent.get_learned()["items"], key=lambda n: n["type"], reverse=True)
    agent.close_thread(id=thread["id"])
    agent.release_messages(id=rule["learned"]["source"]["id"], messages=[2])
    old = agent.add_moment(event="The wifi is Larch")
    agent.add_moment(event="The wifi is Rowan", supersedes=old["id"])
    recorded = agent.record_session(summary="Baked", open_threads=["Order rye", "Mend the door"])
    agent.close_thread(id=f"{recorded['id']}#1")
    agent.record_emotional_state(primary_state="pride", intensity=9, contributing_factors="Launch")
    agent.set_profile(section="values", name="Care", text="Measure twice.")
    Image.new("RGB", (4, 3)).save(picture := io.BytesIO(), "PNG")
    shot = agent.store_screenshot(
        image=base64.b64encode(picture.getvalue()).decode(), description="A"
    )

    copy = copy_of(agent)
    expected = everything(agent)
    for note in (thread, rule):
        expected[note["id"]]["learned"]["by"] = "agent"  # Anyone can write such files.
    del expected[rule["id"]]["learned"]["guards"]
    assert everything(copy) == expected
    assert copy.get_profile() == agent.get_profile()
    assert copy.get_learned(kind="thread") == agent.get_learned(kind="thread")
    assert copy.get_mood()["dimensions"] == agent.get_mood()["dimensions"]
    assert copy.get_image(id=shot["id"])["width"] == 4
    assert copy.search_memories(query="wifi")["items"][0]["text"] == "The wifi is Rowan"
    assert take_in(session, call=copy.call) == {"known": 1}
    copy.release_memory(id=rule["learned"]["source"]["id"])
    assert rule["id"] not in everything(copy)


def test_an_episode_and_its_strain_come_along(agent, copy_of, clock, tmp_path):
    error = "ModuleNotFoundError: No module named 'quince'"
    failing = [("ran", "make build", error), ("wrote", "setup.cfg")] * 3
    steps = [("user", "Build it"), *failing, ("ran", "make build"), ("assistant", "Done.")]
    capture_files(agent, write_work(tmp_path / "s.jsonl", steps, clock))
    assert agent.list_memories(type="emotional_state")["items"]
    copy = copy_of(agent)
    assert everything(copy) == everything(agent)
    assert copy.get_mood()["dimensions"] == agent.get_mood()["dimensions"]
    assert "setup.cfg" in copy.call("get_past_fix", error=error, project="billing")["text"]


def test_a_long_conversation_comes_in_parts(agent, copy_of, monkeypatch):
    monkeypatch.setattr(memory_file, "_PART_MESSAGES", 70)
    said = [{"role": "user", "text": f"Line {n}"} for n in range(450)]
    agent.archive_conversation(title="Long", messages=said)
    assert everything(copy_of(agent)) == everything(agent)


def test_importing_again_doubles_nothing_and_restores_nothing(agent, take_in, copy_of, tmp_path):
    kept, gone = (agent.add_moment(event=text)["id"] for text in ("Kept", "Gone"))
    copy = copy_of(agent)
    copy.release_memory(id=gone)
    assert take_in(tmp_path / "export-0", call=copy.call) == {"known": 1, "released": 1}
    assert take_in(tmp_path / "export-0") == {"known": 2}
    assert list(everything(copy)) == [kept]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_an_export_that_was_saved_again(agent, open_agent, take_in, tmp_path, encoding, newline):
    agent.add_moment(event="Café\nopens", tags=["a"])
    agent.archive_conversation(title="T", content="Ann: olá\nthere\nBen: hi")
    export(agent, tmp_path / "out")
    for path in tmp_path.glob("out/*/*.md"):
        path.write_text(path.read_text("utf-8"), encoding, newline=newline)
    take_in(tmp_path / "out", call=(copy := open_agent("home/copy")).call)
    assert everything(copy) == everything(agent)


def test_exporting_again_touches_only_its_own_unchanged_files(agent, tmp_path):
    ids = {text: agent.add_moment(event=text)["id"] for text in ("secret", "annotated", "plain")}
    export(agent, root := tmp_path / "vault")
    [annotated] = root.glob("moments/*annotated*")
    annotated.write_text("my own words")
    (root / "moments" / "mine.md").write_text("mine")
    agent.release_memory(id=ids["secret"])
    report = export(agent, root)
    assert (report["removed"], report["edited"]) == (1, [f"moments/{annotated.name}"])
    assert annotated.read_text() == "my own words"
    assert len(list(root.glob("moments/*"))) == 3
    assert not any("secret" in path.read_text() for path in root.rglob("*") if path.is_file())


def test_a_damaged_file_is_named_and_the_rest_is_read(agent, open_agent, take_in, tmp_path):
    for text in ("good", "bad"):
        agent.add_moment(event=text)
    export(agent, tmp_path / "out")
    [bad] = tmp_path.glob("out/*/*-bad-*")
    bad.write_text(re.sub("date: .*", "date: soon", bad.read_text()))
    with pytest.raises(InvalidInputError, match=rf"{bad.name}: date must be"):
        take_in(tmp_path / "out", call=(copy := open_agent("home/copy")).call)
    assert [one["event"] for one in everything(copy).values()] == ["good"]
