"""What a check reports."""

import re
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    check: str
    status: Literal["ok", "mended", "note", "problem"]
    message: str


def without_secrets(url: str) -> str:
    """A server's or a database's address, with no user, password or parameters."""
    address = re.sub(r"(?<=://).*@", "", url).partition("?")[0]
    return address if "://" in address else "the configured address"
