"""`tieout jobs`: look at the queue and steer it."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Annotated

import typer

from tieout.cli import job_types
from tieout.cli.output import JsonFlag, console, print_json
from tieout.cli.store import opened
from tieout.db import Connection, Database
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.jobs import control, outbox, records
from tieout.jobs.models import Job, JobStatus
from tieout.render.terminal.jobs import print_job, print_jobs, print_pauses

app = typer.Typer()
jobs = typer.Typer(no_args_is_help=True, help="List, retry, cancel and pause jobs.")
app.add_typer(jobs, name="jobs", epilog="Example: tieout jobs list --status failed")

_LARGEST_ID = 2**63 - 1

Ids = Annotated[
    list[int] | None,
    typer.Argument(metavar="ID", min=1, max=_LARGEST_ID, help="Or choose jobs by filters."),
]
Statuses = Annotated[
    list[JobStatus] | None,
    typer.Option(
        "--status",
        case_sensitive=False,
        metavar="STATUS",
        help=f"One of {', '.join(JobStatus)}. May be repeated.",
    ),
]
Types = Annotated[list[str] | None, typer.Option("--type", help="May be repeated.")]
CompanyOption = Annotated[str | None, typer.Option("--company", help="A ticker, a CIK or a name.")]
TypeArguments = Annotated[
    list[str] | None, typer.Argument(metavar="TYPE", help="By default, every type.")
]


@jobs.command("list", epilog="Example: tieout jobs list --status failed --company AAPL")
def list_jobs(
    statuses: Statuses = None,
    types: Types = None,
    company: CompanyOption = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, max=_LARGEST_ID, help="By default 50 in a table, and all in JSON."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """List jobs, newest first."""
    with opened() as (_, db):
        most = limit or (None if json else 50)
        found = _matching(db, statuses or (), types, company, most)
        pauses = db.run(control.pauses)
        if json:
            print_json({"jobs": found, "pauses": pauses})
        else:
            print_jobs(console(), found, _symbols(db, found), pauses, is_cut=len(found) == most)


@jobs.command(epilog="Example: tieout jobs show 42")
def show(
    job_id: Annotated[int, typer.Argument(metavar="ID", min=1, max=_LARGEST_ID)],
    json: JsonFlag = False,
) -> None:
    """Show one job, with its parameters, its result and each attempt that went wrong."""
    with opened() as (_, db):
        job = db.run(_get, job_id)
        if json:
            print_json(job)
        else:
            print_job(console(), job, _symbols(db, [job]))


@jobs.command(epilog="Example: tieout jobs retry --status failed --type embed_filing")
def retry(
    ids: Ids = None, statuses: Statuses = None, types: Types = None, company: CompanyOption = None
) -> None:
    """Run failed, cancelled or waiting jobs now. Without --status, filters choose failed jobs."""
    _steer(control.retry, "retried", [JobStatus.FAILED], ids, statuses, types, company)


@jobs.command(epilog="Example: tieout jobs cancel --company AAPL")
def cancel(
    ids: Ids = None, statuses: Statuses = None, types: Types = None, company: CompanyOption = None
) -> None:
    """Cancel waiting or running jobs. Nothing that a running job found is saved."""
    unfinished = [JobStatus.PENDING, JobStatus.BACKOFF, JobStatus.IN_PROGRESS]
    _steer(control.cancel, "cancelled", unfinished, ids, statuses, types, company)


@jobs.command(epilog="Example: tieout jobs pause content_generation --minutes 30")
def pause(
    types: TypeArguments = None,
    minutes: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, help="By default, until resumed.")
    ] = None,
    reason: Annotated[str, typer.Option(help="Shown to whoever wonders why.")] = "",
) -> None:
    """Stop every worker from taking some types of job. Running jobs finish."""
    chosen = job_types.named(types) or job_types.known()
    with opened() as (_, db):
        db.run(control.pause, chosen, seconds=minutes and minutes * 60, reason=reason)
        print_pauses(console(), db.run(control.pauses))


@jobs.command(epilog="Example: tieout jobs resume")
def resume(types: TypeArguments = None) -> None:
    """Let workers take paused types again."""
    with opened() as (_, db):
        lifted = db.run(control.resume, job_types.named(types) or None)
    print(f"Resumed: {', '.join(lifted)}." if lifted else "There was no such pause.")


@jobs.command(epilog="Example: tieout jobs prune --days 7")
def prune(
    days: Annotated[
        int, typer.Option(min=0, max=36_500, help="Keep what is newer than this.")
    ] = control.RETENTION.days,
) -> None:
    """Delete old finished jobs, and old events that have been sent."""
    with opened() as (_, db):
        pruned_jobs, pruned_events = (
            _in_batches(db, step, timedelta(days)) for step in (control.prune, outbox.prune)
        )
    print(f"Jobs deleted: {pruned_jobs}. Events deleted: {pruned_events}.")


def _steer(
    change: Callable[[Connection, int], bool],
    done: str,
    usual_statuses: Sequence[JobStatus],
    ids: list[int] | None,
    statuses: list[JobStatus] | None,
    types: list[str] | None,
    company: str | None,
) -> None:
    if bool(ids) == bool(statuses or types or company):
        raise typer.BadParameter("Give either job ids, or --status, --type or --company.")
    with opened() as (_, db):
        if ids:
            chosen = [db.run(_get, job_id) for job_id in dict.fromkeys(ids)]
        else:
            chosen = _matching(db, statuses or usual_statuses, types, company, limit=None)
        refused = [job for job in chosen if not db.run(change, job.id)]
    print(f"Jobs {done}: {len(chosen) - len(refused)}.")
    if ids and refused:
        raise TieoutError("\n".join(_refusal(job, done) for job in refused))


def _refusal(job: Job, done: str) -> str:
    if done == "retried" and job.status in (JobStatus.FAILED, JobStatus.CANCELLED):
        return f"Job {job.id} was not retried: a newer job is already doing the same work."
    return f"Job {job.id} was not {done}: its status is {job.status}."


def _get(conn: Connection, job_id: int) -> Job:
    if job := records.get(conn, job_id):
        return job
    raise TieoutError(f"There is no job {job_id}. `tieout jobs list` shows the ids.")


def _matching(
    db: Database,
    statuses: Sequence[JobStatus],
    types: list[str] | None,
    company: str | None,
    limit: int | None,
) -> list[Job]:
    cik = db.run(companies.find, company).cik if company else None
    return db.run(
        records.listing, statuses=statuses, types=job_types.named(types), cik=cik, limit=limit
    )


def _symbols(db: Database, found: Sequence[Job]) -> dict[int, str]:
    ciks = {job.cik for job in found if job.cik is not None}
    stored = {company.cik: company.symbol for company in db.run(companies.companies, ciks)}
    return {cik: stored.get(cik, str(cik)) for cik in ciks}


def _in_batches(
    db: Database, step: Callable[[Connection, timedelta], int], older_than: timedelta
) -> int:
    return sum(iter(lambda: db.run(step, older_than), 0))
