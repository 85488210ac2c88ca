"""From filings to a published page, through the real queue."""

import json
from dataclasses import replace

from tests.research.conftest import CIK
from tests.support.documents import document, heading, item, page, submission
from tests.support.pipeline import work
from tieout.errors import PermanentError
from tieout.pipeline.company import IngestCompany
from tieout.research import store
from tieout.research.models import Stage, Subject
from tieout.research.report.models import ChapterKey
from tieout.research.writers.protocol import Draft
from tieout.research.writers.quoting.writer import QuotingWriter

TARIFF = "In March 2024 the European Union imposed a 25% tariff on the steel that we import."
NEW_RISK = (heading("New tariffs on steel have raised our costs."), TARIFF)
MDNA = "Management's Discussion and Analysis"
VERSIONS_OF_ROWS = """
    SELECT xmin::text, ctid::text FROM pieces UNION ALL SELECT xmin::text, ctid::text FROM slots
    UNION ALL SELECT xmin::text, ctid::text FROM pages ORDER BY 1, 2
"""


class Recording(QuotingWriter):
    def __init__(self):
        self.asked = []

    def write(self, assignment):
        self.asked.append(assignment)
        return super().write(assignment)


def said(report, *keys):
    return [claim.text for claim in report.claims(*keys)]


def test_the_brief_says_what_the_company_does_why_sales_moved_and_what_is_new(research, edgar):
    edgar.file_annual(CIK, 2023)
    edgar.file_annual(CIK, 2024, *NEW_RISK)

    report = research()

    assert said(report, ChapterKey.INTRO) == [
        "Net sales increased 12% in 2024 due to higher demand for spades in Germany.",
        TARIFF,
        "Example Corp makes and sells garden tools to retailers in Europe.",
    ]
    assert "OPENAI_API_HOST" in report.authorship
    elsewhere = said(report, ChapterKey.BUSINESS, ChapterKey.RESULTS, ChapterKey.RISKS)
    assert not any(text in other for text in said(report, ChapterKey.INTRO) for other in elsewhere)


def test_a_new_filing_writes_only_what_rests_on_it_and_makes_a_new_version(research, edgar, db):
    for year in (2023, 2024):
        edgar.file_annual(CIK, year)
    first = research()
    news = "Net sales increased 30% in the first quarter of 2025 due to dry weather in Spain."
    quarter = document("10-Q", item("2", MDNA, news), period_end="2025-03-31")
    accession = edgar.file(CIK, "10-Q", "2025-05-01", "2025-03-31", quarter)

    second = research(writer := Recording())

    assert {a.filing.accession for a in writer.asked if a.filing} == {accession}
    assert {(a.stage, a.subject) for a in writer.asked if not a.filing} == {
        (Stage.COMPANY, Subject.RESULTS),
        (Stage.INTRO, Subject.OVERVIEW),
    }
    assert (first.version, second.version) == (1, 2)
    assert news in said(second)
    assert db.run(store.report, CIK, 1) == first


def test_a_second_run_asks_no_writer_fetches_nothing_and_touches_no_row(research, edgar, conn):
    edgar.file_annual(CIK, 2024)
    research()
    rows, fetched = conn.execute(VERSIONS_OF_ROWS).fetchall(), edgar.documents_fetched

    research(writer := Recording())

    assert writer.asked == []
    assert edgar.documents_fetched == fetched
    assert conn.execute(VERSIONS_OF_ROWS).fetchall() == rows


def test_pieces_written_again_to_the_same_effect_make_no_new_version(research, edgar, db, conn):
    edgar.file_annual(CIK, 2024)
    research()
    pieces = conn.execute("SELECT xmin::text FROM pieces ORDER BY 1").fetchall()
    writer = Recording()
    writer.recipe = "quoting-next"

    db.run(store.refresh, writer.recipe)

    assert research(writer).version == 1
    assert writer.asked
    assert conn.execute("SELECT xmin::text FROM pieces ORDER BY 1").fetchall() == pieces


