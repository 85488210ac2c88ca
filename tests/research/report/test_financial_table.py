from tests.research.report.test_segments import reader_of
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
