import re
import time
from datetime import timedelta
from unittest import mock

import pytest
from structlog.testing import capture_logs

from tests.support.site import TOKEN, Visitor, read, said
from tieout.advisory.policy import Policy
from tieout.web import app, pages, signing

OPEN_TO_ALL = {"/signin"}


def link_made(ago):
    with mock.patch("time.time", return_value=time.time() - ago.total_seconds()):
        return signing.LINK.issue(TOKEN)


@pytest.fixture
def visitor(db):
    return Visitor(db, policy=Policy(enabled=True))


def is_signed_in(visitor):
    return "Sign out" in said(visitor.page("/"))


def csrf_of(visitor):
    return visitor.page("/").xpath("//input[@name='csrf']/@value")[0]


def every_action():
    routes = (r for router in (*pages.ROUTERS, *app._FOR_PROGRAMS) for r in router.routes)
    return [
        (method, re.sub(r"{\w+}", "1", route.path))
        for route in routes
        for method in route.methods - {"GET", "HEAD"}
        if route.path not in OPEN_TO_ALL
    ]


def test_every_action_needs_the_token_and_from_a_browser_its_csrf_token_too(visitor):
    actions = every_action()
    assert ("POST", "/watchlist") in actions

    assert {visitor.request(*action).status_code for action in actions} == {401}
    wrong = {"Authorization": "Bearer not-the-token"}
    assert {visitor.request(*action, headers=wrong).status_code for action in actions} == {401}
    visitor.sign_in()
    assert {visitor.request(*action).status_code for action in actions} == {403}


def test_a_program_acts_with_the_bearer_token(visitor):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    assert (
        visitor.post("/advisory/request", json={"symbol": "A"}, headers=headers).status_code == 202
    )


def test_a_sign_in_holds_on_every_replica_and_its_csrf_token_only_with_it(visitor, db):
    csrf = csrf_of(visitor.sign_in())
    replica = Visitor(db, policy=Policy(enabled=True))
    replica.cookies = visitor.cookies
    request = {"url": "/advisory/request", "json": {"symbol": "A"}}

    assert replica.post(**request, headers={"X-CSRF-Token": csrf}).status_code == 202
    assert Visitor(db).sign_in().post(**request, headers={"X-CSRF-Token": csrf}).status_code == 403


def test_a_link_signs_in_with_a_cookie_that_scripts_cannot_read(visitor):
    link = {"key": signing.LINK.issue(TOKEN), "next": "/status"}
    reply = visitor.get("/signin", params=link, follow_redirects=False)

    assert reply.headers["location"] == "/status"
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert "SameSite=lax" in reply.headers["set-cookie"]
    assert TOKEN not in reply.headers["set-cookie"]
    assert is_signed_in(visitor)


@pytest.mark.parametrize(
    "key",
    [
        link_made(ago=timedelta(hours=24, seconds=5)),
        signing.LINK.issue("the token of another store"),
        signing.SESSION.issue(TOKEN),
        "é.é.é",
    ],
    ids=["expired", "another store's", "a cookie's", "nonsense"],
)
def test_a_bad_link_says_so(visitor, key):
    assert "has expired, or was made for another store" in said(
        visitor.page("/signin", 401, key=key)
    )
    assert not is_signed_in(visitor)


@pytest.mark.parametrize("ago", [timedelta(hours=23, minutes=50), timedelta(minutes=-1)])
def test_a_link_lasts_a_day_and_may_come_from_a_replica_whose_clock_is_ahead(ago):
    assert signing.LINK.is_valid(TOKEN, link_made(ago))


def test_a_pasted_token_may_have_spaces_around_it_but_must_be_right(visitor):
    page = visitor.page("/signin")
    assert "not this site's admin token" in said(visitor.press(page, "Sign in", 401, token="née"))
    home = visitor.press(page, "Sign in", token=f" {TOKEN}\n")
    assert "Sign out" in said(home)

    visitor.press(home, "Sign out")
    assert not is_signed_in(visitor)


@pytest.mark.parametrize(
    "target", ["https://example.com", "//example.com", "/\\example.com", "/\t/example.com"]
)
def test_signing_in_never_leads_to_another_site(visitor, target):
    reply = visitor.post(
        "/signin", params={"next": target}, data={"token": TOKEN}, follow_redirects=False
    )
    assert reply.headers["location"] == "/"


def test_only_probes_may_come_by_another_name(db):
    visitor = Visitor(db, allowed_hosts=["localhost", "*.example.com"])

    def status(path, host):
        return visitor.get(path, headers={"Host": host}).status_code

    assert status("/", "research.example.com:8000") == 200
    assert {status(path, "10.0.0.7") for path in ("/", "/api/status", "/static/base.css")} == {400}
    assert {status(path, "10.0.0.7") for path in ("/health", "/health/live", "/metrics")} == {200}


def test_every_reply_forbids_inline_and_foreign_content(visitor, monkeypatch):
    replies = [visitor.get(path) for path in ("/", "/nowhere", "/api/status", "/static/icon.svg")]
    monkeypatch.setattr("tieout.queries.service.Queries.standings", lambda *_, **__: 1 / 0)
    visitor._transport.raise_server_exceptions = False
    with capture_logs() as logged:
        replies.append(visitor.get("/"))

    assert isinstance(logged[0]["exc_info"], ZeroDivisionError)
    assert replies[-1].status_code == 500
    assert "division" not in replies[-1].text
    for reply in replies:
        policy = reply.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert set(re.findall(r"(?<= )[^ ;]+(?=;|$)", policy)) == {"'none'", "'self'"}
        assert reply.headers["x-content-type-options"] == "nosniff"


def test_a_body_beyond_the_limit_is_refused(visitor):
    assert visitor.post("/signin", data={"token": "x" * 2**21}).status_code == 413


@pytest.mark.parametrize("path", ["/health", "/health/live"])
def test_a_monitor_may_ask_with_head(reader, path):
    assert reader.head(path).status_code == 200


@pytest.mark.parametrize(
    ("referer", "back"),
    [("http://localhost/status?a=1", "/status?a=1"), ("http://example.com/status", "/")],
)
def test_a_form_from_a_signed_out_tab_offers_to_sign_in_and_return(visitor, referer, back):
    refused = read(visitor.post("/jobs/retry", headers={"Referer": referer}), 401)
    [link] = refused.xpath("//*[@role='alert']/a/@href")

    action = visitor.page(link).xpath("//main//form/@action")[0]
    reply = visitor.post(action, data={"token": TOKEN}, follow_redirects=False)

    assert "Bearer" not in said(refused)
    assert reply.headers["location"] == back
