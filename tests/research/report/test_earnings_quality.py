"""Sentences on earnings that code writes from a release's tables."""

from datetime import date

from tests.support.figures import annual_report, quarters, release, years
from tieout.filings.models import Filing
from tieout.financials.earnings.reading import bridges_of
from tieout.financials.figures.reading import figures_of
from tieout.financials.figures.store import source_of
from tieout.financials.models import Statements
from tieout.financials.series.building import series_of
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.report.essentials.adjustments import gap
from tieout.research.report.essentials.cash.conversion import noncash_costs, of_earnings
from tieout.research.report.essentials.current import CurrentFilings
from tieout.research.report.essentials.earnings_quality import discontinued, outside_operations, tax
from tieout.research.report.essentials.matters import TAX_MOVE
from tieout.research.writers.quoting.context import FilingContext

FILING = Filing(1, "a", "8-K", date(2025, 7, 25), None, parse_id=1)
INCOME = quarters("Statements of Income", ["Revenue", "$900", "$800"], ["Net income", "$50", "$45"])


def reader_of(parsed):
    series = series_of(figures_of(parsed, source_of(FILING)))
    return FactReader(Statements(), series, lambda _, block_id: parsed.blocks[block_id].text)


def rows_of(parsed):
    return FilingRows(FILING, parsed)


def texts(claims):
    return [claim.text for claim in claims]


def test_a_discontinued_operation_is_set_apart_from_net_income():
    income = quarters(
        "Statements of Income",
        ["Revenue", "$900", "$800"],
        ["Income from continuing operations", "50", "40"],
        ["Income from discontinued operations", "200", "5"],
        ["Net income", "$250", "$45"],
    )

    reader = reader_of(release(income))

    assert texts(discontinued(reader, reader.latest)) == [
        "In Q2 fiscal 2025, income from continuing operations was $50.0 million (up 25.0%) "
        "and net income with discontinued operations was $250.0 million (up 455.6%)."
    ]


def test_the_gap_to_adjusted_earnings_is_read_from_an_annual_report_too():
    income = years(
        "Statements of Income",
        2024,
        ["Revenue", "$900", "$800"],
        ["Income taxes", "10", "9"],
        ["Net income", "$50", "$45"],
    )
    bridge = years(
        "Reconciliation of GAAP to Non-GAAP Measures",
        2024,
        ["GAAP net income", "$50", "$45"],
        ["(Gains) losses on sales", "(10)", "(2)"],
        ["Restructuring", "30", "5"],
        ["Non-GAAP net income", "$70", "$48"],
    )
    parsed = annual_report(2024, income, discussion=[bridge])
    reader = reader_of(parsed)
    bridges = bridges_of(parsed, figures_of(parsed, source_of(FILING)), reader.latest)

    assert texts(gap(bridges, reader.latest, reader, rows_of(parsed))) == [
        "Non-GAAP net income in fiscal 2024 was $70.0 million (up 45.8%) against $50.0 million "
        "(up 11.1%) as reported. "
        "It adds back $30.0 million for restructuring, and takes out $10.0 million for gains on "
        "sales."
    ]


def test_a_move_in_the_tax_rate_is_given_with_what_it_was_worth():
    income = quarters(
        "Statements of Income",
        ["Revenue", "$900", "$800"],
        ["Income before income taxes", "200", "100"],
        ["Net income", "$170", "$75"],
        ["Effective tax rate", "15.0%", "25.0%"],
    )
    reader = reader_of(release(income))

    assert texts(tax(reader, reader.latest)) == [
        "In Q2 fiscal 2025, the effective tax rate was 15.0% (against 25.0% a year earlier), "
        "a difference worth about $20.0 million."
    ]


def flows_with(*rows):
    return quarters(
        "Statements of Cash Flows",
        ["Net income", "$50", "$45"],
        *rows,
        ["Net cash provided by operating activities", "100", "120"],
        ["Net cash used in investing activities", "(7)", "(9)"],
    )


def test_cash_conversion_names_the_large_swings_in_working_capital():
    flows = flows_with(
        ["Increase in inventories", "(40)", "(2)"], ["Increase in accounts payable", "3", "1"]
    )
    parsed = release(INCOME, flows)
    reader = reader_of(parsed)

    assert texts(of_earnings(reader, reader.latest, rows_of(parsed))) == [
        "In Q2 fiscal 2025, operating cash flow was $100.0 million (down 16.7%), or 2.00x net "
        "income; changes in inventories used $40.0 million."
    ]


def test_the_trend_in_cash_flow_is_that_of_continuing_operations():
    flows = flows_with(
        ["Net cash provided by operating activities of continuing operations", "$110", "$80"],
        ["Net cash provided by operating activities of discontinued operations", "(10)", "40"],
    )
    reader = reader_of(release(INCOME, flows))

    assert texts(of_earnings(reader, reader.latest, None)) == [
        "In Q2 fiscal 2025, operating cash flow from continuing operations was $110.0 million "
        "(up 37.5%)."
    ]


def test_income_from_outside_operations_is_given_where_it_is_much_of_the_profit():
    income = quarters(
        "Statements of Income",
        ["Revenue", "$900", "$800"],
        ["Operating income", "120", "90"],
        ["Income before income taxes", "200", "100"],
        ["Net income", "$170", "$75"],
    )
    reader = reader_of(release(income))

    assert texts(outside_operations(reader, reader.latest)) == [
        "In Q2 fiscal 2025, non-operating items brought in a net $80.0 million, "
        "or 40.0% of pretax income."
    ]


def test_pay_in_shares_is_given_only_where_it_is_heavy():
    def said(pay):
        reader = reader_of(release(INCOME, flows_with(["Stock-based compensation", pay, pay])))
        return texts(noncash_costs(reader, reader.latest, []))

    assert said("9") == []
    assert said("90") == [
        "In Q2 fiscal 2025, share-based compensation was $90.0 million (unchanged), "
        "or 10.0% of revenue."
    ]


def test_the_reason_for_a_tax_rate_is_given_without_its_cross_reference():
    reason = (
        "Our effective tax rate for 2024 was lower compared to 2023 due to a $9 million charge in "
        "2023 for a court's decision{}."
    )
    reference = " (refer to Note 7 of this Form 10-K)"
    parsed = annual_report(2024, discussion=[f"<p>{reason.format(reference)}</p>"])
    filing = Filing(1, "a", "10-K", date(2025, 2, 1), date(2024, 12, 31), parse_id=1)

    said = CurrentFilings([FilingContext(filing, parsed=parsed)]).latest(TAX_MOVE)

    assert texts(said) == [reason.format("")]
