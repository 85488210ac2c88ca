import pytest

from tests.support.documents import document, item, page, submission
from tests.support.edgar import annual_report
from tests.support.pipeline import work
from tieout.filings import parses, store, tasks
from tieout.filings.models import FilingState
from tieout.jobs import records
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany

CIK = 1234
RELEASE = page("Example Corp reports record quarterly revenue of $12 million, up 9 percent.")
EARNINGS = document(
    "8-K",
    item("2.02", "Results of Operations", "The press release is furnished as Exhibit 99.1."),
    period_end="2025-04-20",
)
INDEX_PAGE = b"""<html><table class="tableFile">
<tr><td>2</td><td>Release</td><td><a href="/Archives/x/ex99.htm">ex99.htm</a></td><td>EX-99.1</td>
<tr><td>3</td><td>Slides</td><td><a href="/Archives/x/ex99.pdf">ex99.pdf</a></td><td>EX-99.2</td>
</table></html>"""


@pytest.fixture(autouse=True)
def filer(edgar):
    edgar.register(CIK, "Example Corp", "EXM")


def ingest(db, edgar, cik=CIK, **options):
    work(db, edgar, IngestCompany(cik, **options), types=flow.INGESTING.types)
    return db.run(store.filings_of, cik)


def test_older_pages_are_read_only_as_far_as_needed(db, edgar):
    edgar.page_size = 2
    accessions = [edgar.file_annual(CIK, year) for year in range(2017, 2025)]

    stored = ingest(db, edgar, years=3)

    assert [filing.accession for filing in stored] == accessions[-3:]
    assert sum("/submissions/" in path for path in edgar.requests) == 2


def test_a_missing_or_unreadable_filing_is_a_gap_and_the_rest_are_stored(db, edgar):
    edgar.file(CIK, "10-K", "2023-02-15", "2022-12-31")
    edgar.file(CIK, "10-K", "2024-02-15", "2023-12-31", b"%PDF-1.7 ...")
    edgar.file_annual(CIK, 2024)

    missing, unreadable, good = ingest(db, edgar)

    assert (missing.state, missing.gap) == ("gap", "EDGAR does not have main.htm (404).")
    assert unreadable.state is FilingState.GAP
    assert "PDF" in unreadable.gap
    assert good.state is FilingState.STORED


@pytest.mark.parametrize("way", ["index page", "full submission"])
def test_the_earnings_release_is_fetched_with_its_8k(db, edgar, way):
    edgar.file_annual(CIK, 2024)
    accession = edgar.file(CIK, "8-K", "2025-04-20", "2025-04-20", EARNINGS)
    if way == "index page":
        edgar.attach(CIK, accession, f"{accession}-index.html", INDEX_PAGE)
        edgar.attach(CIK, accession, "ex99.htm", RELEASE)
    else:
        whole = submission(("8-K", EARNINGS), ("EX-99.1", RELEASE), accession=accession)
        edgar.attach(CIK, accession, f"{accession}.txt", whole)

    event = ingest(db, edgar)[-1]

    parsed = db.run(parses.load, event.parse_id)
    assert "record quarterly revenue" in parsed.text_of(parsed.section("2.02"))
    assert event.gap == ""


def test_a_release_that_cannot_be_had_is_named(db, edgar):
    edgar.file_annual(CIK, 2024)
    edgar.file(CIK, "8-K", "2025-04-20", "2025-04-20", EARNINGS)

    event = ingest(db, edgar)[-1]

    assert event.state is FilingState.STORED
    assert event.gap == "Its press release (Exhibit 99) could not be had."


def test_the_same_document_under_another_accession_is_stored_once(db, conn, edgar):
    content = annual_report("Example Corp", CIK, 2024)
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31", content)
    edgar.file(CIK, "10-K", "2025-02-16", "2024-12-31", content)

    assert [filing.state for filing in ingest(db, edgar)] == ["stored", "duplicate"]
    assert conn.execute("SELECT count(*) FROM parses").fetchone() == (1,)
    assert conn.execute("SELECT count(*) FROM documents").fetchone() == (1,)


def test_a_filing_for_two_registrants_is_fetched_once(db, edgar):
    edgar.register(5678, "Example Subsidiary")
    accession = edgar.file_annual(CIK, 2024)
    edgar.file(5678, "10-K", "2025-02-15", "2024-12-31", accession=accession)

    (parent,), (subsidiary,) = ingest(db, edgar), ingest(db, edgar, 5678)

    assert parent.parse_id == subsidiary.parse_id is not None
    assert len(edgar.documents_fetched) == 1


def test_a_newer_parser_reads_the_kept_document_and_old_citations_still_open(db, conn, edgar):
    edgar.file_annual(CIK, 2024)
    (before,) = ingest(db, edgar)
    conn.execute("UPDATE parses SET parser_version = 0")

    work(db, edgar, *db.run(tasks.due, CIK), types=flow.INGESTING.types)

    (after,) = db.run(store.filings_of, CIK)
    assert after.parse_id != before.parse_id
    assert db.run(parses.load, before.parse_id).blocks == db.run(parses.load, after.parse_id).blocks
    assert len(edgar.documents_fetched) == 1


@pytest.mark.parametrize(
    ("form", "said"),
    [("13F-HR", "an investment manager"), ("NPORT-P", "a fund"), ("4", "needs one")],
)
def test_a_filer_without_reports_is_told_for_what_it_is(db, edgar, form, said):
    edgar.file(CIK, form, "2025-02-15")

    ingest(db, edgar)

    (job,) = db.run(records.given_up, CIK).values()
    assert job.error.startswith("Example Corp has filed no 10-K, 10-Q, 20-F or 40-F.")
    assert said in job.error
