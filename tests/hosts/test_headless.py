"""Choosing a host as the distiller, and what a host that fails leaves behind."""

import os
import sys

import psutil
import pytest

from limbica.domain.errors import UnavailableError
from limbica.hosts.adapter import Request
from limbica.hosts.install.records import list_installs
from limbica.hosts.registry import host_named
from tests.support.processes import wait_until


@pytest.mark.parametrize("host", ["claude-code", "codex"])
def test_it_is_off_until_chosen_and_stays_as_chosen(user, host):
    def chosen(*options):
        user.limbica("install", host, "--capture", *options)
        return bool(list_installs(user.data_folder)[0].distill)

    assert [chosen("--yes"), chosen("--distill"), chosen(), chosen("--no-distill")] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["gemini", "--capture"], "without tools"), (["codex"], "--capture")]
)
def test_it_is_refused_where_it_cannot_be_safe(user, arguments, cause):
    assert cause in user.limbica("install", *arguments, "--distill", check=False).stderr
    assert list_installs(user.data_folder) == []


@pytest.fixture
def claude(user, tmp_path):
    """A program in Claude Code's place that runs some Python."""

    def running(code, seconds=60):
        program = user.write(tmp_path / "bin" / "claude", f"#!{sys.executable}\n{code}\n")
        program.chmod(0o755)
        host = host_named("claude-code")
        install = host.place(user.data_folder, Request())._replace(folder=user.home)
        return host.headless()(install, {"PATH": str(program.parent)}, seconds)

    return running


@pytest.mark.skipif(os.name == "nt", reason="runs a script by its first line")
def test_a_host_that_hangs_leaves_no_process(claude, tmp_path):
    pids = tmp_path / "pids"
    code = "import os, time\nos.fork()\n"
    code += f"open({str(pids)!r}, 'a').write(f'{{os.getpid()}} ')\ntime.sleep(600)"
    with pytest.raises(UnavailableError, match="LIMBICA_LLM_TIMEOUT"):
        claude(code, 3).complete("system", "request")
    started = set(map(int, pids.read_text().split()))

    def statuses():
        return {p.info["status"] for p in psutil.process_iter(["status"]) if p.pid in started}

    wait_until(lambda: statuses() <= {"zombie"})
    assert len(started) == 2


@pytest.mark.skipif(os.name == "nt", reason="runs a script by its first line")
def test_a_missing_login_is_named(claude):
    reply = '{"type": "result", "is_error": true, "result": "Not logged in"}'
    with pytest.raises(UnavailableError, match="Not logged in"):
        claude(f"print({reply!r})").complete("system", "request")
