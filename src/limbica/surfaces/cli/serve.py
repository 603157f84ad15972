"""`limbica serve`."""

import gc
import ipaddress
import logging
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from functools import partial

import click

from limbica.domain.access import Grant
from limbica.domain.errors import UnavailableError
from limbica.domain.times import MINUTE
from limbica.runtime.app import App
from limbica.settings import load_settings

DEFAULT_PORT = 8737
_SHUTDOWN_SECONDS = 10
_KEEP_ALIVE_SECONDS = 75  # Longer than proxies keep theirs, so that they close first.
# A quick call waits this long for the interpreter at each step while another thread computes.
_SWITCH_SECONDS = 0.0002


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="With 0, any free port.",
)
@click.option("--quiet", is_flag=True, help="Make no first token, and print no login link.")
@click.option(
    "--log-requests/--no-log-requests",
    default=None,
    help="Log every request. Default: only if the log is no terminal.",
)
@click.option("--background", is_flag=True, hidden=True)  # `limbica stop` ends such a one.
@click.pass_obj
def serve(
    flags: dict[str, str | None],
    host: str,
    port: int,
    quiet: bool,
    log_requests: bool | None,
    background: bool,
) -> None:
    """Serve the portal, REST and MCP over HTTP, and run the background jobs."""
    import uvicorn

    from limbica.jobs.presence import announced
    from limbica.jobs.running_servers import recorded
    from limbica.operations.admin.entities import reach_store
    from limbica.surfaces.http import build_application
    from limbica.surfaces.http.protocol import ImpatientProtocol
    from limbica.surfaces.http.telemetry import log_as_json

    settings = load_settings(flags | {"url": ""})  # A server never forwards to another.
    with (
        _listen(host, port) as listener,
        App(settings, notify=logging.getLogger("limbica").info) as app,
        ExitStack() as running,
    ):
        reach_store(app.services)
        # In a terminal, a line for each request would bury the token that is shown once.
        log_as_json(every_request=not sys.stderr.isatty() if log_requests is None else log_requests)
        sys.setswitchinterval(_SWITCH_SECONDS)
        address, port = listener.getsockname()[:2]
        names = [host, *settings.allowed_hosts.split(",")]
        if not ipaddress.ip_address(address).is_loopback:
            names.append(socket.gethostname())
        config = uvicorn.Config(
            build_application(app, names),
            log_config=None,
            access_log=False,
            server_header=False,
            http=ImpatientProtocol,
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        url = _url_of(host, address, port)
        running.enter_context(announced(app.services))
        server = uvicorn.Server(config)
        on_stop = partial(setattr, server, "should_exit", True) if background else None
        running.enter_context(recorded(settings.home, url, port, on_stop))
        app.start_server_jobs()
        click.echo(
            "\n".join([f"Limbica is serving at {url}", *([] if quiet else _welcome(app, url))])
        )
        gc.freeze()  # A full collection stops every thread, and need not visit the libraries.
        # uvicorn raises the signal again when it is done; as an interrupt, it lets the store close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server.run([listener])
    sys.stderr.flush()
    os._exit(0)  # A request that outlasted the shutdown must not keep the process alive.


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise UnavailableError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url_of(host: str, address: str, port: int) -> str:
    if ipaddress.ip_address(address).is_unspecified:
        host = "::1" if ":" in address else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _welcome(app: App, url: str) -> list[str]:
    """Secrets are printed on the first start and to a terminal, but not into every run's log."""
    from limbica.operations.admin import access

    first = not access.ever_had_token(app.services)
    if not (first or sys.stdout.isatty()):
        return []
    code = access.create_code(app.services, Grant(app.entity, admin=True, owner=True))["code"]
    lines = [
        f"\nOpen the portal. The link works once, for {access.CODE_LIFE // MINUTE} minutes:",
        f"  {url}/login?code={code}",
    ]
    if first:
        token = app.admin.create_token(Grant(app.entity), "first start")["token"]
        lines += [
            f"\nConnect a client to {app.entity}. The token is shown only this once:",
            f'  claude mcp add --transport http limbica {url}/mcp --header "Authorization: Bearer '
            f'{token}"',
            "\nOr use the commands from anywhere:",
            f"  LIMBICA_URL={url} LIMBICA_TOKEN={token} limbica startup",
        ]
    return [*lines, ""]
