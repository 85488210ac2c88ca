"""The job that brings a company's list of filings and its company facts up to date."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from tieout.db import Connection, Database
from tieout.edgar.client import Edgar
from tieout.edgar.errors import IdentityError, ThrottledError
from tieout.errors import BusyError, PermanentError, TieoutError
from tieout.filings.edgar import listing, listing_gaps, reach
from tieout.filings.edgar.history import FilingHistory
from tieout.filings.edgar.listing import FilingList
from tieout.filings.edgar.listing_gaps import ListingGap
from tieout.filings.edgar.lookup import Lookup
from tieout.filings.models import Filing
from tieout.filings.scope import DEFAULT_YEARS
from tieout.financials.models import FiledFact
from tieout.financials.store import save_company_facts
from tieout.jobs.execution import current_job
from tieout.jobs.tasks import Outcome, Result, Task
from tieout.pipeline import predecessors

_FACTS_MISSING = "The SEC's company facts could not be had, so figures may be missing."


@dataclass(frozen=True)
class IngestCompany(Task):
    type: ClassVar[str] = "company_ingestion"

    cik: int
    years: int = DEFAULT_YEARS
    accession: str | None = None
    """Fetch this one filing in place of those of the last `years`."""
    announced: str | None = None
    """The new filing that prompted it, so that no job which began earlier stands in for it."""
    with_quarters: bool = False
    """Also fetch every 10-Q of those years."""

    def describe(self) -> str:
        return "list the company's filings on EDGAR"


@dataclass(frozen=True)
class CompanyIngested:
    task: IngestCompany
    listed: FilingList
    facts: Sequence[FiledFact]
    gaps: Sequence[ListingGap]
    predecessor: int | None

    def save(self, conn: Connection) -> Result:
        cik = self.task.cik
        self.listed.save(conn)
        if self.predecessor:
            predecessors.settle(conn, cik, self.predecessor)
        if not self.task.accession:  # a look for one filing says nothing of the rest
            listing_gaps.replace(conn, cik, self.gaps)
            reach.mark_listed(conn, cik)
        new_facts = save_company_facts(conn, cik, self.facts)
        return {"filings": len(self.listed.wanted), "new_facts": new_facts}


def ingest_company(task: IngestCompany, db: Database, edgar: Edgar) -> Outcome:
    return _Ingestion(task, db, edgar).run()


class _Ingestion:
    def __init__(self, task: IngestCompany, db: Database, edgar: Edgar) -> None:
        self._task = task
        self._db = db
        self._edgar = edgar
        self._facts: list[FiledFact] = []
        self._gaps: list[ListingGap] = []

    def run(self) -> CompanyIngested:
        task, predecessor = self._task, None
        if task.accession:
            listed = listing.one_filing(self._db, self._edgar, task.cik, task.accession)
            self._add_facts(task.cik)
        else:
            own = self._history(task.cik)
            self._add_facts(task.cik)
            if not own.submissions.tickers:
                self._look_for_successor()
            if not listing.has_years(own.entries, task.years):
                predecessor = self._predecessor(own)
            inherited = self._inherit(own, predecessor) if predecessor else []
            listed = listing.last_years(
                own, task.years, inherited, with_quarters=task.with_quarters
            )
        return CompanyIngested(task, listed, self._facts, self._gaps, predecessor)

    def _history(self, cik: int, before: date = date.max) -> FilingHistory:
        history = listing.back_to(self._db, self._edgar, cik, self._task.years, before)
        self._gaps += listing.gaps(history)
        return history

    def _add_facts(self, cik: int, before: date = date.max) -> None:
        with self._or_gap(f"facts of {cik}", _FACTS_MISSING):
            self._facts += predecessors.facts_before(self._edgar, cik, before)

    def _look_for_successor(self) -> None:
        """Or a company that is followed under its old CIK would just fall silent."""
        with self._or_gap("successor", "Who now has its ticker could not be looked up."):
            if holder := Lookup(self._db, self._edgar).new_holder(self._task.cik):
                said = (
                    f"The ticker {holder.ticker} now belongs to {holder.name} (CIK {holder.cik}). "
                    "If that is its successor, newer filings are there: "
                    f"`tieout research {holder.cik}`."
                )
                self._gaps.append(ListingGap("successor", said, is_awaited=False))

    def _predecessor(self, own: FilingHistory) -> int | None:
        if (linked := self._db.run(predecessors.linked, self._task.cik)) is not None:
            return next(iter(linked), None)
        if (notice := predecessors.succession(own)) is None:
            return None
        with self._or_gap("search for predecessor", "Its predecessor could not be looked for."):
            if found := predecessors.find(self._edgar, own, self._facts):
                return found
        unsure = (
            f"{own.submissions.name} succeeded another company (Form {notice.form}, filed "
            f"{notice.filed}), whose filings are under a CIK that EDGAR does not link to it. "
            f"Link the two with `tieout ingest {notice.cik} --predecessor CIK`."
        )
        if not any(filing.spec.is_periodic for filing in listing.readable(own.entries)):
            raise PermanentError(unsure)
        self._gaps.append(ListingGap("predecessor", unsure, is_awaited=False))
        return None

    def _inherit(self, own: FilingHistory, predecessor: int) -> list[Filing]:
        handover = predecessors.handover(own)
        earlier = self._history(predecessor, handover)
        self._add_facts(predecessor, handover)
        inherited = [
            replace(filing, cik=self._task.cik, predecessor=predecessor)
            for filing in listing.readable(earlier.entries)
            if filing.filed < handover
        ]
        name = f"its predecessor, {earlier.submissions.name} (CIK {predecessor})"
        if last := max((filing.filed for filing in inherited), default=None):
            said = f"Filings and figures up to {last} are those of {name}."
        else:
            said = f"No earlier filing was found for {name}."
        self._gaps.append(ListingGap("predecessor", said, is_awaited=False))
        return inherited

    @contextmanager
    def _or_gap(self, subject: str, loss: str) -> Iterator[None]:
        """For what a report can do without. A busy answer gets one more try first."""
        try:
            yield
        except (ThrottledError, IdentityError):
            raise  # no filing could be fetched either
        except TieoutError as error:
            if isinstance(error, BusyError) and not current_job().backoff_count:
                raise
            self._gaps.append(ListingGap(subject, f"{loss} {error}"))
