"""Tying a draft out to stored filings."""

from tieout.checking import Checker, DraftClaim, check_draft
from tieout.core.figures import Figure
from tieout.db import Connection
from tieout.filings import store as filings
from tieout.financials.figures import store
from tieout.queries.filings import FilingQueries


class CheckQueries(FilingQueries):
    def check(self, draft: str, against: str | int) -> list[DraftClaim]:
        """Tie the draft's figures and quotations out to an accession or a company's filings."""
        checker = Checker(self.parsed(against), lambda source: self._db.run(stored_figures, source))
        return check_draft(draft, checker)


def stored_figures(conn: Connection, accession: str) -> list[Figure]:
    filing = filings.filing(conn, accession)
    return store.of_filings(conn, [filing]) if filing else []
