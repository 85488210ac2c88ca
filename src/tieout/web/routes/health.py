"""Probes and metrics."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST

from tieout.db import health
from tieout.web import prometheus
from tieout.web.site import CurrentSite, Store

router = APIRouter(tags=["Operating"])


# Uptime monitors and `wget --spider` ask with HEAD.
@router.head("/health", include_in_schema=False)
@router.get("/health", responses={503: {"description": "Not ready, with the cause."}})
def readiness(site: CurrentSite) -> Response:
    """Whether this process can serve: the database answers, and has this version's schema."""
    if cause := health.fault(site.db.url):
        return JSONResponse({"status": "unavailable", "cause": cause}, 503)
    return JSONResponse({"status": "ok"})


@router.head("/health/live", include_in_schema=False)
@router.get("/health/live")
async def liveness() -> Response:
    """Whether this process answers at all. A restart would not cure the database's faults."""
    return JSONResponse({"status": "ok"})


@router.get("/metrics", response_class=Response)
def fleet_metrics(db: Store) -> Response:
    """The whole fleet's metrics, in Prometheus's text format."""
    return Response(db.run(prometheus.exposition), media_type=CONTENT_TYPE_LATEST)
