"""The SEC's reviews of a company's filings."""

from tieout.filings.letters import store
from tieout.filings.letters.models import Thread
from tieout.queries.base import CompanyRef, SubjectQueries


class LetterQueries(SubjectQueries):
    def letters(self, company: CompanyRef) -> list[Thread]:
        """The staff's letters and the company's replies, a thread for each review, newest first."""
        return self._db.run(store.threads, self.company(company).cik)
