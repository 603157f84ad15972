"""With LIMBICA_URL, everything goes to the server, and nothing to a local store."""

import json
import select
import socket
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from limbica import Limbica
from limbica.domain import errors
from limbica.runtime.remote.connection import Connection
from limbica.surfaces.http import build_application
from tests.support.agent import ids
from tests.support.postgres import free_port
from tests.support.processes import mcp_session, run_cli
from tests.support.server import on_a_thread


@contextmanager
def losing_the_first_reply_to(word, url):
    """A proxy that passes a request with this word on, and then hangs up in place of the reply."""
    lost = threading.Event()

    def relay(client):
        with client, socket.create_connection(("127.0.0.1", urlsplit(url).port)) as server:
            doomed = threading.Event()
            threading.Thread(target=forward, args=(client, server, doomed), daemon=True).start()
            while (reply := server.recv(65536)) and not doomed.is_set():
                client.sendall(reply)
            client.shutdown(socket.SHUT_RDWR)

    def forward(client, server, doomed):
        with suppress(OSError):
            while request := client.recv(65536):
                if word.encode() in request and not lost.is_set():
                    lost.set()
                    doomed.set()
                server.sendall(request)
            server.shutdown(socket.SHUT_WR)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    assert lost.is_set()


@pytest.fixture
def elsewhere(site, tmp_path):
    """The environment of another machine, whose token is for acme/robot."""
    home = tmp_path / "elsewhere"
    yield {
        "LIMBICA_HOME": str(home),
        "LIMBICA_URL": site.url,
        "LIMBICA_TOKEN": site.token("acme/robot"),
    }
    assert not list(home.glob("*.db"))


def test_the_python_class_works_as_it_does_locally(site):
    with Limbica.connect(f"{site.url}/mcp/", site.token("acme/robot")) as memory:
        saved = memory.add_moment("Đà Nẵng \ud800🌧", tags=("a", "b"), date=date(2026, 1, 2))
        assert (saved["event"], saved["tags"]) == ("Đà Nẵng �🌧", ["a", "b"])
        assert saved["date"] == "2026-01-02T00:00:00Z"
        assert ids(memory.search_memories("Đà Nẵng")) == [saved["id"]]
        with pytest.raises(errors.NotFoundError, match="no memory"):
            memory.get_memory("mom_none")
        with pytest.raises(errors.TooLargeError, match="100,000"):
            memory.add_moment("x" * 100_001)
        with pytest.raises(errors.TooLargeError, match="32 MB"):
            memory.add_moment("x" * 2**25)
        with pytest.raises(errors.InvalidInputError):
            memory.add_moment(b"bytes")


def test_a_wrong_token_raises_what_the_server_raised(site):
    cases = [
        (site.token(read_only=True), errors.ForbiddenError, "read-only"),
        ("lmb_wrong", errors.UnauthorizedError, "revoked"),
        ("lmb_é\nx", errors.UnauthorizedError, "LIMBICA_TOKEN"),
        ("", errors.UnauthorizedError, "LIMBICA_TOKEN"),
    ]
    for token, kind, words in cases:
        with pytest.raises(kind, match=words), Limbica.connect(site.url, token) as memory:
            memory.add_moment("No.")


def test_a_write_whose_reply_is_lost_is_retried_and_stored_once(site):
    with (
        losing_the_first_reply_to("Exactly once", site.url) as url,
        Limbica.connect(url, site.token()) as memory,
    ):
        assert [memory.add_moment("Exactly once.")["id"]] == ids(memory.get_moments())


def test_commands_and_mcp_use_the_tokens_entity(elsewhere):
    run_cli("remember", "We agreed on three tiers.", env=elsewhere)
    run_cli("feel", "joy", "--intensity", "0.8", env=elsewhere)
    with mcp_session(env=elsewhere) as session:
        assert "tiers" in session.call("search_memories", query="the tiers")["items"][0]["text"]
        assert session.call("get_mood")["dimensions"]["valence"] == 0.25
        assert "event" in session.error("add_moment", event=" ")
    other = run_cli("--entity", "home/agent", "mood", env=elsewhere, check=False)
    assert "acme/robot" in other.stderr


