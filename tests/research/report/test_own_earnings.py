"""Adjusted earnings, found by the shape of their reconciliation."""

import pytest

from tests.research.report.test_earnings_quality import FILING, reader_of, rows_of, texts
from tests.support.figures import annual_report, years
from tieout.financials.earnings.reading import bridges_of
from tieout.financials.figures.reading import figures_of
from tieout.financials.figures.store import source_of
from tieout.research.facts.wording import text_of
from tieout.research.report.essentials import adjustments

INCOME = years(
    "Statements of Income",
    2024,
    ["Revenue", "$900", "$800"],
    ["Income taxes", "10", "9"],
    ["Net income", "$50", "$60"],
    ["Diluted earnings per share", "$0.50", "$0.60"],
)


def reconciled(*rows):
    parsed = annual_report(2024, INCOME, discussion=[years("Reconciliation", 2024, *rows)])
    reader = reader_of(parsed)
    bridges = bridges_of(parsed, figures_of(parsed, source_of(FILING)), reader.latest)
    return bridges, reader.latest, reader, rows_of(parsed)


def test_a_measure_keeps_the_companys_name():
    found = reconciled(
        ["Net income [GAAP]", "$50", "$60"],
        ["Timing adjustments", "30", "4"],
        ["Economic earnings (loss) [Non-GAAP]", "$80", "$64"],
    )

    assert texts(adjustments.gap(*found)) == [
        "Economic earnings in fiscal 2024 were $80.0 million (up 25.0%) against $50.0 million "
        "(down 16.7%) as reported. It adds back $30.0 million for timing adjustments."
    ]
    assert adjustments.tells_another_story(*found[:3])


@pytest.mark.parametrize("end", ["Adjusted EBITDA", "Pro forma net income"])
def test_not_all_that_starts_from_net_income_is_adjusted_earnings(end):
    found = reconciled(
        ["Net income", "$50", "$60"],
        ["Interest, tax and depreciation", "30", "4"],
        [end, "$80", "$64"],
    )

    assert adjustments.gap(*found) == []


def test_earnings_per_share_are_compared_with_a_year_that_had_nothing_to_adjust():
    found = reconciled(
        ["GAAP diluted earnings per share", "$0.50", "$0.60"],
        ["Tax dispute per share", "0.25", "—"],
        ["Economic EPS (non-GAAP measure)", "$0.75", "$0.60"],
    )

    assert text_of(adjustments.per_share(*found).clause) == "economic EPS was $0.75 (up 25.0%)"


def test_items_that_are_given_before_tax_and_then_net_count_once():
    found = reconciled(
        ["Net income (GAAP)", "$50", "$60"],
        ["Restructuring (pre-tax)", "(40)", "(5)"],
        ["Less: Restructuring (net of tax)", "(30)", "(4)"],
        ["Less: Gains (losses) on sales", "8", "—"],
        ["Adjusted net income (Non-GAAP)", "$72", "$64"],
    )

    assert adjustments.gap(*found)[0].text.endswith(
        "It adds back $30.0 million for restructuring (net of tax), "
        "and takes out $8.0 million for gains on sales."
    )
