"""Whether what follows a secret's name is the secret, or code or talk about it."""

import re

from limbica.patterns import pattern
from limbica.redaction import vocabulary
from limbica.redaction.kinds import NameKind, parts_of, refers_to_secret
from limbica.redaction.values import (
    Span,
    is_code,
    is_expression,
    is_made_up,
    is_placeholder,
    is_random,
    is_role,
    is_scrambled,
)

# A version, a route, a rule of validation, a contract's address, a counter, a type or a variable.
_NO_SECRET = r"""(?x)
    \d{1,2}\.\d{1,3}(?:\.\d{1,3})? | (?:/[a-z][a-z_-]*)+/? | (?:required|nullable|sometimes)\|.*
  | (?:[\w-]+/)+[\w-]+\.(?:pem|key|p12|json) | id_(?:rsa|ed25519|ecdsa)\w*
  | 0x[\da-fA-F]{40} | \d | (?:OAuth2|Base64|Ed25519|Uint8|X509|base64|oauth2|ed25519)[A-Z][A-Za-z]+
  | [a-z]+(?:Password|Pass|Token|Secret|Key)\d | (?:new_|old_)password\d | projects/[\w/-]+
"""
_RESOURCE = r"""(?x)
    (?:[a-z]+\d?[-_:/])+v\d{1,2} | (?:id|type)=.* | [A-Za-z]+(?:-[a-z]+)+-[\da-f]{32,}
  | (?:[a-z]+-)+(?:key|tls|creds|credentials|cert)s?-\d{1,4}
"""


def secret_in(link: re.Match[str], kind: NameKind, name: str, before: str) -> Span | None:
    group = link.lastgroup or "bare"
    start, value = link.start(group), link[group]
    is_quoted = group != "bare"
    if not is_quoted:
        value = _trimmed(value, link, before)
    end = start + len(value)
    if is_placeholder(value) or link[group].endswith("..."):
        return None
    if _is_something_else(value, kind, link, name, before):
        return None
    if kind == NameKind.PASSWORD and not is_quoted and _sets_variable(link, name, before):
        return start, end
    if kind == NameKind.PASSWORD and (link["verb"] or link["sign"]) and is_scrambled(value):
        return start, end
    if not is_quoted and any(is_expression(link[group].rstrip(x)) for x in (",;:)}", ",;:)}]")):
        return None
    rest = link.string[end : end + 120].partition("\n")[0].removesuffix("\r")
    if kind == NameKind.PIN:
        is_secret = (
            pattern(r"\d{3,4}" if name.lower().startswith("cv") else r"\d{4,8}#?").fullmatch(value)
            is not None
        )
    elif kind == NameKind.GENERATED:
        is_secret = is_random(value) and not (link["space"] and not name.startswith("-"))
    elif link["verb"] or link["below"] or (link["space"] and not _takes_argument(name, before)):
        is_secret = _is_said(value, kind, link, rest, name)
    elif is_quoted:
        is_argument = bool(link["argument"] or (link["fallback"] and " " not in value))
        is_secret = _is_literal(value, kind, name, is_argument)
    else:
        is_secret = _is_bare_value(value, kind, link, rest, name, before)
        if _is_phrase(value + rest, kind, link, name, before):
            return start, end + len(rest.rstrip())
    return (start, end) if is_secret else None


def _trimmed(value: str, link: re.Match[str], before: str) -> str:
    """A bare value without what belongs to the text around it."""
    value = value.partition("\\n")[0].partition("</")[0]
    if before.endswith(("?", "&")):
        value = value.partition("&")[0]
    value = pattern(r";(?:[A-Za-z ]+=|[A-Z][a-z]+$)|[,&][A-Za-z_]+=").split(value, maxsplit=1)[0]
    value = value.rstrip(".,;:\\?" if link["verb"] or link["space"] else ".,;\\")
    for opening, closing in ("()", "[]", "{}"):
        if opening not in value:
            value = value.rstrip(closing + ",;:")
    return value


