"""What changed between two filings, and in one topic."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from tieout.changes.models import TopicHistory
from tieout.queries.shapes.changes import StoredComparisonJson
from tieout.web.path_parameters import NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["changes"])


@router.get("/changes")
def get_changes(
    read: Read,
    company: NamedCompany,
    new: Annotated[
        str, Query(description="An accession; by default the latest with changes.")
    ] = "",
    old: Annotated[str, Query(description="An accession; by default the report before.")] = "",
) -> StoredComparisonJson:
    """The ranked changes between two filings, as `tieout changes --json` prints them."""
    chosen = read.filing(company, new) if new else read.last_changed_filing(company)
    if chosen is None:
        raise HTTPException(
            404, f"No annual or quarterly report of {company.name} has been read yet."
        )
    if stored := read.ready_changes(chosen, old):
        return StoredComparisonJson.of_stored(stored)
    raise HTTPException(404, f"The {chosen.label} has not been compared yet.")


@router.get("/topics/{key}")
def get_topic(read: Read, company: NamedCompany, key: str) -> TopicHistory:
    """One topic of the changes over the years, oldest first."""
    return read.topic_history(company, key)
