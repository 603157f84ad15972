"""Routes for a workspace's tokens, entities and OpenAI key, and for an entity's backups."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Annotated

from fastapi import APIRouter, Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.domain.records import Json
from limbica.operations.admin import access, backup, entities, restore
from limbica.operations.core.arguments import NAME, OPTIONAL_NAME
from limbica.operations.core.rules import FlagRule, MappingRule, TextRule
from limbica.surfaces.http.messages import (
    app_of,
    chunks,
    entity_in_path,
    grant_of,
    read_object,
    turn,
)
from limbica.surfaces.http.openapi import BINARY, json_body

_BACKUP_BYTES = 8 * 2**30
_CHUNK_BYTES = 2**20
_OPENAI = "/integrations/openai/"

_NEW_TOKEN = MappingRule(
    {"entity": NAME, "admin": FlagRule(), "read_only": FlagRule(), "name": OPTIONAL_NAME}
)
_NEW_KEY = MappingRule({"api_key": TextRule(1_000)}, ["api_key"])

router = APIRouter(prefix="/api/families/{workspace}", tags=["administration"])
# These routes take their own turns, outside the lane for quick calls.
long_router = APIRouter(prefix=router.prefix, tags=router.tags)


async def _administered(request: Request, workspace: str) -> str:
    grant = grant_of(request)
    grant.require_workspace(workspace)
    grant.require_admin()
    if request.method != "GET":
        grant.require_writer()
    return workspace


async def _reached(request: Request, workspace: str, entity: str) -> EntityName:
    return entity_in_path(request)


Administered = Annotated[str, Depends(_administered)]
Reached = Annotated[EntityName, Depends(_reached)]


@router.get("/tokens")
def list_tokens(request: Request, own: Administered) -> Json:
    """The workspace's tokens and OAuth connections, without their secrets."""
    return {"items": access.list_tokens(app_of(request).services, own)}


@router.post("/tokens", openapi_extra=json_body(_NEW_TOKEN.schema))
async def create_token(request: Request, own: Administered) -> Json:
    """Make a token, and its entity if need be. Only this reply shows the secret."""
    wanted = _NEW_TOKEN.check(await read_object(request), "The request")
    name = wanted.get("entity", grant_of(request).entity.name)
    entity = EntityName.parse(name if "/" in name else f"{own}/{name}")
    grant_of(request).require_entity(entity)
    grant = Grant(entity, wanted.get("admin", False), wanted.get("read_only", False))
    services = app_of(request).services
    return await run_in_threadpool(access.create_token, services, grant, wanted.get("name"))


@router.delete("/tokens/{token_id}")
def revoke_token(request: Request, own: Administered, token_id: str) -> Json:
    """End a token or a connection at once, with the sessions and connections that it gave."""
    return access.revoke_token(app_of(request).services, token_id, own)


@router.get(_OPENAI)
@router.get(_OPENAI.rstrip("/"), include_in_schema=False)
def get_openai_key(request: Request, own: Administered) -> Json:
    """Whether the workspace has an OpenAI key, its last six characters, and whether it works."""
    return app_of(request).openai_keys.describe(own)


@router.post(_OPENAI, openapi_extra=json_body(_NEW_KEY.schema))
@router.post(_OPENAI.rstrip("/"), include_in_schema=False)
async def save_openai_key(request: Request, own: Administered) -> Json:
    """Save the key for this workspace's new memories. It is used with LIMBICA_EMBEDDER=openai."""
    key = _NEW_KEY.check(await read_object(request), "The request")["api_key"]
    return await run_in_threadpool(app_of(request).openai_keys.save, own, key)


@long_router.post(f"{_OPENAI}check")
async def check_openai_key(request: Request, own: Administered) -> Json:
    """Try the key on one full stop, if the server embeds with OpenAI, and describe it."""
    async with turn(request, "search"):
        return await run_in_threadpool(app_of(request).openai_keys.check, own)


@router.delete(_OPENAI)
@router.delete(_OPENAI.rstrip("/"), include_in_schema=False)
def remove_openai_key(request: Request, own: Administered) -> Json:
    """Go back to the platform's key."""
    return app_of(request).openai_keys.remove(own)


@long_router.delete("")
async def delete_workspace(request: Request, own: Administered) -> Json:
    """Erase the workspace, with its entities, tokens and keys."""
    async with turn(request, "long"):
        return await run_in_threadpool(entities.delete_workspace, app_of(request).services, own)


@router.get("/entities")
def list_entities(request: Request, workspace: str) -> Json:
    """The entities that the token reaches, each with how many memories await a vector."""
    grant, services = grant_of(request), app_of(request).services
    grant.require_workspace(workspace)
    found = [one for one in entities.every_entity(services, workspace) if grant.reaches(one.name)]
    return {
        "items": [entities.describe(services, one, public_only=grant.read_only) for one in found]
    }


@long_router.delete("/entities/{entity}")
async def delete_entity(request: Request, name: Reached, _: Administered) -> Json:
    """Erase an entity, with its tokens."""
    async with turn(request, "long", name):
        return await run_in_threadpool(entities.delete_entity, app_of(request).services, name)


@router.post("/entities/{entity}/login-code")
def create_login_code(request: Request, name: Reached) -> Json:
    """A code for /login?code=, which gives one browser what this token may do."""
    return access.create_code(app_of(request).services, grant_of(request)._replace(entity=name))


@long_router.get(
    "/entities/{entity}/backup",
    response_class=StreamingResponse,
    responses={200: {"content": {"application/zip": BINARY}}},
)
async def download_backup(request: Request, name: Reached) -> StreamingResponse:
    """The entity as a zip. A read-only token gets a partial one, without the private folders."""
    # Written out first, so that a slow download keeps no transaction open.
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        async with turn(request, "long", name):
            services, public_only = app_of(request).services, grant_of(request).read_only
            is_partial = await run_in_threadpool(
                backup.write_backup, services, name, file, public_only=public_only
            )
        on_failure.pop_all()
    file_name = f"{name.workspace}-{name.name}{'-partial' if is_partial else ''}.zip"
    headers = {
        "Content-Length": str(file.seek(0, os.SEEK_END)),
        "Content-Disposition": f'attachment; filename="{file_name}"',
    }
    return StreamingResponse(_contents(file), headers=headers, media_type="application/zip")


@long_router.post(
    "/entities/{entity}/restore",
    openapi_extra={"requestBody": {"content": {"application/octet-stream": BINARY}}},
)
async def upload_backup(request: Request, name: Reached, overwrite: bool = False) -> Json:
    """Restore a backup as this entity. One that has been used is replaced only with overwrite."""
    grant_of(request).require_writer()
    app = app_of(request)
    with tempfile.TemporaryFile() as file:
        async for chunk in chunks(request, _BACKUP_BYTES):
            file.write(chunk)
        async with turn(request, "long", name):
            return await run_in_threadpool(
                restore.restore_backup, app.services, name, file, overwrite=overwrite
            )


def _contents(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
