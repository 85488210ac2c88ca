"""The `changes` tool."""

from typing import Annotated

from pydantic import Field

from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes.changes import (
    BriefChangeJson,
    ComparedFilingJson,
    FlagJson,
    ItemGapJson,
    StoredComparisonJson,
)


class TopChangesJson(ComparedFilingJson):
    gaps: list[ItemGapJson]
    flags: list[FlagJson]
    changes: list[BriefChangeJson]
    of: int
    """How many changes there are in all."""


def changes(
    read: Queries,
    company: CompanyName,
    form: Annotated[str | None, Field(description="Such as 10-K or 10-Q.")] = None,
    accession: Annotated[str | None, Field(description="This filing, not the latest.")] = None,
    top: Annotated[int, Field(ge=1, le=200)] = 20,
) -> TopChangesJson:
    """What the latest periodic report added, removed or reworded, most important first."""
    whole = StoredComparisonJson.of_stored(read.changes(company, form=form, accession=accession))
    cut = {"changes": whole.changes[:top], "of": len(whole.changes)}
    return TopChangesJson.model_validate(dict(whole) | cut)
