"""Whatever EDGAR gets wrong for a while, the store ends as if it had not."""

import json
from pathlib import Path

import pytest

from tests.pipeline.test_ingestion import EARNINGS, RELEASE
from tests.support.documents import page
from tests.support.edgar import BAD_BODIES, MAINTENANCE, MISSING, annual_report
from tests.support.pipeline import client_of, work
from tieout.filings import documents, importing, parses, store
from tieout.filings.documents import MAIN, KeptDocument
from tieout.filings.models import Company
from tieout.filings.tasks import IngestFiling
from tieout.jobs import records
from tieout.parsing import parse
from tieout.pipeline import flow, schedule
from tieout.pipeline.company import IngestCompany
from tieout.research import store as research

CIK = 1234
SLIDES = page("Slides: spades outsold rakes in every region.")
INDEX_PAGE = b"""<html><table class="tableFile">
<tr><td>2</td><td>Release</td><td><a href="/x/release.htm">release.htm</a></td><td>EX-99.1</td>
<tr><td>3</td><td>Slides</td><td><a href="/x/slides.htm">slides.htm</a></td><td>EX-99.2</td>
</table></html>"""
EVENT_FILES = ["event.htm", "-index.html", "release.htm", "slides.htm"]


@pytest.fixture(autouse=True)
def filer(edgar):
    edgar.register(CIK, "Example Corp", "EXM")


def file_earnings(edgar):
    accession = edgar.file(CIK, "8-K", "2025-04-20", "2025-04-20", EARNINGS, name="event.htm")
    edgar.attach(CIK, accession, f"{accession}-index.html", INDEX_PAGE)
    edgar.attach(CIK, accession, "release.htm", RELEASE)
    edgar.attach(CIK, accession, "slides.htm", SLIDES)
    return accession


def ingest(db, edgar, *tasks):
    work(db, edgar, *tasks, types=flow.INGESTING.types)
    return db.run(store.filings_of, CIK)


def skip_backoffs(conn):
    conn.execute("UPDATE jobs SET scheduled_at = now() WHERE status = 'backoff'")


def follow(db, edgar):
    db.run(schedule.follow, [Company(CIK, "Example Corp")])
    ingest(db, edgar)


def poll(db, edgar):
    schedule.poll_edgar(db, client_of(edgar))
    return ingest(db, edgar)


def report_gaps(db, edgar):
    work(db, edgar, types=flow.REPORT_TYPES)
    return " ".join(gap.message for gap in db.run(research.report, CIK).gaps)


def assert_whole(db, event):
    parsed = db.run(parses.load, event.parse_id)
    text = " ".join(block.text for block in parsed.blocks)
    assert (event.state, event.gap) == ("stored", "")
    assert "record quarterly revenue" in text
    assert "spades outsold rakes" in text


def hold_as_released(db, filing, name, kind, content):
    """Put a bad reply in a file's place, where release 0.1 would have kept it."""
    db.run(lambda conn: conn.execute("DELETE FROM filing_documents WHERE name = %s", [name]))
    db.run(documents.keep, filing.accession, KeptDocument(name, kind, content))


@pytest.mark.parametrize("body", ["maintenance", "cut"])
@pytest.mark.parametrize("file", EVENT_FILES)
def test_a_bad_reply_is_not_kept(db, conn, edgar, file, body):
    edgar.file_annual(CIK, 2024)
    file_earnings(edgar)
    edgar.faults[file] = BAD_BODIES[body]
    assert ingest(db, edgar, IngestCompany(CIK))[-1].state == "listed"

    edgar.faults.clear()
    skip_backoffs(conn)

    assert_whole(db, ingest(db, edgar)[-1])


@pytest.mark.parametrize("file", EVENT_FILES)
def test_a_store_that_holds_a_bad_reply_is_healed_when_the_filing_is_read_again(db, edgar, file):
    edgar.file_annual(CIK, 2024)
    accession = file_earnings(edgar)
    event = ingest(db, edgar, IngestCompany(CIK))[-1]
    (spoilt,) = [d for d in db.run(documents.kept, accession) if d.name.endswith(file)]
    hold_as_released(db, event, spoilt.name, spoilt.type, MAINTENANCE)

    assert_whole(db, ingest(db, edgar, IngestFiling(CIK, accession))[-1])
    assert spoilt in db.run(documents.kept, accession)


