import httpx2
import pytest

from tests.support.ledger import eventually
from tests.support.site import free_port, read, running, said
from tieout.filings import companies

TOUR = {
    "changes": ["compared with 10-K for fiscal 2024", "1. NEW"],
    "statements": ["Cost of revenue 676.8 741.9r 786.3", "Every total foots."],
    "financials": ["EUR millions", "Revenue 731.8 790.1 842.6"],
    "segments": ["Monitoring", "103.6", "Subscription renewal rate"],
    "series": ["FY2025 $4,385,000"],
    "tables": ["Monitoring"],
    "earnings": [
        "Adjusted diluted EPS",
        "below by $0.46",
        "raised 2026-07-28",
        "Subscription renewal rate",
    ],
    "insiders": ["3 insiders bought $948,850", "10b5-1 plan sale", "Chief Financial Officer"],
    "letters": ["closed", "1. You report a backlog of $612 million"],
    "compare": ["XMPLC", "XMPLD", "XMPLE", "industry 3561"],
    "screen": ["2 of 5 companies match"],
    "search": ["$41 million"],
    "ask": ["9.4%", "cagr("],
    "check": ["$165.4 million should be $156.4 million", "1 conflicts"],
}


@pytest.mark.slow
def test_the_tour_shows_each_capability_and_no_link_to_edgar(tieout, home):
    run = tieout("demo", "--no-serve", TIEOUT_HOME=home, COLUMNS="120")

    report, *stops = run.stdout.split("\n$ tieout ")
    shown = {stop.split()[0]: " ".join(stop.split()) for stop in stops}
    assert shown.keys() == TOUR.keys()
    for command, wanted in TOUR.items():
        assert [words for words in wanted if words not in shown[command]] == [], command
    assert shown["search"].count("EXPLANATORY NOTE") == 1
    assert "Larkmoor" in report
    assert "sec.gov" not in run.stdout


@pytest.mark.slow
def test_the_demo_ends_with_the_site_open_signed_in_and_live(home, tmp_path, store_url, conn):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    port = free_port()
    variables = {"TIEOUT_HOME": home, "TIEOUT_DATABASE_URL": store_url, "BROWSER": browser}
    with (
        running("demo", "--port", port, **variables) as demo,
        httpx2.Client(
            base_url=f"http://127.0.0.1:{port}", follow_redirects=True, timeout=120, trust_env=False
        ) as client,
    ):
        assert demo.link().startswith(f"http://127.0.0.1:{port}/signin?key=")
        link = eventually(lambda: opened.exists() and opened.read_text().strip())
        assert "key=" not in demo.output()
        page = read(client.get(link))
        assert said(page, "//h1") == "Larkmoor Water Systems (Invented) Inc."
        assert "sell 400" in said(page, "//*[@id='note']")

        [form] = page.xpath("//form[button='Ask']")
        asked = client.post(form.action, data=dict(form.form_values(), question="Revenue in 2025?"))
        eventually(lambda: "$1.25 billion" in client.get(asked.url).text, seconds=240)

    assert demo.process.returncode == 0
    assert companies.companies(conn) == []
