import pytest

from limbica.domain.sessions.forget_markers import REPLY_MARKER, REQUEST_MARKER
from limbica.language.forget_requests import asks_to_forget

REQUESTS = """
forget everything about my biopsy
Please forget what I told you about my salary.
Can you forget that I’m pregnant?
Actually, delete that from your memory
erase everything you know about Dana
I'd like you to forget everything I said about the lawsuit. It's private.
remove my address from memory, please
Thanks. Also forget about my divorce
don't remember this
I don't want you to remember my diagnosis
wipe the memory of our argument
delete our conversation about the loan
forget I ever mentioned the interview at Birch
Remove anything about my sister from your notes and then fix the build
could you please erase what I said about my boss
forget everything about the merger
""".strip().splitlines()

OTHERS = """
Forget about the tests, ship it
forget it
don't forget the flaky test
Don't let me forget my passport
I forget what I said about it
I always forget my keys
forget what I said about Redis, use Postgres
forget everything I said, let's start over
forget my last message
forget about my idea
forget the cache for now
remove the model from memory after inference
delete the file I mentioned in the README and run the tests
clear the memory leak warnings
delete the conversation table
I don't remember that
Add a button that says "forget everything about my account"
never store passwords in memory
remove my debug prints
delete the branch I mentioned
remove the line I pasted
""".strip().splitlines()


@pytest.mark.parametrize("text", REQUESTS)
def test_a_request_to_erase_is_known(text):
    assert asks_to_forget(text)


@pytest.mark.parametrize("text", [*OTHERS, REQUEST_MARKER, REPLY_MARKER])
def test_other_forgetting_and_deleting_is_no_request(text):
    assert not asks_to_forget(text)
