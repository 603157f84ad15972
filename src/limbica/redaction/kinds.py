"""What a name says of the value that it is given."""

from enum import IntEnum
from functools import lru_cache

from limbica.patterns import pattern
from limbica.redaction import vocabulary


class NameKind(IntEnum):
    """How little a name needs of its value to make it a secret."""

    NONE = 0
    GENERATED = 1  # `key`, `session`: only a value that looks random.
    TOKEN = 2  # `token`, `secret`: any value but a plain word.
    PIN = 3  # Only digits.
    PASSWORD = 4  # `password`, `client_secret`, `API_KEY`: any value.


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-zñ]+").findall(name)]


@lru_cache(maxsize=4096)
def kind_of(name: str, qualifier: str) -> NameKind:
    parts = parts_of(name)
    while len(parts) > 1 and parts[-1] in vocabulary.VARIANTS:
        parts.pop()
    if not parts or parts[-1] in vocabulary.DESCRIPTIONS:
        is_session = parts[-2:] == ["session", "id"]
        return NameKind.GENERATED if is_session and len(parts) > 2 else NameKind.NONE
    if "".join(parts[-3:]) in vocabulary.OTHER_NAMES:
        return NameKind.NONE
    last, previous = parts[-1], parts[-2] if len(parts) > 1 else qualifier
    # A host has a public key, but EMAIL_HOST_PASSWORD is a password.
    is_harmless = previous in vocabulary.HARMLESS and not last.endswith(vocabulary.PASSWORDS)
    if is_harmless or (len(parts) > 1 and parts[0] in vocabulary.ACTIONS):
        return NameKind.NONE
    if last == "credential" and previous == "bind":
        return NameKind.PASSWORD
    if last.endswith(vocabulary.PASSWORDS) or (previous, last) == ("de", "passe"):
        return NameKind.PASSWORD
    if last in ("pass", "pwd", "pw", "psk"):
        is_clear = last != "pass" or previous in vocabulary.ACCOUNTS or name.isupper()
        return NameKind.PASSWORD if is_clear else NameKind.TOKEN
    if last in ("pin", "cvv", "cvc", "combination") or (
        last == "code" and previous in vocabulary.LOCKS
    ):
        return NameKind.PIN
    if last.endswith(("secret", "token")):
        # A parser has tokens too, so a token in code must say what kind it is.
        is_clear = (
            name.isupper() or last not in ("secret", "token") or previous in vocabulary.GRANTS
        )
        is_named = last == "secret" and len(parts) > 1
        return NameKind.PASSWORD if is_clear or is_named else NameKind.TOKEN
    if last.endswith("key"):
        if (last.removesuffix("key") or previous) in vocabulary.SECRET_KEYS:
            return NameKind.PASSWORD if len(parts) > 1 or last != "key" else NameKind.TOKEN
        if last != "key":
            return NameKind.NONE
    if (
        last in ("key", "auth", "credentials", "salt", "pepper")
        and name.isupper()
        and len(parts) > 1
    ):
        return NameKind.TOKEN
    return NameKind.GENERATED if vocabulary.SECRET_WORDS.intersection(parts) else NameKind.NONE


def refers_to_secret(value: str) -> bool:
    """Whether it is itself a name, such as `hashed_password`, `apiKey` or `DB_PASSWORD`."""
    parts = parts_of(value)
    return (
        pattern(r"[&*]?[A-Za-z_][A-Za-z_-]*").fullmatch(value) is not None
        and not vocabulary.SECRET_WORDS.isdisjoint(parts)
        and (value.isupper() or "-" not in value or parts[-1] in vocabulary.SECRET_WORDS)
    )
