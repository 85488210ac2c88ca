"""Filings go from a loopback EDGAR through the queue to comparisons and research."""

from itertools import permutations

import pytest

from tests.support.changes import (
    BUSINESS,
    NO_CHANGES,
    RIVALS,
    SUPPLY,
    TARIFFS,
    WEATHER,
    annual,
    discussion,
    quarterly,
    reported,
    risks,
    statuses,
)
from tests.support.documents import heading, item
from tests.support.pipeline import work
from tieout.changes import latest, store, tasks
from tieout.changes.timeline import timeline
from tieout.filings import companies
from tieout.filings.store import filings_of
from tieout.pipeline import flow
from tieout.pipeline.company import IngestCompany
from tieout.research import store as research

CIK = 1234
TARIFF_RISK = "New tariffs on steel have raised our costs."
REASON = "We are filing this Amendment No. 1 to correct the growth in net sales."
UP_TO_COMPARING = (*flow.INGESTING.types, *flow.COMPARING.types)


def growth(percent):
    return f"Net sales increased {percent}% due to higher demand for spades in Germany."


class Filer:
    def __init__(self, db, edgar):
        self.db, self.edgar = db, edgar
        edgar.register(CIK, "Example Corp", "EXM")

    def annual(self, year, *more_risks, filed="02-15", **cover):
        parts = BUSINESS, risks(*SUPPLY, *RIVALS, *more_risks), discussion(growth(12))
        content = annual(year, *parts, **cover)
        return self.edgar.file(CIK, "10-K", f"{year + 1}-{filed}", f"{year}-12-31", content)

    def amendment(self, year, *parts):
        content = annual(year, *parts, form="10-K/A")
        return self.edgar.file(CIK, "10-K/A", f"{year + 1}-04-20", f"{year}-12-31", content)

    def quarter(self, period_end, percent, *stated):
        content = quarterly(period_end, growth(percent), risks(*stated))
        return self.edgar.file(CIK, "10-Q", period_end, period_end, content)

    def research(self):
        work(self.db, self.edgar, IngestCompany(CIK))
        return self.db.run(research.report, CIK).pieces

    def compare(self, accession=None):
        work(self.db, self.edgar, IngestCompany(CIK, accession=accession), types=UP_TO_COMPARING)

    def changes_in(self, accession):
        return self.db.run(store.comparison, CIK, accession).comparison


@pytest.fixture
def filer(db, edgar):
    return Filer(db, edgar)


def said(pieces, stage=""):
    return " ".join(claim.text for p in pieces if stage in p.stage for claim in p.claims)


@pytest.mark.parametrize(
    "order",
    [
        pytest.param(order, marks=() if order == (3, 2, 1, 0) else pytest.mark.slow, id=str(order))
        for order in permutations(range(4))
    ],
)
def test_every_order_of_arrival_gives_the_same_comparisons(filer, order):
    first, amended, second, quarter = filed = [
        filer.annual(2022),
        filer.amendment(2022, REASON, discussion(growth(9))),
        filer.annual(2023, *WEATHER),
        filer.quarter("2024-03-31", 5, *TARIFFS),
    ]

    for index in order:
        filer.compare(filed[index])

    earlier = {each.accession: each.earlier for each in filer.db.run(store.summaries, CIK)}
    assert earlier == {first: (), amended: (first,), second: (first, amended), quarter: (second,)}
    assert reported(filer.changes_in(amended)) == [("figures", growth(12), growth(9))]
    assert ("figures", growth(9), growth(12)) in reported(filer.changes_in(second))
    assert statuses(filer.changes_in(quarter)) == {TARIFF_RISK: "new"}


def test_each_item_of_a_10q_is_compared_with_where_it_was_last_stated(filer):
    filer.annual(2023, *WEATHER)
    filer.quarter("2024-03-31", 5, *TARIFFS)
    second = filer.quarter("2024-06-30", 6, NO_CHANGES)
    raised = TARIFFS[1].replace("25%", "50%")
    third = filer.quarter("2024-09-30", 7, TARIFFS[0], raised, *SUPPLY)

    filer.compare()

    assert reported(filer.changes_in(second)) == [("figures", growth(5), growth(6))]
    assert set(reported(filer.changes_in(third))) == {
        ("figures", TARIFFS[1], raised),
        ("figures", growth(6), growth(7)),
    }


