"""The API's reference, from its OpenAPI description."""

from fastapi import APIRouter, Request, Response

from tieout.web.rendering import Render

router = APIRouter()


@router.get("/api")
def reference(request: Request, page: Render) -> Response:
    return page("reference.html", paths=request.app.openapi()["paths"])
