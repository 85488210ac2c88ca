import json

import pytest

from tests.support.documents import document, item
from tests.support.pipeline import work
from tieout.filings import companies, store
from tieout.filings.models import Company
from tieout.jobs import records
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany
from tieout.research import store as research

OLD, NEW, OTHER = 1234, 5678, 9012
CONCEPTS = ("Assets", "Liabilities", "Cash", "Goodwill", "InventoryNet", "StockholdersEquity")
YEAR_END = [(concept, "2024-12-31", 900 - number) for number, concept in enumerate(CONCEPTS)]
NOTICE = document("8-K", item("8.01", "Other Events", "We have a holding company."), cik=NEW)
QUARTER = document("10-Q", item("1", "Financial Statements", "Sales rose."), cik=NEW)


@pytest.fixture(autouse=True)
def reorganised(edgar):
    edgar.register(OLD, "Example Corp")
    edgar.register(NEW, "Example Holdings", "EXM")
    edgar.file_annual(OLD, 2023)
    edgar.file_annual(OLD, 2024)
    edgar.file_annual(OLD, 2025)  # as a subsidiary
    edgar.report_facts(OLD, "2025-02-15", *YEAR_END, ("Assets", "2023-12-31", 700))
    edgar.file(NEW, "8-K12B", "2025-04-01", "2025-04-01", NOTICE)


def file_quarter(edgar, *, same_assets=(), accession=None):
    edgar.file(NEW, "10-Q", "2025-05-01", "2025-03-31", QUARTER, accession=accession)
    edgar.report_facts(NEW, "2025-05-01", *YEAR_END)
    frame = {"data": [{"cik": cik, "val": 900} for cik in (NEW, *same_assets)]}
    edgar.files["/api/xbrl/frames/us-gaap/Assets/USD/CY2024Q4I.json"] = json.dumps(frame).encode()


def researched(db, edgar):
    """The CIKs that filed the stored filings, and what the report says it lacks."""
    work(db, edgar, IngestCompany(NEW), types=flow.REPORT_TYPES)
    filers = [f.sec_url.split("/")[6] for f in db.run(store.filings_of, NEW) if f.parse_id]
    return list(map(int, filers)), " ".join(g.message for g in db.run(research.report, NEW).gaps)


def assets(conn):
    query = "SELECT DISTINCT value FROM company_facts WHERE concept = 'us-gaap:Assets' ORDER BY 1"
    return [value for (value,) in conn.execute(query)]


@pytest.mark.parametrize(
    "clue", [{"same_assets": [OTHER, OLD]}, {"accession": "0000001234-25-000009"}]
)
def test_the_filer_whose_figures_tie_out_is_followed(db, conn, edgar, clue):
    by_chance = [(concept, end, 900) for concept, end, _ in YEAR_END]
    edgar.report_facts(OTHER, "2025-02-15", *by_chance)
    file_quarter(edgar, **clue)

    filers, gaps = researched(db, edgar)

    assert filers == [OLD, OLD, NEW, NEW]
    assert "up to 2025-02-15 are those of its predecessor, Example Corp (CIK 1234)" in gaps
    assert assets(conn) == [700, 900]


@pytest.mark.parametrize("same_assets", [[], [OLD, OTHER]])
def test_where_none_or_two_tie_out_the_cause_is_named(db, edgar, same_assets):
    edgar.report_facts(OTHER, "2025-02-15", *YEAR_END)
    file_quarter(edgar, same_assets=same_assets)

    filers, gaps = researched(db, edgar)

    assert filers == [NEW, NEW]
    assert "succeeded another company (Form 8-K12B, filed 2025-04-01)" in gaps
    assert "tieout ingest 5678 --predecessor CIK" in gaps


def test_a_successor_with_no_report_yet_is_told_how_to_link(db, edgar):
    work(db, edgar, IngestCompany(NEW), types=flow.INGESTING.types)

    (job,) = db.run(records.given_up, NEW).values()
    assert "--predecessor" in job.error


def test_a_company_that_reorganised_under_its_own_cik_has_no_predecessor(db, edgar):
    edgar.file_annual(NEW, 2024)
    file_quarter(edgar, same_assets=[OLD])

    filers, gaps = researched(db, edgar)

    assert set(filers) == {NEW}
    assert "predecessor" not in gaps


def test_the_old_company_says_where_its_ticker_went(db, edgar):
    db.run(companies.add, Company(OLD, "Example Corp", ("EXM",)))

    work(db, edgar, IngestCompany(OLD, years=1), types=flow.REPORT_TYPES)

    gap = db.run(research.report, OLD).gaps[0]
    assert "The ticker EXM now belongs to Example Holdings (CIK 5678)" in gap.message


def test_the_user_links_the_two_and_can_undo_it(db, conn, edgar, tieout, store_url):
    file_quarter(edgar)

    def link(predecessor):
        variables = edgar.env | {"TIEOUT_DATABASE_URL": store_url}
        return tieout("ingest", "EXM", "--predecessor", predecessor, **variables)

    assert "its predecessor, Example Corp" in link(OLD).stderr
    assert researched(db, edgar)[0] == [OLD, OLD, NEW, NEW]

    assert link("none").returncode == 0
    filers, gaps = researched(db, edgar)
    assert filers == [NEW, NEW]
    assert "predecessor" not in gaps
    assert assets(conn) == [900]
