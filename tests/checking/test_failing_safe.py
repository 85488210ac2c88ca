"""What cannot be shown to agree gets no tick, and what may be true gets no correction."""

import pytest

from tests.checking import acme
from tests.checking.acme import YEAR_ENDS, YEARS, row, statement
from tests.checking.cases import assert_only_the_true_version_passes
from tests.support.documents import fact, item, table
from tieout.checking import Checker, Field, Verdict
from tieout.parsing import parse

FINANCING = "NetCashProvidedByUsedInFinancingActivities"
ACQUIRED = "us-gaap:PaymentsToAcquireBusinessesNetOfCashAcquired"
FAIR = {
    "member": "us-gaap:FairValueByFairValueHierarchyLevelAxis=us-gaap:FairValueInputsLevel1Member"
}
TEXT = (
    "Foreign exchange impacts reduced net earnings by $87 million in fiscal 2024.",
    "Loyalty membership was 7.4 million as of February 2, 2025.",
    "Mulch volume was 449.7 million bags in fiscal 2024, compared with 559.4 million bags in the"
    " prior year.",
    "In fiscal 2024, temperatures were 14.4% warmer than normal and 9.5% warmer than a year ago.",
    "Since the program began in 1984, we have repurchased 3.6 billion shares.",
    "An audit gave rise to a non-cash benefit of $145 million in fiscal 2024.",
    "The remaining deal value of contracts with commercial and government customers, including"
    " existing obligations and available options, was $3.8 billion.",
    "Total remaining deal value was $2.6 billion with commercial customers.",
    "We repurchased 37 million shares in fiscal 2024.",
    "In fiscal 2024, we acquired Hedgerow. Sales for Hedgerow in 2021 were about $1 billion.",
)


def checker_of(*parts):
    filing = acme._filing("10-K", *parts, period_end="2025-02-02", DocumentFiscalYearFocus=2024)
    return Checker({"10-K": parse(filing)})


PROSE = Checker({"10-K": parse(acme.annual_report(*TEXT))})
LINES = checker_of(
    item(
        "8",
        "Statements",
        statement(
            "Statements of Earnings",
            YEARS,
            row("Net sales", "Revenues", YEARS, "8,420", "7,510"),
            row("Other income, net", "OtherNonoperatingIncomeExpense", YEARS, "66", "81"),
        ),
        statement(
            "Balance Sheets",
            YEAR_ENDS,
            row(
                "Cash and cash equivalents",
                "CashAndCashEquivalentsAtCarryingValue",
                YEAR_ENDS,
                "344",
            ),
            row("Short-term investments", "ShortTermInvestments", YEAR_ENDS, "611"),
        ),
        statement(
            "Statements of Cash Flows",
            YEARS,
            row("Net cash used in financing activities", FINANCING, YEARS, "(160)", "(331)"),
            row("Changes in receivables", "ReceivablesMovement", YEARS, "175", "(400)"),
            [
                "Acquisitions, net of cash acquired",
                f"({fact(ACQUIRED, '383', YEARS['Fiscal 2024'])})",
            ],
        ),
        "<p>The fair and carrying values of our notes follow (in millions):</p>",
        table(
            ["", "Fair Value", "Carrying Value"],
            [
                "Senior notes",
                fact("us-gaap:DebtInstrumentFairValue", "3,849", "2025-02-02", **FAIR),
                fact("us-gaap:DebtInstrumentFairValue", "4,084", "2025-02-02"),
            ],
        ),
    )
)


@pytest.mark.parametrize(
    "case",
    [
        "Financing activities {consumed|brought in|yielded} $160 million in fiscal 2024.",
        "Receivables {freed|consumed} $175 million of cash in fiscal 2024.",
        "Other {income|expense} was $66 million in fiscal 2024.",
        "Other income and expense was a net {gain|expense} of $66 million in fiscal 2024.",
        "Other income/expense was a $66m {gain|expense|net expense} in fiscal 2024.",
        "Cash and short-term investments were {$955|$611|$344} million.",
        "The senior notes had a fair value of {$3,849|$4,084} million.",
    ],
)
def test_a_line_ties_only_on_its_own_side_and_whole(case):
    assert_only_the_true_version_passes(LINES, case)


