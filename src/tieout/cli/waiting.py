"""What the commands that wait for jobs share: asking who the user is, and showing progress."""

import sys
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import partial

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn

from tieout.cli.output import console
from tieout.db import Database, StoreUnavailableError, fetch_value
from tieout.edgar.client import check_identity
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.filings.edgar.lookup import Lookup
from tieout.filings.models import Company, Filing, FilingState
from tieout.filings.tasks import ingestion_of
from tieout.jobs import queue, records
from tieout.jobs.models import JobStatus
from tieout.jobs.tasks import Priority
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany
from tieout.pipeline.flow import Phase
from tieout.runtime.processes.foreground import ForegroundWork, StalledError, foreground_work
from tieout.runtime.settings.edgar import IDENTITY_FILE, edgar_of, identity_of
from tieout.runtime.settings.general import Settings

_FINISHED = (JobStatus.COMPLETED, JobStatus.FAILED, JobStatus.CANCELLED)
# One more try tells a dropped connection from a network that is down.
_LISTING_BACKOFFS = 2
_LOOK_FOR_WAITS_EVERY = 1
_LONG_LOOKUP_SECONDS = 8
_CARRIES_ON = "Nothing is lost: the same command carries on."


def ask_identity_once(settings: Settings) -> None:
    if identity_of(settings) or not (sys.stdin.isatty() and sys.stderr.isatty()):
        return
    question = "The SEC asks who is downloading. Your name and e-mail address"
    settings.save(IDENTITY_FILE, check_identity(typer.prompt(question, err=True)))


@contextmanager
def resumable() -> Iterator[None]:
    """For a command whose work is all in the queue, so that Ctrl-C loses none of it."""
    try:
        yield
    except KeyboardInterrupt:
        console(stderr=True).print(f"Stopped. {_CARRIES_ON}")
        raise


@contextmanager
def waits_told(db: Database, types: Collection[str], cik: int | None = None) -> Iterator[None]:
    """Say, once each, what jobs of these types have long been waiting for, in any worker."""
    told: set[str] = set()
    ended = threading.Event()

    def tell() -> None:
        while not ended.wait(_LOOK_FOR_WAITS_EVERY):
            with suppress(StoreUnavailableError):
                waits = set(db.run(records.waited_for, types, cik))
                for what in sorted(waits - told):
                    # A spinner or bar takes over `sys.stderr`, and keeps such lines above itself.
                    print(f"Waiting for {what}.", file=sys.stderr, flush=True)
                told.update(waits)

    teller = threading.Thread(target=tell, daemon=True)
    teller.start()
    try:
        yield
    finally:
        ended.set()
        teller.join(_LOOK_FOR_WAITS_EVERY)


@contextmanager
def looking_up(settings: Settings, db: Database) -> Iterator[Lookup]:
    """For the one request that a command makes itself, so that no job can tell of its wait."""
    say = partial(print, "Waiting for EDGAR to find the company.", file=sys.stderr, flush=True)
    teller = threading.Timer(_LONG_LOOKUP_SECONDS, say)
    with closing(edgar_of(settings, db)) as edgar:
        teller.start()
        try:
            yield Lookup(db, edgar)
        finally:
            teller.cancel()


def list_on_edgar(
    db: Database, workers: ForegroundWork, company: Company, task: IngestCompany
) -> None:
    """Have the company's filings listed now, or raise the reason why they cannot be."""
    db.run(companies.add, company)
    job_id = db.run(queue.enqueue, task, priority=Priority.HIGH).id
    with console(stderr=True).status("Asking EDGAR"), waits_told(db, [task.type], company.cik):
        job = workers.wait_for_job(job_id, _LISTING_BACKOFFS)
    if job.status is not JobStatus.COMPLETED:
        raise TieoutError(job.error or f"Job {job.id} was cancelled.")


def read_background(settings: Settings, db: Database, cik: int, filings: Sequence[Filing]) -> None:
    """Have those that are only listed read now. If they cannot be, say why and carry on."""
    tasks = [ingestion_of(f) for f in reversed(filings) if f.state is FilingState.LISTED]
    if not tasks:
        return
    try:
        ask_identity_once(settings)
        check_identity(identity_of(settings))
        db.run(queue.enqueue_all, tasks, priority=Priority.NORMAL)
        with foreground_work(settings, db, flow.BACKGROUND.types) as workers:
            show_progress(db, workers, cik, [flow.BACKGROUND], {task.key for task in tasks})
    except TieoutError as error:
        console(stderr=True).print(str(error), soft_wrap=True, markup=False)


def show_progress(
    db: Database,
    workers: ForegroundWork,
    cik: int,
    steps: Sequence[Phase],
    keys: Collection[str] = (),
) -> None:
    """Wait for the company's jobs, with a bar for each step; off a terminal, a line for each."""
    since: datetime = db.run(fetch_value, "SELECT now()")
    screen = console(stderr=True)
    columns = (SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    bars = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    shown = {step: bars.add_task(step.title, visible=False) for step in steps}
    announced = set()

    def look() -> None:
        tallies = db.run(records.tally, cik, since)
        for step, bar in shown.items():
            counts = [tally for tally in tallies if tally.type in step.types]
            done = sum(tally.count for tally in counts if tally.status in _FINISHED)
            total = sum(tally.count for tally in counts)
            bars.update(bar, completed=done, total=total, visible=bool(total))
            if total and not screen.is_terminal and step not in announced:
                announced.add(step)
                screen.print(f"{step.title}...")

    try:
        with bars, waits_told(db, [kind for step in steps for kind in step.types], cik):
            workers.wait_for_company(cik, look, keys)
    except StalledError as error:
        raise StalledError(f"{error} {_CARRIES_ON}") from None
