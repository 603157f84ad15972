"""Whether a script sent a prompt, so that it teaches nothing."""

from limbica.language.learning.lasting import BRIEF_MESSAGE
from limbica.language.learning.own_voice import casts_a_role
from limbica.language.learning.statements import said_by_user

_ASIDE = 30


def reads_as_a_script(prompt: str) -> bool:
    """Of a prompt that opens a headless session, as those of scripts and of some people do.

    A script's sets a role, or is long, or gives rules beside its task.
    """
    if len(prompt) > BRIEF_MESSAGE or casts_a_role(prompt):
        return True
    stated = [one for one in said_by_user(prompt) if one.is_plain]
    is_all_of_it = len(stated) == 1 and len(prompt) - len(stated[0].text) <= _ASIDE
    return any(one.kind == "rule" for one in stated) and not is_all_of_it
