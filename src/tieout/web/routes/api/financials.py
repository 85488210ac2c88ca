"""Standard statements."""

from fastapi import APIRouter

from tieout.queries.shapes.financials import FinancialsJson
from tieout.web.path_parameters import NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["financials"])


@router.get("/financials")
def get_financials(read: Read, company: NamedCompany) -> FinancialsJson:
    """Years and quarters, as `tieout financials --json` prints them."""
    return FinancialsJson.of(company, read.financials(company), read.segments(company))