def test_a_filing_made_for_two_registrants_has_its_items_summarised_once(research, edgar, db):
    accession = edgar.file_annual(CIK, 2024)
    first = research()
    edgar.register(5678, "Example Finance LLC")
    edgar.file(5678, "10-K", "2025-02-15", "2024-12-31", accession=accession)

    work(db, edgar, IngestCompany(5678), writer=(writer := Recording()))

    assert Stage.SECTION not in {assignment.stage for assignment in writer.asked}
    assert said(db.run(store.report, 5678)) == said(first)


def test_a_release_without_tables_and_a_change_of_auditor_are_told(research, edgar):
    edgar.file_annual(CIK, 2024)
    sales = (
        "Revenue was $310 million in the first quarter ended March 31, 2025, up 8% from a year ago."
    )
    guidance = "The company expects second-quarter revenue of $320 million to $330 million."
    auditor = "On June 2, 2025, the Audit Committee dismissed Tally LLP as the Company's auditor."
    furnished = "A press release is furnished as Exhibit 99.1."
    release = submission(
        ("8-K", document("8-K", item("2.02", "Results of Operations", furnished))),
        ("EX-99.1", page(sales, heading("Outlook"), guidance)),
    )
    edgar.file(CIK, "8-K", "2025-04-20", "2025-04-20", release, name="")
    change = document("8-K", item("4.01", "Changes in Registrant's Certifying Accountant", auditor))
    edgar.file(CIK, "8-K", "2025-06-03", "2025-06-02", change)

    report = research()

    assert sales in said(report, ChapterKey.INTRO)
    assert any("$320 million to $330 million" in text for text in said(report))
    assert auditor in said(report, ChapterKey.FLAGS, ChapterKey.EVENTS)


def test_a_missing_filing_and_unreadable_items_are_named_and_the_rest_is_written(research, edgar):
    edgar.file_annual(CIK, 2023)
    pointer = "The information is incorporated by reference to the Annual Report in Exhibit 13."
    items = item("1A", "Risk Factors", pointer), item("7", MDNA, pointer)
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31", document("10-K", *items))
    missing = edgar.file(CIK, "10-Q", "2025-05-01", "2025-03-31")

    report = research()

    gaps = [gap.message for gap in report.gaps]
    assert report.gaps[0].accession == missing
    assert "is missing. EDGAR does not have main.htm" in gaps[0]
    assert "Item 1 was not found in the 10-K for fiscal 2024." in gaps
    unread = "Items 7 (Results) and 1A (Risks) of the 10-K for fiscal 2024 are not summarised."
    assert any(gap.startswith(unread) for gap in gaps)
    assert any("12% in 2023" in text for text in said(report, ChapterKey.HISTORY))


def test_a_piece_that_cannot_be_written_is_a_gap_and_holds_nothing_up(research, edgar, monkeypatch):
    write = QuotingWriter.write

    def failing(self, assignment):
        if assignment.subject is Subject.RISKS:
            raise PermanentError("The host refused the request.")
        return write(self, assignment)

    monkeypatch.setattr(QuotingWriter, "write", failing)
    edgar.file_annual(CIK, 2024)

    report = research()

    (gap,) = (gap for gap in report.gaps if "jobs retry" in gap.message)
    assert gap.message.startswith(
        "Could not summarise Item 1A of the 10-K for fiscal 2024. The host refused the request."
    )
    assert "garden tools" in said(report, ChapterKey.INTRO)[-1]


def as_a_models(draft):
    return tuple(replace(claim, is_by_model=True) for claim in draft.claims)


