"""The launcher, each install, and the last background capture."""

from collections.abc import Iterator

from limbica.domain.errors import LimbicaError
from limbica.files import atomic
from limbica.files.text import decode
from limbica.hosts import hook_failures
from limbica.hosts.install import launcher
from limbica.hosts.install.health import can_be_updated, fault_of, missing_hooks
from limbica.hosts.install.installer import is_registered, plan_update
from limbica.hosts.install.plan import Plan
from limbica.hosts.install.records import Install, install_names, read_install
from limbica.hosts.registry import host_named
from limbica.jobs.capture import LOG_FILE
from limbica.runtime.app import App
from limbica.surfaces.cli.doctor.findings import Finding, without_secrets
from limbica.text import one_line


def check(app: App) -> Iterator[Finding]:
    home = app.settings.home
    for hook, cause in hook_failures.recorded(home):
        yield Finding("hooks", "note", f"The {hook} hook failed on its last run, at {cause}")
    if not (names := install_names(home)):
        yield Finding("hosts", "note", "None is connected. `limbica install HOST` connects one.")
        return
    yield _check_launcher(app)
    for name in names:
        try:
            yield _check_install(app, read_install(home, name))
        except (LimbicaError, OSError) as error:
            yield Finding(name.rpartition("-")[0], "problem", str(error))
    log = decode(atomic.read_bytes(home / LOG_FILE) or b"").strip().splitlines()
    if log and "Created the entity" not in log[-1]:
        last = one_line(log[-1], 300)
        yield Finding("capture", "note", f"The last line of {home / LOG_FILE}: {last}")


def _check_launcher(app: App) -> Finding:
    home = app.settings.home
    if launcher.works(home):
        return Finding("launcher", "ok", f"{launcher.shell_path(home)} starts.")
    cause = "It did not start: the Python environment had moved, or the file was lost"
    try:
        plan = Plan()
        launcher.write(plan, home)
        list(plan.carry_out(dry_run=False))
    except OSError as error:
        return Finding("launcher", "problem", f"{cause}. It cannot be written: {error.strerror}.")
    if launcher.works(home):
        return Finding("launcher", "mended", f"{cause}. It uses this environment now.")
    mend = "Check that its disk lets programs run, and reinstall limbica"
    return Finding("launcher", "problem", f"{launcher.shell_path(home)} does not start. {mend}.")


def _check_install(app: App, install: Install) -> Finding:
    host, agent_folder = install.host, install.agent_folder
    if can_be_updated(install):
        is_outdated = not is_registered(install)
        list(plan_update(install).carry_out(dry_run=False))
        if is_outdated:
            made = "An earlier version made its entries, and they are up to date now"
            return Finding(host, "mended", f"{made}. Restart {host_named(host).title}.")
    if fault := fault_of(install):
        return Finding(host, *fault)
    connected = f"{f'{agent_folder} is bound' if agent_folder else 'Connected'} to {install.entity}"
    if install.store != app.settings.store:
        other = without_secrets(install.store) if install.store else "the data folder"
        return Finding(host, "note", f"{connected} in another store, not checked here: {other}.")
    if agent_folder:
        app.refresh_files(install.entity)
    if lack := missing_hooks(install):
        return Finding(host, "note", f"{connected}. {lack.message}")
    return Finding(host, "ok", f"{connected}.")
