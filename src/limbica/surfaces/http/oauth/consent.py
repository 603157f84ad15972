"""What the consent page asks and answers. It is behind the portal's login and its CSRF token."""

from typing import NamedTuple

from fastapi import APIRouter, Request
from mcp.server.auth.provider import construct_redirect_uri
from mcp.shared.auth import InvalidRedirectUriError
from pydantic import AnyUrl, ValidationError
from starlette.concurrency import run_in_threadpool

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.domain.records import Json
from limbica.operations.admin import oauth
from limbica.operations.core.rules import FlagRule, MappingRule, TextRule
from limbica.surfaces.http.messages import app_of, grant_of, issuer_of, read_object
from limbica.surfaces.http.oauth.provider import S256_CHALLENGE, RegisteredClient
from limbica.text import clean, one_line

_NAME_CHARACTERS = 80
_ANSWER = MappingRule({"allow": FlagRule(), "entity": TextRule(200), "read_only": FlagRule()})
_START_AGAIN = "Go back to the app that sent you here, and connect again."

router = APIRouter(prefix="/api/consent", include_in_schema=False)


class _Asked(NamedTuple):
    client_name: str
    terms: oauth.Terms


@router.get("")
def describe_request(request: Request) -> Json:
    asked = _asked(request)
    return {"client_name": asked.client_name, "redirect_uri": asked.terms.redirect_uri}


@router.post("")
async def answer_request(request: Request) -> Json:
    answer = _ANSWER.check(await read_object(request), "The answer")
    return await run_in_threadpool(_answer, request, answer)


def _answer(request: Request, answer: Json) -> Json:
    """The address at which the client learns the answer."""
    (name, terms), giver = _asked(request), grant_of(request)
    outcome = {"error": "access_denied"}
    if answer.get("allow"):
        entity = EntityName.parse(answer.get("entity", str(giver.entity)))
        services, read_only = app_of(request).services, answer.get("read_only", False)
        outcome = {"code": oauth.consent(services, giver, entity, terms, name, read_only=read_only)}
    state, issuer = request.query_params.get("state"), issuer_of(request).url
    return {
        "redirect": construct_redirect_uri(terms.redirect_uri, state=state, iss=issuer, **outcome)
    }


def _asked(request: Request) -> _Asked:
    """Anyone can write the page's address, so it is checked again as /authorize checked it."""
    query = request.query_params
    stored = oauth.find_client(app_of(request).services, query.get("client_id", ""))
    if stored is None:
        raise InvalidInputError(f"This request is unknown or too old. {_START_AGAIN}")
    client = RegisteredClient.model_validate(stored.metadata)
    given, challenge = query.get("redirect_uri"), query.get("code_challenge", "")
    try:
        redirect = client.validate_redirect_uri(AnyUrl(given) if given else None)
    except (InvalidRedirectUriError, ValidationError):
        raise InvalidInputError(
            f"This request leads to an address that the app did not register. {_START_AGAIN}"
        ) from None
    if not S256_CHALLENGE.fullmatch(challenge):
        raise InvalidInputError(f"This request is incomplete. {_START_AGAIN}")
    name = one_line(clean(client.client_name or ""), _NAME_CHARACTERS) or "An unnamed app"
    resource = issuer_of(request).resource
    return _Asked(name, oauth.Terms(stored.id, resource, str(redirect), bool(given), challenge))
