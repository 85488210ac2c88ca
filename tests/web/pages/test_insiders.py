import datetime
from contextlib import closing

import pytest
from lxml import etree

from tests.support.edgar import fake_edgar
from tests.support.ownership import ISSUER, file, form, purchase, row
from tests.support.pipeline import work
from tests.support.site import MARKUP, Visitor, rows, said
from tieout.db import Database
from tieout.filings.models import Company
from tieout.mcp.insiders import insiders as insiders_tool
from tieout.pipeline import schedule
from tieout.queries.service import Queries

TAB = f"/companies/{ISSUER}/insiders"


@pytest.fixture(scope="module")
def site(new_store):
    with closing(Database(new_store())) as db, fake_edgar() as edgar:
        edgar.register(ISSUER, "Example Corp", "EXM")
        edgar.file_annual(ISSUER, 2024)
        for day, owner in enumerate(("Doe Jane", "Roe Sam", MARKUP), 12):
            file(edgar, purchase(owner, f"2025-05-{day}"))
        file(edgar, form(row("F", 400), row("S", 1000, 20), owners=["Loe Kim"], plan=1))
        db.run(schedule.follow, [Company(ISSUER, "Example Corp")])
        work(db, edgar)
        with Visitor(db) as visitor:
            yield visitor


def test_the_tab_flags_the_cluster_and_charts_buying_against_selling(site):
    page = site.page(TAB, as_of="2025-06-30")

    assert "3 insiders bought $150,000" in said(page, "//*[@aria-label='Clusters of buys']")
    assert [title.text for title in page.xpath("(//figure)[2]//rect/title")] == [
        "Open-market purchase, 2025-04-01 to 2025-06-30: $150,000",
        "10b5-1 plan sale, 2025-04-01 to 2025-06-30: -$20,000",
    ]
    assert page.xpath("(//figure)[2]//text[@text-anchor='middle']/text()") == ["Q2 2025"]
    assert ["Net open-market buying", "14,000", "$130,000", "14,000", "$130,000"] in rows(page)
    assert MARKUP in said(page)


def test_pay_is_listed_only_when_asked_for(site):
    def kinds(**query):
        return said(site.page(TAB, **query), "//table[@class='data stacked']//td[3]")

    assert "Withheld for tax" not in kinds()
    assert "Withheld for tax" in kinds(all=1)


def test_a_citation_opens_its_row(site):
    link = site.page(TAB, as_of="2025-06-30").xpath("//a[@class='cite']/@href")[0]
    opened = site.page(link)
    assert "Acquired" in said(opened, f"//*[@id='{link.rpartition('#')[2]}']")


def test_before_any_filing_the_tab_says_so(site):
    assert "No Form 3, 4 or 5 of Example Corp" in said(site.page(TAB, as_of="2020-01-01"))


def test_the_feed_has_what_insiders_chose_and_names_the_cluster(site):
    feed = etree.fromstring(site.get("/feed.atom").content)
    assert [title.text for title in feed.iterfind("{*}entry/{*}title")][:-1] == [
        "EXM Form 4: Cluster of insider buys",
        "EXM Form 4: Open-market purchase by Roe Sam",
        "EXM Form 4: Open-market purchase by Doe Jane",
    ]


def test_the_route_and_the_tool_give_the_same_totals(site):
    served = site.get("/api/companies/EXM/insiders", params={"as_of": "2025-06-30"}).json()
    as_of = datetime.date(2025, 6, 30)
    told = insiders_tool(Queries(site.db), "EXM", "kim loe", as_of).model_dump(mode="json")

    assert served["periods"] == told["periods"]
    assert served["periods"][0]["net"]["value"] == "130000"
    assert [(trade["kind"], trade["share_of_holding"]) for trade in told["trades"]] == [
        ("planned_sale", "0.100000")
    ]
