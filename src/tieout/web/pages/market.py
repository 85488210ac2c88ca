"""The screener, companies side by side, and the working of any value in them."""

from collections.abc import Callable
from typing import Literal, TypeVar

from fastapi import APIRouter, Request, Response

from tieout.errors import PermanentError
from tieout.filings import companies
from tieout.financials import display
from tieout.market import terms as market_terms
from tieout.market import wording
from tieout.render.sheets.market import review_file, screen_file
from tieout.web.downloads import download
from tieout.web.market_parameters import CompareTerms, ScreenTerms, WorkingTerms
from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read, Store
from tieout.web.views.peer_charts import peer_charts

router = APIRouter()

T = TypeVar("T")

_ROWS_ON_A_PAGE = 200
_EXAMPLES = {
    "Growing, and generating cash": "revenue_growth > 20% and free_cash_flow_margin > 10%",
    "High returns on little debt": "return_on_equity > 20% and debt_to_equity < 0.5",
    "Margins that widened": "change(operating_margin) > 2% and revenue > $1bn",
    "Profit ahead of cash": "accruals > 5% and receivables_outgrowth > 15%",
    "Late or restated": "late_filings > 0 or restatements > 0",
}


@router.get("/screen")
def screener(page: Render, request: Request, read: Read, terms: ScreenTerms) -> Response:
    asked = terms.condition.strip()
    result, refusal = _tried(lambda: terms.run(read, _ROWS_ON_A_PAGE) if asked else None)
    return page(
        "market/screen.html",
        400 if refusal else 200,
        terms=terms,
        query=request.url.query,
        result=result,
        refusal=refusal,
        examples=_EXAMPLES,
        glossary=market_terms.glossary(),
        wording=wording,
    )


@router.get("/screen.{suffix}")
def screen_download(read: Read, terms: ScreenTerms, suffix: Literal["csv", "xlsx"]) -> Response:
    return download(screen_file(terms.run(read), suffix), f"screen.{suffix}")


@router.get("/compare")
def side_by_side(page: Render, read: Read, db: Store, terms: CompareTerms) -> Response:
    review, refusal = _tried(lambda: terms.run(read) if terms.companies.strip() else None)
    return page(
        "market/compare.html",
        400 if refusal else 200,
        terms=terms,
        review=review,
        refusal=refusal,
        charts=review and peer_charts(review.comparison),
        is_stored=review and db.run(companies.company, review.company.cik),
        wording=wording,
    )


@router.get("/compare.{suffix}")
def comparison_download(
    read: Read, terms: CompareTerms, suffix: Literal["csv", "xlsx"]
) -> Response:
    return download(review_file(terms.run(read), suffix), f"peers.{suffix}")


@router.get("/companies/{company}/peers")
def peers_tab(page: Render, read: Read, company: NamedCompany, terms: CompareTerms) -> Response:
    review, refusal = _tried(lambda: terms.run(read, company.cik))
    charts = review and peer_charts(review.comparison)
    shown = {"review": review, "refusal": refusal, "charts": charts}
    return page("company/peers.html", company=company, terms=terms, wording=wording, **shown)


@router.get("/screen/{cik}/working")
def working(page: Render, read: Read, cik: int, terms: WorkingTerms) -> Response:
    company, worked = read.market_company(cik), terms.run(read, cik)
    stored = {filing.accession: filing for filing in read.cited_filings(company, worked)}
    asked = market_terms.read(worked.expression)
    return page(
        "market/working.html",
        company=company,
        worked=worked,
        column=asked.column,
        definition=market_terms.glossary().get(worked.expression, ""),
        as_of=terms.day,
        filings=stored,
        wording=wording,
        display=display,
    )


def _tried(query: Callable[[], T]) -> tuple[T | None, str]:
    """A mistake is shown under the form that it was typed in."""
    try:
        return query(), ""
    except PermanentError as error:
        return None, str(error)
