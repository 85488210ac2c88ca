"""The `research` tool."""

from tieout.mcp.companies import CompanyName
from tieout.queries.service import Queries
from tieout.render import markdown


def research(read: Queries, company: CompanyName) -> str:
    """The company's published report, as Markdown in which every sentence cites its passage."""
    return markdown.report_markdown(read.research(company))
