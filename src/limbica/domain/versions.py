"""A client and a server work together only if they are of one release."""

from limbica import __version__

HEADER = "Limbica-Release"
RELEASE = ".".join(__version__.split(".")[:2])
USER_AGENT = f"limbica/{__version__}"


def release_of(version: str) -> tuple[int, ...]:
    """Its first two numbers. Versions that differ only in the third speak the same way."""
    return tuple(int(part) for part in version.split(".")[:2] if part.isdecimal() and len(part) < 9)


def mismatch(client: str, server: str | None) -> str | None:
    """What to tell the user, if they differ. Servers before 0.3 did not name their release."""
    if release_of(client) == release_of(server or ""):
        return None
    is_newer = release_of(client) > release_of(server or "")
    older, newer, version = (
        ("server", "client", client) if is_newer else ("client", "server", server)
    )
    release = ".".join(map(str, release_of(version or "")))
    return (
        f"The {newer} runs Limbica {release}, and the {older} an older release. "
        f"Upgrade the {older} to {release}, and restart it."
    )
