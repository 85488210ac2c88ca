from tests.research.report.test_earnings_quality import rows_of
from tests.research.report.test_segments import reader_of
from tests.support.documents import fact
from tests.support.figures import annual_report, tagged_row, years
from tieout.research.report.financial_table import financial_table


def labels_with(continuing):
    def row(label, concept, amount):
        return tagged_row(label, concept, {2024: amount, 2023: amount})

    income = years(
        "Statements of Income",
        2024,
        row("Revenue", "Revenues", 900),
        row("Continuing operations", "IncomeLossFromContinuingOperations", continuing),
        row("Net income", "NetIncomeLoss", 100),
    )
    return [
        label for label, _ in financial_table(reader_of(annual_report(2024, income)), None).rows
    ]


def test_continuing_operations_have_a_row_only_where_a_sold_business_swelled_net_income():
    assert labels_with(100) == ["Revenue", "Net income"]
    assert "Income from continuing operations" in labels_with(60)


def test_long_term_debt_does_not_stand_alone_where_the_balance_sheet_has_more():
    income = years("Statements of Income", 2024, tagged_row("Revenue", "Revenues", {2024: 900}))
    sheet = years(
        "Balance Sheets",
        2024,
        ["Cash and cash equivalents", "$40", "$35"],
        ["Total assets", "900", "800"],
        ["Notes payable", "30", "20"],
        ["Total current liabilities", "90", "80"],
        ["Long-term debt", fact("us-gaap:LongTermDebtNoncurrent", "170", "2024-12-31"), "160"],
    ).replace("Year Ended", "As of")
    parsed = annual_report(2024, income, sheet)

    table = financial_table(reader_of(parsed), None, rows_of(parsed))

    assert [(label, cells[-1].text) for label, cells in table.rows[-2:]] == [
        ("Long-term debt", "170"),
        ("Total debt", "200"),
    ]
