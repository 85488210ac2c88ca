"""How far a company's research has come: what is written, what failed, and what can be done now."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from tieout.changes import store as changes
from tieout.changes.models import Summary
from tieout.core.fingerprint import fingerprint
from tieout.db import Connection
from tieout.filings import companies
from tieout.filings.edgar import listing_gaps
from tieout.filings.editions import Edition, editions
from tieout.filings.models import Company, Filing
from tieout.filings.scope import covered
from tieout.filings.store import filings_of
from tieout.filings.tasks import IngestBackgroundFiling, ListBackground
from tieout.financials import store as financials
from tieout.jobs import records
from tieout.jobs.models import Job
from tieout.jobs.tasks import Task
from tieout.research import store
from tieout.research.models import Stage
from tieout.research.plan import pieces
from tieout.research.plan.pieces import Step

_FORMAT = 1
"""Raise it when the same sources would be assigned differently. Every piece is written again."""
_LAYOUT = 5
"""Raise it when the same pieces would make another page. No piece is written again."""
LONGEST_CURRENT = timedelta(days=550)


@dataclass(frozen=True)
class FillSlot(Task):
    deadline = timedelta(hours=1)  # a long section, in parts, on a CPU

    cik: int
    slot: str
    fingerprint: str
    purpose: str
    fault: str = ""
    """Why the job for these sources was given up, when this one is to quote in its place."""

    def describe(self) -> str:
        return f"{self.purpose}, by quoting" if self.fault else self.purpose


@dataclass(frozen=True)
class GenerateContent(FillSlot):
    type = "content_generation"


@dataclass(frozen=True)
class SummariseChange(FillSlot):
    type = "diff_summary"


@dataclass(frozen=True)
class Progress:
    company: Company
    model: str | None
    filings: Mapping[str, Filing]
    """All of the company's, by accession."""
    covered: list[Filing]
    editions: list[Edition]
    comparisons: Mapping[str, Summary]
    given_up: Mapping[str, Job]
    listing_gaps: list[str]
    steps: dict[str, Step] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    """The digest of the piece in each slot that is up to date."""
    failed: dict[str, Job] = field(default_factory=dict)
    ready: list[FillSlot] = field(default_factory=list)
    provisional: list[FillSlot] = field(default_factory=list)
    """Those whose slot is filled only until their writer succeeds."""

    @property
    def as_of(self) -> date | None:
        """When the newest filing that the report reads was filed."""
        return max((step.filing.filed for step in self.steps.values() if step.filing), default=None)

    def is_recent(self, filing: Filing) -> bool:
        """A company that is behind with its reports has a latest one that no longer holds."""
        return (self.as_of or filing.filed) - filing.filed <= LONGEST_CURRENT


def survey(conn: Connection, cik: int) -> Progress | None:
    """From metadata alone. None for a company that is not in the store."""
    company = companies.company(conn, cik)
    if company is None:
        return None
    coverage, filings = store.coverage(conn, cik), filings_of(conn, cik)
    in_scope = covered(filings, coverage.years)
    progress = Progress(
        company,
        coverage.model,
        {filing.accession: filing for filing in filings},
        in_scope,
        editions(in_scope),
        {summary.accession: summary for summary in changes.summaries(conn, cik)},
        {key: job for key, job in records.given_up(conn, cik).items() if not _is_background(job)},
        listing_gaps.texts(conn, cik),
    )
    slots = store.slots(conn, cik)
    for step in pieces.steps(progress.editions, progress.comparisons):
        progress.steps[step.slot] = step
        if all(need in progress.written or need in progress.failed for need in step.needs):
            _settle(progress, _task(progress, step), slots.get(step.slot))
    if in_scope and not progress.ready:
        sources = _page_fingerprint(progress, financials.stamp(conn, cik))
        page = GenerateContent(cik, store.PAGE, sources, "publish the report")
        _settle(progress, page, slots.get(store.PAGE))
    return progress


def _settle(progress: Progress, task: FillSlot, slot: store.Slot | None) -> None:
    failure = progress.given_up.get(task.key)
    current = slot if slot and slot.fingerprint == task.fingerprint else None
    if current and current.is_provisional:
        progress.provisional.append(task)
    # A piece that only a new recipe would change is still true, so it stays if rewriting fails.
    if current and (failure or not current.is_stale):
        progress.written[task.slot] = current.digest
    elif failure:
        _make_do(progress, task, failure, slot)
    else:
        progress.ready.append(task)


def _make_do(progress: Progress, task: FillSlot, failure: Job, slot: store.Slot | None) -> None:
    """No chapter is lost with its writer: it is quoted, or failing that too, stays as it was."""
    fault = failure.error.splitlines()[0] if failure.error else "Its job was cancelled."
    stand_in = replace(task, fault=fault)
    step = progress.steps.get(task.slot)
    if step and stand_in.key not in progress.given_up:
        progress.ready.append(stand_in)
        return
    progress.failed[task.slot] = failure
    if slot and step and step.filing is None:
        progress.written[task.slot] = slot.digest


def _task(progress: Progress, step: Step) -> FillSlot:
    filing = step.filing
    sources = _digest(
        step.title,
        (filing.accession, filing.parse_id) if filing else progress.company.name,
        step.comparison,
        [progress.written.get(need) for need in step.needs],
    )
    kind = SummariseChange if step.stage is Stage.CHANGE else GenerateContent
    return kind(progress.company.cik, step.slot, sources, step.describe())


def _page_fingerprint(progress: Progress, company_facts: str) -> str:
    return _digest(
        _LAYOUT,
        progress.company,
        progress.written,
        [(f.accession, f.state, f.gap) for f in progress.covered],
        [f.parse_id for f in progress.filings.values() if f.parse_id],
        [summary.fingerprint for summary in progress.comparisons.values()],
        sorted((key, job.error) for key, job in progress.given_up.items() if not _is_page(job)),
        company_facts,
        *progress.listing_gaps,
    )


def _is_background(job: Job) -> bool:
    return job.type in (IngestBackgroundFiling.type, ListBackground.type)


def _is_page(job: Job) -> bool:
    """A page that fails must not change its own fingerprint, or it would be due for ever."""
    return job.params.get("slot") == store.PAGE


def _digest(*sources: object) -> str:
    return fingerprint(_FORMAT, sources, length=20)
