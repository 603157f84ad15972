"""What each install was made with: one private file each, in the data folder."""

import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError, NotFoundError

FOLDER = "installs"
INSTALL_VARIABLE = "LIMBICA_INSTALL"  # The launcher sets it to the name of the install.
FOLDER_VARIABLE = "LIMBICA_FOLDER"  # The working folder, from a host that starts us in another.


class Install(NamedTuple):
    home: Path  # The data folder.
    host: str
    entity: EntityName
    folder: Path  # The host's own, such as ~/.claude.
    config: Path | None = None  # The host's file of MCP servers, where it is not the usual one.
    capture: bool = False  # Whether the host's transcripts may be read.
    tools: str = "all"
    server: str = "limbica"  # The MCP server's name in the host's settings.
    agent_folder: Path | None = None  # What OpenClaw calls its workspace.
    agent_id: str = "main"
    cron: bool = False
    # The settings at the time of the install, as variables. They can hold tokens.
    variables: dict[str, str] = {}  # noqa: RUF012 - never changed in place.
    # What the install added to the host's files beyond its own entries, for uninstall to remove.
    made: tuple[str, ...] = ()
    actions: bool = False  # Whether capture may keep commands and paths. Version 0.1 never asked.
    reminders: bool | None = None  # None: made before there were any.
    git: bool | None = None  # Whether capture reads commits. None: made before it could.
    guard: bool | None = None  # None: made before there were hooks for it and for sub-agents.
    memories: bool = False  # Whether capture may read the notes that the host's model writes.
    distill: bool | None = None  # Whether its own command is the distiller. None: never asked.
    distiller_variables: dict[str, str] = {}  # noqa: RUF012 - they name the host's provider.
    # The tools that erase, and that the host was set to ask about. None: made before it was.
    asked_tools: tuple[str, ...] | None = None

    @property
    def is_current(self) -> bool:
        return self.reminders is not None

    @property
    def name(self) -> str:
        """Tells apart the installs of one host, and holds nothing that needs quoting."""
        return f"{self.host}-{zlib.crc32(os.fsencode(self.agent_folder or self.folder)):08x}"

    @property
    def path(self) -> Path:
        return self.home / FOLDER / f"{self.name}.json"

    @property
    def store(self) -> str:
        """The URL of its server or database; empty for the data folder's own store."""
        return self.variables.get("LIMBICA_URL") or self.variables.get("LIMBICA_DATABASE_URL", "")

    def to_bytes(self) -> bytes:
        fields = self._asdict() | {"entity": str(self.entity)}
        del fields["home"]
        fields["workspace"] = fields.pop("agent_folder")  # Its name in the records on disk.
        return json.dumps(fields, indent=2, default=str).encode() + b"\n"


def install_names(home: Path, host: str = "") -> list[str]:
    try:
        files = sorted(os.listdir(os.path.join(home, FOLDER)))
    except OSError:
        return []
    return [file[:-5] for file in files if file.startswith(host) and file.endswith(".json")]


def read_install(home: Path, name: str) -> Install:
    path = home / FOLDER / f"{name}.json"
    mend = f"Run `limbica install {name.rpartition('-')[0]}` again."
    try:
        saved = json.loads(path.read_bytes())
        fields = {key: value for key, value in saved.items() if key in Install._fields}
        install = Install(home, **fields)
        return install._replace(
            entity=EntityName.parse(saved["entity"]),
            folder=Path(install.folder),
            config=install.config and Path(install.config),
            agent_folder=Path(saved["workspace"]) if saved.get("workspace") else None,
            made=tuple(install.made),
            asked_tools=None if install.asked_tools is None else tuple(install.asked_tools),
        )
    except FileNotFoundError:
        raise NotFoundError(f"The install record {path} is gone. {mend}") from None
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise InvalidInputError(f"The install record {path} cannot be read. {mend}") from error


def list_installs(home: Path, host: str = "") -> list[Install]:
    """A data folder's installs. One whose record is damaged is left for `doctor` to report."""
    installs = []
    for name in install_names(home, host):
        try:
            installs.append(read_install(home, name))
        except (NotFoundError, InvalidInputError):
            continue
    return installs
