"""Forms that no report waits for, with Form 4 as the example."""

from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.advisory import ON, note_worker
from tests.support.ledger import eventually
from tests.support.ownership import ISSUER as CIK
from tests.support.ownership import file, form, purchase, row
from tests.support.pipeline import client_of, work
from tieout.advisory import rounds
from tieout.advisory import store as notes
from tieout.filings import parses
from tieout.filings.models import Company
from tieout.jobs import records
from tieout.jobs.tasks import Priority
from tieout.market.supplied import SUPPLIED
from tieout.ownership import figures, store, totals, wording
from tieout.pipeline import flow, schedule, status
from tieout.pipeline.reconcile import Reconcile
from tieout.queries.research import ResearchQueries
from tieout.research import store as research
from tieout.research.report.models import ChapterKey


@pytest.fixture(autouse=True)
def followed(db, edgar):
    edgar.register(CIK, "Example Corp", "EXM")
    edgar.file_annual(CIK, 2024)
    db.run(schedule.follow, [Company(CIK, "Example Corp")])


def days_ago(days):
    return str(datetime.now(UTC).date() - timedelta(days=days))


def poll(db, edgar):
    return schedule.poll_edgar(db, client_of(edgar))


def test_they_are_fetched_after_the_first_report_and_leave_it_alone(db, conn, edgar):
    for number in range(12):
        file(edgar, purchase(f"Buyer {number}"))
    edgar.file(CIK, "4", "2025-05-20", name="lost.xml")
    too_old = file(edgar, purchase("Doe Jane", "2023-12-01"))

    work(db, edgar, types=flow.REPORT_TYPES)
    published = research.publications(conn, [CIK])
    queued = [job for job in records.unfinished(conn, CIK) if job.type in flow.BACKGROUND.types]
    assert len(edgar.documents_fetched) == 1
    assert [job.priority for job in queued] == [Priority.LOW] * 10
    assert min(job.created_at for job in queued) >= published[CIK].published_at
    assert status.freshness(conn, CIK).waiting == []

    work(db, edgar)
    work(db, edgar, Reconcile(CIK))
    found = store.activity(conn, CIK, date(2025, 6, 1))
    assert (len(found.transactions), len(found.unread)) == (12, 1)
    assert too_old not in [filing.accession for filing in store.listed(conn, CIK)]
    assert figures.figure_in(totals.last_months(found, 3), "insider_buying").amount is None
    assert research.publications(conn, [CIK]) == published
    assert status.freshness(conn, CIK).state is not status.PageState.INCOMPLETE
    assert conn.execute("SELECT FROM indexed_filings").rowcount == 1


def test_an_announced_one_costs_a_list_and_a_document_and_is_cited(db, conn, edgar):
    work(db, edgar)
    poll(db, edgar)
    accession = file(edgar, purchase("Doe Jane", days_ago(1)))
    edgar.file(CIK, "424B2", days_ago(1))
    file(edgar, form(row("P", 999, day=days_ago(1)), signed=days_ago(1), issuer=5678))

    assert poll(db, edgar) == 2
    assert status.freshness(conn, CIK).waiting == []
    edgar.requests.clear()
    work(db, edgar)

    assert len(edgar.requests) == 3
    report = ResearchQueries(db).research(CIK)
    claim = next(report.claims(ChapterKey.INSIDERS))
    [cited] = claim.citations
    assert report.cited(cited)[0].place.startswith("Form 4 filed")
    assert "insiders bought $50,000 on the open market" in claim.text
    assert cited.accession == accession
    assert (
        "| P | Acquired | 5,000 |" in parses.load(conn, cited.parse_id).blocks[cited.block_id].text
    )


def test_a_screen_has_their_figures_as_known_on_a_day(db, conn, edgar):
    for owner in ("Doe Jane", "Roe Sam", "Poe Lee"):
        file(edgar, purchase(owner, "2025-05-14"))
    work(db, edgar)

    def screened(term, day):
        found = SUPPLIED[term].read(conn, [CIK, 5678], date.fromisoformat(day))
        return {cik: supplied.value for cik, supplied in found.items()}

    assert screened("insider_net_buying", "2025-12-31") == {CIK: 150_000}
    assert screened("insider_net_buying_3m", "2025-12-31") == {CIK: 0}
    assert screened("insider_clusters_3m", "2025-06-30") == {CIK: 1}
    assert screened("insider_net_buying", "2025-05-13") == {}


def test_totals_speak_only_for_the_days_that_edgar_was_asked_about(db, conn, edgar):
    file(edgar, purchase("Doe Jane", "2024-03-01"))
    work(db, edgar)
    conn.execute("UPDATE companies SET listed_at = '2025-02-20T12:00Z'")

    def year_to(day=None):
        period = totals.last_months(store.activity(conn, CIK, day), 12)
        return wording.of_period(period).text, figures.figure_in(period, "insider_buying").amount

    said, amount = year_to()
    assert said == "In the 12 months to 2025-02-20, insiders bought $50,000 on the open market."
    assert amount.value == 50_000
    said, amount = year_to(date(2024, 6, 30))
    assert (said.rpartition(", ")[2], amount) == (
        "not counting what was filed before 2023-12-26.",
        None,
    )
    said, amount = year_to(date(2025, 6, 30))
    assert (said.rpartition(", ")[2], amount) == (
        "not counting what was filed after 2025-02-20.",
        None,
    )


def test_listing_them_hides_no_new_report_from_the_next_poll(db, edgar):
    work(db, edgar)
    file(edgar, purchase("Doe Jane"))
    assert poll(db, edgar) == 1
    edgar.file_annual(CIK, 2025)
    work(db, edgar)

    assert poll(db, edgar) == 1


def test_a_cluster_of_buys_triggers_one_note_as_it_forms(db, conn, edgar):
    def buys(owner, day):
        file(edgar, purchase(owner, day))
        poll(db, edgar)
        work(db, edgar)
        return rounds.follow_research(conn, ON)

    for owner in ("Old One", "Old Two", "Old Three"):
        file(edgar, purchase(owner, days_ago(35)))
    file(edgar, purchase("Doe Jane", days_ago(3)))
    work(db, edgar)

    assert [buys("Roe Sam", days_ago(2)), buys("Poe Lee", days_ago(1))] == [0, 1]
    with note_worker(db):
        note = eventually(lambda: notes.latest_note(conn, "EXM"))
    assert "3 insiders bought $150,000 on the open market between" in note.content
    assert f"Form 4 filed {days_ago(1)}" in note.content
    assert buys("Loe Kim", days_ago(1)) == 0
