from datetime import date

from lxml import etree

from tests.support import other_forms
from tests.support.earnings import income_statement
from tests.support.figures import release
from tests.support.ownership import form, purchase, row
from tests.support.site import Visitor, said
from tests.support.stored import ACME, store_filing
from tieout.filings import companies, watchlist
from tieout.filings.store import mark_announced
from tieout.financials.earnings import store as earnings
from tieout.parsing import parse
from tieout.web.routes import feed
from tieout.web.views.updates import SeenUpdates, Update

NEW = "//section[@aria-labelledby='unread']/ol/li"


def following_acme(db):
    db.run(companies.add, ACME)
    db.run(watchlist.add, [ACME.cik])
    return Visitor(db)


def issue(db, parsed, month):
    filing = db.run(store_filing, parsed, ACME, None, date(2025, month, 25))
    db.run(earnings.save, filing, earnings.read(filing, parsed))


def trade(db, content, day):
    db.run(store_filing, parse(content), ACME, f"0000000001-25-0000{day}", date(2025, 5, day))


def test_a_new_release_is_set_against_its_guidance(db):
    visitor = following_acme(db)
    outlook = (
        "We expect second-quarter revenue of $1.10 billion to $1.15 billion.",
        "We expect 2025 EPS of $9.00 to $9.50.",
    )
    issue(db, release(*outlook, income_statement(quarter=1), quarter=1), month=4)
    assert not visitor.page("/").xpath(NEW)

    issue(db, release("We now expect 2025 EPS of $9.60 to $9.90.", income_statement()), month=7)

    [update] = visitor.page("/").xpath(NEW)
    assert "revenue of $1.20 billion" in said(update)
    assert "above by $50.0 million" in said(update)
    assert "$9.60 to $9.90, raised" in said(update)
    revenue = visitor.page(update.find_class("figure")[0].get("href"))
    assert "1,200" in said(revenue, "//td[@class='marked']")


def test_insider_buying_is_new_until_it_is_marked_as_seen_and_selling_never_is(db):
    visitor = following_acme(db)
    visitor.page("/")
    trade(db, purchase("Doe Jane", issuer=ACME.cik), 15)
    trade(db, form(row("S", 1000), owners=["Loe Kim"], issuer=ACME.cik), 16)

    visitor.page("/")
    page = visitor.page("/")
    [update] = page.xpath(NEW)
    assert "Doe Jane (Director) bought 5,000 shares" in said(update)

    trade(db, purchase("Roe Sam", issuer=ACME.cik), 14)
    after = visitor.page(page.xpath("//a[text()='Mark as seen']/@href")[0])
    assert ["Roe Sam" in said(each) for each in after.xpath(NEW)] == [True]


def test_a_letter_is_news_on_the_day_that_it_is_published_however_old_its_date(db, monkeypatch):
    monkeypatch.setattr(feed, "_ENTRIES", 1)
    visitor = following_acme(db)
    issue(db, release(income_statement()), month=7)
    visitor.page("/")
    accession = "0000000000-24-003505"
    text = other_forms.extract("April 2, 2024", other_forms.QUESTIONS)
    letter = parse(other_forms.staff_letter(accession, "2024-04-02", text))
    db.run(mark_announced, [db.run(store_filing, letter, ACME, accession, date(2024, 4, 2))])

    [update] = visitor.page("/").xpath(NEW)
    [entry] = etree.fromstring(visitor.get("/feed.atom").content).iterfind("{*}entry")

    assert "SEC letter It is dated Apr 2, 2024." in said(update)
    assert entry.findtext("{*}title") == "ACME UPLOAD: SEC letter"
    assert "Please quantify each cause." in said(visitor.page(entry.find("{*}link").get("href")))


def test_what_one_visit_showed_is_not_new_at_the_next(db):
    visitor = following_acme(db)
    visitor.page("/")
    trade(db, purchase("Doe Jane", issuer=ACME.cik), 15)
    assert visitor.page("/").xpath(NEW)

    visitor.cookies.delete("tieout-seen-0")  # it lapses after half an hour away

    assert not visitor.page("/").xpath(NEW)


def test_an_old_filing_that_moves_up_into_the_list_is_not_new():
    days = [date(2025, 1, day) for day in range(31, 0, -1)]
    *shown, hidden = (Update(company=ACME, day=day, accession=str(day)) for day in days)
    seen = SeenUpdates.read(str(SeenUpdates.of(shown)))

    assert hidden in seen
    assert Update(company=ACME, day=days[5], accession="read late") not in seen
    assert SeenUpdates.read("<script>") is None
