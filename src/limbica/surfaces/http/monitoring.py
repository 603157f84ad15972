"""Health and metrics."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.concurrency import run_in_threadpool
from starlette.responses import PlainTextResponse

from limbica.domain.records import Json
from limbica.operations.admin import access, entities
from limbica.surfaces.http.messages import app_of

router = APIRouter(tags=["monitoring"])


@router.get("/healthz", openapi_extra={"security": []})
async def check_health(request: Request, store: bool = False, prove: str = "") -> Json:
    """Whether the server is alive, and with `store` whether it reaches its database.

    `prove` lets `limbica open` make sure of the server before it trusts it with a login code.
    """
    if prove:
        services, port = app_of(request).services, request.scope["server"][1]
        proof = await run_in_threadpool(access.prove_store, services, prove, port)
        return {"status": "ok", "proof": proof}
    if store:
        await run_in_threadpool(entities.reach_store, app_of(request).services)
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(request: Request) -> Response:
    """This server's metrics, for Prometheus."""
    registry = request.app.state.metrics.registry
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
