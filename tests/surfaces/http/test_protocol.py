"""Clients that stall are cut off, and those that wait for us are not."""

import socket
import time
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from limbica.surfaces.http import protocol
from tests.support.server import ok, route

HEAD = b"POST /login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4000\r\n\r\n"


@pytest.fixture
def connection(site, monkeypatch):
    monkeypatch.setattr(protocol, "PATIENCE_SECONDS", 0.5)
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=300) as opened:
        yield opened


@pytest.mark.parametrize("sent", [b"", HEAD[:25], HEAD + b"{"])
def test_a_request_that_never_ends_is_closed(connection, sent):
    with suppress(ConnectionError):  # On a busy machine it may be closed before the bytes go.
        connection.sendall(sent)
        assert connection.recv(100) == b""


def test_a_trickle_is_closed_too(connection):
    def trickle():
        connection.sendall(HEAD)
        for _ in range(1000):
            connection.sendall(b" ")
            time.sleep(0.03)

    with pytest.raises(ConnectionError):
        trickle()


def test_a_slow_answer_is_waited_for(site, monkeypatch):
    client, call = site.client_for(), site.app.call
    monkeypatch.setattr(protocol, "PATIENCE_SECONDS", 3)
    monkeypatch.setattr(
        site.app, "call", lambda *some, **more: time.sleep(3.5) or call(*some, **more)
    )
    ok(client.post(route("get_mood")))
