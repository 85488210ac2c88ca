"""A company's research, and why it may be out of date."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from tieout.db import Connection
from tieout.inference import store as inference
from tieout.jobs import queue
from tieout.jobs.tasks import Priority
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany
from tieout.research import store as research
from tieout.web import links, store
from tieout.web.access import ADMIN
from tieout.web.rendering import Render
from tieout.web.site import CurrentSite, Store
from tieout.web.subjects import NamedCompany
from tieout.web.views import charts, figures, notes
from tieout.web.views.progress import progress
from tieout.web.views.timeline import timeline

router = APIRouter(prefix="/companies/{company}")

_YEARS_CHARTED = 10


@router.get("")
def company_page(page: Render, site: CurrentSite, db: Store, company: NamedCompany) -> Response:
    def read(conn: Connection) -> dict[str, object]:
        return {
            "progress": progress(conn, company.cik),
            "report": research.report(conn, company.cik),
            "timeline": timeline(conn, company),
            "desk": notes.desk(conn, site.policy, company),
            "is_watched": store.is_watched(conn, company.cik),
        }

    statements = figures.statements(db, company.cik)
    periods = (statements.years or statements.quarters)[-_YEARS_CHARTED:]
    return page(
        "company.html",
        company=company,
        headlines=figures.headlines(statements),
        labelled=partial(figures.labelled, statements),
        charts=charts.charts(statements, periods),
        **db.run(read),
    )


@router.get("/status")
def company_status(
    page: Render, db: Store, company: NamedCompany, shown: int | None = None
) -> Response:
    """`shown` is the version of the research that the reader has open."""
    return page(
        "company_status.html",
        company=company,
        progress=db.run(progress, company.cik),
        usage=db.run(inference.usage, company.cik),
        shown=shown,
    )


@router.post("/refresh", dependencies=ADMIN)
def refresh(db: Store, company: NamedCompany) -> Response:
    def request(conn: Connection) -> None:
        flow.heal(conn, company.cik)
        years = research.coverage(conn, company.cik).years
        queue.enqueue(conn, IngestCompany(company.cik, years), priority=Priority.HIGH)

    db.run(request)
    return RedirectResponse(links.company(company.cik), 303)
