"""OAuth, step by step: what works, and each thing that must be refused."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from limbica.domain.errors import InvalidInputError
from limbica.operations.admin import oauth
from limbica.runtime.app import system_clock
from limbica.surfaces.http import build_application
from limbica.surfaces.http.oauth.endpoints import REGISTRATIONS_PER_ADDRESS
from tests.support.agent import Agent
from tests.support.oauth import REDIRECT, Connector, query_of
from tests.support.processes import run_cli
from tests.support.server import call_tool, ok, refused, route, serving


@pytest.fixture
def chat(site):
    return Connector(site.client())


@pytest.fixture
def browser(site):
    return site.logged_in(site.token(admin=True))


def works(server, tokens):
    status = call_tool(server.client(tokens["access_token"]), "get_mood").status_code
    assert status in (200, 401)
    return status == 200


def error_of(reply):
    assert reply.status_code in (400, 401), reply.text
    return reply.json()["error"]


def test_a_401_leads_to_the_metadata(site):
    stranger = site.client()
    challenge = call_tool(stranger, "get_mood").headers["WWW-Authenticate"]
    resource = ok(stranger.get(challenge.removeprefix("Bearer resource_metadata=").strip('"')))
    assert resource == ok(stranger.get("/.well-known/oauth-protected-resource"))
    assert (resource["resource"], resource["authorization_servers"]) == (
        f"{site.url}/mcp",
        [site.url],
    )
    issuer = ok(stranger.get("/.well-known/oauth-authorization-server"))
    assert (issuer["issuer"], issuer["code_challenge_methods_supported"]) == (site.url, ["S256"])


def test_beyond_loopback_it_needs_a_public_address(site, home, clock, embedder):
    named = {"Host": "mem.example"}
    metadata = "/.well-known/oauth-authorization-server"
    assert "LIMBICA_PUBLIC_URL" in refused(site.client().get(metadata, headers=named), 404)
    assert site.client().post("/mcp", headers=named).headers["WWW-Authenticate"] == "Bearer"
    with (
        Agent(home, None, clock, embedder, public_url="https://MEM.example:443/mcp/") as agent,
        serving(agent.app) as public,
    ):
        assert ok(public.client().get(metadata, headers=named))["issuer"] == "https://mem.example"
        login = public.client().post("/login", json={"token": public.token()}, headers=named)
        assert "Secure" in login.headers["Set-Cookie"]
        # Both servers are on one store, and a token is still only for the one that issued it.
        tokens = Connector(public.client()).connect(public.logged_in(public.token()))
        assert works(public, tokens)
        assert not works(site, tokens)


@pytest.mark.parametrize("url", ["http://mem.example", "mem.example", "https://mem.example/app"])
def test_a_wrong_public_address_is_refused_at_the_start(url, home, clock):
    with pytest.raises(InvalidInputError, match="LIMBICA_PUBLIC_URL"):
        build_application(Agent(home, None, clock, None, public_url=url).app)


def test_a_connection_works_on_every_server_until_it_is_revoked(
    server, agent, home, clock, embedder, database_url
):
    giver = server.token(admin=True)
    server.token("home/work")
    chat = Connector(server.client())
    tokens = chat.connect(server.logged_in(giver), entity="home/work")
    ok(call_tool(server.client(tokens["access_token"]), "add_moment", event="From the chat."))
    assert len(ok(server.client(giver).post(route("get_moments", "home/work")))["items"]) == 1
    clock.advance(hours=1)
    assert not works(server, tokens)
    with (
        Agent(
            home, None, clock, embedder, database_url=database_url, public_url=server.url
        ) as twin,
        serving(twin.app) as second,
    ):
        chat.http = second.client()
        tokens = ok(chat.refresh(tokens))
        assert works(server, tokens)
        [listed] = [one for one in agent.app.admin.tokens() if one["oauth"]]
        assert (listed["name"], listed["entity"], listed["admin"]) == ("Chat", "work", False)
        agent.app.admin.revoke_token(listed["id"])
        assert not works(second, tokens)
        assert error_of(chat.refresh(tokens)) == "invalid_grant"


def test_no_file_holds_a_secret_and_the_list_names_the_client(site, home, clock):
    clock.now = system_clock()  # As the command's.
    chat, browser = Connector(site.client()), site.logged_in(site.token())
    code = chat.code(browser)
    tokens = ok(chat.exchange(code))
    stored = b"".join(file.read_bytes() for file in home.glob("limbica.db*"))
    for secret in (code, chat.secret, tokens["access_token"], tokens["refresh_token"]):
        assert secret.encode() not in stored
    assert "Chat (OAuth, chat.example)" in run_cli("token", "list").stdout


def test_a_code_needs_its_verifier_client_secret_redirect_and_resource(site, chat, browser, clock):
    code = chat.code(browser)
    assert error_of(chat.exchange(code, code_verifier="y" * 43)) == "invalid_grant"
    assert error_of(chat.exchange(code, client_secret="guess")) == "invalid_client"
    assert error_of(chat.exchange(code, redirect_uri=f"{REDIRECT}2")) == "invalid_request"
    assert error_of(chat.exchange(code, resource="https://other.example/mcp")) == "invalid_target"
    assert error_of(Connector(site.client()).exchange(code)) == "invalid_grant"
    ok(chat.exchange(code, resource=f"{site.url}/mcp?tools=core"))
    late = chat.code(browser)
    clock.advance(minutes=6)
    assert error_of(chat.exchange(late)) == "invalid_grant"


@pytest.mark.parametrize("method", ["none", "client_secret_basic"])
def test_other_ways_for_a_client_to_name_itself_work(site, browser, method):
    chat = Connector(site.client(), token_endpoint_auth_method=method)
    if chat.secret:
        chat.http.auth, chat.secret = (chat.id, chat.secret), None
    assert works(site, ok(chat.refresh(chat.connect(browser), scope="anything")))


@pytest.mark.parametrize("reused", ["code", "refresh token"])
def test_a_reuse_after_ten_minutes_ends_the_connection(site, chat, browser, clock, reused):
    code = chat.code(browser)
    first = ok(chat.exchange(code))
    second = ok(chat.refresh(first))
    assert error_of(chat.exchange(code)) == "invalid_grant"
    assert works(site, second)
    clock.advance(minutes=11)
    assert (
        error_of(chat.exchange(code) if reused == "code" else chat.refresh(first))
        == "invalid_grant"
    )
    assert not works(site, second)
    assert error_of(chat.refresh(second)) == "invalid_grant"


def test_refreshes_at_once_all_work_and_agree_on_the_next_token(server, clock):
    chat = Connector(server.client())
    tokens = chat.connect(server.logged_in(server.token()))
    with ThreadPoolExecutor(6) as pool:
        replies = list(map(ok, pool.map(chat.refresh, [tokens] * 6)))
    assert all(works(server, reply) for reply in replies)
    assert len({reply["refresh_token"] for reply in replies}) == 1
    clock.advance(hours=2)
    assert works(server, ok(chat.refresh(replies[3])))


def test_a_late_retry_gets_the_newest_token_and_does_not_lengthen_the_grace(
    site, chat, browser, clock
):
    first = chat.connect(browser)
    third = ok(chat.refresh(ok(chat.refresh(first))))
    clock.advance(minutes=9)
    assert ok(chat.refresh(first))["refresh_token"] == third["refresh_token"]
    clock.advance(minutes=2)
    assert error_of(chat.refresh(first)) == "invalid_grant"
    assert not works(site, third)


def test_every_answer_names_its_issuer_and_offline_access_is_offered(site, chat, browser):
    issuer = ok(site.client().get("/.well-known/oauth-authorization-server"))
    assert issuer["authorization_response_iss_parameter_supported"]
    assert issuer["scopes_supported"] == ["offline_access"]
    allowed = ok(browser.post(chat.consent_route(), json={"allow": True}))["redirect"]
    failed = chat.authorize(code_challenge="").headers["Location"]
    assert query_of(allowed)["iss"] == query_of(failed)["iss"] == issuer["issuer"]
    assert works(site, Connector(site.client(), scope="offline_access other").connect(browser))


def test_a_loopback_redirect_may_change_its_port_and_nothing_else(site, chat, browser):
    local = Connector(site.client(), redirect_uris=["http://127.0.0.1:5000/back"])
    local.redirect = "http://127.0.0.1:6123/back"
    assert works(site, local.connect(browser))
    for other in (
        "http://127.0.0.1:6123/else",
        "http://a@127.0.0.1:1/back",
        "http://127.0.0.2/back",
    ):
        assert error_of(local.authorize(redirect_uri=other)) == "invalid_request"
    moved = chat.authorize(redirect_uri="https://chat.example:8443/callback")
    assert error_of(moved) == "invalid_request"


def test_a_request_for_another_address_or_resource_gets_no_consent(site, chat, browser):
    assert error_of(chat.authorize(redirect_uri="https://other.example/")) == "invalid_request"
    forged = chat.consent_route().replace("chat.example", "other.example")
    assert "did not register" in refused(browser.post(forged, json={"allow": True}), 400)
    for change, error in (
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
        ({"resource": f"{site.url}/api"}, "invalid_target"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge": ""}, "invalid_request"),
    ):
        assert query_of(chat.authorize(**change).headers["Location"])["error"] == error
    assert chat.authorize(scope="claudeai").headers["Location"].startswith("/consent?")


def test_consent_needs_a_login_and_the_csrf_token_and_can_be_denied(site, chat, browser):
    consent = chat.consent_route()
    denied = ok(browser.post(consent, json={"allow": False}))["redirect"]
    assert query_of(denied) == {"error": "access_denied", "state": "a b&c", "iss": site.url}
    refused(site.client().post(consent, json={"allow": True}), 401)
    del browser.headers["X-CSRF-Token"]
    assert "X-CSRF-Token" in refused(browser.post(consent, json={"allow": True}), 403)


def test_a_grant_never_exceeds_its_givers_rights(site, chat, browser):
    site.token("home/sibling"), site.token("rival/agent")
    plain, reader = site.logged_in(site.token()), site.logged_in(site.token(read_only=True))
    for giver, entity in ((plain, "home/sibling"), (browser, "rival/agent"), (browser, "home/new")):
        refused(giver.post(chat.consent_route(), json={"allow": True, "entity": entity}), 404)
    for tokens in (chat.connect(reader, read_only=False), chat.connect(plain, read_only=True)):
        client = site.client(ok(chat.refresh(tokens))["access_token"])
        written = ok(call_tool(client, "add_moment", event="No."))["result"]
        assert written["isError"]
        assert "read-only" in written["content"][0]["text"]


def test_an_access_token_opens_only_mcp_and_no_other_secret_does(site, chat, browser):
    tokens = chat.connect(browser)
    client = site.client(tokens["access_token"])
    for path in (route("get_mood"), route("login-code"), chat.consent_route()):
        refused(client.post(path), 401)
    refused(site.client().post("/login", json={"token": tokens["access_token"]}), 401)
    for secret in (tokens["refresh_token"], chat.code(browser)):
        assert not works(site, {"access_token": secret})


def test_a_connection_outlasts_the_login_but_not_the_token_that_gave_it(site, chat, browser):
    tokens = chat.connect(browser)
    ok(browser.post("/logout"))
    assert works(site, tokens)
    [giver] = [one for one in site.app.admin.tokens() if one["admin"]]
    site.app.admin.revoke_token(giver["id"])
    assert not works(site, tokens)


@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
def test_a_client_can_revoke_its_own_connection_only(site, chat, browser, kind):
    tokens = chat.connect(browser)
    assert Connector(site.client()).post("/revoke", token=tokens[kind]).status_code == 200
    assert works(site, tokens)
    assert chat.post("/revoke", token=tokens[kind]).status_code == 200
    assert not works(site, tokens)
    assert error_of(chat.refresh(tokens)) == "invalid_grant"


def test_registration_is_bounded_in_size_and_rate_and_refuses_unsafe_addresses(site):
    stranger = site.client()

    def register(address=REDIRECT, **more):
        return stranger.post("/register", json={"redirect_uris": [address], **more})

    refused(register(client_name="x" * 9000), 413)
    for address in ("javascript:alert(1)", "http://chat.example/", "https://a.example@b.example/"):
        assert error_of(register(address)) == "invalid_redirect_uri"
    for address in ("cursor://anysphere.cursor/oauth", "http://localhost:3118/callback"):
        assert register(address, client_name="\0\n").status_code == 201
    replies = [register() for _ in range(2 * REGISTRATIONS_PER_ADDRESS)]
    assert any(reply.status_code == 429 and reply.headers["Retry-After"] for reply in replies)


def test_only_clients_that_someone_approved_are_kept(server, clock, monkeypatch):
    monkeypatch.setattr(oauth, "UNAPPROVED_CLIENTS", 2)
    clients = [Connector(server.client())]
    tokens = clients[0].connect(server.logged_in(server.token()))
    for _ in range(3):
        clock.advance(minutes=1)
        clients.append(Connector(server.client()))
    assert [one.authorize().status_code for one in clients] == [302, 400, 302, 302]
    clock.advance(days=2)
    assert [one.authorize().status_code for one in clients] == [302, 400, 400, 400]
    tokens = ok(clients[0].refresh(tokens))
    clock.advance(days=91)
    assert error_of(clients[0].refresh(tokens)) == "invalid_grant"
    assert not any(one["oauth"] for one in server.app.admin.tokens())
