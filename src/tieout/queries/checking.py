"""Tying a draft out to stored filings."""

from tieout.checking import Checker, DraftClaim, check_draft
from tieout.core.figures import Figure
from tieout.db import Connection, Database
from tieout.filings import store as filings
from tieout.financials.figures import store
from tieout.queries.filings import FilingQueries


class CheckQueries(FilingQueries):
    def check(self, draft: str, against: str | int) -> list[DraftClaim]:
        """Tie the draft's figures and quotations out to an accession or a company's filings."""
        return check_draft(draft, stored_checker(self._db, against))


def stored_checker(db: Database, against: str | int) -> Checker:
    return Checker(FilingQueries(db).parsed(against), lambda source: db.run(stored_figures, source))


def stored_figures(conn: Connection, accession: str) -> list[Figure]:
    filing = filings.filing(conn, accession)
    return store.of_filings(conn, [filing]) if filing else []
