"""The fleet, its failures, and the pages that are out of date."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from tieout.alerts import store as alerts
from tieout.db import Connection
from tieout.filings import companies
from tieout.jobs import control, records
from tieout.pipeline import flow, registry, status
from tieout.web import store
from tieout.web.access import ADMIN
from tieout.web.pages.signin import ReturnTo
from tieout.web.rendering import Render
from tieout.web.site import Store

router = APIRouter()

_MOST_ALERTS = 10
_MOST_STALE_PAGES = 20
MOST_JOBS = 20


@router.get("/status")
def status_page(page: Render, db: Store) -> Response:
    def read(conn: Connection) -> dict[str, object]:
        overview = status.overview(conn)
        unsettled = store.unsettled_companies(conn, flow.REPORT_TYPES, _MOST_STALE_PAGES)
        backing_off = records.backing_off(conn, MOST_JOBS)
        ciks = {*unsettled, *(job.cik for job in (*overview.failures, *backing_off) if job.cik)}
        pages = status.freshness_by_cik(conn, unsettled)
        return {
            "overview": overview,
            "backing_off": backing_off,
            "alerts": alerts.recent(conn, _MOST_ALERTS),
            "companies": {company.cik: company for company in companies.companies(conn, ciks)},
            "stale": [(cik, pages[cik]) for cik in unsettled if pages[cik].is_stale],
            "pauses": [status.describe_pause(pause) for pause in overview.pauses],
            "job_types": registry.JOB_TYPES,
            "polling": status.describe_poll(overview.poll),
        }

    return page("status.html", **db.run(read))


@router.post("/jobs/retry", dependencies=ADMIN)
def retry_all(db: Store, back: ReturnTo, cik: int | None = None) -> Response:
    db.run(control.retry_failed, cik)
    return RedirectResponse(back, 303)


@router.post("/jobs/{job_id}/retry", dependencies=ADMIN)
def retry(db: Store, job_id: int, back: ReturnTo) -> Response:
    if not db.run(control.retry, job_id):
        raise HTTPException(
            409,
            f"Job {job_id} was not retried: it runs, has completed, or is queued again already.",
        )
    return RedirectResponse(back, 303)
