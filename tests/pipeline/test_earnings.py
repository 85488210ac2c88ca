from dataclasses import replace
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.advisory import ON, note_worker
from tests.support.earnings import CIK, file_release, income_statement
from tests.support.figures import release
from tests.support.ledger import eventually
from tests.support.pipeline import client_of, work
from tests.support.site import Visitor
from tests.support.stored import store_filing
from tieout.advisory import rounds
from tieout.advisory import store as notes
from tieout.advisory.policy import TriggerMode
from tieout.filings import store as filings
from tieout.filings.models import Company
from tieout.financials.earnings import tasks
from tieout.jobs import outbox, records
from tieout.jobs.tasks import Priority
from tieout.mcp import earnings as mcp
from tieout.pipeline import flow, schedule
from tieout.pipeline.company import IngestCompany
from tieout.queries.service import Queries
from tieout.research import store as research

TO_FIGURES = (*flow.INGESTING.types, tasks.ReadRelease.type)


@pytest.fixture(autouse=True)
def followed(db, edgar):
    edgar.register(CIK, "Example Corp", "EXM")
    edgar.file_annual(CIK, 2024)
    db.run(schedule.follow, [Company(CIK, "Example Corp")])
    work(db, edgar, types=flow.INGESTING.types)
    schedule.poll_edgar(db, client_of(edgar))


@pytest.fixture
def accession(db, edgar):
    accession = file_release(edgar)
    assert schedule.poll_edgar(db, client_of(edgar)) == 1
    work(db, edgar, types=TO_FIGURES)
    return accession


def announced(conn):
    return [event.payload for event in outbox.read(conn, 0, topics=[tasks.RELEASED])]


def test_each_step_from_the_poll_to_the_figures_goes_ahead_of_any_backlog(conn, accession):
    jobs = [j for j in records.listing(conn, types=TO_FIGURES) if accession in j.params.values()]

    assert sorted(job.type for job in jobs) == sorted(TO_FIGURES)
    assert {job.priority for job in jobs} == {Priority.INTERACTIVE}
    assert announced(conn) == [{"cik": CIK, "accession": accession}]
    assert tasks.due(conn, CIK) == []


def test_a_release_that_no_poll_found_is_history_and_not_news(db, conn, edgar):
    file_release(edgar)
    work(db, edgar, IngestCompany(CIK), types=flow.INGESTING.types)
    unstored = Queries(db).earnings("EXM")
    work(db, edgar, types=TO_FIGURES)

    [job] = records.listing(conn, types=[tasks.ReadRelease.type])
    assert (job.status, job.priority) == ("completed", Priority.NORMAL)
    assert announced(conn) == []
    assert Queries(db).earnings("EXM") == unstored


def test_an_old_release_that_was_spoilt_and_is_read_again_is_not_news(db, conn, edgar):
    accession = file_release(edgar)
    work(db, edgar, IngestCompany(CIK), types=flow.INGESTING.types)
    db.run(filings.mark_spoilt, filings.filing(conn, accession, CIK))
    work(db, edgar, IngestCompany(CIK), types=TO_FIGURES)

    assert records.listing(conn, types=[tasks.ReadRelease.type])
    assert tasks.due(conn, CIK) == []
    assert announced(conn) == []


def test_it_calls_for_a_note_with_its_results_against_guidance(db, conn, accession):
    outlook = "For the second quarter of 2025, we expect revenue of $1.10 billion to $1.15 billion."
    earlier = release(income_statement(quarter=1), outlook, quarter=1)
    store_filing(conn, earlier, Company(CIK, "Example Corp", ("EXM",)), "first", date(2025, 4, 25))

    assert db.run(rounds.follow_research, ON) == 1
    with note_worker(db):
        note = eventually(lambda: notes.latest_note(conn, "EXM"))

    assert "Results for Q2 FY2025: revenue of $1.20 billion, up 20.0% on the year" in note.content
    assert "($1.10 billion to $1.15 billion), above by $50.0 million" in note.content
    assert accession in note.content


@pytest.mark.usefixtures("accession")
def test_it_calls_for_no_note_on_demand(db):
    assert db.run(rounds.follow_research, replace(ON, trigger_mode=TriggerMode.ON_DEMAND_UI)) == 0


def test_its_figures_are_on_every_surface(db, conn, edgar, accession):
    read, visitor = Queries(db), Visitor(db)
    page = visitor.get(f"/companies/{CIK}/earnings").text
    shape = visitor.get(f"/api/companies/{CIK}/earnings").json()
    rows = visitor.get(f"/api/companies/{CIK}/financials").json()["rows"]
    [revenue] = [row for row in rows if (row["metric"], row["end"]) == ("revenue", "2025-06-30")]

    assert "Restructuring" in page
    assert f"/filings/{accession}?parse=" in page
    assert shape["results"][0]["value"] == revenue["value"] == "1200000000"
    assert (revenue["from_release"], revenue["accession"]) == (True, accession)
    assert "diluted EPS of $2.50" in visitor.get("/feed.atom").text
    assert mcp.earnings(read, "EXM", bridges=True).bridges[0].name == "Adjusted net income"
    book = ZipFile(BytesIO(visitor.get(f"/companies/{CIK}/financials.xlsx").content))
    assert b'name="Earnings"' in book.read("xl/workbook.xml")
    work(db, edgar)
    assert research.report(conn, CIK).financials.columns[-1] == "Q2 FY2025"


def test_a_company_with_no_release_is_told_how_to_fetch_one(db):
    visitor = Visitor(db)

    assert "tieout ingest EXM" in visitor.get(f"/companies/{CIK}/earnings").text
    assert visitor.get(f"/api/companies/{CIK}/earnings").status_code == 404
