"""Who may change things: a program with the admin token, or a browser that signed in with it."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tieout.web import signing
from tieout.web.site import site_of

_FORM_TYPE = "application/x-www-form-urlencoded"
_bearer = HTTPBearer(auto_error=False, description="The value of TIEOUT_ADMIN_TOKEN.")


def csrf_token(request: Request) -> str | None:
    """What a signed-in browser must send with an action, or None if it is not signed in."""
    token = site_of(request).admin_token
    session = request.cookies.get(signing.cookie_name(token), "")
    return signing.csrf_token(token, session) if signing.SESSION.is_valid(token, session) else None


async def _csrf_owed(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> str | None:
    if bearer and signing.same(bearer.credentials, site_of(request).admin_token):
        return None
    expected = csrf_token(request)
    if expected is None:
        raise HTTPException(
            401,
            "This action needs the admin token. Sign in, or send `Authorization: Bearer TOKEN`.",
            {"WWW-Authenticate": "Bearer"},
        )
    return expected


CsrfOwed = Annotated[str | None, Depends(_csrf_owed)]
"""Refuses a stranger. What a browser must still show `require_csrf`; a program owes nothing."""


def require_csrf(shown: str, owed: str | None) -> None:
    if owed is not None and not signing.same(shown, owed):
        raise HTTPException(403, "The form did not come from this sign-in. Reload it and retry.")


async def require_admin(request: Request, owed: CsrfOwed) -> None:
    if owed is not None:
        require_csrf(await _csrf_shown(request), owed)


async def _csrf_shown(request: Request) -> str:
    if request.headers.get("content-type", "").startswith(_FORM_TYPE):
        return str((await request.form()).get("csrf", ""))
    return request.headers.get("x-csrf-token", "")


ADMIN = [Depends(require_admin)]
"""For the `dependencies` of a route or a router that changes anything."""
