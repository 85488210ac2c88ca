"""Cash flows, as code states them."""

from datetime import date
from decimal import Decimal

from tests.research.report import test_earnings_quality as earnings
from tests.research.report.test_earnings_quality import INCOME, flows_with, rows_of, texts
from tests.research.report.test_segments import reader_of
from tests.support.figures import annual_report, quarters, release, tagged_row, years
from tieout.core.periods.models import Period
from tieout.research.report.essentials import matters
from tieout.research.report.essentials.cash import balances
from tieout.research.report.essentials.cash.capital import investment, is_recent, returns

CASH = ["Net cash provided by operating activities", "$100", "$120"]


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

    (claim,) = investment(reader, reader.latest, None)

    assert "free cash flow as the company defines it was $70.0 million (up 40.0%)" in claim.text


def test_software_that_is_capitalized_apart_is_stated_and_qualifies_free_cash_flow():
    flows = years(
        "Statements of Cash Flows",
        2024,
        tagged_row("Operations", "NetCashProvidedByUsedInOperatingActivities", {2024: 100}),
        tagged_row("Equipment", "PaymentsToAcquirePropertyPlantAndEquipment", {2024: 20}),
        tagged_row("Capitalized software", "PaymentsToDevelopSoftware", {2024: 30}),
    )
    income = years("Statements of Income", 2024, tagged_row("Revenue", "Revenues", {2024: 900}))
    reader = reader_of(annual_report(2024, income, flows))

    assert texts(investment(reader, reader.latest, None)) == [
        "In fiscal 2024, capital expenditures were $20.0 million, spending on capitalized software "
        "was $30.0 million and free cash flow before software was $80.0 million."
    ]


def test_what_shareholders_got_is_set_against_free_cash_flow():
    flows = flows_with(
        ["Capital expenditures", "(20)", "(20)"],
        ["Repurchases of Class A common stock", "(30)", "(20)"],
        ["Dividends paid", "(10)", "(10)"],
    )
    parsed = release(INCOME, flows)
    reader = earnings.reader_of(parsed)

    assert texts(returns(reader, reader.latest, rows_of(parsed))) == [
        "In Q2 fiscal 2025, share repurchases were $30.0 million (up 50.0%) and dividends paid "
        "were $10.0 million (unchanged), together 50.0% of free cash flow."
    ]


def test_shares_withheld_for_tax_are_no_return_to_shareholders():
    withheld = ["Repurchase of common shares to pay employee withholding taxes", "(30)", "(20)"]
    parsed = release(INCOME, flows_with(withheld))
    reader = earnings.reader_of(parsed)

    assert returns(reader, reader.latest, rows_of(parsed)) == []


def said_of_debt(income=INCOME):
    sheet = quarters(
        "Balance Sheets",
        ["Cash and cash equivalents", "$40", "$35"],
        ["Long-term marketable securities", "25", "5"],
        ["Total assets", "900", "800"],
        ["Commercial paper", "30", "20"],
        ["Accrued interest on debt", "4", "3"],
        ["Total current liabilities", "90", "80"],
        ["Long-term debt, less current portion", "170", "160"],
        ["Notes payable, related parties", "50", "0"],
    ).replace("Three Months Ended", "As of")
    parsed = release(income, sheet)
    reader = earnings.reader_of(parsed)
    held = balances.position(reader, reader.latest, rows_of(parsed))
    said = (tell(held, reader, reader.latest) for tell in (balances.stated, balances.burden))
    return [claim.text for claims in said for claim in claims]


def test_debt_is_every_line_of_it_on_the_balance_sheet_and_cash_has_its_securities():
    assert said_of_debt() == [
        "At June 30, 2025, cash and securities were $65.0 million and total debt was "
        "$250.0 million (against $180.0 million at June 30, 2024), of which $30.0 million is due "
        "within a year; net debt was $185.0 million."
    ]


def test_interest_is_set_against_operating_income():
    income = quarters(
        "Statements of Income",
        ["Revenue", "$900", "$800"],
        ["Operating income", "20", "30"],
        ["Interest expense", "5", "4"],
        ["Net income", "$12", "$20"],
    )

    assert said_of_debt(income)[1] == (
        "In Q2 fiscal 2025, interest expense was $5.0 million (up 25.0%); "
        "operating income covered it 4.00x."
    )


def test_a_dividend_paid_after_the_quarters_end_is_not_shown_as_a_cut():
    parsed = release(INCOME, flows_with(["Dividends paid", "(10)", "(20)"]))
    reader = earnings.reader_of(parsed)

    assert texts(returns(reader, reader.latest, rows_of(parsed))) == [
        "In Q2 fiscal 2025, dividends paid were $10.0 million."
    ]


def test_an_earlier_years_event_is_recent_only_for_what_remains_of_it():
    year = Period(2024, "FY", date(2024, 1, 1), date(2024, 12, 31))
    filed, approved = date(2025, 2, 1), "In May 2022, we approved $5 billion of buybacks"

    assert not is_recent(approved, filed, year)
    assert is_recent(f"{approved}, of which $2 billion remained at December 31, 2024", filed, year)


def test_a_facility_that_is_not_drawn_does_not_say_that_there_is_no_debt():
    assert matters.DEBT.fits("we had no outstanding debt at june 30, 2025.")
    assert not matters.DEBT.fits("there were no borrowings against this credit facility.")


def test_notes_issued_matter_only_if_debt_rose():
    parsed = release(INCOME)
    reader = earnings.reader_of(parsed)
    now = reader.standard("revenue", reader.latest)
    assert now.growth == Decimal("0.125")

    assert balances.may_have_risen(balances.Position(None, now, debt_before=now.year_ago))
    assert not balances.may_have_risen(balances.Position(None, now, debt_before=now))
