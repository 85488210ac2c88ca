"""The tables of a company's stored filings."""

from dataclasses import dataclass

from tieout.filings.companies import NotInStoreError
from tieout.filings.models import Filing, FilingState
from tieout.filings.store import of_forms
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
        """Those with all the words of `find`, best first, from the newest filing that has any.

        Proxy statements and letters are looked in only after the reports.
        """
        if accession:
            filing = self.filing(company, accession)
            return FilingTables(filing, matching(self.parse_of(filing).tables, find))
        found = self.company(company)
        listed = self._db.run(of_forms, found.cik, lambda form: form.is_searchable)
        read = [filing for filing in reversed(listed) if filing.state is FilingState.STORED]
        if not read:
            raise NotInStoreError(
                f"{found.name} has no filing in the store. Fetch with: tieout ingest {found.symbol}"
            )
        reports = [filing for filing in read if filing.outline or not filing.spec.is_background]
        others = [filing for filing in read if filing not in reports]
        read = reports[:_MOST_SEARCHED] + others[:_MOST_SEARCHED]
        for filing in read:
            if tables := matching(self.parse_of(filing).tables, find):
                return FilingTables(filing, tables)
        return FilingTables(read[0], [])
