"""The connected apps that a login may see and end, whichever workspace they are for."""

from fastapi import APIRouter, Request

from limbica.domain.records import Json
from limbica.operations.admin import access
from limbica.surfaces.http.messages import app_of, grant_of

router = APIRouter(prefix="/api/connections", include_in_schema=False)


@router.get("")
def list_connections(request: Request) -> Json:
    return {"items": access.list_connections(app_of(request).services, grant_of(request))}


@router.delete("/{connection_id}")
def end_connection(request: Request, connection_id: str) -> Json:
    return access.end_connection(app_of(request).services, grant_of(request), connection_id)
