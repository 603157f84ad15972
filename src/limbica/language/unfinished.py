"""Finding what an assistant says is left to do."""

from limbica.language import cues, grammar
from limbica.language.prose import leading, plain, sentences
from limbica.text import one_line

_CHARACTERS = 360
_SENTENCES = 3


def unfinished_in(reply: str) -> list[str]:
    """The sentences in which an assistant says that its work is not complete."""
    if not cues.UNFINISHED(prose := plain(reply)):
        return []
    found = (one_line(one) for one in sentences(prose) if cues.UNFINISHED(one))
    found = (one for one in found if len(one.split()) > 2)  # "Not implemented." names nothing.
    stated = (one for one in found if not (one.endswith(":") or grammar.is_question(one)))
    return [leading(one, _CHARACTERS) for one in stated][:_SENTENCES]
