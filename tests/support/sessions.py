"""Sessions with an assistant, taken in as an import would send them."""

from itertools import count

from limbica.domain.times import MINUTE, parse_time, to_iso
from limbica.text import digest

_NAMES = count()


def said(agent, *turns, project="shop", date=None, session=None, start=0, **options):
    """Import turns, which alternate from the user's unless one is (role, text) or an action.

    `start` is how many turns of the session were imported before. Returns its conversation's id.
    """
    session = session or f"session-{next(_NAMES)}"
    mind = agent.mind()
    at = parse_time(date, mind.zone, "date") if date else mind.now - 60 * MINUTE
    messages, role = [], "assistant"
    for number, turn in enumerate(turns, start):
        if isinstance(turn, dict):
            role, more = "assistant", {"text": "", "actions": [turn]}
        elif isinstance(turn, tuple):
            role, more = turn[0], {"text": turn[1]}
        else:
            role, more = "user" if role == "assistant" else "assistant", {"text": turn}
        place = {"key": digest(session, number), "date": to_iso(at + number), "session": session}
        messages.append(place | {"role": role} | more)
    talk = {"origin": digest(session), "source": "claude-code", "date": to_iso(at)}
    talk |= {"project": project, "messages": messages}
    agent.call("import_memories", conversations=[talk], **options)
    with agent.mind().reading() as tx:
        sql = "SELECT id FROM memories WHERE entity_id = :entity AND origin = :origin"
        return tx.value(sql, origin=talk["origin"])


def ran(command):
    return {"kind": "ran", "text": command}


def wrote(path):
    return {"kind": "wrote", "text": path}


def failed(error):
    return {"kind": "failed", "text": error}