def _is_something_else(
    value: str, kind: NameKind, link: re.Match[str], name: str, before: str
) -> bool:
    """Whether the value's form shows it to be no secret, whatever its name."""
    if pattern(_NO_SECRET).fullmatch(value) or is_code(value):
        return True
    if is_role(value) and (value.isupper() or (link["bare"] is not None and value == name)):
        return True
    if link["tag"] and value.lower().rstrip(": *") in vocabulary.LABELS:
        return True
    if (
        link["sign"] == ":"
        and link["bare"]
        and before.endswith(('"', "'"))
        and not is_made_up(value)
    ):
        return True  # One string with a colon in it, as a scope or a cache's key is.
    if link["sign"] == " = " and link["bare"] and before.endswith(", ") and not is_made_up(value):
        return True  # The last of several variables that are assigned at once.
    if link["quote"] == "`" and link["sign"] == "=" and " " in value:  # A shell's substitution.
        return True
    if link["sign"] == " :" and link["quote"] == "'":
        return True  # A variable of psql, as in `PASSWORD :'name'`.
    if name.lower().endswith("signingkey") and pattern(r"[\dA-F]{8,40}").fullmatch(value):
        return True  # Git names a GPG key by its id.
    if name.lower().startswith(("invalid_", "wrong_", "err_", "error_")) and name.isupper():
        return True  # An error's code.
    if name.lower().endswith(vocabulary.PASSWORDS) or name.lower().endswith(("pwd", "pw")):
        return False
    # A stored secret, or a key of a cache or bucket, is often called by a name made of words.
    is_reference = not name.isupper() and not link["quote"] and "secret" in name.lower()
    is_reference = is_reference or kind != NameKind.PASSWORD or name.lower().endswith("ssh_key")
    return (is_reference and pattern(_RESOURCE).fullmatch(value) is not None) or (
        name.lower().endswith(("license_key", "access_key")) and len(value) < 10
    )


def _sets_variable(link: re.Match[str], name: str, before: str) -> bool:
    """Whether it is `NAME=value` as a shell or an .env file has it, where any value is text."""
    return (
        link["sign"] == "="
        and name.isupper()
        and not link["below"]
        and not before.endswith(("(", ", "))
        and link["bare"].lower() not in vocabulary.KEYWORDS
        and not pattern(r"(?i).*(?:\benv|getenv|config\W|settings\.|[,(]$)").match(link["bare"])
    )


def _takes_argument(name: str, before: str) -> bool:
    """Whether a space gives it a value, as in `--password x`, `ENV TOKEN x` and `.netrc`."""
    return (
        name.startswith("--")
        or name.endswith(("pre-shared-key", "requirepass", "masterauth", "-storepass", "-keypass"))
        or before.endswith("ENV ")
        or (name == "password" and pattern(r"\blogin \S+\s+$").search(before) is not None)
    )


def _is_literal(value: str, kind: NameKind, name: str, is_argument: bool) -> bool:
    """A string in quotes is a value, unless it is a label, a message or a name."""
    if (
        pattern(r"\{[{\w.]+\}|^#[0-9A-Fa-f]{6}$|\\[wdsW]").search(value)
        or value.lower() in vocabulary.KEYWORDS
        or (value.lower() in vocabulary.STATES and value.endswith("ed"))
        or (not value.islower() and not vocabulary.LABELS.isdisjoint(value.lower().split()))
    ):
        return False
    if " " in value.strip():
        is_chosen = name == "secret" or (kind == NameKind.PASSWORD and "token" not in name.lower())
        return is_chosen and not is_argument and _is_passphrase(value)
    if is_argument:  # It may be the next name in a list.
        is_name = refers_to_secret(value.rstrip("12")) or pattern(r"[A-Z_]+").fullmatch(value)
        return not is_name and (is_made_up(value) or (kind == NameKind.PASSWORD and name.isupper()))
    if is_made_up(value):
        return True
    is_label = parts_of(value) == parts_of(name)[-len(parts_of(value)) :] and value != "secret"
    is_variable = value.isupper() and refers_to_secret(value)
    is_long = len(value) >= 12 and not pattern(r"_*[A-Za-z]+(?:[_./:-]+[A-Za-z]+)+").fullmatch(
        value
    )
    is_long = is_long or kind == NameKind.PASSWORD or name == "secret"
    return is_long and len(value) > 2 and not is_label and not is_variable


def _is_passphrase(value: str) -> bool:
    """Whether several words are a password, and no message about one."""
    said = value.lower().replace(":", " ").split()
    prose = vocabulary.PROSE.intersection(said)
    if not vocabulary.STATES.isdisjoint(said) and len(said) < 4:
        return False
    # A message starts with a capital, or speaks of what is wanted.
    return not prose or (
        prose <= vocabulary.JOINERS
        and len(said) >= 4
        and pattern(r"[a-z][a-z\d ]+!?").fullmatch(value) is not None
        and vocabulary.ADVICE.isdisjoint(said)
    )


