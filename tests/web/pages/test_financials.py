import csv
import io

import openpyxl

from tests.support.site import rows, said


def cell(page, label, column):
    [row] = page.xpath("//tr[th[@scope='row'] = $label]", label=label)[:1]
    headers = [header.text for header in row.xpath("ancestor::table/thead//th")]
    return row[1 + headers.index(column)]


def test_a_restated_figure_is_marked_and_opens_both_of_its_versions(reader):
    restated = cell(reader.page("/companies/XMPLA/financials"), "Cost of revenue", "FY2024")
    source = reader.page(restated.find("a").get("href"))

    assert said(restated) == "741.9r"
    assert "first reported as $735.7 million" in said(source)
    assert said(source, "//ul[@class='facts']//b") == "741,900,000 735,700,000"
    assert "741.9" in rows(source.find_class("cited")[0])[0]


def test_a_derived_figure_is_marked_and_opens_its_working(reader):
    page = reader.page("/companies/XMPLA/financials", view="quarterly")
    derived = cell(page, "Free cash flow", "Q1 FY2026")
    source = reader.page(derived.find("a").get("href"))

    assert said(derived) == "21.0d"
    assert said(source, "//ul[@class='facts']//b") == "43,900,000 22,900,000"


def test_every_figure_is_a_link_and_a_segments_leads_to_its_row(reader):
    standard, page = (reader.page(f"/companies/XMPLA/{tab}") for tab in ("financials", "segments"))
    cells = (*standard.xpath("//tbody//td"), *page.xpath("//tbody//td"))
    figures = [each for each in cells if said(each) != "–"]
    filing = reader.page(cell(page, "Monitoring", "FY2025").find("a").get("href"))

    assert len(figures) > 100
    assert all(figure.find("a") is not None for figure in figures)
    assert "351.8" in said(filing.find_class("cited")[0])


def test_the_spreadsheets_download(reader):
    as_csv, as_xlsx = (reader.get(f"/companies/XMPLA/financials.{end}") for end in ("csv", "xlsx"))
    records = list(csv.DictReader(io.StringIO(as_csv.content.decode("utf-8-sig"))))
    years = openpyxl.load_workbook(io.BytesIO(as_xlsx.content))["Years"]

    assert as_csv.headers["content-disposition"] == 'attachment; filename="XMPLA-financials.csv"'
    assert ("revenue", "2025", 1_246_000_000) in [
        (r["metric"], r["fiscal_year"], float(r["value"])) for r in records
    ]
    assert next(row for row in years.values if row[0] == "Revenue")[-1] == 1_246_000_000
