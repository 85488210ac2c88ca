"""What follows what.

No job names its successor. After each one, `advance` compares the outputs that a company should
have with those it has, so the order in which filings arrive, or jobs end, cannot matter.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from tieout.changes import tasks as changes
from tieout.core.forms import Theme
from tieout.db import Connection
from tieout.filings import companies, store
from tieout.filings import tasks as filings
from tieout.filings.models import Filing, FilingState
from tieout.financials import tasks as financials
from tieout.financials.earnings import tasks as earnings
from tieout.financials.figures import tasks as figures
from tieout.jobs import control, queue, records
from tieout.jobs.tasks import Priority, Task
from tieout.pipeline.company import IngestCompany
from tieout.research import store as published
from tieout.research import tasks as research
from tieout.search import tasks as search

AWAITED_FOR = timedelta(days=7)
"""How long EDGAR is asked again for a filing that it announced, and lacks or sends wrong."""


@dataclass(frozen=True)
class Phase:
    title: str
    types: tuple[str, ...]
    due: Callable[[Connection, int], list[Task]]


INGESTING = Phase("Reading filings", (IngestCompany.type, filings.IngestFiling.type), filings.due)
COMPARING = Phase("Comparing", (changes.CompareFiling.type,), changes.due)
WRITING = Phase(
    "Writing", (research.GenerateContent.type, research.SummariseChange.type), research.due
)

TO_A_REPORT = (INGESTING, COMPARING, WRITING)
"""Each waits for the one before."""
REPORT_TYPES = tuple(kind for step in TO_A_REPORT for kind in step.types)

BACKGROUND = Phase(
    "Reading other filings",
    (filings.ListBackground.type, filings.IngestBackgroundFiling.type),
    filings.background_due,
)
# A job gains priority as it waits, so hundreds queued at once would come to outrank a new report.
_BACKGROUND_AT_ONCE = 10


def advance(conn: Connection, cik: int, priority: Priority | None = None) -> None:
    """Enqueue the company's missing work, as far as its inputs are ready."""
    companies.lock(conn, cik)
    for step in TO_A_REPORT:
        tasks = _not_given_up(conn, cik, step.due(conn, cik))
        # Read second: the scheduler commits a filing and its listing job without taking the lock.
        under_way = {job.type for job in records.unfinished(conn, cik)}
        if IngestCompany.type in under_way:
            return
        queue.enqueue_all(conn, tasks, priority=priority)
        if tasks or not under_way.isdisjoint(step.types):
            return


def read_background(conn: Connection, cik: int) -> None:
    """Enqueue the next few filings that no report waits for, once a first report is out."""
    companies.lock(conn, cik)
    under_way = {job.type for job in records.unfinished(conn, cik)}
    is_published = bool(published.publications(conn, [cik]))
    ahead = INGESTING.types if is_published else REPORT_TYPES
    if under_way.isdisjoint((*ahead, *BACKGROUND.types)):
        due = _not_given_up(conn, cik, BACKGROUND.due(conn, cik))
        queue.enqueue_all(conn, due[:_BACKGROUND_AT_ONCE])


def standardize(conn: Connection, cik: int) -> None:
    """Enqueue the storing of its standard values and figures, once all is read. Nothing waits."""
    if not any(job.type in INGESTING.types for job in records.unfinished(conn, cik)):
        due = financials.due(conn, cik) + figures.due(conn, cik)
        queue.enqueue_all(conn, _not_given_up(conn, cik, due))


def hurry_releases(conn: Connection, cik: int) -> None:
    """Enqueue the reading of its releases. One that is news goes ahead of any backlog."""
    announced, due = store.just_announced(conn, cik), earnings.due(conn, cik)
    news: list[Task] = [task for task in due if task.accession in announced]
    news += [
        filings.IngestFiling(cik, filing.accession)
        for filing in (store.filings_of(conn, cik) if announced else ())
        if filing.accession in announced and filing.state is FilingState.LISTED
        if may_be_a_release(filing)
    ]
    queue.enqueue_all(conn, _not_given_up(conn, cik, news), priority=Priority.INTERACTIVE)
    queue.enqueue_all(conn, _not_given_up(conn, cik, due))


def may_be_a_release(filing: Filing) -> bool:
    """Its Items are not known until it is read."""
    return filing.spec.item_about(Theme.RESULTS_RELEASE) is not None


def embed(conn: Connection, cik: int, model: str | None) -> None:
    """Enqueue the stored filings that lack this model's vectors. Nothing waits for these."""
    queue.enqueue_all(conn, _not_given_up(conn, cik, search.due(conn, cik, model)))


def heal(conn: Connection, cik: int) -> int:
    """Try again what was cancelled or ran out of retries, and cut every backoff short."""
    ours = {
        *REPORT_TYPES,
        *BACKGROUND.types,
        financials.StoreStandardValues.type,
        figures.StoreFigures.type,
        earnings.ReadRelease.type,
        search.EmbedFiling.type,
    }
    given_up = [
        job
        for job in records.given_up(conn, cik).values()
        # What a writer is refused for, such as a key or credit, is mended outside the store.
        if not job.is_permanent or job.type in WRITING.types
    ]
    backing_off = [job for job in records.unfinished(conn, cik) if job.backoff_count]
    retried = sum(control.retry(conn, job.id) for job in given_up + backing_off if job.type in ours)
    return retried + sum(fetch_again(conn, f) for f in store.awaited(conn, AWAITED_FOR, cik))


def fetch_again(conn: Connection, filing: Filing) -> bool:
    """In the job that failed, if one did, so that a week of tries leaves one row."""
    task = filings.ingestion_of(filing)
    if failed := records.given_up(conn, filing.cik).get(task.key):
        return control.retry(conn, failed.id)
    return queue.enqueue(conn, task).is_new


def _not_given_up(conn: Connection, cik: int, tasks: Sequence[Task]) -> list[Task]:
    given_up = records.given_up(conn, cik) if tasks else {}
    return [task for task in tasks if task.key not in given_up]
