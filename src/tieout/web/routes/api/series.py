"""Series, segments and KPIs."""

from typing import Annotated

from fastapi import APIRouter, Query

from tieout.queries.shapes.series import SegmentsJson, SeriesListJson
from tieout.web.path_parameters import LONGEST_NAME, NamedCompany
from tieout.web.site import Read

router = APIRouter(prefix="/api/companies/{company}", tags=["series"])


@router.get("/series")
def get_series(
    read: Read,
    company: NamedCompany,
    words: Annotated[str, Query(max_length=LONGEST_NAME)] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> SeriesListJson:
    """As `tieout series --json` prints them."""
    return SeriesListJson.of(read.series(company, words)[:limit])


@router.get("/segments")
def get_segments(read: Read, company: NamedCompany) -> SegmentsJson:
    """As `tieout segments --json` prints them."""
    return SegmentsJson.of(read.segments(company), read.kpis(company))
