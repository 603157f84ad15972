# ruff: noqa: E501 - a case is easier to read on one line.

import pytest

from limbica.domain.sessions.errors import pasted_errors, signature_of, tool_errors


def is_same(first, second):
    return signature_of(tool_errors(first)[0]).is_in(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Error: connect ECONNREFUSED 10.0.3.7:6379", "Error: connect ECONNREFUSED 10.1.9.2:6380"),
        ("KeyError: 'vendor_id'", "2026-05-01 10:02:11 worker-3 KeyError: 'vendor_id'"),
        ("psycopg.errors.DeadlockDetected: deadlock detected", "ERROR:  deadlock detected"),
        (
            "src/a.ts(28,2): error TS2739: Type 'Cart' is missing the property total",
            "lib/b.ts(7,11): error TS2739: Type 'Cart' is missing the property total",
        ),
        (
            "OSError: cannot lock /tmp/run-81/a.lock held by pid 4121 at 0x7f3a10",
            "OSError: cannot lock /var/run-9/a.lock held by pid 7 at 0x55aa01",
        ),
        (
            "job 3f2b8c1e-9d4a-4b7e-8a6f-1c2d3e4f5a6b failed: schema registry unreachable after 3 tries",
            "job aaaabbbb-cccc-4ddd-8eee-ffff00001111 failed: schema registry unreachable after 12 tries",
        ),
        ("Error: lease for tenant deadbeefcafe expired early", "Error: lease for tenant 0a1b2c3d4e5f expired early"),
        ("panic: assignment to entry in nil map", "panic: assignment to entry in nil map [recovered]"),
        ("Segmentation fault (core dumped)", "run.sh: line 4: 881 Segmentation fault (core dumped) ./a"),
    ],
)  # fmt: skip
def test_an_error_is_known_with_other_numbers_and_places(first, second):
    assert is_same(first, second)
    assert is_same(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("KeyError: 'vendor_id'", "KeyError: 'price'"),
        ("KeyError: 'vendor'", "add a vendor"),
        ("ModuleNotFoundError: No module named 'yaml'", "ModuleNotFoundError: No module named 'lxml'"),
        ("ECONNREFUSED 10.0.3.7:6379", "ECONNREFUSED 10.0.3.7:5432"),
        ("Error: upstream answered with status 401", "Error: upstream answered with status 503"),
        ("TypeError: bad operand given", "ValueError: bad operand given"),
        ("ERROR: deadlock detected", "how is a deadlock detected in general?"),
    ],
)  # fmt: skip
def test_another_error_is_not_taken_for_it(first, second):
    assert not is_same(first, second)


@pytest.mark.parametrize(
    "text",
    ["Exit code 1", "1 failed, 12 passed in 0.3s", "AssertionError: assert 1 == 2", "npm ERR! code ELIFECYCLE"],
)  # fmt: skip
def test_an_error_that_anything_could_cause_has_no_signature(text):
    assert tool_errors(text) == []


def test_code_that_names_an_error_is_none():
    assert (
        pasted_errors("try:\n    go()\nexcept KeyError: pass\nraise ValueError('Error: bad')") == []
    )
