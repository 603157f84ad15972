"""Real servers on loopback: `limbica serve` as a process, or its application on a thread."""

import os
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx2
import uvicorn

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.surfaces.http import build_application
from limbica.surfaces.http.protocol import ImpatientProtocol
from tests.support.processes import LIMBICA, wait_until


class ServerProcess:
    def __init__(self, process, folder):
        self.process = process
        self._folder = folder
        wait_until(lambda: "\n" in self.output() or process.poll() is not None)
        assert process.poll() is None, self.log()
        self.url = self.output().splitlines()[0].split()[-1]

    def output(self):
        return (self._folder / "out").read_text(encoding="utf-8")

    def log(self):
        return (self._folder / "log").read_text(encoding="utf-8")


@contextmanager
def served(*options, env=None, log=None):
    """`limbica serve` on a free port, with the store that the environment names."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (folder / "out").open("wb") as output, (folder / "log").open("wb") as log_file:
            process = subprocess.Popen(
                [*LIMBICA, "serve", "--port=0", *options],
                env=os.environ | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log or log_file,
            )
        try:
            yield ServerProcess(process, folder)
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


@contextmanager
def on_a_thread(application, **options):
    """Serve an ASGI application, and give its URL."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(application, log_config=None, ws="none", **options))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


class Server:
    """An app's routes, with the test's clock and no background jobs."""

    def __init__(self, app, url):
        self.app = app
        self.url = url
        self.clients = []

    def token(self, entity="home/agent", **rights):
        return self.app.admin.create_token(Grant(EntityName.parse(entity), **rights))["token"]

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.clients.append(
            # Loading certificates would take longer than most tests.
            httpx2.Client(
                base_url=self.url, headers=headers, timeout=300, verify=False, trust_env=False
            )
        )
        return self.clients[-1]

    def client_for(self, entity="home/agent", **rights):
        return self.client(self.token(entity, **rights))

    def logged_in(self, token):
        """A client with a browser's cookie and CSRF token."""
        browser = self.client()
        browser.headers["X-CSRF-Token"] = ok(browser.post("/login", json={"token": token}))["csrf"]
        return browser


@contextmanager
def serving(app, host_names=()):
    with on_a_thread(build_application(app, host_names), http=ImpatientProtocol) as url:
        server = Server(app, url)
        try:
            yield server
        finally:
            for client in server.clients:
                client.close()


def route(name, entity="home/agent"):
    workspace, entity = entity.split("/")
    return f"/api/families/{workspace}/entities/{entity}/{name}"


def call_tool(client, name, /, **arguments):
    params = {"name": name, "arguments": arguments}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    return client.post("/mcp", json=body, headers={"Accept": "application/json, text/event-stream"})


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status):
    """The message of a failure, which must have this status and the one shape."""
    assert response.status_code == status, response.text
    assert response.json()["error"].keys() == {"code", "message"}
    return response.json()["error"]["message"]
