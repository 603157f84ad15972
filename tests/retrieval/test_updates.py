"""Which statements correct which. The pairs are model-labelled."""

import pytest

from limbica.language.updates import Claims, corrects, repeats

CORRECTIONS = [
    ("Use pnpm", "Use bun"),
    ("we use yarn, not npm", "we're switching from yarn to pnpm"),
    ("the API listens on port 8080", "the API listens on port 9443"),
    ("staging is on port 8080", "staging moved to 9443"),
    ("standup is at 9:30", "standup got moved to 10:15"),
    ("the release is on March 3", "we pushed the release to March 10"),
    ("the page size is 100", "raise the page size to 250"),
    ("Dana owns the billing service", "Luis has billing now"),
    ("I live in Berlin", "I live in Madrid now"),
    ("always squash commits before merging", "never squash commits before merging"),
    ("indent with tabs", "use spaces instead of tabs"),
    ("the timeout is 30 seconds", "actually the timeout is 45 seconds"),
]
BOTH_HOLD = [
    ("Use pnpm", "Use TypeScript"),
    ("Use SQLite for the tests", "Use Postgres in production"),
    ("never run db:push against staging", "staging moved to 9443"),
    ("never run npm in this repo", "we're switching from pnpm to bun"),
    ("staging is on port 8080", "production is on port 443"),
    ("Invoice 1050 was sent to customer 50", "Invoice 1051 was sent to customer 51"),
    ("Room 12 is free", "Room 14 is free"),
    ("the dentist is on 17 December", "the flight got moved to January 8"),
    ("Dana owns the billing service", "Luis owns the search service"),
    ("staging is on port 8080", "has staging moved to 9443?"),
    ("I am allergic to peanuts", "I am allergic to shellfish"),
    ("my sister lives in Leeds", "I moved to Madrid"),
]


@pytest.mark.parametrize(("older", "newer"), CORRECTIONS)
def test_a_correction_is_seen(older, newer):
    assert corrects(Claims(older), Claims(newer))
    assert set(Claims(older).keys) & set(Claims(newer).keys)
    assert not repeats(Claims(older), Claims(newer))


@pytest.mark.parametrize(("older", "newer"), BOTH_HOLD)
def test_another_fact_is_no_correction(older, newer):
    assert not corrects(Claims(older), Claims(newer))
    assert not repeats(Claims(older), Claims(newer))
