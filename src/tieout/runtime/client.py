"""The store as programs use it: the Python API's client, behind the MCP server too."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import structlog
from pydantic import SecretStr

from tieout import logs
from tieout.answers import store as answers
from tieout.answers.models import Answer
from tieout.answers.tasks import AnswerQuestion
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
from tieout.parsing.models import ParsedFiling
from tieout.research import store as research
from tieout.research.report.models import Report
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.settings.search import embedder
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
        from tieout.runtime.processes.foreground import (
            crew,  # every job's code, which would slow each search
        )

        task = AnswerQuestion.of(self.company(company).cik, question)
        with crew(self._settings, self._db, [task.type]) as workers:
            job = workers.wait_for_job(self._db.run(queue.enqueue, task).id)
        if answer := self._db.run(answers.of_job, job):
            return answer
        raise TieoutError(job.error or f"Job {job.id} was cancelled.")

    def parsed(self, source: str | int) -> dict[str, ParsedFiling]:
        """The filing with this accession, or all of this company's, by accession, newest first."""
        if number := re.fullmatch(r"(\d{10})-?(\d\d)-?(\d{6})", str(source).strip()):
            found = list(filter(None, [self._db.run(filings.filing, "-".join(number.groups()))]))
        else:
            found = self.filings(source)
        stored = {f.accession: f.parse_id for f in reversed(found) if f.parse_id is not None}
        if not stored:
            raise TieoutError(
                f"The store has no filing for {source}. Fetch it with `tieout ingest`."
            )
        return {name: self._db.run(parses.load, parse_id) for name, parse_id in stored.items()}

    def check(self, draft: str, against: str | int) -> list[DraftClaim]:
        """Tie the draft's figures and quotations out to an accession or a company's filings."""
        return check_draft(draft, Checker(self.parsed(against)))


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
