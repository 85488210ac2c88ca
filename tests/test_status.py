from datetime import UTC, datetime, timedelta

import pytest

from tests.support.edgar import UNDECLARED
from tests.support.pipeline import work
from tests.support.site import Visitor, said
from tieout.errors import TieoutError
from tieout.filings import watchlist
from tieout.filings.edgar import last_poll
from tieout.filings.models import Company
from tieout.jobs import control, fleet, queue
from tieout.pipeline import flow, schedule, status
from tieout.pipeline.company import IngestCompany
from tieout.pipeline.status import PageState
from tieout.runtime.processes import scheduler
from tieout.runtime.settings.general import Settings

CIK = 1234
INTERVAL = timedelta(minutes=5)


@pytest.fixture(autouse=True)
def _all_is_well(db, edgar):
    edgar.register(CIK, "Example Corp", "EXM")
    edgar.file_annual(CIK, 2024)
    db.run(schedule.follow, [Company(CIK, "Example Corp", ("EXM",))])
    work(db, edgar)
    db.run(last_poll.record, INTERVAL)
    db.run(fleet.check_in, "worker", flow.REPORT_TYPES, 1, 600)


def shown(db):
    """What the company's page, its status page and its row of the watchlist say."""
    visitor = Visitor(db)
    return (
        said(visitor.page("/companies/EXM"), "//*[@id='progress']"),
        said(visitor.page("/companies/EXM/status")),
        said(visitor.page("/"), "//p[contains(@class, 'page-state')]"),
    )


def assert_in_doubt(db, state, reason):
    page = db.run(status.freshness, CIK)
    company, company_status, row = shown(db)
    assert (page.state, page.is_up_to_date) == (state, False)
    for text in (page.explanation, company, company_status):
        assert f"EDGAR was last checked for it at {page.checked_at:%Y-%m-%d %H:%M}" in text
        assert reason in text
        assert "Up to date" not in text
    assert row.casefold().startswith(f"{state} · checked".casefold())


def let_pass(conn, hours):
    ago = [timedelta(hours=hours)]
    conn.execute("UPDATE edgar_state SET updated_at = updated_at - %s", ago)
    conn.execute("UPDATE companies SET listed_at = listed_at - %s", ago)
    conn.execute("UPDATE watchlist SET added_at = added_at - %s", ago)


def test_a_recent_poll_keeps_an_old_page_up_to_date(db, conn):
    let_pass(conn, hours=48)
    db.run(last_poll.record, INTERVAL)

    company, company_status, row = shown(db)
    assert not db.run(status.freshness, CIK).is_stale
    assert (company, "Up to date since" in company_status) == ("", True)
    assert row.startswith("Up to date · checked")


def test_not_while_edgar_refuses_the_poll_and_again_once_it_answers(db, edgar, home, monkeypatch):
    for name, value in edgar.env.items():
        monkeypatch.setenv(name, str(value))
    edgar.refusal = UNDECLARED
    with pytest.raises(TieoutError) as refusal:
        scheduler.run_once(Settings(home=home), db)
    assert_in_doubt(db, PageState.POLL_FAILING, f"failed: {refusal.value}"[:30])

    edgar.refusal = None
    scheduler.run_once(Settings(home=home), db)
    assert db.run(status.freshness, CIK).is_up_to_date


def test_not_once_the_scheduler_has_stopped(db, conn):
    let_pass(conn, hours=1)
    assert_in_doubt(db, PageState.NO_SCHEDULER, "No scheduler has polled EDGAR since")
    assert db.run(status.freshness, CIK).is_stale


def test_a_scheduler_that_polls_seldom_has_not_stopped(db, conn):
    db.run(last_poll.record, timedelta(hours=6))
    let_pass(conn, hours=5)
    assert db.run(status.freshness, CIK).is_up_to_date


def test_not_while_no_worker_runs(db):
    db.run(fleet.check_out, "worker")
    assert_in_doubt(db, PageState.NO_WORKER, "No worker runs")


def test_not_for_a_company_that_is_not_followed(db, conn):
    db.run(watchlist.remove, CIK)
    assert_in_doubt(db, PageState.NOT_FOLLOWED, "It is not followed")
    assert not db.run(status.freshness, CIK).is_stale

    let_pass(conn, hours=1)
    db.run(last_poll.record, INTERVAL)
    assert db.run(status.freshness, CIK).is_stale


def test_not_above_a_list_of_failed_jobs(db, conn):
    conn.execute("""UPDATE jobs SET status = 'failed', error = 'It broke.' WHERE id =
                    (SELECT min(id) FROM jobs WHERE type = 'filing_diff')""")
    assert_in_doubt(db, PageState.INCOMPLETE, "1 of its jobs failed")


def test_not_while_a_recent_filing_lacks_its_exhibit(db, conn):
    conn.execute("UPDATE filings SET gap = 'Its release could not be had.', filed = current_date")
    assert_in_doubt(db, PageState.INCOMPLETE, "1 of its filings could not be read in full")


def test_not_while_a_6k_is_missing_though_no_report_waits_for_one(db, edgar):
    edgar.file(CIK, "6-K", str(datetime.now(UTC).date()))
    work(db, edgar, IngestCompany(CIK))
    assert_in_doubt(db, PageState.INCOMPLETE, "1 of its filings could not be read")


def test_not_while_a_filing_is_missing_though_its_job_is_long_pruned(db, conn):
    conn.execute(
        """INSERT INTO filings (cik, accession, form, filed, document, state, gap)
           VALUES (%s, '0000001234-25-000099', '10-Q', '2025-05-01', '', 'gap', 'Not there.')""",
        [CIK],
    )
    assert_in_doubt(db, PageState.INCOMPLETE, "1 of its filings could not be read")


def test_not_while_the_company_facts_are_missing(db, edgar):
    edgar.faults["companyfacts"] = (403, b"something new")
    work(db, edgar, IngestCompany(CIK))
    assert_in_doubt(db, PageState.INCOMPLETE, "company facts could not be had")


def test_a_later_listing_makes_up_for_one_that_was_given_up(db, edgar):
    db.run(control.cancel, db.run(queue.enqueue, IngestCompany(CIK, announced="x")).id)
    assert db.run(status.freshness, CIK).state is PageState.FAILED

    work(db, edgar, IngestCompany(CIK))
    assert db.run(status.freshness, CIK).is_up_to_date
