import csv
import json
from datetime import date

import openpyxl
import pytest

from tests.support.earnings import CIK, file_release
from tests.support.market import MARKET, Filer, quarterly, values, zips
from tests.support.pipeline import work
from tests.support.site import MARKUP, Visitor, rows, said
from tieout.filings import companies, watchlist
from tieout.filings.models import Company
from tieout.financials import store as financials
from tieout.financials.tasks import store_standard_values
from tieout.market import wording
from tieout.market.loading import bulk
from tieout.mcp import market as tools
from tieout.pipeline.company import IngestCompany
from tieout.queries.market import MarketQueries
from tieout.queries.research import ResearchQueries
from tieout.render.markdown import report_markdown
from tieout.research import store as research
from tieout.research.report.models import Report


def test_a_load_from_edgar_and_a_screen(tieout, edgar, store_url, tmp_path):
    for path, file in zip((bulk.FACTS, bulk.SUBMISSIONS), zips(tmp_path, MARKET), strict=True):
        edgar.files[f"/{path}"] = file.read_bytes()
    variables = edgar.env | {"TIEOUT_DATABASE_URL": store_url}
    assert "figures for 7 companies" in tieout("market", "load", **variables).stdout
    assert edgar.documents_fetched == []
    shown = ("--show", "revenue", "--show", "net_margin > 0", "--show", "inventory")
    file = tmp_path / "found.csv"
    printed = tieout("screen", "net_margin > 15%", *shown, "--json", "--out", file, **variables)
    [row] = json.loads(printed.stdout)["rows"]
    assert (row["cik"], row["ticker"], row["name"]) == (1, "GROW", "Grow Corp")
    assert row["values"] == {"revenue": "860", "net_margin > 0": True, "inventory": None}
    [saved] = csv.DictReader(file.read_text("utf-8-sig").splitlines())
    assert (saved["revenue"], saved["period_end"]) == ("860", "2025-06-30")


def test_compare_fetches_companies_that_are_not_stored(tieout, edgar, store_url, tmp_path):
    for filer in MARKET[:2]:
        edgar.register(filer.cik, f"{filer.ticker} Corp", filer.ticker)
        edgar.files[f"/api/xbrl/companyfacts/CIK{filer.cik:010d}.json"] = filer.facts_json()
    variables = edgar.env | {"TIEOUT_DATABASE_URL": store_url}
    printed = " ".join(
        tieout("compare", "grow", "FLAT", "--show", "revenue", **variables).stdout.split()
    )
    assert (
        "GROW GROW Corp 2025-06-30 $860 #1 FLAT FLAT Corp 2025-06-30 $800 #2 Median $830" in printed
    )
    edgar.requests.clear()
    tieout("compare", "GROW", "FLAT", "--out", tmp_path / "peers.xlsx", **variables)
    assert openpyxl.load_workbook(tmp_path / "peers.xlsx")["Peers"]["I2"].value == 860
    assert edgar.requests == []


@pytest.fixture
def researched(db):
    def store(cik, name, facts):
        db.run(companies.save, Company(cik, name, (f"R{cik}",)))
        db.run(financials.save_company_facts, cik, facts)
        db.run(store_standard_values(cik, db).save)

    return store


def test_the_watchlist_is_screened_with_no_load_and_stays_current(db, researched):
    read = MarketQueries(db)
    for cik in (1, 2):
        researched(cik, "Stored", quarterly(2022, 8, growth=10))
    researched(3, "No figures", [])
    db.run(watchlist.add, [1, 3])
    assert (read.screen("revenue > 0", watchlist=True).without_figures, read.peers(1)) == (1, None)
    assert values(read.screen("revenue > 0", watchlist=True)) == {"R1": [620]}
    researched(1, "Stored", quarterly(2022, 9, growth=10))
    assert values(read.screen("revenue > 0", watchlist=True)) == {"R1": [660]}
    assert not read.screen("revenue > 0").is_whole_market


def test_a_release_gives_the_newest_quarter_until_its_report_comes(db, edgar, researched):
    edgar.register(CIK, "Example Corp", "EXM")
    edgar.file_annual(CIK, 2024)
    file_release(edgar)
    db.run(companies.add, Company(CIK, "Example Corp"))
    work(db, edgar, IngestCompany(CIK, 2), types=("company_ingestion", "filing_ingestion"))
    books = {"sales": 1000 * 10**6, "margin": 0.205}
    researched(CIK, "Example Corp", quarterly(2023, 9, **books))
    read = MarketQueries(db)

    def seen(table):
        [row] = table.rows
        return str(row.period_end), row.is_from_release, row.amounts[0].value / 10**6

    released, reported = ("2025-06-30", True, 4200), ("2025-03-31", False, 4000)
    assert seen(found := read.screen("revenue > 0")) == released
    assert "From an earnings release, ahead of its report: R1234." in wording.screen_notes(found)
    assert seen(read.compare(CIK, show=["revenue"]).comparison) == released
    assert read.working(CIK, "revenue").sources[-1].is_from_release
    assert "Jun 30, 2025 Release" in said(Visitor(db).page("/screen", condition="revenue > 0"))
    assert seen(read.screen("revenue > 0", as_of=date(2025, 7, 24))) == reported
    # It has no balance sheet.
    assert seen(read.screen("revenue > 0 and total_assets > 0")) == reported
    assert seen(read.compare(CIK, show=["revenue", "total_assets"]).comparison) == reported

    researched(CIK, "Example Corp", quarterly(2023, 10, **books))
    assert seen(read.screen("revenue > 0")) == ("2025-06-30", False, 4000)


