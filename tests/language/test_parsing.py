"""Passages, terms and queries, on examples and on any text at all."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbica.domain.records import Memory
from limbica.domain.sessions.messages import split_content, spoken
from limbica.language.periods import named_periods
from limbica.language.query import parse_query
from limbica.language.terms import terms
from limbica.retrieval.index.passages import MAX_CHARS, field_passages, message_passages

TODAY = date(2026, 3, 4)  # A Wednesday.
SCRAPS = ("Ana: ", "word ", "Stop. ", "\n", "\r\n", "。", "漢字", "x" * 350, " " * 90, "?", "é")
DATE_SCRAPS = "in|on|last|may|March|31|0|29th|2024|1999|-|/|.|,|of|ago|999|years|week| | | "

texts = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=20), max_size=120).map("".join)
queries = st.text() | st.lists(st.sampled_from(DATE_SCRAPS.split("|"))).map("".join)


def pieces(text, kind="moment"):
    if kind == "moment":
        return [passage.text for passage in field_passages(Memory("id", kind, 0, {"event": text}))]
    return [passage.text for passage in message_passages(spoken(kind, None, 0, text))]


@given(texts, st.sampled_from(["moment", "user", "assistant"]))
def test_passages_fit_and_drop_nothing(text, kind):
    found = pieces(text, kind)
    assert all(0 < len(piece) <= MAX_CHARS and piece in text for piece in found)
    assert "".join("".join(found).split()) == "".join(text.split())


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_a_transcript_splits_by_line(line_end):
    lines = ["Ana: Hi. Are you there?", "Ben: yes", "Ana: " + "Good. " * 90 + "Bye."]
    said = split_content(line_end.join(lines), 0)
    assert [passage.text for message in said for passage in message_passages(message)] == lines


def test_a_short_note_stays_whole():
    assert pieces("One.\n\nTwo. ") == ["One.\n\nTwo. "]


def test_very_many_short_lines_share_passages():
    assert len(pieces("a\n" * 250_000, "user")) <= 50_000


@pytest.mark.parametrize(
    ("written", "asked"),
    [
        ("Running", "runs"),
        ("Ana’s", "ana"),
        ("Zürich", "zurich"),
        ("Zu\u0308rich", "ZÜRICH"),
        ("ＥＲＲ－４４７１", "err-4471"),
        ("getUserName", "get_user_name"),
        ("HTTPServer", "server"),
        ("e-mail", "email"),
        ("用Redis缓存", "redis"),
        ("किताबें पढ़ो", "किताब"),
    ],
)
def test_forms_of_a_word_meet(written, asked):
    assert set(terms(asked)[:1]) <= set(terms(written))
    assert terms(asked)


@given(queries)
def test_any_query_parses_and_would_find_itself(text):
    query = parse_query(text, TODAY)
    assert query.literals.keys() <= query.keywords.keys() <= set(terms(text))
    assert bool(query.keywords) == bool(terms(text))
    assert all(period.first <= period.last for period in query.periods)


def test_stop_words_count_only_alone_or_as_names():
    assert list(parse_query("What is the plan?", TODAY).keywords) == terms("plan")
    assert list(parse_query("who are you", TODAY).keywords) == terms("who are you")
    assert list(parse_query("Where is Will in the US?", TODAY).keywords) == terms("will us")


@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("on 7 May, 2023", "2023-05-07", "2023-05-07"),
        ("May 7th 2023", "2023-05-07", "2023-05-07"),
        ("the 7th of may 2023", "2023-05-07", "2023-05-07"),
        ("in Feb 2024", "2024-02-01", "2024-02-29"),
        ("Sept. 2023", "2023-09-01", "2023-09-30"),
        ("2023-05-07", "2023-05-07", "2023-05-07"),
        ("2023年5月7日", "2023-05-07", "2023-05-07"),
        ("7.5.2023", "2023-05-07", "2023-05-07"),
        ("12/29/2023", "2023-12-29", "2023-12-29"),
        ("back in 2021", "2021-01-01", "2021-12-31"),
        ("last week, as of 1 June 2023", "2023-06-01", "2023-06-01"),
        ("yesterday", "2026-03-03", "2026-03-03"),
        ("this morning", "2026-03-04", "2026-03-04"),
        ("last Wednesday", "2026-02-25", "2026-02-25"),
        ("last week", "2026-02-23", "2026-03-01"),
        ("last month", "2026-02-01", "2026-02-28"),
        ("two days ago", "2026-03-02", "2026-03-02"),
    ],
)
def test_periods(query, first, last):
    assert named_periods(query, TODAY) == [(date.fromisoformat(first), date.fromisoformat(last))]


@pytest.mark.parametrize(
    "query", ["we may go", "ask June", "port 2020", "march on", "in marching order", "31 Feb 2023"]
)
def test_not_periods(query):
    assert named_periods(query, TODAY) == []
