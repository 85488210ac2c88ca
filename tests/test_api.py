import subprocess
import sys

import pytest
import structlog

import tieout
from tests.support.documents import document, item
from tests.support.search import sample_store
from tieout import api

SALES = item("7", "Management's Discussion", "Revenue was $12.4 million in 2024.")
RISK = "A hurricane could close our only plant for months and delay every shipment."


@pytest.fixture
def old(tmp_path):
    file = tmp_path / "old.htm"
    file.write_bytes(document("10-K", item("1A", "Risk Factors", "Rivals may cut prices."), SALES))
    return file


def test_the_package_exports_the_api_and_nothing_else():
    assert dir(tieout) == sorted(api.__all__)
    assert all(getattr(tieout, name) is getattr(api, name) for name in api.__all__)
    assert not hasattr(tieout, "Source")


def test_the_api_loads_only_when_used_and_plain_files_need_no_database(old):
    program = """
import sys, tieout
assert "tieout.api" not in sys.modules
tieout.check("Revenue was $12.4 million.", sys.argv[1])
assert not {"psycopg", "sqlalchemy", "pydantic_settings"} & set(sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", program, old], capture_output=True, text=True)

    assert (run.returncode, run.stderr) == (0, "")


def test_parse_takes_a_path_a_name_or_bytes(old):
    filing = tieout.parse(old)

    assert filing.text_of(filing.section("1A")) == "Rivals may cut prices."
    assert tieout.parse(str(old)) == tieout.parse(old.read_bytes()) == tieout.parse(filing)


def test_a_file_that_is_no_filing_is_named(tmp_path):
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7 ...")

    with pytest.raises(tieout.TieoutError, match=r"scan\.pdf: .*PDF"):
        tieout.parse(tmp_path / "scan.pdf")


def test_diff_gives_the_changes(old):
    new = document("10-K", item("1A", "Risk Factors", "Rivals may cut prices.", RISK), SALES)

    assert [(c.kind, c.new.text) for c in tieout.diff(old, new).changes] == [("added", RISK)]


def test_check_gives_a_verdict_and_its_source_for_each_sentence(old):
    right, wrong = tieout.check("Revenue was $12.4 million.\n\nRevenue was $15 million.", old)

    assert (right.line, right.check.passed, wrong.line, wrong.check.passed) == (1, True, 3, False)
    assert right.check.figures[0].evidence[0].source == str(old)


def test_check_takes_a_draft_by_its_path(old, tmp_path):
    model = tmp_path / "my model.csv"
    model.write_text("$m,2024\nRevenue,15")

    for draft in (model, str(model)):
        assert [(c.where, c.check.passed) for c in tieout.check(draft, old)] == [("B2", False)]
    assert tieout.check("Revenue was $12.4 million, as in model.csv", old)[0].check.figures
    with pytest.raises(FileNotFoundError):
        tieout.check("missing.docx", old)


def test_the_client_reads_the_store_and_prints_nothing(new_store, capsys):
    structlog.reset_defaults()  # As in a new program: `capture_logs` leaves it configured.
    with tieout.connect(url=sample_store(new_store)) as store:
        assert store.company("xmpla").cik == 9_900_101
        assert [f.form for f in store.filings("XMPLB")] == ["10-K", "10-K"]
        assert [p.label for p in store.financials(9_900_101, years=1).years] == ["FY2025"]
        assert store.tables("XMPLA", "total assets").tables[0].columns[0].period.is_instant
        assert store.changes("XMPLA", form="10-Q").filing.fiscal_period == "Q1"
        assert store.search("foundry", "XMPLA", item="1A", year=2023).hits[0].item == "1A"
        assert store.ask("XMPLA", "net income in 2024").is_answered
        with pytest.raises(tieout.TieoutError, match="Run `tieout research XMPLB`"):
            store.research("XMPLB")

    assert capsys.readouterr().out == ""
