"""Every subject's queries as one object."""

from tieout.queries.changes import ChangeQueries
from tieout.queries.checking import CheckQueries
from tieout.queries.companies import CompanyQueries
from tieout.queries.figures.tables import TableQueries
from tieout.queries.figures.workbook import WorkbookQueries
from tieout.queries.insiders import InsiderQueries
from tieout.queries.letters import LetterQueries
from tieout.queries.market import MarketQueries
from tieout.queries.research import ResearchQueries
from tieout.queries.search import SearchQueries
from tieout.queries.timeline import TimelineQueries


class Queries(
    ChangeQueries,
    CheckQueries,
    CompanyQueries,
    InsiderQueries,
    LetterQueries,
    MarketQueries,
    ResearchQueries,
    SearchQueries,
    TableQueries,
    TimelineQueries,
    WorkbookQueries,
):
    """A `company` is a ticker, a name or a CIK. Nothing here asks EDGAR or a language model."""
