"""Sentences on earnings that code writes from a release's tables."""

from datetime import date

from tests.support.figures import quarters, release
from tieout.filings.models import Filing
from tieout.financials.earnings import store as earnings
from tieout.financials.figures.reading import figures_of
from tieout.financials.figures.store import source_of
from tieout.financials.models import Statements
from tieout.financials.series.building import series_of
from tieout.research.facts.reading import FactReader
from tieout.research.report.essentials.earnings_quality import from_figures

FILING = Filing(1, "a", "8-K", date(2025, 7, 25), None, parse_id=1)


def reader_of(parsed):
    series = series_of(figures_of(parsed, source_of(FILING)))
    return FactReader(Statements(), series, lambda _, block_id: parsed.blocks[block_id].text)


def said(*tables):
    parsed = release(*tables)
    reader = reader_of(parsed)
    claims = from_figures(reader, reader.latest, [earnings.read(FILING, parsed)])
    return [claim.text for claim in claims]


def test_a_discontinued_operation_is_set_apart_from_net_income():
    income = quarters(
        "Statements of Income",
        ["Revenue", "$900", "$800"],
        ["Income from continuing operations", "50", "40"],
        ["Income from discontinued operations", "200", "5"],
        ["Net income", "$250", "$45"],
    )

    assert said(income) == [
        "In Q2 fiscal 2025, income from continuing operations was $50.0 million (up 25.0%) "
        "and net income was $250.0 million (up 455.6%)."
    ]


def test_the_gap_to_adjusted_earnings_names_its_largest_items_first():
    income = quarters(
        "Statements of Income", ["Revenue", "$900", "$800"], ["Net income", "$50", "$45"]
    )
    bridge = quarters(
        "Reconciliation of GAAP to Non-GAAP Measures",
        ["GAAP net income", "$50", "$45"],
        ["Gain on sale", "(10)", "(2)"],
        ["Restructuring", "30", "5"],
        ["Non-GAAP net income", "$70", "$48"],
    )

    assert said(income, bridge) == [
        "Adjusted net income in Q2 fiscal 2025 was $70.0 million against $50.0 million as "
        "reported. The adjustments: Restructuring +$30.0 million; Gain on sale −$10.0 million."
    ]
