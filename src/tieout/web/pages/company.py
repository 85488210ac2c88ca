"""A company's research, and why it may be out of date."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from tieout.db import Connection
from tieout.inference import store as inference
from tieout.jobs import queue, records
from tieout.jobs.tasks import Priority
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany
from tieout.render import charts
from tieout.research import store as research
from tieout.web import links, store
from tieout.web.access import ADMIN
from tieout.web.pages.status import MOST_JOBS
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import CurrentSite, Read, Store
from tieout.web.views import advisory_notes, headlines
from tieout.web.views.progress import progress

router = APIRouter(prefix="/companies/{company}")


@router.get("")
def company_page(page: Render, site: CurrentSite, read: Read, company: NamedCompany) -> Response:
    # Before the report: one that is published in between must not look like the last there will be.
    work = site.db.run(progress, company.cik)
    statements = read.financials(company)
    return page(
        "company/research.html",
        company=company,
        progress=work,
        report=read.published(company),
        to=links.CompanyLinks(company.cik, statements),
        headlines=headlines.latest(read, company, statements),
        charts=charts.of_the_years(statements),
        timeline=read.timeline(company),
        note_panel=site.db.run(advisory_notes.note_panel, site.policy, company),
        is_watched=site.db.run(store.is_watched, company.cik),
    )


@router.get("/status")
def company_status(
    page: Render, db: Store, company: NamedCompany, shown: int | None = None
) -> Response:
    """`shown` is the version of the research that the reader has open."""
    return page(
        "company/status.html",
        company=company,
        progress=db.run(progress, company.cik),
        backing_off=db.run(records.backing_off, MOST_JOBS, company.cik),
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
