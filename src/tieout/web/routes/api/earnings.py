"""Earnings releases."""

from fastapi import APIRouter

from tieout.queries.shapes.earnings import EarningsJson
from tieout.web.path_parameters import NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["financials"])


@router.get("/earnings")
def get_earnings(read: Read, company: NamedCompany) -> EarningsJson:
    """The latest release and those before it, as `tieout earnings --json` prints them."""
    return EarningsJson.of(company.name, read.earnings(company))
