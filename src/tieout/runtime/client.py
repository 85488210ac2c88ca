"""The store as programs use it: the Python API's client, behind the MCP server too."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import structlog
from pydantic import SecretStr

from tieout import logs
from tieout.changes.latest import comparison_of
from tieout.changes.models import StoredComparison
from tieout.checking import Checker, DraftClaim, check_draft
from tieout.db import Database
from tieout.errors import TieoutError
from tieout.filings import companies, parses
from tieout.filings import store as filings
from tieout.filings.models import Company, Filing, FilingState
from tieout.financials import store as financials
from tieout.financials.models import Statements
from tieout.jobs import queue
from tieout.research import store as research
from tieout.research.answers import store as answers
from tieout.research.answers.models import Answer
from tieout.research.answers.tasks import AnswerQuestion
from tieout.research.report import Report
from tieout.runtime.crew import crew
from tieout.runtime.search import embedder
from tieout.runtime.settings import Settings, read
from tieout.runtime.store import open_store
from tieout.search.models import Filters, Results
from tieout.search.searcher import Searcher


class Store:
    """A `company` is a ticker, a name or a CIK. Nothing here asks EDGAR."""

    def __init__(self, settings: Settings, db: Database, searcher: Searcher) -> None:
        self._settings = settings
        self._db = db
        self._searcher = searcher

    def companies(self) -> list[Company]:
        """By name."""
        return self._db.run(companies.companies)

    def company(self, company: str | int) -> Company:
        return self._db.run(companies.find, str(company))

    def filings(self, company: str | int) -> list[Filing]:
        """Those that are stored, oldest first."""
        listed = self._db.run(filings.filings_of, self.company(company).cik)
        return [filing for filing in listed if filing.state is FilingState.STORED]

    def research(self, company: str | int) -> Report:
        """The latest published report."""
        found = self.company(company)
        if report := self._db.run(research.report, found.cik):
            return report
        raise TieoutError(
            f"No report on {found.name} is published. Run `tieout research {found.symbol}`."
        )

    def changes(
        self, company: str | int, *, form: str | None = None, accession: str | None = None
    ) -> StoredComparison:
        """What changed in the filing with this accession, or else in the latest 10-K or 10-Q."""
        return comparison_of(self._db, self.company(company), form, accession)

    def financials(self, company: str | int, *, years: int | None = None) -> Statements:
        statements = self._db.run(financials.statements, self.company(company).cik)
        return statements.last(years) if years else statements

    def search(
        self,
        query: str,
        company: str | int | None = None,
        *,
        form: str | None = None,
        item: str | None = None,
        year: int | None = None,
        accession: str | None = None,
        limit: int = 10,
    ) -> Results:
        cik = self.company(company).cik if company else None
        return self._searcher.search(query, Filters(cik, accession, form, item, year), limit)

    def ask(self, company: str | int, question: str) -> Answer:
        """Waits for a worker to answer, and starts one in this process if none is running."""
        task = AnswerQuestion.of(self.company(company).cik, question)
        with crew(self._settings, self._db, [task.type]) as workers:
            job = workers.wait_for_job(self._db.run(queue.enqueue, task).id)
        if answer := self._db.run(answers.of_job, job):
            return answer
        raise TieoutError(job.error or f"Job {job.id} was cancelled.")

    def check(self, draft: str, company: str | int) -> list[DraftClaim]:
        """Tie the draft's figures and quotations out to all the company's stored filings."""
        stored = {f.accession: f.parse_id for f in reversed(self.filings(company)) if f.parse_id}
        if not stored:
            raise TieoutError(f"No filing of {company} is stored. Run `tieout ingest {company}`.")
        sources = {name: self._db.run(parses.load, found) for name, found in stored.items()}
        return check_draft(draft, Checker(sources))


@contextmanager
def client_of(settings: Settings, db: Database) -> Iterator[Store]:
    with embedder(settings) as model:
        yield Store(settings, db, Searcher(db, model))


@contextmanager
def connected(home: Path | None, url: str | None) -> Iterator[Store]:
    """For another program's process, whose standard output is not ours to log on."""
    settings = read(Settings)
    if home:
        home = home.expanduser().resolve()
        settings = settings.model_copy(update={"home": home, "database_url": None})
    if url:
        settings = settings.model_copy(update={"database_url": SecretStr(url)})
    if not structlog.is_configured():
        logs.configure(settings.log_level or "error")
    with open_store(settings) as db, client_of(settings, db) as store:
        yield store