def test_changed_text_flags_and_notices_of_a_researched_company_are_screened(db, edgar, researched):
    edgar.register(1, "Spade Corp", "SPD")
    edgar.file_annual(1, 2023)
    doubt = (
        "These conditions raise substantial doubt about our ability to continue as a going concern."
    )
    edgar.file_annual(1, 2024, doubt)
    edgar.file(1, "NT 10-K", "2025-02-01", "2024-12-31")
    db.run(companies.add, Company(1, "Spade Corp"))
    work(
        db,
        edgar,
        IngestCompany(1, 2),
        types=("company_ingestion", "filing_ingestion", "filing_diff"),
    )
    for cik in (1, 2):
        researched(cik, "Spade Corp", quarterly(2023, 8))
    read, show = MarketQueries(db), ["going_concern", "flags", "material_weakness", "late_filings"]
    found = read.screen("0 < text_changed < 0.5", show=show)
    assert (values(found), found.lacking_by_term) == ({"R1": [1, 1, 0, 1]}, (("text_changed", 1),))
    assert [each.filed for each in read.working(1, "going_concern").cited] == [date(2025, 2, 15)]
    assert read.screen("going_concern == 1", as_of=date(2025, 2, 14)).matched == 0


def test_a_screens_address_repeats_it_and_each_value_opens_its_filing(market_db):
    site = Visitor(market_db)
    asked = {"condition": "net_margin > 0.15", "show": "revenue; net_margin", "as_of": "2025-07-29"}
    page = site.page("/screen", **asked, sort="", industry="")
    assert rows(page)[1] == ["GROW Grow Corp", "Mar 31, 2025", "$820", "20.0%"]
    working = site.page(page.xpath("//a[@data-panel]/@href")[0])
    assert "$190 + $200 + $210 + $220 = $820" in said(working, "//*[@id='source']")
    assert any("/edgar/data/1/000000000125000430/" in href for href in working.xpath("//a/@href"))
    assert "Grow Corp,GROW" in site.get(page.xpath("//a[.='CSV']/@href")[0]).text
    assert site.get("/api/screen", params=asked).json()["rows"][0]["values"]["revenue"] == "820"
    mistake = site.page("/screen", 400, condition="revenu > 1")
    assert "Did you mean revenue?" in said(mistake, "//*[@role='alert']")


def test_a_columns_head_sorts_the_screen_and_a_name_leads_to_following_it(market_db):
    site = Visitor(market_db).sign_in()
    page = site.page("/screen", condition="revenue > 0", show="net_margin", annual=1)
    largest = site.page(page.xpath("//th/a[.='Net margin']/@href")[0])
    smallest = site.page(largest.xpath("//th[@aria-sort='descending']/a/@href")[0])

    margins = [float(row[2].rstrip("%")) for row in rows(largest)[1:]]
    assert margins == sorted(margins, reverse=True)
    assert [float(row[2].rstrip("%")) for row in rows(smallest)[1:]] == margins[::-1] != margins
    working = site.page(largest.xpath("//a[@data-panel]/@href")[0])
    assert "FY" in said(working, "//*[@id='source']/p[@class='eyebrow']")
    assert "Follow and research it" in said(site.page(largest.xpath("//tbody//th/a/@href")[0]))


def test_the_peers_tab_has_a_chart_and_the_signs(db, market_of, researched):
    researched(2, "Flat Corp", [])
    market_of(*MARKET[:3], Filer(8, MARKUP, quarterly(2022, 14, sales=1)))
    page = Visitor(db).page("/companies/2/peers")
    assert not page.xpath("//main//script | //main//img")
    assert rows(page)[1][:3] == ["FLAT Flat Corp", "Jun 30, 2025", "$800#2"]
    assert [bar.findtext("text") for bar in page.xpath("(//figure)[1]//a")][:3] == [
        "GROW",
        "FLAT",
        "JAN",
    ]
    assert rows(page.get_element_by_id("signs"))[1][:3] == ["Late filings Look", "1", "1 of 4"]


def test_a_report_gains_its_peers_when_it_is_read(db, market_of):
    market_of(*(Filer(cik, f"P{cik}", quarterly(2022, 8, growth=cik)) for cik in (1, 2, 3)))
    company = Company(cik=1, name="Spade Corp")
    db.run(companies.save, company)
    db.run(research.publish, Report(company, "", (), (), None, (), ()), "sources")

    printed = report_markdown(ResearchQueries(db).research(1))

    assert "## Peers" in printed
    assert "\n| P2 | " in printed
    assert "\n| Median | " in printed
    assert "P2: Form 10-K filed 2024-" in printed


def test_the_tools_give_the_commands_shapes(read):
    assert [row.ticker for row in tools.screen(read, "revenue_growth > 0", limit=1).rows] == [
        "GROW"
    ]
    assert [sign.label for sign in read.peers("FLAT").raised] == ["Late filings"]
    assert tools.compare(read, ["FLAT"], ["revenue"]).medians == {"revenue": 800}
