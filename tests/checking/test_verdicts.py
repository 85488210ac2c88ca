"""What each verdict tells the reader."""

import pytest

from tests.checking import acme
from tests.support.documents import document, item
from tieout.checking import Checker, Verdict
from tieout.parsing import parse
from tieout.research.models import AS_STATED, Tick

ANNUAL = Checker({"10-K": acme.annual()})


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Inventories were $1.34 billion.", "tagged"),
        ("ROE was 15.9%.", "table"),
        ("Headcount was 4,150.", "sentence"),
        ("R&D fell 2.3%.", "derived"),
        (acme.RESULTS[5], "quoted"),
    ],
)
def test_a_tick_says_what_it_rests_on(sentence, kind):
    assert ANNUAL.check(sentence).figures[0].kind == kind


def test_a_tick_gives_the_very_cell_or_span():
    blocks = acme.annual().blocks
    (cell,) = ANNUAL.check("Revenue was $7.51bn in FY23.").figures[0].evidence
    (span,) = ANNUAL.check("Headcount was 4,150.").figures[0].evidence

    assert (blocks[cell.block_id].cells[cell.cell].text, cell.header) == ("7,510", "Fiscal 2023")
    assert blocks[span.block_id].text[slice(*span.characters)] == "4,150"


def test_a_quotation_in_an_older_report_is_not_shown_as_tied_out():
    assert Tick(0, 3, AS_STATED).heading == "Quoted as written"


@pytest.mark.parametrize(
    ("sentence", "doubt"),
    [
        ("Drone revenue was $8.42 billion.", "measure"),
        ("Adjusted EPS was $4.42.", "basis"),
        ("Revenue was $8.42 billion in fiscal 2019.", "period"),
        ("Acme had capex of $600 million to $650 million in 2025.", "status"),
    ],
)
def test_an_unconfirmed_figure_names_the_field_in_doubt(sentence, doubt):
    (mark,) = ANNUAL.check(sentence).figures

    assert (mark.verdict, mark.doubts) == (Verdict.UNCONFIRMED, (doubt,))
    assert mark.alternatives[0].evidence == mark.evidence


def test_a_figure_that_a_later_filing_restated_says_so():
    years = {"Fiscal 2025": "2025-02-03/2026-02-01", "Fiscal 2024": acme.YEARS["Fiscal 2024"]}
    sales = acme.row("Net sales", "Revenues", years, "9,100", "7,900")
    statements = item("8", "Statements", acme.statement("Statements of Earnings", years, sales))
    cover = {"period_end": "2026-02-01", "DocumentFiscalYearFocus": 2025}
    later = parse(document("10-K", statements, company="Acme Widgets, Inc.", **cover))
    checker = Checker({"old": acme.annual(), "new": later})

    (mark,) = checker.check("Revenue was $8.42 billion in fiscal 2024.").figures

    assert mark.reason == "$8.42 billion was restated: it is in old, but new has $7.90 billion."
    assert mark.verdict is Verdict.UNCONFIRMED
    assert checker.check("Revenue was $7.9 billion in fiscal 2024.").passed


def test_guidance_that_a_later_filing_changed_says_so():
    def guiding(form, amount, **cover):
        said = f"We expect capital expenditures of {amount} in fiscal 2025."
        return parse(document(form, item("2", "Discussion", said), **cover))

    old = guiding("10-K", "$600 million", period_end="2024-12-31", DocumentFiscalYearFocus=2024)
    cover = {"DocumentFiscalYearFocus": 2025, "DocumentFiscalPeriodFocus": "Q1"}
    new = guiding("10-Q", "$700 million", period_end="2025-03-31", **cover)
    checker = Checker({"old": old, "new": new})

    (mark,) = checker.check("FY25 capex is guided to $600m.").figures

    assert mark.reason == "$600m was superseded: it is in old, but new has $700m."
    assert checker.check("FY25 capex is guided to $700m.").passed
