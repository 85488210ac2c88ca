import io
import shutil
import subprocess

import openpyxl
import pytest

from tests.support.pipeline import work
from tests.support.site import LARKMOOR, Visitor, rows, said
from tests.support.statements import INCOME, report, statement
from tieout.filings import companies
from tieout.filings.models import Company
from tieout.financials.reported import store
from tieout.pipeline.company import IngestCompany
from tieout.queries.service import Queries

PAGE = f"/companies/{LARKMOOR}/statements"


def income(page):
    return page.xpath("//section[@aria-label='Income statement']")[0]


def test_a_figure_opens_its_own_cell_in_the_filing(reader):
    [figure] = income(reader.page(PAGE)).xpath("(.//tbody//td/a)[last()]")
    path, _, query = figure.get("href").partition("#")[0].partition("?")
    [marked] = reader.page(f"{path}/passage?{query}").xpath("//td/mark")
    assert said(figure) in said(marked)


def test_a_fourth_quarter_opens_its_working_and_a_line_its_chart(db, edgar):
    edgar.register(1234, "Example Corp")
    for quarter, filed, end, revenue in (
        (2, "2024-08-01", "2024-06-30", "$1,000"),
        (3, "2024-11-01", "2024-09-30", "$1,500"),
        (4, "2025-02-20", "2024-12-31", "$2,100"),
    ):
        printed = statement(INCOME, (2024,), f"Revenue | {revenue}", months=3 * quarter)
        form = "10-K" if quarter == 4 else "10-Q"
        edgar.file(1234, form, filed, end, report(2024, printed, quarter=quarter))
    db.run(companies.add, Company(1234, "Example Corp"))
    work(db, edgar, IngestCompany(1234, 3, with_quarters=True))
    visitor = Visitor(db)

    section = income(visitor.page("/companies/1234/statements", by="quarter"))
    label, _, fourth = section.xpath(".//tbody//a/@href")
    working = visitor.page(fourth).xpath("//ul[@class='facts']")[0]

    assert rows(section)[1] == ["Revenue", "500d", "600d"]
    assert "Year less nine months: 2,100,000,000 − 1,500,000,000" in said(working)
    assert len(working.xpath(".//a")) == 2
    assert len(visitor.page(label).xpath("//figure//rect")) == 2
    visitor.page("/companies/1234/statements/nothing", status=404)


def test_the_job_stores_what_the_parses_give(admin):
    url = f"/api/companies/{LARKMOOR}/statements?by=quarter"
    assert admin.db.run(store.unread, LARKMOOR) == set()
    filings = admin.db.run(store.reports, LARKMOOR)
    stored = admin.db.run(store.of_filings, filings)
    admin.db.run(lambda conn: conn.execute("DELETE FROM statements"))

    assert len(admin.db.run(store.unread, LARKMOOR)) == len(filings)
    assert admin.db.run(store.of_filings, filings) == stored
    assert all(each["foots"] for each in admin.get(url).json()["statements"])


def test_standard_lines_make_a_data_frame(reader):
    standard = Queries(reader.db).financials(LARKMOOR)
    year = standard.years[-1]
    assert standard.to_pandas().loc["revenue", year.label] == standard.get("revenue", year).amount


@pytest.fixture(scope="module")
def workbook(reader):
    return reader.get(f"/companies/{LARKMOOR}/financials.xlsx").content


def test_the_workbook_has_live_totals_and_blue_figures(workbook):
    book = openpyxl.load_workbook(io.BytesIO(workbook))
    assert book.sheetnames[:5] == [
        "Years", "Quarters", "Sources", "As reported, years", "As reported, quarters",
    ]  # fmt: skip
    lines = {row[0].value: row[-1] for row in book["As reported, years"].iter_rows()}
    assert lines["Total assets"].data_type == "f"
    assert lines["Inventories"].font.color.rgb == "FF0000FF"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_every_formula_recalculates_to_the_reported_figure(workbook, tmp_path):
    live = openpyxl.load_workbook(io.BytesIO(workbook))
    live.save(tmp_path / "live.xlsx")  # without the results that were saved beside the formulas
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out"]
    subprocess.run(["soffice", profile, *convert, tmp_path / "live.xlsx"], check=True)
    saved = openpyxl.load_workbook(io.BytesIO(workbook), data_only=True)
    worked = openpyxl.load_workbook(tmp_path / "out" / "live.xlsx", data_only=True)

    places = [
        (s.title, c.coordinate) for s in live for r in s.rows for c in r if c.data_type == "f"
    ]
    assert len(places) > 100
    for sheet, cell in places:
        assert worked[sheet][cell].value == pytest.approx(saved[sheet][cell].value, abs=1e-6)
