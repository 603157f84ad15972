"""Whether a text is one that a message says."""

import re

from limbica.language.prose import sentences

_LEAD_INS = {"and", "also", "but", "so", "oh", "plus"}


def is_said_in(text: str, message: str) -> bool:
    """Whether each of its sentences opens one of the message's, lead-ins and numbering aside.

    It is not enough that it lies within one: "never push to main" holds "push to main".
    """
    said = list(map(_words, sentences(message)))
    whole = [word for sentence in said for word in sentence]
    starts = {sum(map(len, said[:place])) for place in range(len(said))}
    for start in sorted(starts):
        while start < len(whole) and (whole[start] in _LEAD_INS or whole[start].isdigit()):
            starts.add(start := start + 1)
    wanted = list(filter(None, map(_words, sentences(text))))
    return bool(wanted) and all(
        any(whole[start : start + len(words)] == words for start in starts) for words in wanted
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
