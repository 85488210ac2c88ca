"""Search, in all filings or in one company's."""

from fastapi import APIRouter, Response

from tieout.errors import PermanentError
from tieout.filings.models import Company
from tieout.queries.service import Queries
from tieout.web import failures
from tieout.web.rendering import Page, Render
from tieout.web.search_parameters import SearchParameters, SearchTerms
from tieout.web.site import Read
from tieout.web.views.snippets import snippet_of

router = APIRouter()

_MOST_HITS = 50


@router.get("/search")
def search(page: Render, read: Read, terms: SearchTerms) -> Response:
    return _shown(page, read, terms)


@router.get("/companies/{within}/search")
def search_within(page: Render, read: Read, within: str, terms: SearchTerms) -> Response:
    company = read.company(within)
    return _shown(page, read, terms.model_copy(update={"company": str(company.cik)}), company)


def _shown(
    page: Page, read: Queries, terms: SearchParameters, company: Company | None = None
) -> Response:
    results, refusal, status = None, "", 200
    try:
        results = terms.run(read) if terms.q.strip() else None
    except PermanentError as error:
        refusal, status = str(error), failures.status_of(error)
    has_more = results and len(results.hits) == terms.limit < _MOST_HITS
    return page(
        "company/search.html" if company else "search.html",
        status,
        company=company,
        terms=terms,
        results=results,
        refusal=refusal,
        more=has_more and terms.model_dump(exclude_defaults=True) | {"limit": _MOST_HITS},
        snippet_of=snippet_of,
    )
