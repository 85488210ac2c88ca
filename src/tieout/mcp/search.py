"""The `search` tool."""

from typing import Annotated

from pydantic import Field

from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes.search import SearchJson
from tieout.search.searcher import MOST_HITS


def search(
    read: Queries,
    query: Annotated[str, Field(description='Words or a question. "Quote" an exact phrase.')],
    company: CompanyName | None = None,
    form: Annotated[str | None, Field(description="Such as 10-K, 20-F or DEF 14A.")] = None,
    item: Annotated[str | None, Field(description="Such as 1A, 7 or 2.02.")] = None,
    year: Annotated[int | None, Field(description="The fiscal year.")] = None,
    limit: Annotated[int, Field(ge=1, le=MOST_HITS)] = 5,
) -> SearchJson:
    """Passages of the filings, by keyword and by meaning, best first."""
    return SearchJson.of(read.search(query, company, form=form, item=item, year=year, limit=limit))
