"""Read-only answers to "why is this page stale?" and "how is the fleet doing?"."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from tieout.core.forms import names_of
from tieout.db import Connection
from tieout.filings.edgar import last_poll, reach
from tieout.filings.edgar.last_poll import LastPoll
from tieout.filings.edgar.reach import Reach
from tieout.inference import store as inference
from tieout.inference.models import Usage
from tieout.jobs import control, fleet, records
from tieout.jobs.models import Depth, Job, JobStatus, LiveWorker, Pause
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany
from tieout.research import store as research
from tieout.research.store import Publication

_FAILURES_SHOWN = 20
_MINUTE = "%Y-%m-%d %H:%M %Z"


class PageState(StrEnum):
    """Whether a company's research is up to date or, in a few words, why that cannot be said."""

    UP_TO_DATE = "up to date"
    UPDATING = "being updated"
    FAILED = "update failed"
    UNWRITTEN = "not researched"
    INCOMPLETE = "incomplete"
    SAMPLE = "sample"
    NOT_FOLLOWED = "not followed"
    POLL_FAILING = "cannot check EDGAR"
    NO_SCHEDULER = "no scheduler"
    NO_WORKER = "no worker"
    UNCHECKED = "not checked yet"


@dataclass(frozen=True)
class Freshness:
    publication: Publication | None
    is_stale: bool
    """Work on the page is outstanding, or EDGAR has not been checked for the company lately."""
    state: PageState
    checked_at: datetime | None
    """When EDGAR last said which filings the company has."""
    explanation: str
    blocker: Job | None
    waiting: Sequence[Job]
    """The unfinished jobs that the page depends on."""
    given_up: Sequence[Job]
    """Failed and cancelled jobs, whose work the page lacks."""

    @property
    def is_up_to_date(self) -> bool:
        return self.state is PageState.UP_TO_DATE


@dataclass(frozen=True)
class FleetOverview:
    depth: Sequence[Depth]
    workers: Sequence[LiveWorker]
    pauses: Sequence[Pause]
    failures: Sequence[Job]
    usage: Usage
    poll: LastPoll


@dataclass(frozen=True)
class _Upkeep:
    """What keeps every page up to date."""

    workers: Sequence[LiveWorker]
    pauses: Sequence[Pause]
    poll: LastPoll


@dataclass(frozen=True)
class _TrackedCompany:
    reach: Reach
    followed_since: datetime | None
    unread_filings: int
    """With those of the last year that are read in part, or that no report waits for."""
    listing_gap: str | None
    """Something that its last listing could not get from EDGAR."""
    has_open_jobs: bool
    is_invented: bool


def overview(conn: Connection) -> FleetOverview:
    return FleetOverview(
        depth=records.depth(conn),
        workers=fleet.live_workers(conn),
        pauses=control.pauses(conn),
        failures=records.listing(conn, statuses=[JobStatus.FAILED], limit=_FAILURES_SHOWN),
        usage=inference.usage(conn),
        poll=last_poll.recall(conn),
    )


def freshness(conn: Connection, cik: int) -> Freshness:
    return freshness_by_cik(conn, [cik])[cik]


def freshness_by_cik(conn: Connection, ciks: Collection[int]) -> dict[int, Freshness]:
    """In a fixed number of queries, and two more for each company that has jobs left."""
    upkeep = _Upkeep(fleet.live_workers(conn), control.pauses(conn), last_poll.recall(conn))
    published = research.publications(conn, ciks)
    return {
        cik: _freshness(conn, company, published.get(cik), upkeep)
        for cik, company in _companies(conn, ciks).items()
    }