def test_new_and_removed_topics_get_cited_summaries(filer):
    old, new = filer.annual(2023, *WEATHER), filer.annual(2024, *TARIFFS)

    summaries = [piece for piece in filer.research() if piece.topic_key]

    cited = {
        piece.topic_key: {each.accession for claim in piece.claims for each in claim.citations}
        for piece in summaries
    }
    topics = filer.changes_in(new).topics
    assert {topic.status: cited[topic.key] for topic in topics} == {"new": {new}, "removed": {old}}


def test_research_that_rested_on_an_amended_item_is_made_again(filer):
    filer.annual(2024)
    assert growth(12) in said(filer.research(), "l3")
    amended = filer.amendment(2024, REASON, discussion(growth(9)))

    company_level = said(filer.research(), "l3")

    assert growth(9) in company_level
    assert growth(12) not in company_level
    assert "steel" in company_level
    assert filer.changes_in(amended).amendment_reason.text == REASON


@pytest.mark.slow
@pytest.mark.parametrize(
    "only",
    [
        item("11", "Executive Compensation", "Our chief executive was paid $900,000 in salary."),
        item("15", "Exhibits", "Exhibit 23, the consent of our auditor, is filed herewith."),
    ],
    ids=["Part III", "exhibits"],
)
def test_an_amendment_of_part_iii_or_exhibits_removes_nothing(filer, only):
    filer.annual(2023)
    original = filer.annual(2024, *TARIFFS)
    before = said(filer.research(), "l3")
    amended = filer.amendment(2024, "This Amendment supplies what was omitted.", only)

    assert said(filer.research(), "l3") == before != ""
    assert "removed" not in [kind for kind, _, _ in reported(filer.changes_in(amended))]
    assert statuses(filer.changes_in(original))[TARIFF_RISK] == "new"


@pytest.mark.parametrize("is_copy_first", [False, True])
def test_a_document_filed_twice_is_stored_and_compared_once(filer, conn, is_copy_first):
    prior = filer.annual(2023)
    twice = [filer.annual(2024, *TARIFFS), filer.annual(2024, *TARIFFS, filed="02-16")]

    for accession in (prior, *(reversed(twice) if is_copy_first else twice)):
        filer.compare(accession)

    assert [each.state for each in filings_of(conn, CIK)] == ["stored", "stored", "duplicate"]
    assert [each.accession for each in store.summaries(conn, CIK)] == [prior, twice[0]]
    assert conn.execute("SELECT count(*) FROM parses").fetchone() == (2,)
    asked = latest.comparison_of(filer.db, companies.company(conn, CIK), accession=twice[1])
    assert asked.filing.accession == twice[0]


@pytest.mark.slow
def test_a_filing_for_two_registrants_is_fetched_and_stored_once(filer, edgar, conn):
    accession = filer.annual(2024)
    edgar.register(5678, "Example Finance LLC")
    edgar.file(5678, "10-K", "2025-02-15", "2024-12-31", accession=accession)
    parent = filer.research()

    work(filer.db, edgar, IngestCompany(5678))

    assert said(research.report(conn, 5678).pieces, "l1") == said(parent, "l1") != ""
    assert len(edgar.documents_fetched) == 1
    assert conn.execute("SELECT count(*) FROM parses").fetchone() == (1,)


def test_a_renamed_company_stays_one_with_the_change_on_its_timeline(filer, edgar, conn):
    filer.annual(2023, TradingSymbol="EXM")
    filer.compare()
    listed = edgar.filers[CIK]
    listed.name, listed.tickers = "Verdant Tools Inc", ["VRD"]
    listed.former_names = [{"name": "Example Corp", "to": "2024-10-28T00:00:00.000Z"}]
    renamed = filer.annual(2024, *TARIFFS, company=listed.name, TradingSymbol="VRD")

    filer.compare()

    (company,) = {companies.find(conn, typed) for typed in ("EXM", "VRD", "Example Corp")}
    assert statuses(filer.changes_in(renamed)) == {TARIFF_RISK: "new"}
    events = {entry.text: str(entry.day) for entry in timeline(conn, company) if not entry.filing}
    assert events == {
        "Changed its name from Example Corp to Verdant Tools Inc": "2024-10-28",
        "Stopped using the ticker EXM; it trades as VRD": "2025-02-15",
    }


