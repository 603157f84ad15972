"""Whether an install still works. `limbica doctor` and the portal both say what this finds."""

import shlex
from typing import Literal, NamedTuple

from limbica.domain.entities import EntityName
from limbica.hosts.install.installer import has_entries, is_registered
from limbica.hosts.install.records import Install
from limbica.hosts.registry import host_named


class Fault(NamedTuple):
    status: Literal["note", "problem"]
    message: str


def fault_of(install: Install) -> Fault | None:
    """What is wrong with an install, if anything. This changes nothing."""
    host, again = host_named(install.host), f"Run `{_install_command(install)}` again"
    if fault := host.fault(install):
        return Fault("problem", fault)
    if not install.is_current and has_entries(install):
        gain = "An earlier version made this install, so it gives no reminders and keeps no actions"
        return Fault("note", f"{gain}. {again} to upgrade it.")
    if is_registered(install):
        return None
    if can_be_updated(install):
        return Fault("note", "An earlier version made its entries. `limbica doctor` updates them.")
    lack = f"{host.title} lacks settings that the install makes"
    return Fault("problem", f"{lack}. {again}, or `limbica uninstall {host.name}`.")


def missing_hooks(install: Install) -> Fault | None:
    if install.guard is None and "before-tool" in host_named(install.host).events:
        lack = "An earlier version made it, without the hooks for the guard and for sub-agents"
        return Fault("note", f"{lack}. Run `{_install_command(install)}` again to add them.")
    return None


def can_be_updated(install: Install) -> bool:
    """Whether an earlier version made entries that can be brought up to date unasked."""
    is_sound = install.is_current and not host_named(install.host).fault(install)
    return is_sound and install.asked_tools is None and has_entries(install)


def _install_command(install: Install) -> str:
    words = ["limbica"]
    words += ["--entity", str(install.entity)] * (install.entity != EntityName())
    words += ["install", install.host]
    words += ["--dir", str(install.agent_folder)] * bool(install.agent_folder)
    return shlex.join(words + ["--capture"] * install.capture)