def _companies(conn: Connection, ciks: Collection[int]) -> dict[int, _TrackedCompany]:
    rows = conn.execute(
        """SELECT cik, added_at AS followed_since,
               (SELECT count(*) FROM filings
                WHERE cik = asked.cik AND (
                    state IN ('listed', 'gap') AND form <> ALL(%(background)s)
                    OR gap <> '' AND state <> 'duplicate' AND form = ANY(%(reported)s)
                        AND filed > now() - interval '1 year'
               )) AS unread_filings,
               (SELECT min(text) FROM listing_gaps
                WHERE cik = asked.cik AND is_awaited) AS listing_gap,
               EXISTS (SELECT FROM jobs
                       WHERE cik = asked.cik AND status <> 'completed') AS has_open_jobs,
               EXISTS (SELECT FROM companies WHERE cik = asked.cik AND is_invented) AS is_invented
           FROM unnest(%(ciks)s::bigint[]) AS asked (cik) LEFT JOIN watchlist USING (cik)""",
        {
            "ciks": list(ciks),
            "background": names_of(lambda form: form.is_background),
            "reported": names_of(lambda form: form.is_periodic or form.is_current),
        },
    )
    reaches = reach.of(conn, ciks)
    return {cik: _TrackedCompany(reaches[cik], *columns) for cik, *columns in rows}


def _freshness(
    conn: Connection, company: _TrackedCompany, publication: Publication | None, upkeep: _Upkeep
) -> Freshness:
    waiting, given_up = _open_jobs(conn, company)
    # The page names the gaps that it was published with; only a later failure leaves it behind.
    unpublished = [job for job in given_up if _is_after(job, publication)]
    checked_at = company.reach.checked_at

    if blocker := min(waiting, key=_most_telling, default=None):
        state = PageState.UPDATING
        explanation = f"{_name(blocker)} {why_waiting(blocker, upkeep.workers, upkeep.pauses)}"
    elif blocker := next(reversed(unpublished), None):
        state, explanation = PageState.FAILED, f"{_name(blocker)} {_why_given_up(blocker)}"
    elif publication is None:
        state = PageState.UNWRITTEN
        explanation = "Nothing is published and no job is queued. `tieout research` writes it."
    else:
        state, explanation = _of_published(company, publication, given_up, upkeep)
    is_checked = upkeep.poll.is_recent(checked_at) or state is PageState.SAMPLE
    return Freshness(
        publication=publication,
        is_stale=blocker is not None or publication is None or not is_checked,
        state=state,
        checked_at=checked_at,
        explanation=explanation,
        blocker=blocker,
        waiting=waiting,
        given_up=given_up,
    )


def _open_jobs(conn: Connection, company: _TrackedCompany) -> tuple[list[Job], list[Job]]:
    """Those that wait or run, and those that were given up, of the jobs that the page needs."""
    if not company.has_open_jobs:
        return [], []

    def is_made_up_for(job: Job) -> bool:
        listed, ended = company.reach.listed_at, job.finished_at
        return bool(job.type == IngestCompany.type and listed and ended and ended < listed)

    cik = company.reach.cik
    waiting = [j for j in records.unfinished(conn, cik) if j.type in flow.REPORT_TYPES]
    ended = records.given_up(conn, cik).values()
    return waiting, [j for j in ended if j.type in flow.REPORT_TYPES and not is_made_up_for(j)]


def _of_published(
    company: _TrackedCompany, publication: Publication, given_up: Sequence[Job], upkeep: _Upkeep
) -> tuple[PageState, str]:
    if company.is_invented:
        return PageState.SAMPLE, "This company is invented, so EDGAR is never checked for it."
    checked_at = company.reach.checked_at
    doubts = _doubts(company, given_up, upkeep)
    if checked_at is None:
        since = f"Published {publication.published_at:{_MINUTE}}, with no recent check of EDGAR."
    else:
        since = f"EDGAR was last checked for it at {checked_at:{_MINUTE}}."
    if not doubts:
        published = f"{publication.published_at:{_MINUTE}}"
        return PageState.UP_TO_DATE, f"Up to date since {published}. {since}"
    return next(iter(doubts)), " ".join([since, *doubts.values()])


