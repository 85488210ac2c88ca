"""`tieout financials` on plain files, and `tieout metrics`."""

import gzip
import json

import openpyxl
import pytest
from typer.testing import CliRunner

from tests.support.documents import document, fact, item, table
from tests.support.figures import SEGMENTS, tagged_row, years
from tieout.cli import app
from tieout.errors import TieoutError

YEAR = "2024-01-01/2024-12-31"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def values(*arguments):
    rows = json.loads(run("financials", *arguments, "--json"))["rows"]
    return {(row["metric"], row["fiscal_year"]): row["value"] for row in rows}


@pytest.fixture
def report(tmp_path):
    cash = table(
        ["(In millions)", "Year Ended December 31, 2024"],
        ["Net cash provided by operating activities", f"${operating_cash()}"],
        ["Purchases of property and equipment", f"({capex()})"],
        ["Principal payments on finance leases", "(5)"],
        ["Free cash flow", "$55"],
    )
    path = tmp_path / "report.htm"
    path.write_bytes(document("10-K", item("7", "Management's Discussion and Analysis", cash)))
    return path


def operating_cash():
    return fact("us-gaap:NetCashProvidedByUsedInOperatingActivities", "90", YEAR)


def capex():
    return fact("us-gaap:PaymentsToAcquirePropertyPlantAndEquipment", "30", YEAR)


def company_facts(cik=1234):
    year = {"start": "2023-01-01", "end": "2023-12-31", "form": "10-K"}
    entries = [
        year | {"val": 400, "accn": "first", "filed": "2024-02-20"},
        year | {"val": 380, "accn": "amended", "filed": "2024-06-01"},
    ]
    facts = {"us-gaap": {"Revenues": {"units": {"USD": entries}}}}
    return json.dumps({"cik": str(cik).zfill(10), "entityName": "Facts Inc.", "facts": facts})


def test_a_filing_gives_our_free_cash_flow_beside_the_companys_own(report):
    found = values(report)
    assert found["free_cash_flow", 2024] == "60000000"
    assert found["free_cash_flow_own", 2024] == "55000000"


def test_a_filings_segments_are_printed_and_in_its_json_and_its_workbook(tmp_path):
    note = years(
        "Revenue",
        2024,
        tagged_row("Cloud", "Revenues", {2024: 6_207, 2023: 5_113}, f"{SEGMENTS}=ex:CloudMember"),
        tagged_row("Tools", "Revenues", {2024: 3_205, 2023: 3_024}, f"{SEGMENTS}=ex:ToolsMember"),
        tagged_row("Total", "Revenues", {2024: 9_412, 2023: 8_137}),
    )
    path, book = tmp_path / "report.htm", tmp_path / "book.xlsx"
    path.write_bytes(document("10-K", item("8", "Financial Statements", note)))

    parts = json.loads(run("financials", path, "--json"))["breakdowns"]
    assert [(part["label"], part["value"]) for part in parts[-2:]] == [
        ("Cloud", "6207000000"),
        ("Tools", "3205000000"),
    ]
    assert "Cloud 5,113 6,207" in " ".join(run("financials", path).split())
    run("financials", path, "--out", book)
    assert "Cloud" in [cell.value for cell in openpyxl.load_workbook(book)["Segments, years"]["A"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_company_facts_are_read_however_they_were_saved(tmp_path, report, encoding):
    path = tmp_path / "facts.JSON.gz"
    path.write_bytes(gzip.compress(company_facts().encode(encoding)))

    assert values(path, report).keys() >= {("revenue", 2023), ("capex", 2024)}
    assert values(path) == {("revenue", 2023): "380"}
    assert values(path, "--as-of", "2024-05-31") == {("revenue", 2023): "400"}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (company_facts(cik=99), "These files are of Facts Inc. and Example Corp"),
        (company_facts()[:-9], r"facts.json: The company facts are not in the SEC's format"),
        (None, "facts.json: No such file"),
    ],
    ids=["another company", "cut short", "absent"],
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, report, content, problem):
    path = tmp_path / "facts.json"
    if content:
        path.write_text(content)
    with pytest.raises(TieoutError, match=problem):
        values(path, report)


def test_a_metric_is_defined_under_any_of_its_names():
    (found,) = json.loads(run("metrics", "acid", "test", "--json"))["metrics"]

    assert found["metric"] == "quick_ratio"
    assert found["formula"] in run("metrics", "quick")
