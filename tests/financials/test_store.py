import json
import re
from datetime import date
from decimal import Decimal

import pytest

from tests.support.facts import amounts, filing, value
from tests.support.pipeline import work
from tests.support.stored import ACME, store_filing
from tieout.demo import submissions
from tieout.errors import PermanentError
from tieout.filings import companies, parses
from tieout.filings.store import filings_of
from tieout.financials import companyfacts, store, tasks
from tieout.parsing import parse
from tieout.pipeline.company import IngestCompany
from tieout.pipeline.flow import INGESTING
from tieout.queries.figures.series import SeriesQueries

FIRST = filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": 100}, "2024-12-31": {"Assets": 7}})
EVENTFUL = [
    *filing("10-K", "2020-02-20", {"FY 2019": {"Revenues": 50, "EPS": 4, "Shares": 10}}),
    *filing("10-K/A", "2021-02-20", {"FY 2019": {"Revenues": 45, "EPS": 2, "Shares": 20}}),
]


@pytest.fixture(scope="module")
def annual_reports():
    return [parse(text) for text in list(submissions().values())[:3]]


def test_company_facts_are_read_exactly():
    entry = {"end": "2024-12-31", "accn": "a", "form": "10-K", "filed": "2025-02-20", "fy": None}
    units = {"USD/shares": [entry | {"start": "2024-01-01", "val": 6.08, "frame": "CY2024"}]}
    reply = {"cik": "0000000001", "facts": {"us-gaap": {"EPS": {"label": None, "units": units}}}}

    (fact,) = companyfacts.read(json.dumps(reply).encode())

    assert (fact.concept, fact.unit, fact.value) == ("us-gaap:EPS", "USD/shares", Decimal("6.08"))
    assert companyfacts.read(b"{}") == []


@pytest.mark.parametrize("content", [b"", b"<html>", b"[]", b'{"facts": {"us-gaap": {"A": {}}}}'])
def test_anything_else_is_refused_by_name(content):
    with pytest.raises(PermanentError, match="company facts are not in the SEC's format"):
        companyfacts.read(content)


def test_every_version_is_kept_and_no_row_is_rewritten(conn):
    later = filing("10-K/A", "2025-06-01", {"FY 2024": {"Revenues": 90}})
    rows = "SELECT xmin::text, ctid::text FROM company_facts ORDER BY ctid"

    assert store.save_company_facts(conn, ACME.cik, FIRST + FIRST) == 2
    before, stamp = conn.execute(rows).fetchall(), store.stamp(conn, ACME.cik)
    assert store.save_company_facts(conn, ACME.cik, FIRST) == 0
    assert store.stamp(conn, ACME.cik) == stamp
    assert store.save_company_facts(conn, ACME.cik, FIRST + later) == 1

    assert conn.execute(rows).fetchall()[:2] == before
    assert store.stamp(conn, ACME.cik) != stamp
    revenue = value(store.statements(conn, ACME.cik), "revenue", "FY2024")
    assert (revenue.amount, revenue.original.amount) == (90, 100)


def test_stored_filings_give_statements_whose_rows_can_be_cited(conn, annual_reports):
    for report in annual_reports:
        store_filing(conn, report)

    built = store.statements(conn, ACME.cik)
    income = value(built, "net_income", "FY2024")
    places = [(v.row.parse_id, v.row.block_id) for v in (income, income.original)]
    rows = parses.blocks(conn, places)

    assert (income.amount, income.original.amount) == (123_100_000, 127_900_000)
    assert re.match(r"Net income.*106\.7.*123\.1", rows[places[0]].text)
    assert re.match(r"Net income.*127\.9", rows[places[1]].text)


def test_a_filing_that_company_facts_do_not_have_yet_extends_them(conn, annual_reports):
    old = filing("10-K", "2021-02-20", {"FY 2020": {"Revenues": 800_000_000}})
    store.save_company_facts(conn, ACME.cik, old)
    store_filing(conn, annual_reports[0])

    assert list(amounts(store.statements(conn, ACME.cik), "revenue")) == [
        f"FY{year}" for year in range(2020, 2024)
    ]


def test_the_command_prints_a_table_and_json_and_writes_a_file(
    conn, store_url, tieout, annual_reports, tmp_path
):
    for report in annual_reports:
        store_filing(conn, report)
    file = tmp_path / "acme.csv"

    table = tieout("financials", "acme", TIEOUT_DATABASE_URL=store_url, COLUMNS=60).stdout
    arguments = ("financials", "acme", "--years", 1, "--json", "--out", file)
    rows = json.loads(tieout(*arguments, TIEOUT_DATABASE_URL=store_url).stdout)["rows"]

    assert re.search(r"Net income +123\.1r +106\.7 *\n +first reported +127\.9", table)
    assert "…" not in table
    assert {row["fiscal_year"] for row in rows} == {2025}
    expected = {"metric": "revenue", "end": "2025-12-31", "value": "1246000000", "derived": False}
    assert expected.items() <= rows[0].items()
    assert "revenue_by_segment,Monitoring,2025,FY" in file.read_text(encoding="utf-8-sig")


def test_the_command_says_how_to_get_figures_when_there_are_none(conn, store_url, tieout):
    companies.save(conn, ACME)

    run = tieout("financials", "acme", TIEOUT_DATABASE_URL=store_url)

    assert run.returncode == 1
    assert "no XBRL figures" in run.stderr
    assert "tieout ingest ACME" in run.stderr


def test_the_job_stores_the_values_and_reading_them_builds_nothing(db, annual_reports, monkeypatch):
    for report in annual_reports:
        db.run(store_filing, report)
    db.run(store.save_company_facts, ACME.cik, EVENTFUL)
    days = [None, date(2020, 3, 1), date(2021, 3, 1)]
    built = [db.run(store.statements, ACME.cik, day) for day in days]
    assert db.run(tasks.due, ACME.cik)

    db.run(tasks.store_standard_values(ACME.cik, db).save)

    monkeypatch.delattr(store, "standard_values")
    assert [db.run(store.statements, ACME.cik, day) for day in days] == built
    assert built[0].splits
    assert not db.run(tasks.due, ACME.cik)


def test_stored_values_give_way_to_facts_that_arrive_later(db):
    db.run(store.save_company_facts, ACME.cik, FIRST)
    db.run(tasks.store_standard_values(ACME.cik, db).save)

    amended = filing("10-K/A", "2025-06-01", {"FY 2024": {"Revenues": 90}})
    db.run(store.save_company_facts, ACME.cik, amended)

    assert amounts(db.run(store.statements, ACME.cik), "revenue") == {"FY2024": 90}
    assert db.run(tasks.due, ACME.cik)


def test_a_worker_stores_the_values_once_the_filings_are_read(db, edgar):
    work(db, edgar, IngestCompany(1234), types=[*INGESTING.types, tasks.StoreStandardValues.type])

    assert db.run(store.stored_inputs, 1234) == db.run(store.inputs, 1234)


def test_segments_as_of_a_day_are_those_filed_by_then(db, annual_reports):
    for report in annual_reports:
        db.run(store_filing, report)
    read = SeriesQueries(db)

    def last_year(**when):
        revenue = next(table for table in read.segments(ACME.cik, **when) if table.is_revenue)
        period = revenue.total.values[-1].period
        assert [name for name, _ in revenue.parts_in(period)] == ["Pumps", "Monitoring"]
        return period.fiscal_year

    first = db.run(filings_of, ACME.cik)
    assert last_year(as_of=min(each.filed for each in first)) < last_year()
