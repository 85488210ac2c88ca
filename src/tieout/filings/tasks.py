"""The job that turns a listed filing into a stored parse."""

from dataclasses import dataclass
from typing import ClassVar

from tieout.core.forms import FORMS
from tieout.db import Connection, Database
from tieout.edgar.client import Edgar
from tieout.errors import TieoutError
from tieout.filings import companies, parses, store
from tieout.filings.edgar.fetching import FilingSource
from tieout.jobs.execution import current_job
from tieout.jobs.tasks import Outcome, Result, Skipped, Task
from tieout.logs import redact
from tieout.parsing.models import CUT_SHORT, PARSER_VERSION, ParsedFiling

# One file that EDGAR goes on sending wrong must not hold up the company's report for good.
_PATIENCE = 4
_EXHIBIT_NAMES = {exhibit.type: exhibit.name for form in FORMS for exhibit in form.exhibits}


@dataclass(frozen=True)
class IngestFiling(Task):
    type: ClassVar[str] = "filing_ingestion"

    cik: int
    accession: str
    parser_version: int = PARSER_VERSION

    def describe(self) -> str:
        return f"read filing {self.accession}"


@dataclass(frozen=True)
class Ingested:
    task: IngestFiling
    parsed: ParsedFiling

    def save(self, conn: Connection) -> Result:
        parse_id = parses.save(conn, self.parsed)
        gap = " ".join(
            f"Its {_EXHIBIT_NAMES.get(exhibit, exhibit)} could not be had."
            for exhibit in self.parsed.missing_exhibits
        )
        if CUT_SHORT in self.parsed.warnings:
            gap = CUT_SHORT  # what seems to be in an exhibit may be in the part that is lost
        companies.lock(conn, self.task.cik)
        store.mark_stored(conn, self.task.cik, self.task.accession, parse_id, gap)
        return {"blocks": len(self.parsed.blocks), "facts": len(self.parsed.facts)}


def due(conn: Connection, cik: int) -> list[Task]:
    """The filings that today's parser has not read, newest first."""
    return [
        IngestFiling(cik, filing.accession)
        for filing in reversed(store.filings_of(conn, cik))
        if (filing.parser_version or 0) < PARSER_VERSION
    ]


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