def test_the_mood_stays_light_through_a_server(elsewhere):
    done = run_cli("mood", "--json", env=elsewhere | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert json.loads(done.stdout)["dimensions"]["valence"] == 0.1
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "http.client" in loaded
    assert not loaded & {"numpy", "onnxruntime", "mcp", "pydantic", "fastapi", "httpx2"}


def test_an_unreachable_server_is_an_error_and_never_a_local_store(elsewhere):
    gone = elsewhere | {"LIMBICA_URL": f"http://127.0.0.1:{free_port()}"}
    done = run_cli("remember", "Lost?", env=gone, check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "cannot be reached" in done.stderr


@pytest.fixture
def https(site, tmp_path, monkeypatch):
    """The site's https address, and the file of its certificate."""
    for name in ("https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    key = ec.generate_private_key(ec.SECP256R1())
    name, now = x509.Name.from_rfc4514_string("CN=test"), datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
        )
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    file = tmp_path / "server.pem"
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    file.write_bytes(certificate.public_bytes(Encoding.PEM) + secret)
    with on_a_thread(build_application(site.app), ssl_certfile=str(file)) as url:
        yield url.replace("http", "https"), file


class Tunnel(BaseHTTPRequestHandler):
    """A proxy that wants a password, and leads only to this machine."""

    def do_CONNECT(self):
        self.server.asked.append(self.path)
        if self.headers["Proxy-Authorization"] != f"Basic {b64encode(b'me:p@ss').decode()}":
            return self.send_error(407)
        with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as server:
            self.send_response(200)
            self.end_headers()
            other = {server: self.connection, self.connection: server}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)
        return None


def test_https_goes_through_the_proxy_unless_no_proxy_names_the_server(site, https, monkeypatch):
    (url, certificate), token = https, site.token()
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))

    def tunnels_used(proxy, url=url):
        monkeypatch.setenv("HTTPS_PROXY", proxy)
        tunnel.asked = []
        with Limbica.connect(url, token) as memory:
            memory.get_mood()
        return tunnel.asked

    with ThreadingHTTPServer(("127.0.0.1", 0), Tunnel) as tunnel:
        threading.Thread(target=tunnel.serve_forever, args=(0.01,), daemon=True).start()
        address = f"127.0.0.1:{tunnel.server_port}"
        assert tunnels_used(f"http://me:p%40ss@{address}") == [urlsplit(url).netloc]
        assert tunnels_used(address, site.url) == []
        with pytest.raises(errors.StoreError, match=r"through the proxy.*407") as failure:
            tunnels_used(f"me:wrong@{address}")
        assert "wrong" not in str(failure.value)
        with pytest.raises(errors.InvalidInputError, match="HTTPS_PROXY"):
            tunnels_used(f"socks5://{address}")
        monkeypatch.setenv("NO_PROXY", "example.org, 127.0.0.1")
        assert tunnels_used(address) == []
        tunnel.shutdown()


def test_https_needs_a_certificate_that_is_trusted(site, https, monkeypatch):
    url, file = https
    with Limbica.connect(url, site.token()) as memory:
        with pytest.raises(errors.StoreError, match="certificate"):
            memory.get_mood()
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
        assert memory.add_moment("In private.")["event"] == "In private."


def test_an_address_that_is_no_limbica_server_is_named_as_such():
    async def other_program(scope, receive, send):
        if scope["type"] == "http":
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": b"<h1>It works</h1>"})

    with on_a_thread(other_program) as other:
        for url in (other, "127.0.0.1:8737", "http://127.0.0.1:port", "http://"):
            with (
                pytest.raises(errors.LimbicaError, match="LIMBICA_URL"),
                Limbica.connect(url, "t") as m,
            ):
                m.get_mood()


def test_an_older_client_is_told_to_upgrade(site):
    headers = {"User-Agent": "limbica/0.1.0", "Authorization": f"Bearer {site.token()}"}
    refused = site.client_for().get("/api/session", headers=headers)
    assert refused.status_code == 409
    assert "Upgrade the client to" in refused.json()["error"]["message"]


def test_an_older_server_is_named_before_anything_is_written_to_it():
    class Older(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"status": "ok"}')

    with ThreadingHTTPServer(("127.0.0.1", 0), Older) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        connection = Connection(f"http://127.0.0.1:{server.server_port}", None)
        with pytest.raises(errors.ConflictError, match="Upgrade the server to"):
            connection.write("/api/anything", {})  # It would answer a POST with 501.
        server.shutdown()
