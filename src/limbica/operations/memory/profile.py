"""The self: identity, values, desires, steering rules, contacts and research notes."""

from typing import TYPE_CHECKING, Annotated, get_args

from limbica.domain.choices import ProfileSection
from limbica.domain.filters import Filters
from limbica.domain.records import SEARCHABLE_TYPES
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import Name, OptionalText, Time
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule
from limbica.operations.memory.saving import excerpt
from limbica.store import ledger, memories, profile, receipts
from limbica.store.database import Transaction
from limbica.store.profile import Version

if TYPE_CHECKING:
    from limbica.types import Items, ProfileEntry, RemovedProfileEntry

SECTIONS: tuple[ProfileSection, ...] = get_args(ProfileSection)
_SECTION = ChoiceRule(SECTIONS)
_SHARED_SHOWN = 5


@operation("destroy")
def set_profile(
    mind: Mind,
    section: Annotated[ProfileSection, _SECTION],
    name: Name,
    text: Annotated[OptionalText, "Leave out to remove the entry"] = None,
    date: Time = None,
) -> "ProfileEntry | RemovedProfileEntry":
    """Write an entry about yourself, a person or your research. Earlier versions are kept."""
    if not text:
        with mind.writing() as tx:
            removed = profile.remove(tx, section, name)
            receipts.forget_replies(tx)
        mind.services.database.scrub()
        return {"section": section, "name": name, "text": None, "removed": removed}
    mind.refuse_if_private("The profile is told in every project")
    version = Version(name, text, mind.time(date))
    mind.creates_entity = True
    with mind.writing() as tx:
        if all(versions[0].text != text for versions in profile.entries(tx, section, name)):
            profile.add(tx, section, version)
        return _entries(mind, tx, section, name)[0]


@operation("read")
def get_profile(
    mind: Mind, section: Annotated[ProfileSection | None, _SECTION] = None
) -> "Items[ProfileEntry]":
    """Read your identity, values, desires, steering rules, contacts and research notes."""
    with mind.reading() as tx:
        sections = [section] if section else SECTIONS
        return {"items": [entry for one in sections for entry in _entries(mind, tx, one)]}


def _entries(
    mind: Mind, tx: Transaction, section: ProfileSection, name: str | None = None
) -> "list[ProfileEntry]":
    entries: list[ProfileEntry] = [
        {
            "section": section,
            "name": current.name,
            "text": current.text,
            "date": to_iso(current.date),
            "history": [{"text": old.text, "date": to_iso(old.date)} for old in earlier],
        }
        for current, *earlier in profile.entries(tx, section, name)
    ]
    if section == "contacts" and entries:
        warmth = {who.casefold(): value for who, value in ledger.people(tx, mind.now).items()}
        for contact in entries:
            shared = Filters((*SEARCHABLE_TYPES, "trace"), person=contact["name"])
            contact["warmth"] = round(warmth.get(contact["name"].casefold(), 0.0), 4)
            contact["memories"] = [excerpt(m) for m in memories.newest(tx, shared, _SHARED_SHOWN)]
    return entries
