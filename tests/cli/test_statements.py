import csv
import json

import pytest

import tieout as api
from tests.support.documents import document, item
from tests.support.statements import INCOME, report, statement

ROWS = {
    2023: ("=Fees | $1,900 | $1,800", "Costs | (410) | (400)", "Net income | 1,490 | 1,400"),
    2024: ("=Fees | $2,000 | $1,900", "Costs | (450) | (410)", "Net income | 1,550 | 1,490"),
}


@pytest.fixture
def files(tmp_path):
    for year, rows in ROWS.items():
        content = report(year, statement(INCOME, (year, year - 1), *rows))
        (tmp_path / f"{year}.htm").write_bytes(content)
    return [tmp_path / f"{year}.htm" for year in ROWS]


def test_json_has_each_line_of_one_filing(tieout, files):
    [found] = json.loads(tieout("statements", files[1], "--json").stdout)["statements"]
    costs, total = found["rows"][1:]

    assert (found["kind"], found["title"], found["foots"]) == ("income", INCOME, True)
    assert (costs["label"], costs["concept"], costs["level"]) == ("Costs", None, 0)
    assert [(v["start"], v["end"], v["value"]) for v in costs["values"]] == [
        ("2024-01-01", "2024-12-31", "-450000000"),
        ("2023-01-01", "2023-12-31", "-410000000"),
    ]
    assert (costs["is_total"], total["is_total"]) == (False, True)


def test_several_files_are_stitched_in_any_order(tieout, files, tmp_path):
    printed = " ".join(tieout("statements", *reversed(files)).stdout.split())
    assert "FY2022 FY2023 FY2024" in printed
    assert "Costs (400) (410) (450)" in printed
    assert "Every total foots." in printed

    tieout("statements", *files, "--out", tmp_path / "out.csv")
    first = next(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (first["label"], first["column"], first["value"]) == ("'=Fees", "FY2022", "1800000000")


def test_what_is_lacking_is_said(tieout, files, tmp_path):
    other = tmp_path / "other.htm"
    other.write_bytes(document("10-K", item("1", "Business", "Pumps."), cik=9, company="Other Inc"))
    assert "has no statements" in tieout("statements", other).stderr
    assert "has no balance sheet" in tieout("statements", files[0], "--kind", "balance").stderr
    assert "Give those of one company" in tieout("statements", files[0], other).stderr


def test_the_python_api_gives_data_frames(files):
    found = api.statements(*files)
    assert found.get("income").to_pandas().loc["Costs", "FY2022"] == -400_000_000
    assert found.to_pandas().groupby("label")["value"].sum()["Net income"] == 4_440_000_000
    with pytest.raises(api.TieoutError, match="year, quarter, ytd, ltm"):
        api.statements(*files, by="month")
