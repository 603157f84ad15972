"""A synchronous pair of PostgreSQL servers under Patroni, with etcd, all on loopback."""

import json
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx2
import psutil

from tests.support import postgres
from tests.support.postgres import free_port
from tests.support.processes import wait_until

_SUPERUSER = {"username": "limbica", "password": "limbica"}


class Node:
    def __init__(self, process, port, api_port):
        self.process, self.port, self.api_port = process, port, api_port

    def answers(self, check):
        """Whether one of Patroni's health checks, such as `primary`, passes."""
        with suppress(httpx2.TransportError):
            url = f"http://127.0.0.1:{self.api_port}/{check}"
            return httpx2.get(url, trust_env=False, verify=False).is_success
        return False


def kill_with_children(process, folder):
    """As if the machine were lost: Patroni and PostgreSQL die with no word to anyone."""
    doomed = [psutil.Process(process.pid)] if process.poll() is None else []
    with suppress(FileNotFoundError, psutil.NoSuchProcess):
        # Patroni detaches the PostgreSQL that it starts.
        pid_file = folder / "postmaster.pid"
        postmaster = psutil.Process(int(pid_file.read_text().split()[0]))
        pid_file.unlink()
        doomed += [postmaster, *postmaster.children()]
    for one in doomed:
        with suppress(psutil.NoSuchProcess):
            one.kill()
    process.wait()


@contextmanager
def synchronous_pair(postgres_programs):
    """Gives the multi-host URL, and a function that kills the leader."""
    with ExitStack() as stack:
        programs = stack.enter_context(postgres.reachable(postgres_programs))
        tools = stack.enter_context(postgres.reachable(postgres.TOOLS / "cluster/bin"))
        folder = stack.enter_context(postgres.scratch_folder())

        def start(name, *command):
            process = subprocess.Popen(
                command,
                cwd=folder,
                env={"HOME": str(folder), "PATH": f"{programs}:/usr/bin:/bin"},
                stdout=stack.enter_context((folder / f"{name}.log").open("w")),
                stderr=subprocess.STDOUT,
                **postgres.unprivileged(),
            )
            stack.callback(kill_with_children, process, folder / name)
            return process

        etcd, peers = (f"127.0.0.1:{free_port()}" for _ in range(2))
        start(
            "etcd",
            tools / "etcd",
            f"--listen-client-urls=http://{etcd}",
            f"--advertise-client-urls=http://{etcd}",
            f"--listen-peer-urls=http://{peers}",
            f"--initial-advertise-peer-urls=http://{peers}",
            f"--initial-cluster=default=http://{peers}",
        )
        nodes = {}
        for name, check in (("first", "primary"), ("second", "synchronous")):
            port, api_port = free_port(), free_port()
            config = folder / f"{name}.yaml"  # JSON is YAML too.
            config.write_text(json.dumps(_config(name, folder, etcd, port, api_port)))
            process = start(name, tools / "python", "-m", "patroni", config)
            nodes[name] = node = Node(process, port, api_port)
            wait_until(lambda: node.answers(check), 180)  # noqa: B023
        hosts = ",".join(f"127.0.0.1:{node.port}" for node in nodes.values())
        yield (
            f"postgresql://limbica:limbica@{hosts}/postgres",
            lambda: kill_with_children(nodes["first"].process, folder / "first"),
        )


def _config(name, folder, etcd, port, api_port):
    """Patroni's timing is left at its defaults."""
    return {
        "scope": "limbica",
        "name": name,
        "etcd3": {"host": etcd},
        "restapi": dict.fromkeys(("listen", "connect_address"), f"127.0.0.1:{api_port}"),
        "watchdog": {"mode": "off"},
        "bootstrap": {
            "dcs": {"synchronous_mode": True},
            "initdb": [{"encoding": "UTF8"}, {"locale": "C"}],
        },
        "postgresql": {
            **dict.fromkeys(("listen", "connect_address"), f"127.0.0.1:{port}"),
            "data_dir": str(folder / name),
            "pgpass": str(folder / f"{name}.pgpass"),
            "authentication": {
                "superuser": _SUPERUSER,
                "replication": {"username": "replicator", "password": "replicator"},
            },
            "parameters": {"unix_socket_directories": ""},
            "pg_hba": [
                f"host {what} all 127.0.0.1/32 scram-sha-256" for what in ("all", "replication")
            ],
        },
    }
