"""A year, a quarter and two releases of an invented company, through to its page."""

from itertools import chain

import pytest

from tests.research.conftest import CIK
from tests.support.documents import document, heading, item, page, submission
from tests.support.figures import SEGMENTS, quarters, tagged_row, years
from tieout.queries.shapes.research import ReportJson
from tieout.render.html import report_html
from tieout.render.markdown import report_markdown
from tieout.research.report.models import ChapterKey
from tieout.research.writers.protocol import Draft

MDNA = "Management's Discussion and Analysis"
OLD_CUSTOMER = "One customer accounted for 12% of our revenue in 2024."
NEW_CUSTOMER = "One customer accounted for 23% of our revenue in the first quarter of 2025."
RULE = "In January 2025, the government published the Steel Quota rule, and we incurred $9 million."
REPEAL = "In April 2025, the government announced that it would rescind the Steel Quota rule."
COMMITTED = (
    "As of December 31, 2024, we had purchase commitments of $450 million, mostly for steel."
)
CHARGE = "In the second quarter of 2025, we recorded a one-time charge of $30 million for a recall."
SHOPS = "Active garden centres buying from us grew {}% year-over-year."


class Silent:
    """A writer that never has anything to say."""

    recipe = "silent"

    def write(self, assignment):
        return Draft(())


def annual():
    def segment(name, concept, now, then):
        return tagged_row(name, concept, {2024: now, 2023: then}, f"{SEGMENTS}=ex:{name}Member")

    statements = (
        years(
            "Statements of Operations",
            2024,
            tagged_row("Revenue", "Revenues", {2024: 1200, 2023: 1000}),
        ),
        years(
            "Segment revenue",
            2024,
            segment("Spades", "Revenues", 900, 600),
            segment("Rakes", "Revenues", 300, 400),
        ),
        years(
            "Segment results",
            2024,
            segment("Spades", "OperatingIncomeLoss", 200, 150),
            segment("Rakes", "OperatingIncomeLoss", -40, 10),
        ),
    )
    risks = (heading("Quotas on steel have raised our costs."), RULE, OLD_CUSTOMER)
    items = (
        item("1", "Business", "Example Corp makes and sells garden tools to retailers in Europe."),
        item("1A", "Risk Factors", *risks),
        item("7", MDNA, COMMITTED),
        item("8", "Financial Statements and Supplementary Data", *statements),
    )
    return document("10-K", *items, period_end="2024-12-31")


def release(quarter, revenue, chief, outlook, *more):
    name, ended = {1: ("first", "March 31"), 2: ("second", "June 30")}[quarter]
    day = f"2025-0{3 * quarter + 1}-20"
    rows = (["Revenue", f"${revenue}", "$250"], ["Net income", "$31", "$40"])
    exhibit = page(
        f"Example Corp today reported results for the {name} quarter ended {ended}, 2025.",
        f"“It was a busy quarter,” said {chief}, chief executive officer of Example Corp.",
        SHOPS.format(quarter + 5),
        *more,
        quarters("Statements of Income", *rows, quarter=quarter),
        heading("Outlook"),
        f"The company expects full year 2025 revenue of {outlook}.",
    )
    main = document(
        "8-K",
        item("2.02", "Results of Operations", "See Exhibit 99.1."),
        period_end=day,
    )
    return submission(
        ("8-K", main), ("EX-99.1", exhibit), filed=day.replace("-", ""), period=day.replace("-", "")
    )


@pytest.fixture
def filed(research, edgar):
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31", annual())
    first = release(1, 280, "Ann Oak", "$1.3 billion to $1.4 billion")
    edgar.file(CIK, "8-K", "2025-04-20", "2025-04-20", first, name="")
    quarter = document("10-Q", item("2", MDNA, NEW_CUSTOMER, REPEAL), period_end="2025-03-31")
    edgar.file(CIK, "10-Q", "2025-05-01", "2025-03-31", quarter)
    second = release(2, 310, "Bo Elm", "$1.5 billion to $1.6 billion", CHARGE)
    edgar.file(CIK, "8-K", "2025-07-20", "2025-07-20", second, name="")
    return research


