"""Keeping the memory tools out of group chats, with OpenClaw's own tool policy."""

from collections.abc import Iterator

from limbica.files.json_text import Keys
from limbica.hosts.install.settings_files import SettingsFile
from limbica.text import listed

# The channels whose groups are known to take a policy, and where they list them. OpenClaw does
# not start on a key that it does not know, so other channels are left alone.
_GROUPS = {
    "discord": "guilds",
    "imessage": "groups",
    "signal": "groups",
    "slack": "channels",
    "telegram": "groups",
    "whatsapp": "groups",
}


def restrict(settings: SettingsFile, server: str) -> str:
    """Deny the server's tools in the groups that are set up, and say what remains open."""
    rule, covered = f"{server}__*", {}
    for policy in list(_policies(settings)):
        denied = settings.get((*policy, "deny")) or []
        if rule not in denied:
            settings.put((*policy, "deny", len(denied)), rule)
        covered[str(policy[1])] = True
    remedy = f'give it "tools": {{"deny": ["{rule}"]}}, or install again'
    if covered:
        return (
            f"Group chats: the memory tools are denied in the listed groups of {listed([*covered])}"
            f". In any other group only advice in AGENTS.md keeps them private: {remedy}."
        )
    return (
        "Group chats: none is listed in openclaw.json, so only advice in AGENTS.md keeps the "
        f"memory tools out of them. When you list a group, {remedy}."
    )


def lift(settings: SettingsFile, server: str) -> None:
    for policy in list(_policies(settings)):
        denied = settings.get((*policy, "deny"))
        if isinstance(denied, list) and f"{server}__*" in denied:
            settings.take((*policy, "deny", denied.index(f"{server}__*")))


def _policies(settings: SettingsFile) -> Iterator[Keys]:
    """The settings in which to deny the tools.

    No group is added, because OpenClaw also uses that list to decide which groups are allowed.
    """
    for channel, section in _GROUPS.items():
        owner = ("channels", channel)
        for account in (owner, *_entries(settings, (*owner, "accounts"))):
            groups = _entries(settings, (*account, section))
            has_default = settings.get((*account, section, "*")) is not None
            for group in groups:
                # A group's own policy replaces the default one, so do not create one where a
                # default applies.
                if group[-1] == "*" or not has_default or settings.get((*group, "tools")):
                    yield (*group, "tools")
                yield from _overrides(settings, group)


def _overrides(settings: SettingsFile, group: Keys) -> Iterator[Keys]:
    """The policies for single senders and rooms, which beat their group's."""
    yield from _entries(settings, (*group, "toolsBySender"))
    for room in _entries(settings, (*group, "channels")):
        if settings.get((*room, "tools")):
            yield (*room, "tools")
        yield from _overrides(settings, room)


def _entries(settings: SettingsFile, keys: Keys) -> list[Keys]:
    section = settings.get(keys)
    entries = section.items() if isinstance(section, dict) else ()
    return [(*keys, name) for name, entry in entries if isinstance(entry, dict)]
