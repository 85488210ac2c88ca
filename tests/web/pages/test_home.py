from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.pipeline import client_of, work
from tests.support.site import ANNUAL_2024, HOSTILE, LARKMOOR, Visitor, said
from tieout.changes import store as changes
from tieout.filings import companies, watchlist
from tieout.filings.models import Company


@pytest.fixture
def newcomer(db, edgar):
    """Signed in to an empty store, with one company on EDGAR."""
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file_annual(1234, 2024)
    with closing(client_of(edgar)) as client:
        yield Visitor(db, edgar=client).sign_in()


def test_the_watchlist_is_ranked_by_the_share_that_changed(reader):
    latest = reader.db.run(changes.latest_summaries, [HOSTILE, LARKMOOR])
    assert latest[HOSTILE].share > latest[LARKMOOR].share

    first, second = reader.page("/").xpath("//table//tbody/tr")

    assert said(first).startswith("SPD")
    assert "A lawsuit over" in said(first)
    assert said(first).endswith(f"{latest[HOSTILE].share:.0%}")
    assert said(second).startswith("XMPLA")
    assert "Material weakness" in said(second)


@pytest.mark.parametrize("typed", ["xmpla", " $XMPLA ", "0009900101"])
def test_a_ticker_or_cik_leads_straight_to_the_company(reader, typed):
    assert reader.get("/find", params={"q": typed}).url.path == f"/companies/{LARKMOOR}"


@pytest.mark.parametrize(
    ("typed", "found"),
    [("water sys", "XMPLA Larkmoor"), ("XM", "XMPLA"), ("shov", "formerly Shovel")],
)
def test_part_of_a_ticker_name_or_former_name_finds_it(reader, typed, found):
    assert found in said(reader.page("/find", q=typed), "//main//li[1]")


def test_an_added_company_shows_its_progress_and_then_its_research(newcomer, edgar):
    page = newcomer.press(newcomer.page("/"), "Add a company", company="exm")

    assert "no worker serves company_ingestion" in said(page, "//*[@id='progress']")
    assert "Reading filings 0 of 1" in said(page)
    [live] = page.xpath("//*[@id='progress']/@data-live")

    work(newcomer.db, edgar)

    assert newcomer.page(live).xpath("//*[@id='progress'][@data-reload][not(@data-live)]")
    assert "makes and sells garden tools" in said(newcomer.page("/companies/EXM"))


def test_a_mistyped_ticker_adds_nothing_and_offers_the_right_one(newcomer):
    page = newcomer.press(newcomer.page("/"), "Add a company", 404, company="EXN")

    assert "No company has the ticker EXN" in said(page)
    assert newcomer.db.run(watchlist.watched) == []
    newcomer.press(page, "Add EXM")
    assert newcomer.db.run(watchlist.watched) == [1234]


def test_an_unfollowed_company_stays_in_the_store(admin):
    page = admin.press(admin.page("/companies/SPD"), "Unfollow")

    assert "SPD" in said(admin.page("/"), "//section[h2='Also in the store']")
    admin.press(page, "Follow")
    assert admin.db.run(watchlist.watched) == [LARKMOOR, HOSTILE]


@pytest.fixture
def crowded(admin):
    """With 120 more companies, of which 60 are followed."""
    for cik in range(1000, 1120):
        admin.db.run(companies.add, Company(cik, f"Filer {cik}", (f"F{cik}",)))
    admin.db.run(watchlist.add, range(1000, 1060))
    return admin


def test_the_watchlist_and_the_rest_are_paged_apart(crowded):
    def symbols(page, part):
        return page.xpath(f"//*[@id='{part}' or @aria-labelledby='{part}']//tbody/tr/th/a/b/text()")

    first = crowded.page("/")
    second = crowded.page(first.xpath("//*[@id='watched']//a[@rel='next']/@href")[0])

    assert len(symbols(first, "watched")) == 50
    followed = ["SPD", "XMPLA", *(f"F{cik}" for cik in range(1000, 1060))]
    assert symbols(first, "watched") + symbols(second, "watched") == followed
    assert symbols(first, "others") == symbols(second, "others")
    assert not second.xpath("//*[@id='watched']//a[@rel='next']")


def test_a_program_gets_every_company_at_once_or_by_following_the_pages(crowded):
    whole = crowded.get("/api/companies").json()
    paged, address = [], "/api/companies?limit=61"
    while address:
        reply = crowded.get(address).json()
        paged.append(reply["companies"])
        address = reply["next"]

    assert (len(whole["companies"]), whole["next"]) == (122, None)
    assert paged == [whole["companies"][:61], whole["companies"][61:]]


def test_a_company_is_ranked_by_its_latest_report_in_whatever_order_they_were_compared(admin):
    older = admin.db.run(changes.comparison, LARKMOOR, ANNUAL_2024)
    items = tuple(
        replace(item, changed_words=10**6, words=10**6) for item in older.comparison.items
    )
    rewritten = replace(older.comparison, items=items)
    assert rewritten.share == 1

    admin.db.run(changes.save, older.filing, "again", older.earlier, rewritten)

    assert [it["cik"] for it in admin.get("/api/companies").json()["companies"]] == [
        HOSTILE,
        LARKMOOR,
    ]
