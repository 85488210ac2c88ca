"""Jobs and pauses, laid out for a terminal."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from tieout.jobs.models import Job, JobStatus, Pause
from tieout.render.terminal.text import inert

_STYLES = {
    JobStatus.PENDING: "",
    JobStatus.IN_PROGRESS: "cyan",
    JobStatus.BACKOFF: "yellow",
    JobStatus.COMPLETED: "green",
    JobStatus.FAILED: "red",
    JobStatus.CANCELLED: "dim",
}


def print_jobs(
    out: Console,
    jobs: Sequence[Job],
    symbols: Mapping[int, str],
    pauses: Sequence[Pause],
    is_cut: bool,
) -> None:
    table = Table(box=None, pad_edge=False)
    table.add_column("Id", justify="right", no_wrap=True)
    for heading in ("Type", "Company", "Status"):
        table.add_column(heading, no_wrap=True)
    table.add_column("Took", justify="right", no_wrap=True)
    table.add_column("What", overflow="fold")
    for job in jobs:
        what = inert(job.description)
        if job.error:
            what.append("\n").append(inert(job.error, _STYLES[job.status] or "yellow"))
        company = inert(symbols[job.cik] if job.cik is not None else "")
        status = Text(job.status, _STYLES[job.status])
        table.add_row(str(job.id), job.type, company, status, _seconds(job.duration), what)
    out.print(table if jobs else "No jobs.")
    if is_cut:
        out.print(f"These are the newest {len(jobs)}. Use --limit for more.")
    print_pauses(out, pauses)


def print_job(out: Console, job: Job, symbols: Mapping[int, str]) -> None:
    is_waiting = job.status in (JobStatus.PENDING, JobStatus.BACKOFF)
    lines = {
        f"Job {job.id}": job.description,
        "Type": job.type,
        "Company": symbols[job.cik] if job.cik is not None else "",
        "Parameters": json.dumps(job.params, ensure_ascii=False),
        "Status": job.status + (", and trying again cannot help" if job.is_permanent else ""),
        "Priority": job.priority.name.lower(),
        "Enqueued": _moment(job.created_at),
        "Due": _moment(job.scheduled_at) if is_waiting else "",
        "Started": _moment(job.started_at),
        "Finished": _moment(job.finished_at),
        "Took": _seconds(job.duration),
        "Worker": job.worker_id or "",
        "Setbacks": f"retries {job.retry_count}, backoffs {job.backoff_count}, "
        f"crashes {job.crash_count}",
        "Result": json.dumps(job.result, ensure_ascii=False) if job.result else "",
    }
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for label, value in lines.items():
        if value:
            table.add_row(label, inert(value))
    for attempt in job.attempts:
        where = f"{_moment(attempt.started_at)} on {attempt.worker_id} ({attempt.setback})"
        table.add_row("Attempt", inert(f"{where}: {attempt.error}"))
    out.print(table)


def print_pauses(out: Console, pauses: Sequence[Pause]) -> None:
    for (until, reason), alike in groupby(pauses, lambda pause: (pause.until, pause.reason)):
        types = ", ".join(pause.type for pause in alike)
        end = _moment(until) or "`tieout jobs resume`"
        out.print(inert(f"Paused until {end}: {types}. {reason}".strip()))


def _moment(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}" if moment else ""


def _seconds(duration: float | None) -> str:
    return "" if duration is None else f"{duration:.2f} s"
