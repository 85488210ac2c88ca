"""The jobs that turn a listed filing into a stored parse, and that list background forms."""

from dataclasses import dataclass
from typing import ClassVar

from tieout.core.forms import form_spec
from tieout.db import Connection, Database
from tieout.edgar.client import Edgar
from tieout.errors import TieoutError
from tieout.filings import companies, parses, store
from tieout.filings.edgar import listing
from tieout.filings.edgar.fetching import FilingSource
from tieout.filings.edgar.listing import FilingList
from tieout.filings.models import Filing
from tieout.filings.scope import DEFAULT_YEARS
from tieout.jobs.execution import current_job
from tieout.jobs.tasks import Outcome, Priority, Result, Skipped, Task
from tieout.logs import redact
from tieout.parsing.models import CUT_SHORT, PARSER_VERSION, ParsedFiling

# One file that EDGAR goes on sending wrong must not hold up the company's report for good.
_PATIENCE = 4


@dataclass(frozen=True)
class IngestFiling(Task):
    type: ClassVar[str] = "filing_ingestion"

    cik: int
    accession: str
    parser_version: int = PARSER_VERSION

    def describe(self) -> str:
        return f"read filing {self.accession}"


@dataclass(frozen=True)
class IngestBackgroundFiling(IngestFiling):
    type: ClassVar[str] = "background_ingestion"
    priority: ClassVar[Priority] = Priority.LOW


def ingestion_of(filing: Filing) -> IngestFiling:
    kind = IngestBackgroundFiling if filing.spec.is_background else IngestFiling
    return kind(filing.cik, filing.accession)


@dataclass(frozen=True)
class Ingested:
    task: IngestFiling
    parsed: ParsedFiling

    def save(self, conn: Connection) -> Result:
        parse_id = parses.save(conn, self.parsed)
        names = {each.type: each.name for each in form_spec(self.parsed.cover.form).exhibits}
        gap = " ".join(
            f"Its {names.get(exhibit, exhibit)} could not be had."
            for exhibit in self.parsed.missing_exhibits
        )
        if CUT_SHORT in self.parsed.warnings:
            gap = CUT_SHORT  # what seems to be in an exhibit may be in the part that is lost
        companies.lock(conn, self.task.cik)
        store.mark_stored(conn, self.task.cik, self.task.accession, parse_id, gap)
        return {"blocks": len(self.parsed.blocks), "facts": len(self.parsed.facts)}


def due(conn: Connection, cik: int) -> list[Task]:
    """The filings that today's parser has not read, newest first."""
    return _unread(store.of_forms(conn, cik, lambda form: not form.is_background))


def background_due(conn: Connection, cik: int) -> list[Task]:
    return _unread(store.of_forms(conn, cik, lambda form: form.is_background))


def _unread(filings: list[Filing]) -> list[Task]:
    return [ingestion_of(f) for f in reversed(filings) if (f.parser_version or 0) < PARSER_VERSION]


def ingest_filing(task: IngestFiling, db: Database, edgar: Edgar) -> Outcome:
    filing = db.run(store.filing, task.accession, task.cik)
    if filing is None:
        return Skipped("the filing is not listed")
    is_last_try = current_job().backoff_count >= _PATIENCE
    return Ingested(task, FilingSource(filing, db, edgar, is_last_try=is_last_try).read())


def record_gap(conn: Connection, task: IngestFiling, error: Exception) -> None:
    cause = str(error) if isinstance(error, TieoutError) else f"It could not be read: {error!r}"
    companies.lock(conn, task.cik)
    store.mark_gap(conn, task.cik, task.accession, redact(cause))


@dataclass(frozen=True)
class ListBackground(Task):
    """For an announced filing of a background form: no facts are fetched, and no page waits."""

    type: ClassVar[str] = "background_listing"
    priority: ClassVar[Priority] = Priority.LOW

    cik: int
    years: int = DEFAULT_YEARS
    announced: str | None = None

    def describe(self) -> str:
        return "list the filings that no report waits for"


@dataclass(frozen=True)
class BackgroundListed:
    listed: FilingList

    def save(self, conn: Connection) -> Result:
        self.listed.save_filings(conn)
        return {"filings": len(self.listed.wanted)}


def list_background(task: ListBackground, db: Database, edgar: Edgar) -> Outcome:
    return BackgroundListed(listing.background(db, edgar, task.cik, task.years))
