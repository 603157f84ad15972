"""An install's entries in its host's settings. One declaration serves to add and to remove them."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from limbica.domain.records import Json
from limbica.files import atomic
from limbica.files.json_text import Keys
from limbica.hosts.hook_events import Hook
from limbica.hosts.install import launcher
from limbica.hosts.install.plan import Plan
from limbica.hosts.install.records import Install
from limbica.hosts.install.settings_files import SettingsFile, editing

# A backstop: each hook gives up sooner by itself.
_HOOK_SECONDS = {"session-start": 30, "subagent-start": 30}
_OTHER_SECONDS = 10
_RUN_HOOK = Path(__file__).with_name("run_hook.js")


class HookSource(Protocol):
    """What a registration needs of its host."""

    @property
    def events(self) -> Mapping[Hook, str]: ...

    def hooks(self, install: Install) -> list[Hook]: ...


class Registration:
    """Plans the changes to a host's files. With `is_removal`, it plans to take the entries out."""

    def __init__(
        self, host: HookSource, install: Install, made: set[str], *, is_removal: bool = False
    ) -> None:
        self.plan = Plan()
        self.host = host
        self.install = install
        self.made = made
        self.is_removal = is_removal
        self.asked_tools: tuple[str, ...] = ()

    @contextmanager
    def file(self, path: Path) -> Iterator["Entries"]:
        with editing(self.plan, path, self.made) as settings:
            yield Entries(self, settings)

    def ask_before_erasing(self) -> tuple[str, ...]:
        """The tools that erase. By calling this, a host says that it will ask about each."""
        from limbica.operations.core.registry import tools

        names = {one.name for one in tools() if one.access == "destroy"}
        former = self.install.asked_tools if self.is_removal else None
        self.asked_tools = tuple(sorted(names.union(former or ())))
        return self.asked_tools

    def own_file(self, path: Path, text: str) -> None:
        """A file that is all ours."""
        if not self.is_removal:
            self.plan.write(path, text.encode("utf-8", "surrogateescape"))
        elif atomic.read_bytes(path) is not None:
            self.plan.remove(path)
            self.plan.add(f"remove {path.parent} if it is empty", lambda: _prune(path.parent))

    def plugin(self, path: Path, source: Path, **more: object) -> None:
        """A JavaScript plugin, led by `INSTALL` and `runHook`, through which it runs our hooks."""
        install = self.install
        values = {
            "server": install.server,
            "command": launcher.command(install, "hook"),
            "hooks": self.host.hooks(install),
            **more,
        }
        heading = "// Written by Limbica. `limbica install` replaces this file."
        parts = [part.read_text(encoding="utf-8") for part in (_RUN_HOOK, source)]
        self.own_file(
            path, "\n".join([heading, f"const INSTALL = {json.dumps(values)};\n", *parts])
        )


class Entries:
    """Our entries in one settings file."""

    def __init__(self, registration: Registration, settings: SettingsFile) -> None:
        self.settings = settings
        self._host = registration.host
        self._install = registration.install
        self._is_removal = registration.is_removal

    def server(self, *section: str, entry: Json | None = None) -> None:
        """The MCP server. What the user added to its entry, such as a timeout, stays."""
        keys, settings = (*section, self._install.server), self.settings
        if self._is_removal:
            if self._install.name in str(settings.get(keys)):
                settings.take(keys)
            return
        program, *arguments = launcher.server_command(self._install)
        entry = entry or {"command": program, "args": arguments}
        if settings.get(keys) is None:
            settings.put(keys, entry)
        for name, value in entry.items():
            settings.put((*keys, name), value)

    def default(self, keys: Keys, value: object, *, needed_by: Keys = ()) -> None:
        """A setting that we make only where the user has none, and remove only if we made it."""
        settings = self.settings
        if not self._is_removal and settings.get(keys) is None:
            settings.put(keys, value, as_default=True)
        is_needed = bool(needed_by and settings.get(needed_by))
        is_unchanged = settings.is_ours(keys) and settings.get(keys) == value
        if self._is_removal and is_unchanged and not is_needed:
            settings.take(keys)

    def withdraw(self, keys: Keys, value: object) -> None:
        """Remove a `default` that an earlier version made."""
        if self.settings.is_ours(keys) and self.settings.get(keys) == value:
            self.settings.take(keys)
        self.settings.disown(keys)

    def item(self, keys: Keys, value: str) -> None:
        """A member of a list."""
        items = _items(self.settings.get(keys))
        if self._is_removal and value in items:
            self.settings.take((*keys, items.index(value)))
        elif not self._is_removal and value not in items:
            self.settings.put((*keys, len(items)), value)

    def hooks(
        self,
        *,
        matchers: Mapping[Hook, str] | None = None,
        in_groups: bool = True,
        ticks_per_second: int = 1,
        in_any_shell: bool = False,
    ) -> None:
        """A command for each hook, under `hooks`. `matchers` limit a hook to some tools."""
        wanted = [] if self._is_removal else self._host.hooks(self._install)
        for hook, event in self._host.events.items():
            section = ("hooks", event)
            found = list(self._ours(section, hook, in_groups))
            self._remove_hooks(found[1:] if hook in wanted else found)
            if hook not in wanted:
                continue
            command = launcher.hook_command(self._install, hook, in_any_shell=in_any_shell)
            if found:
                for name, value in command.items():
                    self.settings.put((*found[0], name), value)
                for name in {"args", "shell"} - command.keys() if in_any_shell else ():
                    if self.settings.get((*found[0], name)) is not None:
                        self.settings.take((*found[0], name))
                continue
            entry: Json = {
                **command,
                "timeout": _HOOK_SECONDS.get(hook, _OTHER_SECONDS) * ticks_per_second,
            }
            if in_groups:
                matcher = {"matcher": matchers[hook]} if matchers and hook in matchers else {}
                entry = {**matcher, "hooks": [{"type": "command", **entry}]}
            self.settings.put((*section, len(_items(self.settings.get(section)))), entry)

    def withdraw_hook(self, hook: Hook, event: str, *, in_groups: bool = True) -> None:
        """Remove a hook from the event that an earlier version put it on."""
        self._remove_hooks(list(self._ours(("hooks", event), hook, in_groups)))

    def _ours(self, section: Keys, hook: Hook, in_groups: bool) -> Iterator[Keys]:
        places = self._members(section)
        if in_groups:
            places = [keys for group in places for keys in self._members((*group, "hooks"))]
        for keys in places:
            words = [
                self.settings.get((*keys, "command")),
                *_items(self.settings.get((*keys, "args"))),
            ]
            command = " ".join(map(str, words))
            if "limbica" in command and command.endswith(f"hook {hook}"):
                yield keys

    def _members(self, keys: Keys) -> list[Keys]:
        return [(*keys, index) for index in range(len(_items(self.settings.get(keys))))]

    def _remove_hooks(self, found: list[Keys]) -> None:
        for keys in reversed(found):
            is_whole_group = keys[-2] == "hooks" and len(self.settings.get(keys[:-1])) == 1
            self.settings.take(keys[:-2] if is_whole_group else keys)


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _prune(folder: Path) -> list[str]:
    with suppress(OSError):
        folder.rmdir()
    return []
