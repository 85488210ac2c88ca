import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support import other_forms
from tests.support.documents import document, item, page, submission
from tests.support.edgar import UNDECLARED
from tests.support.figures import tagged_row, years
from tieout.filings import parses, store

RESEARCH_ROWS = """
    SELECT 'pieces', xmin::text, ctid::text FROM pieces
    UNION ALL SELECT 'slots', xmin::text, ctid::text FROM slots
    UNION ALL SELECT 'pages', xmin::text, ctid::text FROM pages ORDER BY 1, 2, 3
"""


@pytest.fixture
def env(edgar, store_url):
    return edgar.env | {"TIEOUT_DATABASE_URL": store_url}


@pytest.fixture
def example(edgar):
    edgar.register(1234, "Example Corp", "EXM")
    return [edgar.file_annual(1234, year) for year in range(2021, 2025)]


def test_every_claim_cites_the_filing_and_a_second_run_changes_nothing(tieout, env, edgar, conn):
    edgar.file_sample()

    first = tieout("research", "xmpla", "--json", **env)

    report = json.loads(first.stdout)
    assert {piece["level"] for piece in report["pieces"]} == {1, 2, 3, 4}
    assert report["gaps"] == []
    texts = {
        filing.accession: [block.text for block in parses.load(conn, filing.parse_id).blocks]
        for filing in store.filings_of(conn, report["cik"])
    }
    for claim in (claim for piece in report["pieces"] for claim in piece["claims"]):
        assert claim["citations"]
        for citation in claim["citations"]:
            assert any(citation["quote"] in text for text in texts[citation["accession"]])

    rows, fetched = conn.execute(RESEARCH_ROWS).fetchall(), edgar.documents_fetched
    assert tieout("research", "XMPLA", "--json", **env).stdout == first.stdout
    assert conn.execute(RESEARCH_ROWS).fetchall() == rows
    assert edgar.documents_fetched == fetched


def test_a_report_has_a_foreign_filers_latest_results_and_its_late_notice(tieout, env, edgar):
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file(1234, "20-F", "2025-04-01", "2024-12-31", other_forms.foreign_annual(2024))
    edgar.file(1234, "6-K", "2025-04-17", content=other_forms.foreign_current(*other_forms.QUARTER))
    edgar.file(1234, "NT 10-Q", "2025-05-12", "2025-03-31", other_forms.late_notice())

    report = tieout("research", "EXM", "--json", **env).stdout

    assert "2.60 billion" in report
    assert "The audit committee needs more time" in report


@pytest.mark.usefixtures("example")
def test_a_filing_that_answers_404_is_a_gap_in_the_written_report(tieout, env, edgar, tmp_path):
    edgar.file(1234, "10-Q", "2025-05-01", "2025-03-31")

    run = tieout("research", "EXM", "--out", tmp_path / "report.md", **env)

    written = (tmp_path / "report.md").read_text()
    assert run.returncode == 0
    assert "EDGAR does not have main.htm" in written
    assert "garden tools" in written


def test_a_first_report_has_its_charts_a_late_notice_and_an_open_review(
    tieout, env, edgar, tmp_path
):
    edgar.register(1234, "Example Corp", "EXM")
    income = years("Statements of Income", 2023, tagged_row("Revenue", "Revenues", {2023: 900}))
    annual = document("10-K", item("8", "Financial Statements", income), period_end="2023-12-31")
    edgar.file(1234, "10-K", "2024-02-15", "2023-12-31", annual)
    edgar.file(1234, "NT 10-Q", "2025-05-12", "2025-03-31", other_forms.late_notice())
    edgar.file(1234, "NT 10-K", "2025-03-01", "2024-12-31")
    letter = edgar.file(1234, "UPLOAD", "2024-04-02", name="filename1.pdf")
    text = other_forms.extract("April 2, 2024", other_forms.QUESTIONS)
    edgar.attach(
        1234, letter, f"{letter}.txt", other_forms.staff_letter(letter, "2024-04-02", text)
    )

    tieout("research", "EXM", "--out", tmp_path / "report.html", **env)

    written = (tmp_path / "report.html").read_text()
    flags = written.partition('class="chapter flags"')[2].partition("</section>")[0]
    assert "The audit committee needs more time" in flags
    assert "has 2 comments, and no letter on record ends the review" in flags
    assert "Please tell us why rebates are not deducted from revenue." in flags
    assert "Not read: 1 filing on Form NT 10-K, the latest filed 2025-03-01." in written
    assert 'aria-label="Revenue. Revenue was' in written


