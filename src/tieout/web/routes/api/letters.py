"""The SEC's comment letters."""

from fastapi import APIRouter

from tieout.queries.shapes.letters import ThreadsJson
from tieout.web.path_parameters import NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["letters"])


@router.get("/letters")
def get_letters(read: Read, company: NamedCompany) -> ThreadsJson:
    """As `tieout letters --json` prints them."""
    return ThreadsJson.of(read.letters(company))
