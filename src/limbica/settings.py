"""Settings: flags beat variables, which beat `config.toml` in the data folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.models.names import ENGLISH
from limbica.text import listed

DEFAULT_MODEL = ENGLISH  # While the setting is this, the store's own choice holds.


class Settings(NamedTuple):
    """Each field is a key of `config.toml`, and a variable as `variable_of` names it."""

    home: Path
    entity: EntityName | None = None  # None: the token's entity on a server, else the default.
    database_url: str | None = None
    url: str | None = None
    token: str | None = None
    embedder: str = "local"
    model: str = DEFAULT_MODEL
    openai_api_key: str | None = None
    openai_base_url: str | None = None
    redact: bool = True
    secret_key: str | None = None
    judge: str = "local"
    judge_run_cap: int = 50
    judge_day_cap: int = 200
    sensitivity: str = "quiet"
    capture_groups: bool = False
    capture_actions: bool = True
    learn: bool = True
    llm_url: str | None = None
    llm_model: str | None = None
    llm_key: str | None = None
    llm_timeout: int = 300  # Seconds. A local model may first have to load.
    distiller: str = "off"
    distill_day_cap: int = 400_000  # Characters.
    rate_limit: int = 60_000  # Requests a minute, for each token. 0 is no limit.
    allowed_hosts: str = ""  # The names that clients call a server by, separated by commas.
    public_url: str | None = None  # A server's https address, for OAuth.
    index_memory_mb: int = 256
    resident: bool = True  # Whether commands, hooks and `limbica mcp` share one warm process.
    resident_idle: int = 300  # Seconds with no client, after which that process ends.

    @property
    def store(self) -> str:
        """Which store is meant. Empty for the SQLite file in the data folder."""
        return self.url or self.database_url or ""


_CHOICES = {
    "embedder": ["local", "openai"],
    "distiller": ["off", "llm"],
    "judge": ["local", "llm", "agent"],
    "sensitivity": ["quiet", "balanced"],
}
_SWITCH = {"1": True, "true": True, "yes": True, "on": True}
_SWITCH |= {"0": False, "false": False, "no": False, "off": False}


def variable_of(name: str) -> str:
    return name.upper() if name.startswith("openai_") else f"LIMBICA_{name.upper()}"


def load_settings(
    flags: Mapping[str, object] | None = None, environment: Mapping[str, str] = os.environ
) -> Settings:
    """A flag of None is not given; an empty one puts its setting back to the default."""
    variables = {name: environment.get(variable_of(name), "") for name in Settings._fields}
    given = {name: text for name, text in variables.items() if text.strip()}
    given |= {name: str(value) for name, value in (flags or {}).items() if value is not None}
    home = Path(os.path.abspath(os.path.expanduser(given.pop("home", "") or default_home())))
    values = _read_config(home / "config.toml") | given
    return Settings(home, **{name: _convert(name, text) for name, text in values.items() if text})


def default_home() -> str:
    from platformdirs import user_data_dir

    return user_data_dir("limbica", appauthor=False)


def _read_config(path: Path) -> dict[str, str]:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InvalidInputError(f"{path} cannot be read: {error.strerror}.") from error
    import tomllib

    from limbica.files.text import decode

    try:
        config = tomllib.loads(decode(data))
    except ValueError as error:
        raise InvalidInputError(f"{path} is not valid TOML: {error}.") from error
    values = {key.lower().removeprefix("limbica_"): str(value) for key, value in config.items()}
    for key in values.keys() - Settings._fields[1:]:
        known = listed(list(Settings._fields[1:]))
        raise InvalidInputError(f"{path} has no setting {key!r}; it takes {known}.")
    return values


def _convert(name: str, text: str) -> Any:
    text = text.strip()
    default = Settings._field_defaults[name]
    if name == "entity":
        return EntityName.parse(text)
    if name in _CHOICES:
        return _one_of(name, text, {choice: choice for choice in _CHOICES[name]})
    if isinstance(default, bool):
        return _one_of(name, text, _SWITCH)
    if isinstance(default, int):
        if not text.isdecimal():
            raise InvalidInputError(f"{variable_of(name)} must be a whole number; got {text!r}.")
        return int(text)
    if name == "database_url" and not text.startswith(("postgresql://", "postgres://")):
        raise InvalidInputError(
            "LIMBICA_DATABASE_URL must start with postgresql://. Leave it unset for SQLite."
        )
    return text


def _one_of(name: str, text: str, choices: Mapping[str, Any]) -> Any:
    if text.lower() not in choices:
        expected = listed(list(choices), "or")
        raise InvalidInputError(f"{variable_of(name)} must be {expected}; got {text!r}.")
    return choices[text.lower()]
