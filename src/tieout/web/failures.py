"""How a request that cannot be served is answered: with a page for a person, or with JSON."""

import json
from collections.abc import Mapping

import psycopg
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from tieout.advisory.policy import SwitchedOffError
from tieout.db import StoreUnavailableError
from tieout.errors import BusyError, TieoutError
from tieout.filings.companies import NotInStoreError
from tieout.filings.edgar.lookup import UnknownCompanyError
from tieout.logs import log, redact
from tieout.web import guards
from tieout.web.rendering import Page

_STATUSES = {
    NotInStoreError: 404,
    UnknownCompanyError: 404,
    BusyError: 503,
    SwitchedOffError: 503,
    StoreUnavailableError: 503,
    TieoutError: 400,
}


def install(app: FastAPI) -> None:
    app.exception_handler(TieoutError)(_refused)
    app.exception_handler(HTTPException)(_not_served)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(psycopg.DataError)(_unstorable)
    app.exception_handler(Exception)(_broken)


def status_of(error: TieoutError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


async def _refused(request: Request, error: TieoutError) -> Response:
    return _answer(request, status_of(error), redact(str(error)))


async def _not_served(request: Request, error: HTTPException) -> Response:
    return _answer(request, error.status_code, error.detail, error.headers)


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    if not _wants_a_page(request):
        # FastAPI's own answer repeats the input, which may be large, or not valid JSON.
        causes = [
            {name: fault[name] for name in ("loc", "msg", "type")} for fault in error.errors()
        ]
        return Response(json.dumps({"detail": causes}), 422, media_type="application/json")
    faults = " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
    return _answer(request, 422, faults)


async def _unstorable(request: Request, error: psycopg.DataError) -> Response:
    log.info("request refused", path=request.url.path, cause=error)
    return _answer(request, 400, "The request holds a NUL character or a number out of range.")


async def _broken(request: Request, error: Exception) -> Response:
    log.error("request failed", path=request.url.path, exc_info=error)
    detail = "Tieout failed on this request. The server's log has the cause."
    # This answer is sent from outside the guards, so it brings their headers itself.
    return _answer(request, 500, detail, guards.HEADERS)


def _answer(
    request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    if not _wants_a_page(request):
        return JSONResponse({"detail": detail}, status, headers)
    page = Page(request)("failure.html", status, code=status, detail=detail)
    page.headers.update(headers or {})
    return page


def _wants_a_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")
