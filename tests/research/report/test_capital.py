"""Cash flows, as code states them."""

from tests.research.report import test_earnings_quality as earnings
from tests.research.report.test_segments import reader_of
from tests.support.figures import annual_report, quarters, release, tagged_row, years
from tieout.research.report.essentials.capital import balances, uses

INCOME = quarters("Statements of Income", ["Revenue", "$900", "$800"], ["Net income", "$50", "$45"])
CASH = ["Net cash provided by operating activities", "$100", "$120"]


def test_the_trend_in_cash_flow_is_that_of_continuing_operations():
    flows = quarters(
        "Statements of Cash Flows",
        ["Net cash provided by operating activities of continuing operations", "$110", "$80"],
        ["Net cash provided by operating activities of discontinued operations", "(10)", "40"],
        CASH,
    )

    assert earnings.said(INCOME, flows) == [
        "In Q2 fiscal 2025, operating cash flow from continuing operations was $110.0 million "
        "(up 37.5%)."
    ]


def test_free_cash_flow_is_the_companys_own_where_it_prints_one():
    def row(label, concept, now, then):
        return tagged_row(label, concept, {2024: now, 2023: then})

    income = years("Statements of Income", 2024, row("Revenue", "Revenues", 900, 800))
    flows = years(
        "Statements of Cash Flows",
        2024,
        row("Operating activities", "NetCashProvidedByUsedInOperatingActivities", 100, 120),
        row("Capital expenditures", "PaymentsToAcquirePropertyPlantAndEquipment", 40, 40),
    )
    own = years("Free Cash Flow", 2024, CASH, ["Free cash flow", "$70", "$50"])
    reader = reader_of(annual_report(2024, income, flows, discussion=[own]))

    (claim,) = uses(reader, reader.latest)

    assert "free cash flow as the company defines it was $70.0 million (up 40.0%)" in claim.text


def test_debt_is_the_sum_of_what_is_due_soon_and_later():
    sheet = quarters(
        "Balance Sheets", ["Short-term debt", "$30", "$20"], ["Long-term debt", "170", "160"]
    ).replace("Three Months Ended", "As of")
    reader = earnings.reader_of(release(INCOME, sheet))

    (claim,) = balances(reader, reader.latest)

    assert claim.text == "At June 30, 2025, total debt was $200.0 million."
