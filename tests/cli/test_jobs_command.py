import json
from dataclasses import dataclass
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from tests.support.ledger import quick_worker
from tieout.cli.jobs import app
from tieout.errors import PermanentError, TieoutError
from tieout.jobs import control, queue, records
from tieout.jobs.tasks import Handler, Skipped, Task


@dataclass(frozen=True)
class Read(Task):
    type = "filing_ingestion"

    cik: int
    name: str

    def describe(self):
        return f"read {self.name}"


def read(task):
    if task.name == "bad":
        raise PermanentError("It ends in \x1b[2J[bold]nonsense.")
    return Skipped("seen before")


@pytest.fixture
def jobs(db, conn, store_url):
    """Job 1 has completed, 2 has failed, and 3 and 4 wait; 4 is another company's."""
    conn.execute("INSERT INTO companies VALUES (7, 'Acme', ''), (8, 'Zenith', '')")
    conn.execute("""
        INSERT INTO company_aliases
        SELECT cik, 'ticker', upper(name), upper(name), 0, true FROM companies
    """)
    queue.enqueue_all(conn, [Read(7, "good"), Read(7, "bad")])
    for cik in (7, 8):
        queue.enqueue(conn, Read(cik, "later"), delay=timedelta(days=1))
    quick_worker(db, [Handler(Read, read)]).run(until_idle=True)

    def run(*arguments):
        variables = {"TIEOUT_DATABASE_URL": store_url, "COLUMNS": "200"}
        return CliRunner().invoke(app, ["jobs", *arguments], env=variables, catch_exceptions=False)

    return run


def statuses(conn):
    return [job.status for job in records.listing(conn)][::-1]


def test_the_real_command_lists_jobs_as_json(jobs, tieout, store_url):
    listed = json.loads(tieout("jobs", "list", "--json", TIEOUT_DATABASE_URL=store_url).stdout)

    first = listed["jobs"][-1]
    assert [job["id"] for job in listed["jobs"]] == [4, 3, 2, 1]
    assert (first["type"], first["status"]) == ("filing_ingestion", "completed")
    assert (first["result"], first["error"]) == ({"skipped": "seen before"}, None)
    assert (first["retry_count"], first["backoff_count"]) == (0, 0)
    assert first["worker_id"]
    assert first["duration"] > 0


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ("--status failed --status COMPLETED", [2, 1]),
        ("--company acme --status pending", [3]),
        ("--type embed_filing", []),
        ("--type embed_filing,filing_ingestion --limit 1", [4]),
    ],
)
def test_filters(jobs, filters, ids):
    listed = json.loads(jobs("list", "--json", *filters.split()).stdout)
    assert [job["id"] for job in listed["jobs"]] == ids


@pytest.mark.parametrize("command", ["list", "show 2"])
def test_an_error_is_shown_as_text(jobs, command):
    printed = jobs(*command.split()).stdout
    assert "It ends in  [2J[bold]nonsense." in printed
    assert "ACME" in printed


def test_retry_by_filter_takes_only_failed_jobs(jobs, conn):
    assert jobs("retry", "--company", "ACME").stdout == "Jobs retried: 1.\n"
    assert statuses(conn) == ["completed", "pending", "pending", "pending"]


def test_cancel_by_filter_takes_only_unfinished_jobs(jobs, conn):
    assert jobs("cancel", "--company", "7").stdout == "Jobs cancelled: 1.\n"
    assert statuses(conn) == ["completed", "failed", "cancelled", "pending"]


@pytest.mark.parametrize("command", ["cancel", "cancel 3 --status pending", f"show {2**64}"])
def test_wrong_usage_changes_nothing(jobs, conn, command):
    assert jobs(*command.split()).exit_code == 2
    assert statuses(conn) == ["completed", "failed", "pending", "pending"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("cancel 3 99", "There is no job 99"),
        ("retry 1", "Job 1 was not retried: its status is completed"),
        ("pause embed", "There is no job type embed. The types are: .*embed_filing"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(jobs, conn, command, message):
    with pytest.raises(TieoutError, match=message):
        jobs(*command.split())
    assert statuses(conn) == ["completed", "failed", "pending", "pending"]


def test_pause_everything_and_resume_one_type(jobs, conn):
    jobs("pause", "--reason", "Moving house.")
    assert jobs("resume", "embed_filing").stdout == "Resumed: embed_filing.\n"

    paused = {pause.type for pause in control.pauses(conn)}
    assert {"filing_ingestion", "content_generation", "backfill"} <= paused
    assert "embed_filing" not in paused
    assert "Moving house." in " ".join(jobs("list").stdout.split())


def test_prune_keeps_recent_and_unfinished_jobs(jobs, conn):
    assert jobs("prune").stdout.startswith("Jobs deleted: 0.")
    assert jobs("prune", "--days", "0").stdout.startswith("Jobs deleted: 2.")
    assert statuses(conn) == ["pending", "pending"]


def test_the_usage_line_marks_a_list_once(tieout):
    assert "tieout jobs retry [OPTIONS] [ID]... " in tieout("jobs", "retry", "--help").stdout
