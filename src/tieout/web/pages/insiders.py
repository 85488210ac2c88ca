"""The Insiders tab."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from tieout.ownership import layout, store, wording
from tieout.research.report.insiders import claim_of
from tieout.web import links
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Store
from tieout.web.views.insiders import insider_charts

router = APIRouter(prefix="/companies/{company}")

_TRADES_IN_BRIEF = 50


@router.get("/insiders")
def insiders_page(
    page: Render,
    db: Store,
    company: NamedCompany,
    as_of: date | None = None,
    everything: Annotated[bool, Query(alias="all")] = False,
) -> Response:
    activity = db.run(store.activity, company.cik, as_of)
    trades = layout.newest_trades(activity, with_pay=everything)
    clusters = map(wording.of_cluster, reversed(activity.clusters))
    return page(
        "company/insiders.html",
        company=company,
        activity=activity,
        as_of=as_of,
        everything=everything,
        to=links.CompanyLinks(company.cik),
        clusters=[db.run(claim_of, sentence) for sentence in clusters],
        summary=[db.run(claim_of, sentence) for sentence in wording.of_the_year(activity)],
        charts=insider_charts(activity),
        trades=trades if everything else trades[:_TRADES_IN_BRIEF],
        layout=layout,
        wording=wording,
    )
