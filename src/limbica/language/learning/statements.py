"""The notes that one message gives."""

from limbica.language import grammar
from limbica.language.learning.classifier import LIKELY, classify
from limbica.language.learning.context import passage_around, with_own_context
from limbica.language.learning.kinds import LONGEST, LONGEST_FACT, Statement
from limbica.language.learning.lasting import plain_statements, stated_part
from limbica.language.learning.own_voice import own_sentences
from limbica.language.learning.proposals import proposals
from limbica.language.learning.withdrawals import takes_back
from limbica.language.learning.wordings import rules, shared
from limbica.language.shorthand import spelled_out
from limbica.memo import KEPT_MESSAGES, memoized

_MOST_IN_A_MESSAGE = 12


@memoized(KEPT_MESSAGES)  # Each new note has the later messages on its subject read again.
def said_by_user(message: str) -> list[Statement]:
    lines = own_sentences(message)
    found: dict[int, Statement] = {}  # By the place of the sentence that gave it.
    free = set(range(len(lines)))
    for place, statement in plain_statements(lines):
        if place in free:
            span = with_own_context(lines, place, free, statement)
            texts = [statement.text if one == place else lines[one].text for one in span]
            found[place] = statement._replace(text=" ".join(texts))
            free -= set(span)
    slight = [one for place in sorted(free) if (one := _slight(lines[place].text))]
    for place, statement in sorted(proposals(lines, free), key=lambda pair: -pair[1].worth):
        if place in free:
            span = passage_around(lines, place, free)
            passage = " ".join(lines[one].text for one in span)
            found[place] = statement._replace(text=passage, core=statement.text)
            free -= set(span)
    in_order = [found[place] for place in sorted(found) if len(found[place].text) <= 2 * LONGEST]
    return (in_order + slight)[:_MOST_IN_A_MESSAGE]


def _slight(sentence: str) -> Statement | None:
    """A sentence that is worth a note only if it corrects or withdraws one."""
    stated = stated_part(sentence)
    if not stated or len(stated) > LONGEST_FACT or stated.endswith(":"):
        return None
    if classify(stated).bare > LIKELY or rules.FOR_NOW(stated):
        return None
    spelled, withdraws = spelled_out(stated), takes_back(stated)
    if withdraws or (grammar.tells_of_change(spelled) and not shared.NOT_MEANT(spelled)):
        return Statement("fact", stated, only_as_correction=True, withdraws=withdraws)
    return None
