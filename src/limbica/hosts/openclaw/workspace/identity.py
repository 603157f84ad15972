"""The agent's name and face, from a workspace's IDENTITY.md as people really write it."""

import base64
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from limbica.domain.errors import LimbicaError
from limbica.files.text import read_text
from limbica.text import one_line

_AVATAR_BYTES = 4 * 2**20
_LABELLED = re.compile(
    r"[\s>#*_+-]*+([a-z ]{1,20})[*_]*+\s*+[:：](?:\*\*|__|[*_](?=\s|$))?(.*)", re.I
)
_PLACEHOLDER = re.compile(r"[(\[<].*[)\]>]|tbd|todo|none|n/a|[-—?.…]*", re.I)
_LINK = re.compile(r"!?\[([^][]*)\]\(\s*<?((?:[^()<>\"]|\([^()]*\))*)>?(?:\s*\"[^\"]*\")?\s*\)")
_BRACKETED_PATH = re.compile(r"(?:<|!?\[\[)([^<>|\]]+\.\w{3,4})(?:>|(?:\|[^]]*)?\]\])")
_EMPHASIS = re.compile(r"[*`]|(?<![^\W_])_++|_++(?![^\W_])")
_NO_AVATAR = (
    "The avatar in IDENTITY.md is not shown: it must be an image of up to 4 MB in the workspace."
)
_DATA_URI = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]+")
_SIGNATURES = {
    rb"\x89PNG": "png",
    rb"\xff\xd8\xff": "jpeg",
    rb"GIF8": "gif",
    rb"RIFF....WEBP": "webp",
    rb"[^<]{0,16}(?:<[?!][^>]*>\s*)*<svg": "svg+xml",
}
_JOINER = "\u200d"


class Identity(NamedTuple):
    name: str = "Agent"
    emoji: str = "🧠"
    avatar: str | None = None  # A data URI. One on another host would have to be fetched.
    notice: str | None = None  # Why an avatar that was named is not shown.


def read_identity(workspace: Path) -> Identity:
    try:
        return parse_identity(read_text(workspace / "IDENTITY.md"), workspace)
    except (OSError, LimbicaError):
        return Identity()


def parse_identity(text: str, workspace: Path) -> Identity:
    values = _values(text)
    default = Identity()
    named = values.get("avatar", "")
    avatar = _avatar(named, workspace)
    return Identity(
        one_line(_without_marks(values.get("name", "")), 60) or default.name,
        _first_emoji(values.get("emoji", "")) or _first_emoji(named) or default.emoji,
        avatar,
        _NO_AVATAR if named and not avatar and not _first_emoji(named) else None,
    )


def _without_marks(text: str) -> str:
    return _EMPHASIS.sub("", _LINK.sub(r"\1", text[:500])).strip("\"' ")


def _values(text: str) -> dict[str, str]:
    """Each label's first real value, from its own line or an indented one just below."""
    values: dict[str, str] = {}
    lines = text.splitlines()
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        if labelled := _LABELLED.match(line):
            continues = below[:1].isspace() and not _LABELLED.match(below)
            value = (labelled[2].strip() or (below if continues else "")).strip("*_`\"' \t")
            if (
                _LINK.match(value)
                or _BRACKETED_PATH.fullmatch(value)
                or not _PLACEHOLDER.fullmatch(value)
            ):
                values.setdefault(labelled[1].strip().lower(), value)
    return values


def _first_emoji(text: str) -> str:
    """The first symbol, whole with its joiners, skin tones and flag halves, and no remark."""
    emoji = ""
    for character in text:
        is_symbol = unicodedata.category(character) == "So"
        modifies = character in "\u200d\ufe0f" or "\U0001f3fb" <= character <= "\U0001f3ff"
        completes_flag = len(emoji) == 1 and "\U0001f1e6" <= emoji <= "\U0001f1ff"
        if (emoji and modifies) or (
            is_symbol and (not emoji or emoji[-1] == _JOINER or completes_flag)
        ):
            emoji += character
        elif emoji:
            break
    return emoji[:16]


def _avatar(value: str, workspace: Path) -> str | None:
    if link := _LINK.match(value):
        value = link[2].strip()
    elif bracketed := _BRACKETED_PATH.fullmatch(value):
        value = bracketed[1]
    if _DATA_URI.fullmatch(value):
        return value
    # The path may stand alone, or before a remark.
    for name in (value, unquote(value), *re.findall(r"[^\s()`]+", unquote(value))[:4]):
        with suppress(OSError, ValueError, RuntimeError):
            path = (workspace / name.replace("\\", "/")).resolve()
            is_ours = path.is_relative_to(workspace.resolve()) and path.is_file()
            if is_ours and path.stat().st_size <= _AVATAR_BYTES:
                return _as_data_uri(path.read_bytes())
    return None


def _as_data_uri(data: bytes) -> str | None:
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, data[:1_000], re.DOTALL):
            return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return None
