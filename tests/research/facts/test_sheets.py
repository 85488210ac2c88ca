from datetime import date

import pytest

from tests.support.figures import SEGMENTS, annual_report, quarters, release, tagged_row, years
from tieout.filings.models import Filing
from tieout.financials.figures.reading import figures_of
from tieout.financials.figures.store import source_of
from tieout.research.facts.sheets import sheet_of
from tieout.research.writers.model.placeholders import filled


def sheet(form, parsed):
    filing = Filing(1, "a", form, date(2025, 7, 25), parsed.cover.period_end, parse_id=1)
    return sheet_of(filing, parsed, figures_of(parsed, source_of(filing)))


@pytest.fixture(scope="module")
def annual():
    def segment(name, now, then):
        amounts = {2024: now, 2023: then}
        return tagged_row(name, "Revenues", amounts, f"{SEGMENTS}=ex:{name}Member")

    income = years(
        "Statements of Operations",
        2024,
        tagged_row("Net sales", "Revenues", {2024: 1200, 2023: 1000}),
        tagged_row("Operating loss", "OperatingIncomeLoss", {2024: -30, 2023: -45}),
    )
    parts = years("Segments", 2024, segment("Spades", 900, 600), segment("Rakes", 300, 400))
    return sheet("10-K", annual_report(2024, income, parts))


def test_each_fact_is_numbered_and_has_its_scope_period_and_change(annual):
    lines = str(annual).splitlines()

    assert lines[0] == "{F1} Revenue in fiscal 2024: $1.20 billion, up 20.0%"
    assert lines[1] == (
        "{F2} Operating income in fiscal 2024: a loss of $30.0 million, "
        "against a loss of $45.0 million a year earlier"
    )
    assert lines[-1].endswith("Rakes revenue in fiscal 2024: $300.0 million, down 25.0%")


def test_a_placeholder_becomes_a_ticked_figure_that_cites_its_row(annual):
    claim = filled("Sales were {F1}, {F1.change}.", annual, "Example Corp")

    assert claim.text == "Sales were $1.20 billion, up 20.0%."
    assert [claim.text[t.start : t.end] for t in claim.ticks] == ["$1.20 billion", "20.0%"]
    assert [t.is_derived for t in claim.ticks] == [False, True]
    assert [c.quote.partition(" |")[0] for c in claim.citations] == ["Net sales"]


def test_a_release_without_tags_has_a_sheet_from_its_tables():
    rows = (["Revenue", "$310", "$250"], ["Net income", "$31", "$40"])

    found = sheet("8-K", release(quarters("Statements of Income", *rows)))

    (claim,) = found.sentence(["revenue", "net_income"])
    assert claim.text == (
        "In Q2 fiscal 2025, revenue was $310.0 million (up 24.0%) "
        "and net income was $31.0 million (down 22.5%)."
    )
    assert claim.ticks[0].working == "$310 million in the 8-K filed 2025-07-25."
    assert [tick.kind for tick in claim.ticks[:2]] == ["table", "derived"]


def test_a_profit_that_turned_to_a_loss_is_not_taken_for_an_earlier_loss():
    row = tagged_row("Net income (loss)", "NetIncomeLoss", {2024: -30, 2023: 45})
    sales = tagged_row("Net sales", "Revenues", {2024: 1200, 2023: 1000})
    facts = sheet("10-K", annual_report(2024, years("Statements of Operations", 2024, sales, row)))

    [claim] = facts.sentence(["net_income"])

    assert "net loss was $30.0 million (against a profit of $45.0 million a year" in claim.text