def said(report, *keys):
    return [claim.text for claim in report.claims(*keys)]


def test_code_writes_the_essentials_though_the_writer_says_nothing(filed):
    report = filed(Silent())

    assert said(report, ChapterKey.INTRO) == [
        "In Q2 fiscal 2025, revenue was $310.0 million (up 24.0%) and net income was "
        "$31.0 million (down 22.5%).",
        CHARGE,
        "Guidance for fiscal 2025 revenue is $1.5 billion to $1.6 billion, raised on July 20, 2025 "
        "from $1.3 billion to $1.4 billion.",
        "The release of July 20, 2025 names Bo Elm as chief executive officer; "
        "the release of April 20, 2025 named Ann Oak.",
    ]
    assert said(report, ChapterKey.SEGMENTS) == [SHOPS.format(7)]
    assert said(report, ChapterKey.CAPITAL) == [COMMITTED]
    assert all(claim.citations for claim in report.claims())
    markdown = report_markdown(report)
    assert "| Rakes | 300 | (25.0%) | (40) | 10 |" in markdown
    assert f"**Q2 fiscal 2025:** {SHOPS.format(7)}" in markdown
    assert "By segment, fiscal 2024" in report_html(report)
    parts = chain.from_iterable(chapter.parts for chapter in ReportJson.of(report).chapters)
    (table,) = (part.table for part in parts if part.heading.startswith("By segment"))
    assert list(table.columns[:3]) == ["Revenue", "Growth", "Operating income"]


def test_a_later_statement_on_a_matter_replaces_the_earlier_one(filed):
    report = filed()

    written = " ".join(claim.text for piece in report.pieces for claim in piece.claims)
    shown = " ".join(said(report))
    assert RULE in written
    assert RULE not in shown
    assert NEW_CUSTOMER in said(report, ChapterKey.RISKS)
    assert OLD_CUSTOMER not in shown
    assert "expects full year 2025 revenue of $1.3 billion" not in shown


def test_an_annual_report_that_is_years_old_is_a_gap_and_not_todays_news(research, edgar):
    edgar.file_annual(CIK, 2019)
    newest = release(2, 310, "Bo Elm", "$1.5 billion to $1.6 billion")
    edgar.file(CIK, "8-K", "2025-07-20", "2025-07-20", newest, name="")

    report = research()

    assert "is too old to tell of the business" in report.gaps[0].message
    assert said(report)[0].startswith("In Q2 fiscal 2025, revenue was $310.0 million")
    assert not any("2019" in text for text in said(report))


def test_a_legal_matter_that_only_a_later_release_gives_is_told(research, edgar):
    subpoena = "In March 2025, the Company received a subpoena from the SEC regarding its rebates."
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31", annual())
    later = release(1, 280, "Ann Oak", "$1.3 billion to $1.4 billion", subpoena)
    edgar.file(CIK, "8-K", "2025-04-20", "2025-04-20", later, name="")

    assert said(research(), ChapterKey.LEGAL) == [subpoena]


def test_a_tax_dispute_is_told_from_the_note_on_income_taxes(research, edgar):
    dispute = (
        "In July 2023, we received a Notice of Deficiency from the IRS regarding our royalties. "
        "If the IRS prevails, we could owe additional tax of $90 million."
    )
    notes = (
        heading("Note 1. Policies"),
        "We follow GAAP.",
        heading("Note 2. Income Taxes"),
        dispute,
    )
    filing = document(
        "10-K",
        item("7", MDNA, "Net sales increased 12% due to higher demand in Germany."),
        item(
            "8",
            "Financial Statements",
            heading("Notes to Consolidated Financial Statements"),
            *notes,
        ),
    )
    edgar.file(CIK, "10-K", "2025-02-15", "2024-12-31", filing)

    assert said(research(), ChapterKey.LEGAL) == [dispute]
