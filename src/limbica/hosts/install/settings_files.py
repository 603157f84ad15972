"""A host's settings files: our entries go in and out, and all else stays as it is."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from limbica.domain.errors import InvalidInputError
from limbica.hosts import files
from limbica.hosts.install.json_text import JsonText, Keys
from limbica.hosts.install.plan import Plan


class Document(Protocol):
    @property
    def text(self) -> str: ...

    def get(self, keys: Keys) -> Any: ...

    def set(self, keys: Keys, value: Any) -> None: ...

    def remove(self, keys: Keys) -> None: ...


class TomlText:
    """The same for TOML, whose layout tomlkit keeps."""

    def __init__(self, text: str, newline: str) -> None:
        import tomlkit

        self._newline = newline
        self._ending = text[len(text.rstrip()) :] if text.strip() else newline
        self._root = tomlkit.parse(text.replace(newline, "\n"))
        self._original = (self._root.as_string(), text)

    @property
    def text(self) -> str:
        text = self._root.as_string()
        if text == self._original[0]:
            return self._original[1]
        return text.rstrip() and text.rstrip().replace("\n", self._newline) + self._ending

    def get(self, keys: Keys) -> Any:
        value = self._root.unwrap()
        for key in keys:
            value = value.get(str(key)) if isinstance(value, dict) else None  # type: ignore[assignment]
        return value

    def set(self, keys: Keys, value: Any) -> None:
        if self.get(keys[:-1]) is None:
            self.set(keys[:-1], {keys[-1]: value})
        elif self.get(keys) != value:
            self._table(keys[:-1])[keys[-1]] = value

    def remove(self, keys: Keys) -> None:
        if self.get(keys) is not None:
            del self._table(keys[:-1])[keys[-1]]

    def _table(self, keys: Keys) -> MutableMapping[Any, Any]:
        table: Any = self._root
        for key in keys:
            table = table[key]
            if not isinstance(table, MutableMapping):
                raise ValueError(f"{key} is not a table")
        return table  # type: ignore[no-any-return]


class SettingsFile:
    """Notes in `made` the sections that it had to make, and later removes only those."""

    def __init__(self, path: Path, document: Document, made: set[str]) -> None:
        self.get = document.get
        self._path = path
        self._document = document
        self._made = made

    def put(self, keys: Keys, value: Any) -> None:
        missing = (keys[:n] for n in range(1, len(keys)) if self.get(keys[:n]) is None)
        self._made.update(self._name(section) for section in missing)
        self._document.set(keys, value)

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
    from tomlkit.exceptions import TOMLKitError

    data = files.read_bytes(path)
    style = files.Style.of(data or b"")
    kind = TomlText if path.suffix == ".toml" else JsonText
    try:
        document: Document = kind(style.decode(data or b""), style.newline)
        before = document.text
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
        plan.create(path, style.encode(text), files.PRIVATE)
    elif is_empty and str(path) in made and not path.is_symlink():
        plan.remove(path)
    else:
        plan.write(path, style.encode(text))