def _doubts(
    company: _TrackedCompany, given_up: Sequence[Job], upkeep: _Upkeep
) -> dict[PageState, str]:
    """Every reason not to call a published page up to date, the gravest first."""
    doubts = {}
    if company.unread_filings:
        doubts[PageState.INCOMPLETE] = (
            f"{company.unread_filings:,} of its filings could not be read in full."
        )
    elif company.listing_gap:
        doubts[PageState.INCOMPLETE] = company.listing_gap
    elif given_up:
        doubts[PageState.INCOMPLETE] = (
            f"{len(given_up):,} of its jobs failed or were cancelled, and that work is missing."
        )
    if company.followed_since is None:
        advice = "It is not followed, so new filings go unnoticed. `tieout watch add` follows it."
        return doubts | {PageState.NOT_FOLLOWED: advice}
    poll = upkeep.poll
    if not poll.is_well:
        state = PageState.POLL_FAILING if poll.is_recent(poll.tried_at) else PageState.NO_SCHEDULER
        doubts[state] = describe_poll(poll)
    elif not poll.is_recent(company.reach.checked_at):
        doubts[PageState.UNCHECKED] = "The scheduler's next round checks it."
    served = {kind for worker in upkeep.workers for kind in worker.types}
    if unserved := [kind for kind in flow.REPORT_TYPES if kind not in served]:
        lack = f"serves {', '.join(unserved)}" if served else "runs"
        doubts[PageState.NO_WORKER] = f"No worker {lack}, so a new filing would wait."
    return doubts


def describe_poll(poll: LastPoll) -> str:
    if poll.tried_at is None:
        return "No scheduler has polled EDGAR. `tieout up` starts one."
    tried = f"{poll.tried_at:{_MINUTE}}"
    if not poll.is_recent(poll.tried_at):
        return f"No scheduler has polled EDGAR since {tried}. `tieout up` starts one."
    if poll.failure:
        return f"The poll of EDGAR at {tried} failed: {poll.failure}"
    return f"The scheduler last polled EDGAR at {tried}."


def _is_after(job: Job, publication: Publication | None) -> bool:
    if publication is None or job.finished_at is None:
        return True
    return job.finished_at > publication.published_at


def _most_telling(job: Job) -> tuple[int, bool, bool]:
    """The earliest step holds up the rest; within it, a job in trouble says more than one not."""
    step = next(n for n, step in enumerate(flow.TO_A_REPORT) if job.type in step.types)
    return step, job.error is None, job.status is not JobStatus.IN_PROGRESS


def _name(job: Job) -> str:
    return f"Job {job.id} ({job.description})"


def why_waiting(job: Job, workers: Sequence[LiveWorker], pauses: Sequence[Pause]) -> str:
    if job.status is JobStatus.IN_PROGRESS:
        if any(worker.id == job.worker_id for worker in workers):
            return f"has been running on {job.worker_id} since {job.started_at:%H:%M:%S %Z}."
        return f"was running on {job.worker_id}, which is gone. The next worker takes it back."
    if pause := next((pause for pause in pauses if pause.type == job.type), None):
        return f"waits. {describe_pause(pause)}"
    cause = f" Its last try ended with: {job.error}" if job.error else ""
    if not any(job.type in worker.types for worker in workers):
        return f"waits, and no worker serves {job.type}. Start one with `tieout up`.{cause}"
    if job.error:
        return f"will be tried again at {job.scheduled_at:%H:%M:%S %Z}.{cause}"
    return "waits for a free worker."


def _why_given_up(job: Job) -> str:
    fate = f"failed: {job.error}" if job.status is JobStatus.FAILED else "was cancelled."
    return f"{fate} To run it again: tieout jobs retry {job.id}"


def describe_pause(pause: Pause) -> str:
    until = f"{pause.until:%H:%M:%S %Z}" if pause.until else "`tieout jobs resume`"
    return f"Jobs of type {pause.type} are paused until {until}. {pause.reason}".strip()
