"""The tables of a company's stored filings."""

from dataclasses import dataclass

from tieout.filings.companies import NotInStoreError
from tieout.filings.models import Filing
from tieout.parsing.tables.finding import matching
from tieout.parsing.tables.models import Table
from tieout.queries.base import CompanyRef
from tieout.queries.filings import FilingQueries

_MOST_SEARCHED = 30


@dataclass(frozen=True)
class FilingTables:
    filing: Filing
    tables: list[Table]


class TableQueries(FilingQueries):
    def tables(
        self, company: CompanyRef, find: str = "", *, accession: str | None = None
    ) -> FilingTables:
        """Those with all the words of `find`, best first, from the newest filing that has any."""
        if accession:
            filing = self.filing(company, accession)
            return FilingTables(filing, matching(self.parse_of(filing).tables, find))
        found = self.company(company)
        read = [filing for filing in reversed(self.filings(found)) if filing.parse_id is not None]
        if not read:
            raise NotInStoreError(
                f"{found.name} has no filing in the store. Fetch with: tieout ingest {found.symbol}"
            )
        for filing in read[:_MOST_SEARCHED]:
            if tables := matching(self.parse_of(filing).tables, find):
                return FilingTables(filing, tables)
        return FilingTables(read[0], [])