@pytest.mark.parametrize(
    "case",
    [
        "Currency {cut|padded|flattered} net earnings by $87 million in fiscal 2024.",
        "Loyalty membership {was|grew to|shrank to} 7.4 million.",
        "Mulch volume {fell|rose} to 449.7 million bags in fiscal 2024.",
        "Garden sales were {up|down} to $6.23 billion from $5.17 billion.",
        "Robotics sales were {down|up} to $2.19 billion from $2.34 billion.",
        "The audit produced a non-cash {benefit|charge} of $145 million.",
        "Temperatures were {14.4% warmer|14.4% colder|9.5% warmer} than normal.",
    ],
)
def test_a_direction_must_be_shown_to_be_the_filings(case):
    assert_only_the_true_version_passes(PROSE, case)


def test_a_list_of_counts_with_one_unit_is_paired_with_its_periods():
    text = (
        "In fiscal 2024 and fiscal 2023, we repurchased 8.3 million and 15.9 million shares for"
        " $372 million and $701 million, respectively."
    )
    checker = Checker({"10-K": parse(acme.annual_report(text))})
    case = "Acme repurchased {8.3|15.9} million shares for $372 million in fiscal 2024."
    assert_only_the_true_version_passes(checker, case)


@pytest.mark.parametrize(
    ("checker", "claim"),
    [
        (PROSE, "Since 1984 Acme has bought back 3.6 billion shares."),
        (
            PROSE,
            "Acme paid $2 billion for Hedgerow, a business with annual sales of around $1 billion.",
        ),
        (PROSE, "Acme kept 13 cents of every sales dollar."),
        (PROSE, "Average order value: $86.40"),
        (PROSE, "Total remaining deal value was $3.8 billion."),
        (LINES, "The balance sheet carried net cash of $197 million."),
        (LINES, "Acquisitions, net of cash acquired, FY2024: -USD383 million"),
    ],
)
def test_a_claim_with_another_reading_is_not_corrected(checker, claim):
    check = checker.check(claim)
    assert check.figures
    assert check.verdict is not Verdict.CONFLICTS


def test_twelve_months_to_a_quarter_are_not_that_quarter():
    assert PROSE.check("Revenue, LTM Q4 FY24: $8,420 million").passed


def test_figures_said_of_one_period_do_not_tie_to_two():
    checker = Checker({"10-Q": parse(acme.quarterly_report())})
    assert checker.check("Net sales were $2,105 million and dividends per share were $0.52.").passed
    check = checker.check("Net sales were $2,105 million and dividends per share were $1.56.")
    assert [mark.doubts for mark in check.figures] == [(Field.PERIOD,)] * 2


def test_the_end_of_a_year_may_be_december_unless_it_is_called_fiscal():
    days = {"December 31, 2023": "2023-12-31", "September 30, 2023": "2023-09-30"}
    sheet = statement(
        "Balance Sheets", days, row("Total assets", "Assets", days, "10,632", "10,314")
    )
    quarter = {"Three Months Ended December 31, 2023": "2023-10-01/2023-12-31"}
    income = statement("Statements of Earnings", quarter, row("Sales", "Revenues", quarter, "757"))
    filing = acme._filing(
        "10-Q",
        item("1", "Financial Statements", income, sheet),
        period_end="2023-12-31",
        DocumentFiscalPeriodFocus="Q1",
        DocumentFiscalYearFocus=2024,
    )
    checker = Checker({"10-Q": parse(filing)})
    claim = "Total assets were $10.6 billion at the end of {}2023."
    assert checker.check(claim.format("")).verdict is Verdict.UNCONFIRMED
    assert checker.check(claim.format("fiscal ")).verdict is Verdict.CONFLICTS


@pytest.mark.parametrize(
    "case",
    [
        "It booked a $31.9 million income tax {provision|benefit} in fiscal 2024.",
        "It booked a $12.6 million income tax {benefit|provision} in fiscal 2023.",
    ],
)
def test_a_tax_benefit_is_no_provision(case):
    said = (
        "<p>We recorded a provision for income taxes of $31.9 million in fiscal 2024, compared to a"
        " benefit from income taxes of $12.6 million in fiscal 2023.</p>"
    )
    assert_only_the_true_version_passes(checker_of(item("7", "Discussion", said)), case)


def test_dollars_and_dollars_a_share_are_never_added():
    checker = Checker({"10-K": parse(acme.annual_report())})

    [mark] = checker.check("Net sales and diluted EPS were $8,420 million.").figures

    assert " + " not in mark.working
