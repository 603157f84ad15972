"""A host's settings files: our entries go in and out, and all else stays as it is."""

import tomllib
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

import tomlkit
from tomlkit.exceptions import TOMLKitError

from limbica.domain.errors import InvalidInputError
from limbica.files import atomic
from limbica.files.json_text import JsonText, Keys
from limbica.hosts.install.plan import Plan


class Document(Protocol):
    text: str

    def get(self, keys: Keys) -> Any: ...

    def set(self, keys: Keys, value: Any) -> None: ...

    def remove(self, keys: Keys) -> None: ...


class TomlText:
    """The same for TOML, whose layout tomlkit keeps."""

    def __init__(self, text: str, newline: str) -> None:
        self.text = text
        self._newline = newline
        self._ending = text[len(text.rstrip()) :] if text.strip() else newline

    def get(self, keys: Keys) -> Any:
        value: Any = tomllib.loads(self.text)
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def set(self, keys: Keys, value: Any) -> None:
        if self.get(keys) == value:
            return
        if self.get(keys) is None and len(keys) == 1 and not isinstance(value, dict):
            self._save(tomlkit.dumps({str(keys[0]): value}) + self._plain)  # Above every table.
            return
        if self.get(keys) is None and isinstance(value, dict):
            # At the end. Among dotted keys, tomlkit puts a table where it swallows those after it.
            table = f"[{'.'.join(map(str, keys))}]\n{tomlkit.dumps(value)}"
            with suppress(tomllib.TOMLDecodeError):  # An inline table cannot grow that way.
                self._save(f"{self._plain.rstrip()}\n\n{table}" if self.text.strip() else table)
                return
        root = tomlkit.parse(self._plain)
        _table(root, keys[:-1])[keys[-1]] = value
        self._save(root.as_string())

    def remove(self, keys: Keys) -> None:
        if self.get(keys) is not None:
            root = tomlkit.parse(self._plain)
            del _table(root, keys[:-1])[keys[-1]]
            self._save(root.as_string())

    @property
    def _plain(self) -> str:
        return self.text.replace(self._newline, "\n")

    def _save(self, text: str) -> None:
        tomllib.loads(text)
        self.text = text.rstrip() and text.rstrip().replace("\n", self._newline) + self._ending


def _table(table: Any, keys: Keys) -> Any:
    for key in keys:
        table = table[key]
        if not isinstance(table, MutableMapping):
            raise ValueError(f"{key} is not a table")
    return table


class SettingsFile:
    """Notes in `made` the sections that it had to make, and later removes only those."""

    def __init__(self, path: Path, document: Document, made: set[str]) -> None:
        self.get = document.get
        self._path = path
        self._document = document
        self._made = made

    def put(self, keys: Keys, value: Any, *, as_default: bool = False) -> None:
        if as_default:
            self._made.add(self._name(keys))
        missing = (keys[:n] for n in range(1, len(keys)) if self.get(keys[:n]) is None)
        self._made.update(self._name(section) for section in missing)
        self._document.set(keys, value)

    def is_ours(self, keys: Keys) -> bool:
        return self._name(keys) in self._made

    def disown(self, keys: Keys) -> None:
        self._made.discard(self._name(keys))

    def take(self, keys: Keys) -> None:
        self._document.remove(keys)
        section = keys[:-1]
        if section and not self.get(section) and self._name(section) in self._made:
            self.take(section)

    def _name(self, keys: Keys) -> str:
        return f"{self._path}#{'.'.join(map(str, keys))}"


@contextmanager
def editing(plan: Plan, path: Path, made: set[str]) -> Iterator[SettingsFile]:
    """Plan to save what the block changes. A file that cannot be read stops the whole plan."""
    data = atomic.read_bytes(path)
    style = atomic.Style.of(data or b"")
    kind = TomlText if path.suffix == ".toml" else JsonText
    try:
        document: Document = kind(style.decode(data or b""), style.newline)
        before = document.text
        if data and style.encode(style.decode(data)) != data:
            raise ValueError(f"it is not valid {style.encoding}")
        yield SettingsFile(path, document, made)
        text = document.text
        is_empty = not kind(text, style.newline).get(())
    except (ValueError, RecursionError, TOMLKitError) as error:
        raise InvalidInputError(
            f"{path} cannot be edited: {error}. Mend it and try again. Nothing was changed."
        ) from error
    if text == before:
        return
    if data is None:
        made.add(str(path))
        plan.create(path, style.encode(text), atomic.PRIVATE)
    elif is_empty and str(path) in made and not path.is_symlink():
        plan.remove(path)
    else:
        plan.write(path, style.encode(text))
