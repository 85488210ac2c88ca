"""The latest earnings release, and the quarters before it."""

from functools import partial

from fastapi import APIRouter, Response

from tieout.core.amounts.formatting import in_full
from tieout.core.figures import Figure
from tieout.filings.companies import NotInStoreError
from tieout.financials.earnings import layout
from tieout.financials.earnings.models import Earnings
from tieout.web import links
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read
from tieout.web.views import headlines
from tieout.web.views.guidance import guidance_charts

router = APIRouter(prefix="/companies/{company}")


@router.get("/earnings")
def earnings_page(page: Render, read: Read, company: NamedCompany) -> Response:
    try:
        earnings = read.earnings(company)
    except NotInStoreError:
        earnings = Earnings(())
    latest = earnings.latest
    return page(
        "company/earnings.html",
        company=company,
        earnings=earnings,
        latest=latest,
        headlines=headlines.of_release(company.cik, earnings),
        groups=layout.tables(earnings),
        revisions=[(layout.revision(value), value) for value in earnings.revised],
        guided_charts=guidance_charts(earnings.guidance),
        in_full=in_full,
        link_to=partial(_link_to, company.cik),
    )


def _link_to(cik: int, cell: object) -> str:
    source = cell.source if isinstance(cell, Figure) else None
    if source is None or source.accession is None or source.block_id is None:
        return ""
    return links.printed(cik, source)
