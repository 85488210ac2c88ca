from urllib.parse import urlsplit

import psycopg
import pytest

from tests.support.pipeline import work
from tests.support.site import ANNUAL_2025, HOSTILE, LARKMOOR, Visitor, rows, said
from tieout.core.ticks import TickKind
from tieout.filings import companies, parses
from tieout.filings import store as filings
from tieout.filings.models import Company
from tieout.queries.figures import financials as financial_queries
from tieout.render import highlights
from tieout.research import store as research
from tieout.web import links


def test_the_page_has_the_brief_the_flags_the_charts_and_the_timeline(reader):
    page = reader.page("/companies/xmpla")

    assert "revenue was $323.1 million" in said(page, "//section[h2='The bottom line']")
    assert "Quoted from the filings. From the" in said(page, "//section[h2='The bottom line']")
    assert "Material weakness" in said(page, "//section[h2='Flags']")
    assert "Revenue $323.1 million Up 6.0% on the year" in said(page, "//dl")
    assert page.xpath("//figcaption/b/text()") == ["Revenue", "Margins", "Cash flow"]
    assert "Revenue, FY2025: $1.25 billion" in page.xpath("//rect/title/text()")
    assert all(
        cell.find("a") is not None or said(cell) == "–" for cell in page.xpath("//tbody//td")
    )
    timeline = said(page, "//section[h2='Timeline']")
    assert "8-K Results of Operations and Financial Condition" in timeline
    assert "Amendment: Annual report, fiscal 2025" in timeline
    assert "Changed its name from Shovel" in said(reader.page("/companies/SPD"), "//ol")


def test_every_claim_opens_its_quotation_highlighted_in_the_filing(reader):
    report = reader.db.run(research.report, LARKMOOR)
    shown = reader.page("/companies/XMPLA").xpath("//section[contains(@class, 'chapter')]//li")
    claims = list(report.claims())
    assert len(claims) > 20

    for claim, item in zip(claims, shown, strict=False):
        link, cited = urlsplit(item.xpath("a[@class='cite']/@href")[0]), claim.citations[0]
        passage = reader.page(f"{link.path}/passage?{link.query}")
        [block] = passage.find_class("cited")
        if block.tag == "tr":
            assert " | ".join(filter(None, rows(block)[0])) == cited.quote
        else:
            marks = "".join(block.xpath(".//mark/text()"))
            quotes = {each.quote for each in highlights.by_block(claim)[0]}
            assert all(quote in marks for quote in quotes)
            assert len(marks) <= sum(map(len, quotes))


@pytest.mark.parametrize(("cik", "is_offered"), [(HOSTILE, True), (LARKMOOR, False)])
def test_only_a_company_on_edgar_is_offered_the_secs_copy(reader, cik, is_offered):
    cited = next(iter(reader.db.run(research.report, cik).claims())).citations[0]
    link = urlsplit(links.citation(cik, cited))
    folder = f"https://www.sec.gov/Archives/edgar/data/{cik}/{cited.accession.replace('-', '')}/"

    for url in (f"{link.path}/passage?{link.query}", link.path, f"/companies/{cik}/filings"):
        outside = reader.page(url).xpath("//a[@class='outside']/@href")
        assert any(each.startswith(folder) for each in outside) == is_offered, url
    assert (reader.get(f"/api{link.path}").json()["url"] is not None) == is_offered


def test_an_invented_company_cannot_be_checked_on_edgar(admin):
    assert "Check EDGAR" in said(admin.page("/companies/SPD/status"), "//body")
    assert "Check EDGAR" not in said(admin.page("/companies/XMPLA/status"), "//body")


def test_each_checked_figure_has_a_tick_with_its_fact_or_working(reader):
    page = reader.page("/companies/XMPLA")
    report = reader.db.run(research.report, LARKMOOR)
    ticks = page.find_class("tick")
    workings = {said(t): said(page.get_element_by_id(t.get("popovertarget"))) for t in ticks[:2]}

    assert len(ticks) == sum(len(claim.ticks) for claim in report.claims())
    assert workings["$323.1 million"].startswith(TickKind.TAGGED.in_words)
    assert workings["6.0%"].startswith("Derived")
    assert "323,100,000 ÷ 304,900,000" in workings["6.0%"]


def test_a_citation_still_opens_the_same_text_after_the_filing_is_parsed_again(admin):
    report = admin.db.run(research.report, LARKMOOR)
    cited = next(claim for claim in report.claims() if not claim.is_from_xbrl).citations[0]
    other = admin.db.run(filings.filings_of, HOSTILE)[0].parse_id

    admin.page(links.block(LARKMOOR, cited.accession, other, 5), 404)
    update = "UPDATE filings SET parse_id = %s WHERE accession = %s"
    admin.db.run(psycopg.Connection.execute, update, [other, cited.accession])
    page = admin.page(links.citation(LARKMOOR, cited))

    assert page.findtext(".//mark") == cited.quote
    assert "as it was read when the citation was made" in said(page)


def test_the_reader_has_every_block_with_a_link_and_lists_the_items(reader):
    filing = reader.db.run(filings.filing, ANNUAL_2025)
    parsed = reader.db.run(parses.load, filing.parse_id)
    page = reader.page(links.filing(filing))

    for block in parsed.blocks:
        shown = page.get_element_by_id(f"b{block.id}")
        assert shown.find_class("anchor")[0].get("href").endswith(f"#b{block.id}")
        assert all(piece in shown.text_content() for piece in block.text.split(" | "))
    [risks] = page.xpath("//nav//a[span='1A']/@href")
    assert said(page.get_element_by_id(risks[1:])) == "Item 1A. Risk Factors"


def test_the_queries_of_a_page_do_not_grow_with_the_filings_or_the_claims(reader, monkeypatch):
    asked, execute = [], psycopg.Cursor.execute
    monkeypatch.setattr(
        psycopg.Cursor, "execute", lambda *args, **named: asked.append(1) or execute(*args, **named)
    )

    def queries(company):
        financial_queries._read.cache_clear()
        asked.clear()
        reader.page(f"/companies/{company}")
        return len(asked)

    queries("SPD")  # a new connection asks one of its own
    assert 0 < queries("XMPLA") == queries("SPD")


def test_a_company_with_nothing_read_says_so_on_every_tab(db):
    db.run(companies.add, Company(7, "Blank Inc."))
    visitor = Visitor(db)
    sayings = {
        "": "There is no research yet.",
        "/changes": "No annual or quarterly report has been read yet",
        "/financials": "no annual XBRL figures",
        "/filings": "No filing is listed yet",
        "/questions": "Nothing has been asked",
    }
    for tab, saying in sayings.items():
        assert saying in said(visitor.page(f"/companies/7{tab}"), "//main")


def test_a_filing_that_could_not_be_read_is_a_gap_on_the_page_and_the_timeline(db, edgar):
    edgar.register(1234, "Example Corp", "EXM")
    missing = edgar.file(1234, "10-K", "2024-02-15", "2023-12-31")
    edgar.file_annual(1234, 2024)
    db.run(companies.add, Company(1234, "Example Corp"))
    visitor = Visitor(db).sign_in()
    visitor.press(visitor.page("/companies/1234"), "Research it now")
    work(db, edgar)

    page = visitor.page("/companies/EXM")

    assert page.xpath("//*[@class='notice warn']/a/@href") == ["#gaps"]
    assert "10-K for the period ended 2023-12-31" in said(page, "//section[h2='Gaps']")
    assert "could not be read" in said(page, "//section[h2='Timeline']")
    assert "It could not be read" in said(visitor.page(f"/companies/EXM/filings/{missing}"))
