"""What a company's insiders bought, sold and hold."""

from datetime import date

from fastapi import APIRouter

from tieout.queries.shapes.insiders import InsidersJson
from tieout.web.path_parameters import NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["insiders"])


@router.get("/insiders")
def get_insiders(read: Read, company: NamedCompany, as_of: date | None = None) -> InsidersJson:
    """As `tieout insiders --json` prints it."""
    return InsidersJson.of(company.name, read.insiders(company, as_of))