def _is_bare_value(
    value: str, kind: NameKind, link: re.Match[str], rest: str, name: str, before: str
) -> bool:
    if (
        value.lower().rstrip("?![]") in vocabulary.KEYWORDS
        or value[0] in "-[{(|>"
        or len(value) < 3
    ):
        return is_random(value)
    is_password = kind == NameKind.PASSWORD and "token" not in name.lower()
    if pattern(r"[\d.,]+").fullmatch(value):
        return is_password and len(value) >= 4 and not pattern(r" [a-z]").match(rest)
    if is_made_up(value):
        return not pattern(
            r"[a-z_]*(?:token|key|_password|_secret)_?\d|\w+(?:Private|Public)Key"
        ).fullmatch(value)
    if kind != NameKind.PASSWORD and not link["space"]:
        return pattern(r"[a-z]{12,}").fullmatch(value) is not None
    sign = link["sign"] or "="
    in_code = (
        pattern(r" ?(?:[)}]|,(?![a-z]+=))|;\s*$| (?:[-+*/|?](?![-a-z])|or |if |and )").match(rest)
        is not None
    )
    if sign == "=" and (name.isupper() or before.endswith((";", "?", "&")) or not in_code):
        return not (refers_to_secret(value) and "_" in value) and not (
            link["space"] and (value.isupper() or value in vocabulary.PROSE | vocabulary.STATES)
        )
    if in_code or pattern(r" [A-Za-z(]").match(rest) or value.lower() in vocabulary.STATES:
        return False
    if refers_to_secret(value) and (
        len(parts_of(value)) > 1 or "=" in sign or "key" in name.lower()
    ):
        return False
    return not pattern(r"[A-Z][a-z]+(?:[A-Z][a-z]+)*(?:Str|String|Type|Field)").fullmatch(value)


def _is_phrase(line: str, kind: NameKind, link: re.Match[str], name: str, before: str) -> bool:
    """Whether the rest of a setting's line is a password of several words."""
    return (
        kind == NameKind.PASSWORD
        and link["sign"] in (": ", " = ")
        and name.endswith(("password", "passphrase"))
        and not before.rpartition("\n")[2].strip()
        and pattern(r"[a-z]{3,}(?: [a-z]{3,}){3,7}\s*").fullmatch(line) is not None
        and vocabulary.PROSE.isdisjoint(line.split())
    )


def _is_said(value: str, kind: NameKind, link: re.Match[str], rest: str, name: str) -> bool:
    """Whether a sentence gives the secret, rather than says something about it."""
    is_quoted = link["bare"] is None and link["quote"] != "**"
    is_password = kind == NameKind.PASSWORD and not name.lower().endswith(("token", "key"))
    if link["below"]:  # The next line may be another setting.
        return is_made_up(value) and not rest.strip() and not pattern(r"[:=(]").search(value[:-2])
    if " " in value:
        return is_password and bool(link["verb"]) and _is_literal(value, kind, name, False)
    if refers_to_secret(value) or "=" in value.rstrip("=") or is_expression(value):
        return False
    if is_made_up(value):
        return is_password or is_random(value) or (len(value) >= 8 and bool(link["verb"]))
    if not is_password or value.lower() in vocabulary.KEYWORDS:
        return False
    if link["space"]:
        return is_quoted and link["quote"] != "`" and len(value) > 3 and name != "Password"
    if is_quoted or (value.isdigit() and len(value) >= 4):
        return len(value) > 3
    # A plain word counts only where it ends the sentence, and cannot be describing the password.
    word = value.lower().rstrip("!")
    return (
        pattern(r"(?: (?:for|of|to|on) .*)? is:? ").fullmatch(link["verb"]) is not None
        and pattern(r"[a-z]{5,}(?:(?:-[a-z]+){2,})?").fullmatch(word) is not None
        and pattern(r"[.,]?$|[.,] | and (?:my|the) ").match(rest) is not None
        and word not in vocabulary.STATES
        and not word.endswith(vocabulary.ADJECTIVE_ENDINGS)
    )
