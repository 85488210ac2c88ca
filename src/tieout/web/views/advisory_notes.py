"""A symbol's latest advisory note, and the one on its way."""

from dataclasses import dataclass

from tieout.advisory import policy, store
from tieout.advisory.models import AdvisoryNote, WriteNote
from tieout.advisory.policy import Policy
from tieout.advisory.symbols import BadSymbolError, key_of
from tieout.db import Connection
from tieout.filings.models import Company
from tieout.jobs import records
from tieout.jobs.models import Job, JobStatus
from tieout.web.store import unfinished_job
from tieout.web.views.progress import why_waiting

_LATEST_JOBS = 25


@dataclass(frozen=True)
class PendingNote:
    """An advisory note's job that is under way or has failed."""

    job: Job
    wait: str
    """What holds it up; empty when it has failed."""


@dataclass(frozen=True)
class NotePanel:
    symbol: str
    note: AdvisoryNote | None
    request: PendingNote | None
    policy: Policy


def note_panel(
    conn: Connection, base: Policy, company: Company, awaited: int | None = None
) -> NotePanel | None:
    """None for a company with no ticker. `awaited` is a job whose failure the reader should see."""
    try:
        symbol = key_of(next(iter(company.tickers), ""))
    except BadSymbolError:
        return None
    in_force = policy.in_force(conn, base)
    key = WriteNote(symbol).key
    job_id = unfinished_job(conn, key) or awaited
    job = records.get(conn, job_id) if job_id else None
    request = _request(conn, in_force, job) if job and job.key == key else None
    return NotePanel(symbol, store.latest_note(conn, symbol), request, in_force)


def requests(conn: Connection, in_force: Policy) -> list[PendingNote]:
    """Newest first, and one for each symbol."""
    latest: dict[str, Job] = {}
    for job in records.listing(conn, types=[WriteNote.type], limit=_LATEST_JOBS):
        latest.setdefault(job.key, job)
    return [request for job in latest.values() if (request := _request(conn, in_force, job))]


def _request(conn: Connection, in_force: Policy, job: Job) -> PendingNote | None:
    if job.finished_at is None:
        return PendingNote(job, in_force.why_parked or why_waiting(conn, job))
    return PendingNote(job, "") if job.status is JobStatus.FAILED else None
