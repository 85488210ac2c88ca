"""Signing a browser in, with the admin token or with a link that was made from it."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from tieout.web import signing
from tieout.web.access import ADMIN
from tieout.web.rendering import Render
from tieout.web.site import CurrentSite

router = APIRouter()

# Browsers read `//host` and `/\host` as another site, and drop tabs and newlines first.
_ON_THIS_SITE = re.compile(r"/(?![/\\])[!-~]*")


async def _return_to(path: Annotated[str, Query(alias="next")] = "/") -> str:
    return path if _ON_THIS_SITE.fullmatch(path) else "/"


ReturnTo = Annotated[str, Depends(_return_to)]


@router.get("/signin")
def sign_in_page(
    request: Request, page: Render, site: CurrentSite, back: ReturnTo, key: str = ""
) -> Response:
    if not key:
        return page("signin.html", back=back, refusal="")
    if signing.LINK.is_valid(site.admin_token, key):
        return _signed_in(request, site.admin_token, back)
    refusal = "That link has expired, or was made for another store."
    return page("signin.html", 401, back=back, refusal=refusal)


@router.post("/signin")
def sign_in(
    request: Request,
    page: Render,
    site: CurrentSite,
    back: ReturnTo,
    token: Annotated[str, Form()] = "",
) -> Response:
    if signing.same(token.strip(), site.admin_token):
        return _signed_in(request, site.admin_token, back)
    return page("signin.html", 401, back=back, refusal="That is not this site's admin token.")


@router.post("/signout", dependencies=ADMIN)
def sign_out(site: CurrentSite) -> Response:
    response = RedirectResponse("/", 303)
    response.delete_cookie(signing.cookie_name(site.admin_token))
    return response


def _signed_in(request: Request, token: str, back: str) -> Response:
    response = RedirectResponse(back, 303)
    response.set_cookie(
        signing.cookie_name(token),
        signing.SESSION.issue(token),
        max_age=int(signing.SESSION.lifetime.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
    return response
