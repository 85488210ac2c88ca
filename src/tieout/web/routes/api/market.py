"""Screens, comparisons and the working of their values."""

from fastapi import APIRouter

from tieout.queries.shapes.market import PeerReviewJson, ScreenJson, WorkedValueJson
from tieout.web.market_parameters import CompareTerms, ScreenTerms, WorkingTerms
from tieout.web.site import Read

router = APIRouter(prefix="/api", tags=["market"])


@router.get("/screen")
def get_screen(read: Read, terms: ScreenTerms) -> ScreenJson:
    """The companies for which a condition holds, as `tieout screen --json` prints them."""
    return ScreenJson.of(terms.run(read))


@router.get("/compare")
def get_comparison(read: Read, terms: CompareTerms) -> PeerReviewJson:
    """Companies side by side, with the first one's warning signs. For one, peers are proposed."""
    return PeerReviewJson.of(terms.run(read))


@router.get("/screen/{cik}/working")
def get_working(read: Read, cik: int, terms: WorkingTerms) -> WorkedValueJson:
    """How one company's value is worked out, and from which filings."""
    return WorkedValueJson.of(terms.run(read, cik))