@pytest.mark.parametrize("folder", ["0000001234-25-000001", "Downloads"])
def test_import_replaces_a_bad_reply(db, edgar, folder):
    edgar.file_annual(CIK, 2024)
    (filing,) = ingest(db, edgar, IngestCompany(CIK))
    hold_as_released(db, filing, "main.htm", MAIN, MAINTENANCE)
    junk = db.run(parses.save, parse(page("Back soon."), form="10-K"))
    db.run(store.mark_stored, CIK, filing.accession, junk)
    edgar.refusal = (503, b"")

    content = annual_report("Example Corp", CIK, 2024)
    db.run(importing.identify(Path(folder, "saved.htm"), content, db).save)
    db.run(flow.heal, CIK)

    assert ingest(db, edgar) == [filing]


def test_a_file_that_stays_bad_becomes_a_gap_that_a_later_poll_closes(db, conn, edgar):
    edgar.file_annual(CIK, 2024)
    file_earnings(edgar)
    edgar.faults["event.htm"] = BAD_BODIES["empty"]
    follow(db, edgar)
    conn.execute("UPDATE jobs SET backoff_count = 4, scheduled_at = now() WHERE status = 'backoff'")

    assert "EDGAR sent an empty reply in place of event.htm" in report_gaps(db, edgar)
    edgar.faults.clear()
    assert_whole(db, poll(db, edgar)[-1])


@pytest.mark.parametrize("file", EVENT_FILES)
def test_a_404_on_an_announced_filing_is_tried_again_by_later_polls(db, edgar, file):
    edgar.file_annual(CIK, 2024)
    follow(db, edgar)
    file_earnings(edgar)
    edgar.faults[file] = MISSING
    assert poll(db, edgar)[-1].gap
    assert poll(db, edgar)[-1].gap

    edgar.faults.clear()

    assert_whole(db, poll(db, edgar)[-1])
    assert db.run(records.given_up, CIK) == {}


def test_polls_ask_hourly_after_an_hour_and_give_up_after_a_week(db, conn, edgar):
    edgar.file(CIK, "10-K", "2024-02-15", "2023-12-31")
    follow(db, edgar)
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31")
    poll(db, edgar)

    def asks_after(age, *, is_next_hour):
        conn.execute("UPDATE filings SET awaited_since = awaited_since - %s::interval", [age])
        if is_next_hour:
            conn.execute("UPDATE edgar_state SET updated_at = now() - interval '1 hour'")
        edgar.requests.clear()
        poll(db, edgar)
        return sum(path.endswith("main.htm") for path in edgar.requests)

    assert asks_after("2 hours", is_next_hour=False) == 0
    assert asks_after("2 hours", is_next_hour=True) == 1
    assert asks_after("7 days", is_next_hour=True) == 0


def older_pages_fetched(edgar):
    fetched = [int(path[-8:-5]) for path in edgar.requests if "-submissions-" in path]
    edgar.requests.clear()
    return fetched


def test_older_pages_are_kept_and_resumed_even_when_edgar_cuts_them_anew(db, conn, edgar):
    edgar.page_size = 2
    for year in range(2015, 2025):
        edgar.file_annual(CIK, year)
    edgar.faults["-003.json"] = (503, b"")
    ingest(db, edgar, IngestCompany(CIK, years=20))
    assert older_pages_fetched(edgar) == [1, 2, 3]

    edgar.faults.clear()
    skip_backoffs(conn)
    assert len(ingest(db, edgar)) == 10
    assert older_pages_fetched(edgar) == [3, 4]

    edgar.file_annual(CIK, 2025)
    assert len(ingest(db, edgar, IngestCompany(CIK, years=20))) == 11
    assert older_pages_fetched(edgar) == [1]


def test_an_older_page_that_edgar_lacks_is_a_gap_until_it_has_it(db, edgar):
    edgar.page_size = 1
    for year in range(2022, 2025):
        edgar.file_annual(CIK, year)
    edgar.faults["-001.json"] = MISSING
    follow(db, edgar)
    assert "Example Corp from 2024-02-15 to 2024-02-15" in report_gaps(db, edgar)

    edgar.faults.clear()

    assert len(poll(db, edgar)) == 3
    assert "2024-02-15" not in report_gaps(db, edgar)


@pytest.mark.parametrize(
    "fault",
    [(503, b""), (403, b"odd"), BAD_BODIES["cut"], (200, json.dumps({"facts": 1}).encode())],
)
def test_company_facts_that_fail_are_a_gap_until_they_come(db, conn, edgar, fault):
    edgar.file_annual(CIK, 2024)
    edgar.report_facts(CIK, "2025-02-15", ("Assets", "2024-12-31", 5))
    edgar.faults["companyfacts"] = fault
    follow(db, edgar)
    skip_backoffs(conn)
    assert "company facts could not be had" in report_gaps(db, edgar)

    edgar.faults.clear()
    poll(db, edgar)

    assert "company facts" not in report_gaps(db, edgar)
    assert conn.execute("SELECT value FROM company_facts").fetchall() == [(5,)]
