"""What the portal's Settings shows of the machine that the server runs on."""

import ipaddress
import shlex
import socket
from contextlib import suppress

from fastapi import APIRouter, Request

from limbica.domain.errors import LimbicaError
from limbica.domain.records import Json
from limbica.hosts.install.health import Fault, fault_of, missing_hooks
from limbica.hosts.install.records import Install, list_installs
from limbica.hosts.registry import HOSTS, host_named
from limbica.projects.folder_rules import read_rules
from limbica.surfaces.http.messages import app_of, grant_of
from limbica.surfaces.http.oauth.issuer import loopback_issuer
from limbica.surfaces.own_command import own_command

router = APIRouter(include_in_schema=False)


@router.get("/api/machine")
def describe_machine(request: Request) -> Json:
    """Only the store's owner learns of its installs and folders."""
    settings, grant = app_of(request).settings, grant_of(request)
    at_machine = grant.owner or (_is_local(request) and not settings.public_url)
    described: Json = {
        "hosts": {name: host_named(name).title for name in HOSTS},
        "address": _address_for_others(request),
        "command": shlex.join([*own_command(), "--home", str(settings.home)])
        if at_machine
        else None,
        "uses_postgres": bool(settings.database_url),
    }
    if grant.owner:
        try:
            described["installs"] = list(map(_describe_install, list_installs(settings.home)))
            rules = read_rules(settings.home).items()
            described["folder_rules"] = [{"folder": root, **rule._asdict()} for root, rule in rules]
        except LimbicaError as error:
            described["problem"] = str(error)
    return described


def _describe_install(install: Install) -> Json:
    host = host_named(install.host)
    try:
        fault = fault_of(install) or missing_hooks(install)
    except (LimbicaError, OSError) as error:
        fault = Fault("problem", str(error))
    works = not (fault and fault.status == "problem")
    return {
        "host": install.host,
        "entity": str(install.entity),
        "folder": str(install.agent_folder or install.folder),
        "capture": install.capture,
        "reminders": works and bool(install.reminders) and "prompt" in host.events,
        "fault": fault and fault._asdict(),
    }


def _is_local(request: Request) -> bool:
    with suppress(ValueError):
        peer = ipaddress.ip_address(request.client.host if request.client else "")
        return peer.is_loopback and loopback_issuer(request) is not None
    return False


def _address_for_others(request: Request) -> str | None:
    """None if no other machine can reach this server."""
    if app_of(request).settings.public_url:
        return str(request.state.issuer.url)
    if loopback_issuer(request) is None:
        return f"{request.scope['scheme']}://{request.headers['host']}"
    name = socket.gethostname()  # The server goes by it only when it listens beyond loopback.
    return (
        f"http://{name}:{request.scope['server'][1]}" if name in request.app.state.names else None
    )