def test_the_page_says_what_a_model_dropped_did_not_read_or_left_to_quotation(research, edgar):
    class Capped(QuotingWriter):
        def write(self, assignment):
            claims = as_a_models(super().write(assignment))
            is_lost = assignment.subject is Subject.RISKS
            return Draft(() if is_lost else claims, "small", dropped=2, unread=7, is_proven=True)

    edgar.file_annual(CIK, 2024)

    report = research(Capped())

    bylines = {piece.subject: piece.byline for piece in report.pieces}
    assert bylines[Subject.RISKS] == (
        "Quoted from the filings in place of small: 2 of its claims failed the check"
    )
    assert bylines[Subject.BUSINESS] == (
        "Written by small, which was shown the most informative passages and not 7 others; "
        "2 of its claims failed the check and were dropped"
    )
    assert "Its input was capped" in report.authorship


def test_a_models_sentence_is_not_passed_off_as_a_quotation_in_a_higher_tier(research, edgar):
    class OnlySections(QuotingWriter):
        def write(self, assignment):
            is_section = assignment.stage is Stage.SECTION
            return Draft(as_a_models(super().write(assignment)) if is_section else (), "small")

    edgar.file_annual(CIK, 2024)

    intro = research(OnlySections()).pieces[0]

    assert all(claim.is_by_model for claim in intro.claims)
    assert intro.byline == (
        "Quoted from the filings and from a model's summaries of them, in place of small: "
        "it made too few claims"
    )


def test_the_table_ends_where_the_prose_does(research, edgar):
    edgar.file_annual(CIK, 2023)
    years = [
        {"start": f"{y}-01-01", "end": f"{y}-12-31", "val": value, "fy": y, "fp": "FY"}
        | {"accn": f"0000001234-{y - 1999}-000001", "form": "10-K", "filed": f"{y + 1}-02-15"}
        for y, value in ((2023, 100_000_000), (2024, 125_000_000))
    ]
    facts = {"cik": CIK, "facts": {"us-gaap": {"Revenues": {"units": {"USD": years}}}}}
    edgar.files[f"/api/xbrl/companyfacts/CIK{CIK:010d}.json"] = json.dumps(facts).encode()

    table = research().financials

    assert table.columns == ("FY2023",)


def test_a_flag_that_points_below_is_told_in_the_words_that_it_points_to(research, edgar):
    pointer = "Our controls were not effective because of the material weakness described below."
    weakness = "We identified a material weakness in how our Ely plant counts its inventory."
    controls = item("9A", "Controls and Procedures", pointer, heading("Inventory"), weakness)
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31", document("10-K", controls))

    assert said(research(), ChapterKey.FLAGS) == [weakness]


def test_a_report_that_later_news_has_left_behind_is_a_gap(research, edgar):
    edgar.file_annual(CIK, 2024)
    news = document("8-K", item("8.01", "Other Events", "We opened a mill in Ely."))
    edgar.file(CIK, "8-K", "2025-09-01", "2025-09-01", news)

    assert (
        "No report after the 10-K for fiscal 2024 is on record, so risks and legal matters are as "
        "they stood on February 15, 2025."
    ) in [gap.message for gap in research().gaps]


def test_a_weakness_that_a_later_report_only_recalls_is_flagged_as_of_its_own_year(research, edgar):
    weakness = "We identified a material weakness in our controls as of December 31, 2023."
    controls = item("9A", "Controls and Procedures", weakness)
    edgar.file_annual(CIK, 2023, controls)
    edgar.file_annual(CIK, 2024, controls)

    (flag,) = next(c.parts for c in research().chapters if c.key is ChapterKey.FLAGS)

    assert flag.remark == (
        "Stated in the 10-K for fiscal 2023. The 10-K for fiscal 2024 refers back to it"
    )


def test_a_page_with_no_risks_says_why(research, edgar):
    risks = item("1A", "Risk Factors", heading("Things may go wrong."), "That could harm us.")
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31", document("10-K", risks))

    gaps = [gap.message for gap in research().gaps]

    assert any(gap.startswith("No risk factor of the 10-K for fiscal 2024 is told") for gap in gaps)
