"""Companies, their timelines and their filings."""

from typing import Annotated

from fastapi import APIRouter, Query

from tieout.queries.shapes.companies import (
    CompaniesJson,
    CompanyMatchesJson,
    CompanyTimelineJson,
)
from tieout.queries.shapes.filings import FilingTextJson
from tieout.web import links
from tieout.web.path_parameters import LONGEST_NAME, NamedCompany, NamedFiling
from tieout.web.site import Read

router = APIRouter(prefix="/api", tags=["companies"])


@router.get("/companies")
def list_companies(
    read: Read,
    limit: Annotated[int | None, Query(ge=1, description="By default, all.")] = None,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> CompaniesJson:
    """Every stored company, or a page of them, ranked by how much the latest report changed."""
    found = read.standings(limit=limit and limit + 1, offset=offset)
    if limit is None or len(found) <= limit:
        return CompaniesJson.of(found)
    next_page = links.with_query("/api/companies", limit=limit, offset=offset + limit)
    return CompaniesJson.of(found[:limit], next_page)


@router.get("/find")
def find(
    read: Read,
    q: Annotated[str, Query(max_length=LONGEST_NAME, description="The start of a ticker or name.")],
) -> CompanyMatchesJson:
    """Companies by ticker, name or former name."""
    return CompanyMatchesJson(matches=read.find_companies(q))


@router.get("/companies/{company}")
def get_company(read: Read, company: NamedCompany) -> CompanyTimelineJson:
    """The company, and its timeline of filings, events and changes of name, newest first."""
    return CompanyTimelineJson.of(company, read.timeline(company))


@router.get("/companies/{company}/filings/{accession}")
def get_filing(read: Read, filing: NamedFiling) -> FilingTextJson:
    """A filing's Items, notes and blocks. Citations and changes point at blocks by their id."""
    return FilingTextJson.of(filing, read.parse_of(filing))
