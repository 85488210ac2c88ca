from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.edgar import annual_report
from tests.support.pipeline import client_of, work
from tieout.core.forms import FORMS
from tieout.filings import store
from tieout.filings.edgar import state
from tieout.filings.models import Company
from tieout.jobs import queue, records
from tieout.pipeline import flow, schedule
from tieout.pipeline.company import IngestCompany
from tieout.research import store as research

CIK, OTHER = 1234, 5678
FEEDS = sum(form.is_polled for form in FORMS)


@pytest.fixture(autouse=True)
def watching(db, edgar):
    edgar.register(CIK, "Example Corp", "EXM")
    edgar.register(OTHER, "Unwatched Corp", "UNW")
    edgar.file_annual(CIK, 2023)
    db.run(schedule.follow, [Company(CIK, "Example Corp")])
    work(db, edgar, types=flow.INGESTING.types)
    assert poll(db, edgar) == 0


def poll(db, edgar):
    return schedule.poll_edgar(db, client_of(edgar))


def stored(db, edgar):
    work(db, edgar, types=flow.INGESTING.types)
    return [f.accession for f in db.run(store.filings_of, CIK) if f.state == "stored"]


def test_a_quiet_poll_asks_once_for_each_polled_form_and_enqueues_nothing(db, edgar):
    edgar.file_annual(OTHER, 2024)
    edgar.file(CIK, "10-K12B", "2025-03-01")
    edgar.requests.clear()
    jobs = db.run(records.listing)

    assert poll(db, edgar) == 0
    assert len(edgar.requests) == FEEDS
    assert db.run(records.listing) == jobs


def test_an_unseen_accession_is_new_whatever_its_date(db, edgar):
    late = edgar.file_annual(CIK, 2009)

    assert poll(db, edgar) == 1
    assert late in stored(db, edgar)


def test_a_filing_from_before_the_years_covered_is_not_fetched(db, edgar):
    db.run(research.cover, CIK, 1, None)
    old = edgar.file_annual(CIK, 1996)

    poll(db, edgar)
    assert old not in stored(db, edgar)


def test_fetching_one_filing_hides_no_other_from_the_next_poll(db, edgar):
    asked, new = edgar.file_annual(CIK, 2015), edgar.file_annual(CIK, 2025)
    work(db, edgar, IngestCompany(CIK, accession=asked))

    assert poll(db, edgar) == 1
    assert new in stored(db, edgar)


def test_the_feed_is_paged_back_to_the_last_filing_seen(db, edgar):
    ours = edgar.file_annual(CIK, 2024)
    for _ in range(230):
        edgar.file(OTHER, "10-K", "2025-02-16")

    assert poll(db, edgar) == 1
    assert ours in stored(db, edgar)


def test_daily_indexes_catch_up_after_days_offline(db, edgar):
    today = datetime.now(UTC).date()
    monday = today - timedelta(days=today.weekday() + 14)
    db.run(state.remember, "indexed through", str(monday - timedelta(days=1)))
    missed = edgar.file_annual(CIK, 2024)
    edgar.feed.clear()
    # Monday has no index, as on a holiday.
    edgar.indexes[f"{monday + timedelta(days=1):%Y%m%d}"] = [(CIK, missed, "10-K")]

    assert poll(db, edgar) == 1
    assert missed in stored(db, edgar)
    edgar.requests.clear()
    assert poll(db, edgar) == 0
    assert len(edgar.requests) <= FEEDS + 1


def test_a_filing_that_the_companys_list_lacks_is_read_from_its_submission(db, edgar):
    content = annual_report("Example Corp", CIK, 2024)
    early = edgar.file(CIK, "10-K", "2025-02-15", content=content, name="")
    edgar.filers[CIK].rows.pop()

    poll(db, edgar)

    assert early in stored(db, edgar)


def test_a_filing_announced_while_work_is_planned_waits_for_its_listing(db, edgar, monkeypatch):
    edgar.file_annual(CIK, 2024)
    read = store.of_forms

    def poll_and_read(*arguments):
        poll(db, edgar)
        return read(*arguments)

    monkeypatch.setattr(store, "of_forms", poll_and_read)
    db.run(flow.advance, CIK)

    waiting = [job.type for job in db.run(records.unfinished, CIK)]
    assert [kind for kind in waiting if kind in flow.INGESTING.types] == [IngestCompany.type]


def test_a_filing_that_appears_during_a_listing_gets_a_listing_of_its_own(db, conn, edgar):
    earlier = queue.enqueue(conn, IngestCompany(CIK)).id
    new = edgar.file_annual(CIK, 2024)
    poll(db, edgar)
    # The earlier job ends with what EDGAR told it before the filing appeared.
    conn.execute(
        "UPDATE jobs SET status = 'completed', finished_at = now() WHERE id = %s", [earlier]
    )

    assert new in stored(db, edgar)
    assert db.run(store.filing, new).document == "main.htm"


def test_two_schedulers_enqueue_nothing_twice(db, edgar):
    edgar.file_annual(CIK, 2024)
    before = len(db.run(records.listing))

    def one_round(_):
        schedule.keep_house(db, timedelta(hours=1))
        return poll(db, edgar)

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(one_round, range(2))) == [0, 1]
    added = db.run(records.listing)[:-before]
    assert sorted(job.type for job in added) == ["backfill", "company_ingestion"]
