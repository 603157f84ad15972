"""What the heuristics are known to get wrong. Each case asserts the right result.

Mend one by a general means, and not by adding its words to a pattern. Then move it to a test.
"""

import pytest

from limbica.language.updates import Claims, corrects

pytestmark = pytest.mark.xfail(strict=True, raises=AssertionError)


@pytest.mark.parametrize(("older", "newer"), [("I live in Berlin", "I moved to Madrid")])
def test_a_correction_that_shares_no_word_with_what_it_corrects(older, newer):
    assert corrects(Claims(older), Claims(newer))