def test_a_risk_is_followed_back_through_a_new_heading_to_its_first_appearance(filer, conn):
    body = (*WEATHER[1:], "Drought has the same effect on sales of hoes and rakes.")
    filer.annual(2021)
    introduced = filer.annual(2022, WEATHER[0], *body)
    filer.annual(2023, WEATHER[0], *body)
    renamed = filer.annual(2024, heading("Bad weather would reduce demand for our tools."), *body)
    filer.compare()

    history = store.history(conn, CIK, filer.changes_in(renamed).topics[0].key)

    assert (history.first_seen.accession, history.is_first_ever) == (introduced, True)
    assert [each.topic.status for each in history.appearances] == ["new", "unchanged", "reworded"]


ABROAD = (
    "We conduct our business from offices in eleven countries on three continents.",
    "Our handles are turned, varnished and packed by contractors outside the United States.",
)
PERILS = (
    "The global nature of that work exposes us to many perils, among them embargoes, seizures, "
    "strikes at ports, shifting customs rules, unrest, epidemics, piracy, controls on capital, "
    "weak protection of patents, slow courts, unfamiliar labour codes, corruption among officials, "
    "blackouts, blockades, earthquakes, typhoons and sudden levies on exports of timber or resin."
)
ECONOMY = (
    "A recession would lead households to put off replacing worn spades and shears.",
    "Inflation raises our wages and freight bills faster than we can raise prices.",
    "Distributors that cannot borrow may delay or default on what they owe us.",
    "Higher interest rates slow the building of houses, and so of new gardens.",
)
GLOBAL_RISK = "International operations could harm our results."


def test_a_risk_cut_out_of_another_is_not_new_and_goes_back_as_far(filer, conn):
    economy = heading("Economic and foreign conditions may hurt us.")
    filer.annual(2020)
    introduced = filer.annual(2021, economy, *ABROAD, *ECONOMY)
    filer.annual(2022, economy, *ABROAD, *ECONOMY)
    split = filer.annual(2023, economy, *ECONOMY, heading(GLOBAL_RISK), *ABROAD, PERILS)
    filer.compare()
    topics = {topic.title: topic for topic in filer.changes_in(split).topics}

    history = store.history(conn, CIK, topics[GLOBAL_RISK].key)
    origin = store.history(conn, CIK, topics[GLOBAL_RISK].split_from)

    assert (history.first_seen.accession, history.is_first_ever) == (introduced, True)
    assert [each.topic.status for each in history.appearances] == ["new", "unchanged", "expanded"]
    assert GLOBAL_RISK not in [each.topic.title for each in origin.appearances]


def test_a_risk_that_keeps_its_sentences_under_an_unlike_heading_is_renamed(filer):
    filer.annual(2023, heading("We are not only an American firm."), *ABROAD)
    more = PERILS[:-1] + ", " + ", ".join(f"hazard {a}{b}x" for a in "bcdfg" for b in "aeiou") + "."
    renamed = filer.annual(2024, heading(GLOBAL_RISK), *ABROAD, more)
    filer.compare()

    assert statuses(filer.changes_in(renamed)) == {GLOBAL_RISK: "expanded"}


def test_a_new_risk_that_borrows_one_sentence_is_still_new(filer):
    economy = heading("Economic and foreign conditions may hurt us.")
    filer.annual(2023, economy, *ABROAD, *ECONOMY)
    later = filer.annual(
        2024, economy, ABROAD[1], *ECONOMY, heading(GLOBAL_RISK), ABROAD[0], PERILS
    )
    filer.compare()

    assert statuses(filer.changes_in(later))[GLOBAL_RISK] == "new"


def test_a_slow_job_does_not_overwrite_a_comparison_with_a_nearer_filing(filer, db, edgar):
    oldest, middle, newest = filer.annual(2022), filer.annual(2023, *WEATHER), filer.annual(2024)
    for accession in (oldest, newest):
        work(db, edgar, IngestCompany(CIK, accession=accession), types=flow.INGESTING.types)
    slow = tasks.compare_filing(db.run(tasks.due, CIK)[0], db)
    filer.compare(middle)

    db.run(slow.save)

    assert [each.accession for each in db.run(store.comparison, CIK, newest).earlier] == [middle]
