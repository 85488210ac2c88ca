"""How a request that cannot be served is answered."""

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

from tieout.db import StoreUnavailableError
from tieout.errors import BusyError, TieoutError
from tieout.logs import redact


def install(app: FastAPI) -> None:
    app.exception_handler(TieoutError)(_refused)


def _refused(request: Request, error: TieoutError) -> Response:
    status = 503 if isinstance(error, BusyError | StoreUnavailableError) else 400
    return JSONResponse({"detail": redact(str(error))}, status)
