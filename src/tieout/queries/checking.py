"""Tying a draft out to stored filings."""

from tieout.checking import Checker, DraftClaim, check_draft
from tieout.queries.filings import FilingQueries


class CheckQueries(FilingQueries):
    def check(self, draft: str, against: str | int) -> list[DraftClaim]:
        """Tie the draft's figures and quotations out to an accession or a company's filings."""
        return check_draft(draft, Checker(self.parsed(against)))
