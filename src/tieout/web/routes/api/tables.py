"""The tables of a filing."""

from typing import Annotated

from fastapi import APIRouter, Query

from tieout.queries.shapes.tables import TablesJson
from tieout.web.path_parameters import LONGEST_NAME, NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["tables"])


@router.get("/tables")
def get_tables(
    read: Read,
    company: NamedCompany,
    find: Annotated[str, Query(max_length=LONGEST_NAME)] = "",
    accession: Annotated[str | None, Query(max_length=LONGEST_NAME)] = None,
) -> TablesJson:
    """As `tieout tables --json` prints them: from one filing, or the newest with a match."""
    found = read.tables(company, find, accession=accession)
    return TablesJson.of((found.filing.accession, table) for table in found.tables)
