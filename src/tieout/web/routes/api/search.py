"""Passages of the stored filings."""

from fastapi import APIRouter

from tieout.queries.shapes.search import SearchJson
from tieout.web.search_parameters import SearchTerms
from tieout.web.site import Read

router = APIRouter(prefix="/api", tags=["search"])


@router.get("/search")
def search(read: Read, terms: SearchTerms) -> SearchJson:
    """Passages, best first, as `tieout search --json` prints them."""
    return SearchJson.of(terms.run(read))
