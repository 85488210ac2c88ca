"""Statements as reported."""

from typing import Annotated

from fastapi import APIRouter, Query

from tieout.financials.reported.models import Frequency
from tieout.queries.shapes.statements import StatementsJson
from tieout.web.path_parameters import LONGEST_NAME, NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["financials"])


@router.get("/statements")
def get_statements(
    read: Read,
    company: NamedCompany,
    by: Frequency | None = None,
    years: Annotated[int | None, Query(ge=1)] = None,
    accession: Annotated[str | None, Query(max_length=LONGEST_NAME)] = None,
) -> StatementsJson:
    """As `tieout statements --json` prints them: stitched across filings, or those of one."""
    return StatementsJson.of(read.statements(company, by=by, years=years, accession=accession))
