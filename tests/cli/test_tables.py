import csv
import json

import openpyxl
import pytest

from tests.support.documents import document, heading, item, table

YEARS = ["(In millions)", "2024", "2023"]
FILING = document(
    "10-K",
    item(
        "7",
        "Management’s Discussion and Analysis",
        heading("Sales by Region"),
        table(YEARS, ["=Europe", "$1,200", "$(30)"], ["Margin", "12.5%", "n/a"]),
        heading("Debt"),
        table(YEARS, ["Notes", "$5", "$6"]),
    ),
)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "report.htm"
    path.write_bytes(FILING)
    return path


def test_json_has_each_cell_as_printed_and_as_read(tieout, file):
    [found] = json.loads(tieout("tables", file, "--find", "regions", "--json").stdout)["tables"]
    assert (found["title"], found["item"]) == ("Sales by Region", "7")
    cell = found["rows"][0]["cells"][1]
    assert [cell[name] for name in ("text", "value", "unit", "start", "end")] == [
        "$(30)",
        "-30000000",
        "money",
        "2023-01-01",
        "2023-12-31",
    ]


def test_a_match_is_printed_and_no_match_is_said(tieout, file):
    printed = tieout("tables", file, "--find", "europe").stdout
    assert "$1,200" in printed
    assert "Debt" not in printed
    assert "No table has all of those words" in tieout("tables", file, "--find", "asia").stderr


def test_a_csv_takes_one_table_and_a_workbook_all(tieout, file, tmp_path):
    one, every = tmp_path / "one.csv", tmp_path / "every.xlsx"
    assert "Choose one with --id" in tieout("tables", file, "--out", one).stderr
    tieout("tables", file, "--find", "region", "--out", one)
    tieout("tables", file, "--out", every)

    assert list(csv.reader(one.read_text("utf-8-sig").splitlines())) == [
        ["Sales by Region", "2024", "2023"],
        ["Period", "FY2024", "FY2023"],
        ["'=Europe", "1200000000", "-30000000"],
        ["Margin", "0.125", "n/a"],
    ]
    book = openpyxl.load_workbook(every)
    assert (book.sheetnames, book["Debt"]["B3"].value) == (["Sales by Region", "Debt"], 5_000_000)
