"""The `letters` tool."""

from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.queries.shapes.letters import ThreadsJson

_MOST_THREADS = 5


def letters(read: Queries, company: CompanyName) -> ThreadsJson:
    """The SEC's latest reviews of the company's filings: what it asked, and whether each ended."""
    return ThreadsJson.of(read.letters(company)[:_MOST_THREADS])
