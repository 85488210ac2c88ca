from datetime import date

import pytest

from tests.support.documents import document, item
from tests.support.earnings import income_statement
from tests.support.figures import release
from tests.support.site import Visitor, said
from tests.support.stored import ACME, store_filing
from tieout.mcp import guidance as mcp
from tieout.parsing import parse
from tieout.queries.service import Queries
from tieout.queries.shapes.earnings import EarningsJson
from tieout.render.sheets.guidance import guidance_sheet


@pytest.fixture
def filings(db):
    april = release(
        "We expect second-quarter revenue of $1.10 billion to $1.15 billion.",
        "We expect 2025 EPS of $9.00 to $9.50.",
        income_statement(quarter=1),
        quarter=1,
    )
    july = release("We now expect 2025 EPS of $9.60 to $9.90.", income_statement())
    return [
        db.run(store_filing, parsed, ACME, None, date(2025, month, 25))
        for parsed, month in ((april, 4), (july, 7))
    ]


def test_the_tab_has_what_stands_what_it_replaced_and_the_outcome(db, filings):
    page = Visitor(db).page("/companies/ACME/earnings")
    [standing] = page.xpath("//section[@aria-label='Guidance']//tbody/tr")
    now, replaced = standing.xpath(".//a")
    assert (now.text, replaced.text) == ("$9.60 to $9.90", "$9.00 to $9.50")
    assert filings[0].accession in replaced.get("href")
    [against] = page.xpath("//section[@aria-label='Against guidance']")
    assert "above by $50.0 million" in against.text_content()
    [band], [actual] = against.xpath(".//rect"), against.xpath(".//circle")
    assert float(actual.get("cy")) < float(band.get("y"))


def test_a_quarter_that_only_a_release_gives_opens_the_companys_page_with_its_growth(db, filings):
    for tab in ("", "/earnings"):
        page = Visitor(db).page(f"/companies/ACME{tab}")
        heading, revenue = said(page, "//*[@id='headlines']"), said(page, "//dl/div[1]")
        assert heading.startswith("Q2 FY2025 ended Jun 30, 2025, from the release")
        assert revenue == "Revenue $1.20 billion Up 20.0% on the year Above guidance"


def test_the_reader_marks_guidance_that_no_longer_stands(db, filings):
    old, new = (Visitor(db).page(f"/companies/ACME/filings/{f.accession}") for f in filings)
    [notice] = old.xpath("//div[@class='document']/p[@class='notice']")
    assert "2025 EPS of $9.00" in notice.getprevious().text_content()
    assert "was raised to $9.60 to $9.90 on 2025-07-25" in notice.text_content()
    assert "Superseded" not in new.text_content()


def test_programs_get_the_same_history(db, filings):
    read = Queries(db)
    unstored = read.guidance(ACME)
    assert read.guidance(ACME) == unstored
    [standing] = EarningsJson.of("Acme", read.earnings(ACME)).model_dump(mode="json")["guidance"]
    assert (standing["metric"], standing["low"], standing["high"]) == (
        "eps_diluted",
        "9.60",
        "9.90",
    )
    assert mcp.guidance(read, "ACME").ahead[0].superseded == [
        "issued at $9.00 to $9.50 on 2025-04-25"
    ]
    assert [row[6] for row in guidance_sheet(unstored).rows[1:]] == [
        "superseded",
        "current",
        "final",
    ]


def test_a_withdrawal_between_quarters_ends_the_guidance(db, filings):
    news = item("7.01", "Regulation FD Disclosure", "The company is withdrawing its 2025 outlook.")
    db.run(
        store_filing,
        parse(document("8-K", news, period_end="2025-09-02")),
        ACME,
        None,
        date(2025, 9, 2),
    )
    guidance = Queries(db).guidance(ACME)
    assert guidance.current == []
    assert str(guidance.open[0].last) == "withdrawn on 2025-09-02"
