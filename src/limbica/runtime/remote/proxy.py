"""The proxy that HTTPS_PROXY and NO_PROXY choose for a server."""

import base64
import os
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from limbica.domain.errors import InvalidInputError


class Proxy(NamedTuple):
    host: str
    port: int
    headers: dict[str, str]


def proxy_for(host: str, port: int) -> Proxy | None:
    """For an https server. Plain http is never proxied, as the proxy would read the token."""
    url = os.environ.get("https_proxy") or os.environ.get("HTTPS_PROXY")
    if not url:
        return None
    from urllib.request import proxy_bypass  # Slow to import.

    if proxy_bypass(f"{host}:{port}"):
        return None
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        if parts.scheme != "http" or not parts.hostname:
            raise ValueError(parts.scheme)
        proxy = Proxy(parts.hostname, parts.port or 80, {})
    except ValueError:
        raise InvalidInputError(
            f"HTTPS_PROXY must look like http://proxy.example:3128. Or add {host} to NO_PROXY."
        ) from None
    if parts.username:
        login = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
        proxy.headers["Proxy-Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
    return proxy
