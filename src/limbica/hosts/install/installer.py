"""Planning an install or an uninstall, for any host."""

from functools import partial

from limbica.files import atomic
from limbica.hosts.install import launcher
from limbica.hosts.install.plan import Plan
from limbica.hosts.install.records import Install
from limbica.hosts.install.registration import Registration
from limbica.hosts.registry import host_named
from limbica.operations.core.caller import Caller


def plan_install(install: Install, previous: Install | None, call: Caller) -> Plan:
    host, plan, made = host_named(install.host), Plan(), set(previous.made if previous else ())
    launcher.write(plan, install.home)
    host.prepare(plan, install, previous, made, call)
    has_jobs = install.cron or bool(previous and previous.cron)
    _plan_entries(plan, install, made, cron=has_jobs)
    host.finish(plan, install, call)
    return plan


def plan_update(install: Install) -> Plan:
    """Bring an install's entries up to this version, with the choices that it was made with."""
    plan = Plan()
    _plan_entries(plan, install, set(install.made), cron=install.cron)
    return plan


def _plan_entries(plan: Plan, install: Install, made: set[str], *, cron: bool) -> None:
    registration = _registration(install, made)
    record = install._replace(made=tuple(sorted(made)), cron=cron)
    # The record goes first, so that nothing a host can start is ever without it. It names the
    # tools that may erase only once the host will ask about them.
    final = record._replace(asked_tools=registration.asked_tools)
    needs_two = bool(registration.plan.steps and final.asked_tools)
    plan.write(record.path, (record if needs_two else final).to_bytes(), atomic.PRIVATE)
    plan.steps += registration.plan.steps
    plan.notes += registration.plan.notes
    if needs_two:
        plan.add_silently(partial(atomic.replace, record.path, final.to_bytes(), atomic.PRIVATE))


def plan_uninstall(install: Install) -> Plan:
    plan = _registration(install, set(install.made), is_removal=True).plan
    plan.remove(install.path)  # Before the rest is cleared, or a running server would refill it.
    host_named(install.host).clear(plan, install)
    return plan


def is_registered(install: Install) -> bool:
    """Whether the host's settings hold all that an install would put there today."""
    return not _registration(install, set()).plan.steps


def has_entries(install: Install) -> bool:
    """Whether the host's settings hold any of an install's entries."""
    return bool(_registration(install, set(), is_removal=True).plan.steps)


def _registration(install: Install, made: set[str], *, is_removal: bool = False) -> Registration:
    host = host_named(install.host)
    registration = Registration(host, install, made, is_removal=is_removal)
    host.register(registration)
    return registration
