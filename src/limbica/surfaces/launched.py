"""Running what the launcher was given, with its install's settings."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path

from limbica.domain.errors import LimbicaError, NotFoundError
from limbica.hosts.install.records import (
    FOLDER_VARIABLE,
    INSTALL_VARIABLE,
    Install,
    list_installs,
    read_install,
)
from limbica.hosts.openclaw import skill
from limbica.text import one_line

# A recorded secret goes only to the endpoint that it was recorded with.
_ENDPOINTS = {
    "LIMBICA_TOKEN": "LIMBICA_URL",
    "LIMBICA_LLM_KEY": "LIMBICA_LLM_URL",
    "OPENAI_API_KEY": "OPENAI_BASE_URL",
}


def run_launched() -> None:
    home, name, *arguments = sys.argv[1:]
    try:
        if name == "--check":
            print(home)
        elif arguments[:1] == ["script"]:
            _run_script(Path(home), name, *arguments[1:])
        else:
            _run_command(read_install(Path(home), name), arguments)
    except LimbicaError as error:
        sys.exit(f"limbica: {one_line(str(error))}")
    except OSError as error:
        sys.exit(f"limbica: {error.strerror}: {error.filename}" if error.filename else str(error))


def _run_command(install: Install, arguments: list[str]) -> None:
    from limbica.surfaces.entry.commands import run

    flags = _restore_settings(install)
    os.environ[INSTALL_VARIABLE] = install.name
    with suppress(KeyError, OSError):  # With no folder open, the host leaves a placeholder.
        os.chdir(os.path.expanduser(os.environ[FOLDER_VARIABLE]))
    options = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    sys.argv = ["limbica", *options, *arguments]
    run()


def _run_script(home: Path, name: str, script: str, path: str, *arguments: str) -> None:
    install = read_install(home, name)
    agent_folder = _agent_folder_meant(install, path)
    if agent_folder != install.agent_folder:
        bound = [other for other in list_installs(home) if other.agent_folder == agent_folder]
        if not bound and script != "install":
            raise NotFoundError(
                f"Limbica is not installed in the workspace {agent_folder}. "
                f"Run `limbica install openclaw --dir {agent_folder}`."
            )
        install = bound[0] if bound else install
    if script == "install":
        choices = ["--capture" if install.capture else "--no-capture", "--tools", install.tools]
        _run_command(
            install, ["install", install.host, "--dir", str(agent_folder), *choices, *arguments]
        )
    else:
        # A script's run is mostly imports. Collecting during them and tearing them down after
        # would add a sixth to it.
        gc.set_threshold(100_000)
        from limbica.surfaces.skill import run

        run(script, install, _restore_settings(install), arguments)
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(0)


def _agent_folder_meant(install: Install, script_path: str) -> Path:
    """`$WORKSPACE`, or else the one that holds the script, which may have been moved or copied."""
    assert install.agent_folder
    if named := os.environ.get("WORKSPACE"):
        return Path(os.path.realpath(os.path.expanduser(named)))
    folder = Path(os.path.realpath(script_path)).parent
    folder = folder.parent if folder.name == "scripts" else folder
    is_a_skill = folder == skill.folder_in(folder.parent.parent)
    if is_a_skill and str(folder) != os.path.realpath(skill.folder_in(install.agent_folder)):
        return folder.parent.parent
    return install.agent_folder


def _restore_settings(install: Install) -> dict[str, str]:
    """Set the install's variables where they are unset. Its data folder and entity always apply.

    Returns flags that keep the install on its own store, even if `config.toml` now names another.
    """
    environment, recorded = os.environ, dict(install.variables)
    for secret, endpoint in _ENDPOINTS.items():
        if (environment.get(endpoint) or recorded.get(endpoint)) != recorded.get(endpoint):
            recorded.pop(secret, None)
        elif secret in recorded:
            environment[secret] = recorded[secret]
    environment.update({key: value for key, value in recorded.items() if not environment.get(key)})
    environment["LIMBICA_HOME"] = str(install.home)
    environment["LIMBICA_ENTITY"] = recorded.get("LIMBICA_ENTITY", "")
    stores = {"url": "LIMBICA_URL", "database_url": "LIMBICA_DATABASE_URL"}
    return {flag: "" for flag, variable in stores.items() if not environment.get(variable)}
