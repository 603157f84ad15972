"""A client and a server work together only if they are of one version."""

from limbica import __version__

HEADER = "Limbica-Version"
MINOR_VERSION = ".".join(__version__.split(".")[:2])
USER_AGENT = f"limbica/{__version__}"


def minor_version(version: str) -> tuple[int, ...]:
    """A version's first two numbers. Versions that differ only in the third are compatible."""
    return tuple(int(part) for part in version.split(".")[:2] if part.isdecimal() and len(part) < 9)


def mismatch(client: str, server: str | None) -> str | None:
    """What to tell the user, if they differ. Servers before 0.3 did not name their version."""
    if minor_version(client) == minor_version(server or ""):
        return None
    is_newer = minor_version(client) > minor_version(server or "")
    older, newer, version = (
        ("server", "client", client) if is_newer else ("client", "server", server)
    )
    wanted = ".".join(map(str, minor_version(version or "")))
    return (
        f"The {newer} runs Limbica {wanted}, and the {older} an older version. "
        f"Upgrade the {older} to {wanted}, and restart it."
    )
