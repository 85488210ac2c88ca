"""A company's filings, and what they were parsed into."""

from tieout.errors import TieoutError
from tieout.filings import parses, store
from tieout.filings.companies import NotInStoreError
from tieout.filings.models import Filing, FilingState
from tieout.filings.naming import as_accession
from tieout.parsing.models import ParsedFiling
from tieout.queries.base import CompanyRef, SubjectQueries


class FilingQueries(SubjectQueries):
    def filings(self, company: CompanyRef) -> list[Filing]:
        """Those that are stored, oldest first."""
        listed = self._db.run(store.filings_of, self.company(company).cik)
        return [filing for filing in listed if filing.state is FilingState.STORED]

    def filing(self, company: CompanyRef, accession: str) -> Filing:
        """In whatever state: it may be only listed, or a gap."""
        found = self.company(company)
        if filing := self._db.run(store.filing, as_accession(accession) or accession, found.cik):
            return filing
        raise NotInStoreError(f"{found.name} has no filing {accession[:40]} in the store.")

    def parse_of(self, filing: Filing) -> ParsedFiling:
        if filing.parse_id is None:
            raise NotInStoreError(f"The {filing.label} has not been read. {filing.gap}".strip())
        return self._db.run(parses.load, filing.parse_id)

    def parsed(self, source: str | int) -> dict[str, ParsedFiling]:
        """The filing with this accession, or all of this company's, by accession, newest first."""
        if accession := as_accession(str(source).strip()):
            found = list(filter(None, [self._db.run(store.filing, accession)]))
        else:
            found = self.filings(source)
        readable = [filing for filing in reversed(found) if filing.parse_id is not None]
        if not readable:
            raise TieoutError(
                f"The store has no filing for {source}. Fetch it with `tieout ingest`."
            )
        return {filing.accession: self.parse_of(filing) for filing in readable}
