"""One server from the installed wheel, with the demo in it, and one browser."""

import itertools
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from limbica import Limbica
from limbica.domain.times import DAY, to_iso
from limbica.runtime.app import system_clock
from tests.support.agent import Clock
from tests.support.browser import chromium, find_chromium, watched_page
from tests.support.processes import run_cli
from tests.support.server import served
from tests.support.transcript_files import write_session
from tests.support.wheel import install_wheel

WORKSPACES = itertools.count()
expect.set_options(timeout=20_000)


class Site:
    def __init__(self, url, env):
        self.url = url
        self.env = env

    def run(self, entity, *arguments):
        return run_cli("--entity", entity, *arguments, env=self.env).stdout.strip()

    def login_link(self, entity):
        return self.run(entity, "open", "--no-browser", "--port", self.url.rpartition(":")[2])


@pytest.fixture(scope="package")
def browser():
    if not find_chromium() and not os.environ.get("CI"):
        pytest.skip("The portal's tests need chromium on PATH.")
    with chromium() as started:
        yield started


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory, embedder):
    folder = tmp_path_factory.mktemp("portal")
    env = install_wheel(folder) | {"LIMBICA_HOME": str(folder / "data")}
    where = [sys.executable, "-c", "import limbica; print(limbica.__file__)"]
    assert subprocess.check_output(where, env=os.environ | env, text=True).startswith(str(folder))
    run_cli("demo", env=env)
    with served("--quiet", env=env) as server:
        yield Site(server.url, env)


@pytest.fixture
def entity():
    return f"team-{next(WORKSPACES)}/agent"


@pytest.fixture
def mind(site, entity):
    """Another process on the server's store, as an agent's MCP server would be."""
    with Limbica.open(site.env["LIMBICA_HOME"], entity) as opened:
        yield opened


@pytest.fixture
def visitor(browser, site):
    with watched_page(browser, site.url, base_url=site.url) as page:
        yield page


@pytest.fixture
def page(visitor, site, entity):
    visitor.goto(site.login_link(entity))
    return visitor


@pytest.fixture
def talk(site, entity, tmp_path):
    """Imports a session of the project `shop`: the user's and the assistant's texts in turn."""
    clock = Clock(to_iso(system_clock() - DAY))

    def import_session(*texts):
        path = write_session(tmp_path / f"session-{clock.now}.jsonl", texts, clock)
        site.run(entity, "import", path, "--project", "shop")

    return import_session


@pytest.fixture
def open_page(browser, site, entity):
    """Opens a logged-in page with other options, such as a phone's or another time zone."""
    with ExitStack() as pages:

        def open_one(**options):
            page = pages.enter_context(
                watched_page(browser, site.url, base_url=site.url, **options)
            )
            page.goto(site.login_link(entity))
            return page

        yield open_one
