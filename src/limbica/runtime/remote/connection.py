"""Requests to a server, on the standard library's client so that the mood commands stay light."""

import http.client
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import IO, Any
from urllib.parse import urlsplit

from limbica import __version__
from limbica.domain import limits, versions
from limbica.domain.errors import (
    ConflictError,
    InvalidInputError,
    LimbicaError,
    RateLimitedError,
    StoreError,
    TooLargeError,
    UnauthorizedError,
)
from limbica.domain.records import Json
from limbica.runtime.remote.proxy import proxy_for

_CONNECT_SECONDS = 5
_CHUNK_BYTES = 2**16
_READ_SECONDS = 60
_WRITE_SECONDS = 1800  # A dream or a restore takes its time.
# How long a request is tried again. A write outwaits a failover; someone is waiting for a read.
_READ_PATIENCE_SECONDS = 3
_WRITE_PATIENCE_SECONDS = 45
_NETWORK_ERRORS = (OSError, http.client.HTTPException)
_GATEWAY_STATUSES = (502, 503, 504)


class UnreachableError(StoreError):
    """Nothing answers at the address, so the request was not sent."""


class Connection:
    """Threads may share it. Failures come back as the errors that the server raised."""

    def __init__(self, url: str, token: str | None) -> None:
        try:
            parts = urlsplit(url)
            self._host, self._port = parts.hostname or "", parts.port
            plain = url.isascii() and url.isprintable() and " " not in url
            valid = plain and self._host and parts.scheme in ("http", "https")
        except ValueError:
            valid = False
        if not valid:
            raise InvalidInputError("LIMBICA_URL must look like http://127.0.0.1:8737.")
        if token and not (token.isascii() and token.isprintable()):
            raise UnauthorizedError("LIMBICA_TOKEN is not a token. Copy it again, on one line.")
        self._secure = parts.scheme == "https"
        self._proxy = proxy_for(self._host, self._port or 443) if self._secure else None
        self._prefix = parts.path.rstrip("/").removesuffix("/mcp")
        self.url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{self._prefix}"
        # A server leaves OpenClaw's mood files to our own client, which keeps them.
        self._headers = {"User-Agent": versions.USER_AGENT}
        self._is_same_version = False
        if token:
            self._headers["Authorization"] = f"Bearer {token}"
        self._idle: list[http.client.HTTPConnection] = []

    def read(self, path: str, arguments: Json | None = None) -> Json:
        """A request that changes nothing."""
        method = "GET" if arguments is None else "POST"
        return self._retried(method, path, _encode(arguments), {}, writing=False)

    def write(self, path: str, arguments: Json) -> Json:
        """An operation that changes something. The key makes trying it again safe."""
        self._check_version()
        key = {"Idempotency-Key": os.urandom(16).hex()}
        return self._retried("POST", path, _encode(arguments), key, writing=True)

    def once(self, method: str, path: str, arguments: Json | None = None) -> Json:
        """A request that must not be repeated."""
        self._check_version()
        self.close()  # A kept connection may have died, and then nobody could say if it arrived.
        with self._response(method, path, _encode(arguments), {}, _WRITE_SECONDS) as response:
            return self._decode(response)

    def download(self, path: str, file: IO[bytes]) -> None:
        self.close()
        with self._response("GET", path, None, {}, _WRITE_SECONDS) as response:
            while chunk := self._read(response, _CHUNK_BYTES):
                file.write(chunk)
            if response.length:
                raise self._lost("the download was cut off")

    def upload(self, path: str, file: IO[bytes]) -> Json:
        self._check_version()
        self.close()
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        headers = {"Content-Type": "application/octet-stream", "Content-Length": str(size)}
        with self._response("POST", path, file, headers, _WRITE_SECONDS) as response:
            return self._decode(response)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _check_version(self) -> None:
        """Before a change, as a server of an older version would make it and not object."""
        if not self._is_same_version:
            self._retried("GET", "/healthz", None, {}, writing=True)

    def _retried(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str], *, writing: bool
    ) -> Json:
        patience = _WRITE_PATIENCE_SECONDS if writing else _READ_PATIENCE_SECONDS
        timeout = _WRITE_SECONDS if writing else _READ_SECONDS
        deadline, pause, in_doubt = time.monotonic() + patience, 0.02, False
        while True:
            kept = bool(self._idle)
            try:
                with self._response(method, path, body, headers, timeout) as response:
                    return self._decode(response)
            except UnreachableError:
                # Only a request that may have arrived is worth waiting for the server's return.
                if not in_doubt or time.monotonic() > deadline:
                    raise
            except RateLimitedError as error:
                if time.monotonic() + error.retry_after > deadline:
                    raise
                pause = error.retry_after
            except StoreError as error:
                if time.monotonic() > deadline:
                    raise
                in_doubt |= not (kept and isinstance(error.__cause__, _NETWORK_ERRORS))
                self.close()
            time.sleep(pause)
            pause = min(2 * pause, 1)

    @contextmanager
    def _response(
        self,
        method: str,
        path: str,
        body: bytes | IO[bytes] | None,
        headers: dict[str, str],
        timeout: float,
    ) -> Iterator[http.client.HTTPResponse]:
        connection = self._connection()
        response = None
        try:
            try:
                connection.sock.settimeout(timeout)
                headers = {"Content-Type": "application/json"} | self._headers | headers
                connection.request(method, self._prefix + path, body, headers)
                response = connection.getresponse()
            except _NETWORK_ERRORS as error:
                raise self._lost(_cause(error)) from error
            if response.status != 200:
                raise self._refusal(response)
            if refusal := self._other_version(response):
                self._decode(response)  # Another program altogether is named as such.
                raise refusal
            self._is_same_version = True
            yield response
        finally:
            if response and response.isclosed() and connection.sock:
                self._idle.append(connection)
            else:
                connection.close()

    def _connection(self) -> http.client.HTTPConnection:
        with suppress(IndexError):
            return self._idle.pop()
        kind = http.client.HTTPSConnection if self._secure else http.client.HTTPConnection
        host, port = self._proxy[:2] if self._proxy else (self._host, self._port)
        connection = kind(host, port, timeout=_CONNECT_SECONDS, blocksize=_CHUNK_BYTES)
        try:
            if self._proxy:
                connection.set_tunnel(self._host, self._port or 443, self._proxy.headers)
            connection.connect()
        except (*_NETWORK_ERRORS, UnicodeError) as error:
            connection.close()
            if self._proxy:
                raise UnreachableError(
                    f"The server at {self.url} cannot be reached through the proxy {host}:{port} "
                    f"({getattr(error, 'strerror', None) or error}). "
                    "Check HTTPS_PROXY and NO_PROXY."
                ) from error
            raise UnreachableError(
                f"The server at {self.url} cannot be reached ({_cause(error)}). "
                "Start it, or check LIMBICA_URL."
            ) from error
        return connection

    def _read(self, response: http.client.HTTPResponse, size: int | None = None) -> bytes:
        try:
            return response.read(size)
        except _NETWORK_ERRORS as error:
            raise self._lost(_cause(error)) from error

    def _decode(self, response: http.client.HTTPResponse) -> Json:
        with suppress(ValueError):
            if isinstance(result := json.loads(self._read(response)), dict):
                return result
        raise self._stranger(response)

    def _refusal(self, response: http.client.HTTPResponse) -> LimbicaError:
        if response.status == 401 and "Authorization" not in self._headers:
            return UnauthorizedError(
                f"The server at {self.url} needs a token. Set LIMBICA_TOKEN to one from "
                "`limbica token create`."
            )
        with suppress(ValueError, LookupError, TypeError):
            error = json.loads(self._read(response))["error"]
            refusal = _error_class(error["code"])(str(error["message"]))
            refusal = self._other_version(response) or refusal
            if isinstance(refusal, RateLimitedError):
                refusal.retry_after = max(int(response.getheader("Retry-After", "1")), 1)
            return refusal
        if response.status in _GATEWAY_STATUSES:
            return self._lost(f"its proxy answered HTTP {response.status}")
        return self._stranger(response)

    def _other_version(self, response: http.client.HTTPResponse) -> LimbicaError | None:
        fault = versions.mismatch(__version__, response.getheader(versions.HEADER))
        return ConflictError(f"{self.url}: {fault}") if fault else None

    def _lost(self, cause: str) -> StoreError:
        return StoreError(f"The server at {self.url} did not answer ({cause}). Check that it runs.")

    def _stranger(self, response: http.client.HTTPResponse) -> LimbicaError:
        return UnreachableError(
            f"{self.url} answered HTTP {response.status}, and not as a Limbica server does. "
            "Check LIMBICA_URL."
        )


def _error_class(code: str) -> type[LimbicaError]:
    classes = [LimbicaError]
    for kind in classes:
        if kind.code == code:
            return kind
        classes += kind.__subclasses__()
    return LimbicaError


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or type(error).__name__


def _encode(arguments: Json | None) -> bytes | None:
    if arguments is None:
        return None
    text = json.dumps(arguments, ensure_ascii=False, separators=(",", ":"), default=_plain)
    body = text.encode(errors="surrogatepass")
    if len(body) > limits.REQUEST_BYTES:
        raise TooLargeError(f"The request is over the limit of {limits.REQUEST_BYTES >> 20} MB.")
    return body


def _plain(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()
    raise InvalidInputError(f"An argument is a {type(value).__name__}, which JSON cannot carry.")
