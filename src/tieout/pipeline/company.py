"""The job that brings a company's list of filings and its company facts up to date."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from tieout.db import Connection
from tieout.edgar.client import Edgar
from tieout.filings.edgar.listing import Listed, list_filings
from tieout.filings.scope import DEFAULT_YEARS
from tieout.financials import companyfacts
from tieout.financials.models import FiledFact
from tieout.financials.store import save_company_facts
from tieout.jobs.tasks import Outcome, Result, Task


@dataclass(frozen=True)
class IngestCompany(Task):
    type: ClassVar[str] = "company_ingestion"

    cik: int
    years: int = DEFAULT_YEARS
    accession: str | None = None
    """Fetch this one filing in place of those of the last `years`."""
    announced: str | None = None
    """The new filing that prompted it, so that no job which began earlier stands in for it."""

    def describe(self) -> str:
        return "list the company's filings on EDGAR"


@dataclass(frozen=True)
class CompanyIngested:
    listed: Listed
    facts: Sequence[FiledFact]

    def save(self, conn: Connection) -> Result:
        self.listed.save(conn)
        new_facts = save_company_facts(conn, self.listed.company.cik, self.facts)
        return {"filings": len(self.listed.wanted), "new_facts": new_facts}


def ingest_company(task: IngestCompany, edgar: Edgar) -> Outcome:
    listed = list_filings(edgar, task.cik, task.years, task.accession)
    facts = edgar.company_facts(task.cik)
    return CompanyIngested(listed, companyfacts.read(facts) if facts else ())