def test_a_lone_release_makes_a_report(tieout, env, edgar):
    edgar.register(1234, "Example Corp", "EXM")
    cover = document("8-K", item("2.02", "Results of Operations", "See Exhibit 99.1."))
    release = submission(("8-K", cover), ("EX-99.1", page(*other_forms.QUARTER)), filed="20250417")
    edgar.file(1234, "8-K", "2025-04-17", "2025-04-17", release, name="")

    report = json.loads(tieout("research", "EXM", "--json", **env).stdout)

    assert "revenue was €2.60 billion" in report["chapters"][0]["parts"][0]["claims"][0]["text"]
    assert report["gaps"][0]["message"].startswith("No annual report is on record")


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_the_same_command_carries_on_after_an_interruption(
    tieout, env, edgar, conn, example, interruption
):
    edgar.delay = 1
    command = [sys.executable, "-m", "tieout", "research", "EXM"]
    with subprocess.Popen(command, env=os.environ | env, stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and len(edgar.documents_fetched) < len(example):
            time.sleep(0.02)
        run.send_signal(interruption)
        said = run.communicate()[1]
    assert "Traceback" not in said
    assert ("the same command carries on" in said) == (interruption == signal.SIGINT)
    kept = [accession for (accession,) in conn.execute("SELECT accession FROM filing_documents")]
    edgar.delay = 0
    edgar.requests.clear()

    report = json.loads(tieout("research", "EXM", "--json", **env).stdout)

    assert {piece["accession"] for piece in report["pieces"]} >= set(example)
    assert 0 < len(kept) < len(example)
    assert len(edgar.documents_fetched) == len(example) - len(kept)


@pytest.mark.usefixtures("example")
@pytest.mark.parametrize(
    ("company", "change", "message"),
    [
        ("EXN", {}, "No company has the ticker EXN. Did you mean EXM (Example Corp)?"),
        ("EXM", {"TIEOUT_EDGAR_IDENTITY": ""}, "There is no EDGAR identity."),
        ("EXM", {"TIEOUT_EDGAR_URL": "http://127.0.0.1:9"}, "Cannot reach EDGAR at"),
        ("FUND", {}, "It is a fund and reports on Form N-CSR"),
        ("EXM", {"TIEOUT_POOL_SIZE": "many"}, "TIEOUT_POOL_SIZE: Input should be a valid integer"),
    ],
)
def test_bad_input_gets_one_clear_message(tieout, env, edgar, company, change, message):
    edgar.register(5678, "Example Fund", "FUND")
    edgar.file(5678, "N-CSR", "2025-03-01")

    run = tieout("research", company, **env | change)

    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert message in run.stderr


@pytest.mark.usefixtures("example")
@pytest.mark.slow
def test_stored_filings_make_a_report_when_edgar_refuses(tieout, env, edgar):
    assert tieout("ingest", "EXM", "--years", 2, **env).stdout.count("stored") == 2
    edgar.refusal = UNDECLARED

    run = tieout("research", "EXM", **env)

    assert "EDGAR rejected the identity" in run.stderr
    assert "garden tools" in run.stdout


@pytest.mark.slow
def test_the_demo_needs_no_edgar_and_leaves_the_real_store_alone(tieout, home, store_url, conn):
    run = tieout("demo", "--no-serve", "--json", TIEOUT_HOME=home, TIEOUT_DATABASE_URL=store_url)

    assert "invented" in json.loads(run.stdout)["name"].lower()
    assert conn.execute("SELECT count(*) FROM companies").fetchone() == (0,)
