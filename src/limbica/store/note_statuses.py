"""The part of a migration that SQL cannot do: judging the notes of earlier versions again."""

import json
from datetime import UTC, date

from limbica.domain.records import DOUBTED, Json
from limbica.domain.times import find_zone, local_day, parse_time, to_iso
from limbica.store.database import Transaction

_HABIT_SESSIONS = 5


def judge_notes(tx: Transaction) -> None:
    """A note stays active if today's rules would make it so, or if it is pinned. None goes."""
    rows = tx.rows(
        """SELECT m.entity_id, m.seq, m.date, m.fields, m.superseded_by, e.timezone
           FROM memories m JOIN entities e ON e.id = m.entity_id
           WHERE m.learned IS NOT NULL AND m.learned <> 'thread'"""
    )
    for owner, seq, said_at, stored, successor, timezone in rows:
        fields, place = json.loads(stored), {"owner": owner, "seq": seq}
        learned = fields["learned"]
        if learned["by"] == "user":
            learned["until"] = _end_of(learned, said_at, timezone)
            if not (fields.get("pinned") or successor or _is_plain(tx, owner, seq, fields)):
                sessions = tx.value(
                    """SELECT count(DISTINCT conversation) FROM sayings
                       WHERE entity_id = :owner AND seq = :seq""",
                    **place,
                )
                is_habit = sessions >= _HABIT_SESSIONS
                learned |= {"habit": True} if is_habit else {"status": "proposed"}
                fields |= {} if is_habit else {"_doubted": True}
            tx.run(
                """UPDATE memories SET fields = :fields, learned = :learned
                   WHERE entity_id = :owner AND seq = :seq""",
                fields=json.dumps(fields, ensure_ascii=False),
                learned=DOUBTED if "_doubted" in fields else learned["kind"],
                **place,
            )
        _retire_wisdom(tx, place)


def _is_plain(tx: Transaction, owner: int, seq: int, fields: Json) -> bool:
    from limbica.language.learning.statements import said_by_user
    from limbica.language.overlap import holds

    talk, n = fields["_source"]
    message, corrects = tx.row(
        """SELECT text, EXISTS (SELECT 1 FROM memories old JOIN memories new
               ON new.entity_id = old.entity_id AND new.id = old.superseded_by
               WHERE new.entity_id = :owner AND new.seq = :seq)
           FROM messages WHERE entity_id = :owner AND seq = :talk AND n = :n""",
        owner=owner,
        seq=seq,
        talk=talk,
        n=n,
    ) or ("", False)
    quote = fields["learned"]["quote"]
    return any(
        holds(quote, one.text) or holds(one.text, quote)
        for one in said_by_user(message)
        if one.is_plain and (corrects or not one.only_as_correction)
    )


def _end_of(learned: Json, said_at: int, timezone: str) -> str | None:
    from limbica.language.learning.ends import last_day

    zone = find_zone(timezone) if timezone else UTC
    today = date.fromisoformat(local_day(said_at, zone))
    last = last_day(learned["quote"], today) if learned["kind"] in ("rule", "preference") else None
    return to_iso(parse_time(last.isoformat(), zone, "until", end_of_day=True)) if last else None


def _retire_wisdom(tx: Transaction, place: Json) -> None:
    """Dreams used to copy a repeated rule into wisdom, which was told after the rule had gone."""
    copies = tx.rows(
        """SELECT w.seq, w.fields FROM links l JOIN memories w
           ON w.entity_id = l.entity_id AND w.seq = l.seq
           WHERE l.entity_id = :owner AND l.other = :seq AND l.kind = 'source'
             AND w.type = 'wisdom' AND w.superseded_by IS NULL""",
        **place,
    )
    for wisdom, stored in copies:
        fields = json.loads(stored)
        if fields["category"] == "correction" and "_distilled" in fields:
            tx.run(
                """UPDATE memories SET superseded_by = (SELECT id FROM memories note
                       WHERE note.entity_id = :owner AND note.seq = :seq)
                   WHERE entity_id = :owner AND seq = :wisdom""",
                wisdom=wisdom,
                **place,
            )
