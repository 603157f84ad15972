import pytest

from limbica.domain.sessions.commands import changes_something, does_the_same, only_checks


@pytest.mark.parametrize("runner", ["pytest", "npm test", "npx jest", "rspec", "npx mocha"])
def test_a_run_of_tests_is_a_check_and_covers_a_narrower_one(runner):
    assert only_checks(runner)
    assert not changes_something(runner)
    assert does_the_same(runner, f"{runner} cart")
    assert not does_the_same(f"{runner} cart", runner)
