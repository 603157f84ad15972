"""Leaving out the notes that newer ones correct."""

from limbica.domain.notes import are_both_true
from limbica.domain.records import Memory
from limbica.language.updates import READ_CHARACTERS, Claims, corrects


def without_corrected(newest_first: list[Memory]) -> list[Memory]:
    """The notes that no newer one corrects. Learning has judged between its own notes already."""
    holders: dict[int, list[tuple[Memory, Claims]]] = {}
    kept = []
    for note in newest_first:
        claims = Claims(note.headline)
        newer = {one.seq: (one, said) for key in claims.keys for one, said in holders.get(key, ())}
        if len(note.headline) > READ_CHARACTERS or not any(
            not (note.learned_kind and one.learned_kind)
            and one.project in (note.project, None)
            and not note.fields.get("_reinstated")
            and not are_both_true(note, one)
            and corrects(claims, said)
            for one, said in newer.values()
        ):
            kept.append(note)
        for key in claims.keys:
            holders.setdefault(key, []).append((note, claims))
    return kept
