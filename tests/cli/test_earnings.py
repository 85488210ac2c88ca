import json
import zipfile

import pytest

from tests.support.documents import document, item
from tests.support.earnings import filed_release
from tests.support.edgar import annual_report


@pytest.fixture
def path(tmp_path):
    (tmp_path / "release.txt").write_bytes(filed_release())
    return tmp_path / "release.txt"


def test_a_file_gives_its_results_as_json_and_as_a_workbook(tieout, path):
    book = path.with_suffix(".xlsx")
    shape = json.loads(tieout("earnings", path, "--json", "--out", book).stdout)
    wanted = {"metric": "revenue", "fiscal_year": 2025, "fiscal_period": "Q2", "end": "2025-06-30"}

    assert (wanted | {"value": "1200000000", "preliminary": False}).items() <= (
        shape["results"][0].items()
    )
    assert [line["value"] for line in shape["bridges"][0]["adjustments"]] == [
        "40000000",
        "-9000000",
    ]
    assert b'name="Bridges"' in zipfile.ZipFile(book).read("xl/workbook.xml")


def test_it_prints_the_quarter_beside_the_year_before(tieout, path):
    lines = [line.split() for line in tieout("earnings", path, "--all").stdout.splitlines()]

    assert ["Revenue", "1,200", "1,000", "20.0%"] in lines
    assert ["Tax", "effect", "(9)"] in lines


def test_financials_takes_a_release_too(tieout, path):
    rows = json.loads(tieout("financials", path, "--json").stdout)["rows"]

    assert (rows[0]["value"], rows[0]["from_release"]) == ("1200000000", True)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (annual_report("Example Corp", 1234, 2024), "tieout financials"),
        (document("8-K", item("2.02", "Results of Operations", "See Exhibit 99.1.")), "exhibit"),
    ],
    ids=["a report", "a cover without its exhibit"],
)
def test_a_file_without_a_release_says_what_to_do(tieout, tmp_path, content, advice):
    (tmp_path / "other.htm").write_bytes(content)
    result = tieout("earnings", tmp_path / "other.htm")

    assert result.returncode == 1
    assert advice in " ".join(result.stderr.split())
