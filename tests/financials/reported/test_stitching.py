from datetime import date
from decimal import Decimal

from tests.support.statements import (
    CASH_FLOW,
    INCOME,
    columns,
    filed,
    in_millions,
    report,
    statement,
)
from tieout.financials.models import Split
from tieout.financials.reported.models import Frequency
from tieout.financials.reported.stitching import stitched


def annual(year, *rows):
    return report(year, statement(INCOME, (year, year - 1), *rows))


def by_year(*reports, **options):
    return stitched(filed(*reports), Frequency.YEAR, **options).get("income")


def line(found, label):
    return next(each for each in found.lines if each.label == label)


def test_a_renamed_line_is_followed_by_its_figures():
    found = by_year(
        annual(
            2023, "Turnover | $1,900 | $1,800", "Freight | 410 | 400", "Net income | 1,490 | 1,400"
        ),
        annual(
            2024, "Fees | $2,000 | $1,900", "Delivery | 450 | 410", "Net income | 1,550 | 1,490"
        ),
    )
    assert columns(found) == ["FY2022", "FY2023", "FY2024"]
    assert in_millions(found)["Delivery"] == [400, 410, 450]
    assert line(found, "Delivery").former_labels == ("Freight",)
    assert len(found.lines) == 3


def test_a_line_folded_into_another_is_never_counted_twice():
    found = by_year(
        annual(
            2023,
            "Revenue | $1,900 | $1,800",
            "Marketing | 300 | 280",
            "Other costs | 110 | 120",
            "Net income | 1,490 | 1,400",
        ),
        annual(
            2024,
            "Revenue | $2,000 | $1,900",
            "Other costs | 450 | 410",
            "Net income | 1,550 | 1,490",
        ),
    )
    assert in_millions(found)["Marketing"] == [280, None, None]
    assert in_millions(found)["Other costs"] == [120, 410, 450]
    assert line(found, "Other costs").values[1].original == 110_000_000
    assert found.foots


def test_a_line_takes_the_sign_that_the_newest_filing_prints():
    found = by_year(
        annual(
            2023, "Revenue | $1,900 | $1,800", "Interest | 410 | 400", "Net income | 1,490 | 1,400"
        ),
        annual(
            2024,
            "Revenue | $2,000 | $1,900",
            "Interest | (450) | (410)",
            "Net income | 1,550 | 1,490",
        ),
    )
    assert in_millions(found)["Interest"] == [-400, -410, -450]
    assert not any(value.marks for value in found.values)
    assert found.foots


def per_share(year, income, earnings, shares):
    return annual(
        year,
        f"Net income | {income}",
        f"Diluted earnings per share | {earnings}",
        f"Weighted average diluted shares | {shares}",
    )


def test_figures_from_before_a_split_are_adjusted():
    found = by_year(
        per_share(2023, "$800 | $600", "$8.00 | $6.00", "100 | 100"),
        per_share(2024, "$900 | $800", "$2.25 | $2.00", "400 | 400"),
    )
    assert in_millions(found)["Diluted earnings per share"] == [1.5, 2, 2.25]
    assert in_millions(found)["Weighted average diluted shares"] == [400, 400, 400]
    assert [v.marks for v in line(found, "Diluted earnings per share").values] == ["s", "", ""]


def test_a_split_between_distant_filings_is_applied_if_known_and_else_warned_of():
    reports = (
        per_share(2015, "$800 | $600", "$8.00 | $6.00", "100 | 100"),
        per_share(2024, "$900 | $800", "$2.25 | $2.00", "400 | 400"),
    )
    known = by_year(*reports, known_splits=[Split(Decimal(4), date(2020, 5, 1))])
    assert in_millions(known)["Diluted earnings per share"] == [1.5, 2, 2, 2.25]
    assert not known.gaps
    assert "not adjusted for any stock split" in by_year(*reports).gaps[0]


def cash_flow(year, quarter, operating, loan, opening=1_000):
    """For the year to date. The year before had 100 less from operations, and no loan."""

    def row(label, now, before):
        return f"{label} | ${now:,} | ${before:,}"

    months, before = 3 * quarter, operating - 100
    rows = [
        row("Net cash from operations", operating, before),
        *([f"Loan received | {loan} | —"] if loan else []),
        row("Interest received", 11 * quarter, 10 * quarter),
        row("Net increase in cash", operating + loan + 11 * quarter, before + 10 * quarter),
        row("Cash at beginning of period", opening, 60),
        row(
            "Cash at end of period",
            opening + operating + loan + 11 * quarter,
            60 + before + 10 * quarter,
        ),
    ]
    return report(
        year, statement(CASH_FLOW, (year, year - 1), *rows, months=months), quarter=quarter
    )


YEAR_OF_FLOWS = filed(
    cash_flow(2024, 1, 200, 0),
    cash_flow(2024, 2, 450, 500),
    cash_flow(2024, 3, 700, 500),
    cash_flow(2024, 4, 1_000, 500),
)


def test_quarters_are_differences_and_open_with_the_balance_that_closed_the_last():
    found = stitched(YEAR_OF_FLOWS, Frequency.QUARTER).get("cash_flow")
    figures = {label: values[-4:] for label, values in in_millions(found).items()}

    assert columns(found)[-4:] == ["Q1 FY2024", "Q2 FY2024", "Q3 FY2024", "Q4 FY2024"]
    assert figures["Net cash from operations"] == [200, 250, 250, 300]
    assert figures["Loan received"] == [None, 500, 0, 0]
    assert figures["Cash at beginning of period"] == [1_000, 1_211, 1_972, 2_233]
    assert figures["Cash at end of period"] == [1_211, 1_972, 2_233, 2_544]
    fourth = found.lines[0].values[-1]
    assert fourth.formula == "Year less nine months: 1,000,000,000 − 700,000,000"
    assert [source.accession for source in fourth.sources] == ["4", "3"]
    assert found.foots


def test_years_to_date_are_as_printed_and_twelve_months_are_added_up():
    to_date = stitched(YEAR_OF_FLOWS, Frequency.YEAR_TO_DATE, years=1).get("cash_flow")
    trailing = stitched(YEAR_OF_FLOWS, Frequency.LAST_TWELVE_MONTHS, years=1).get("cash_flow")

    assert columns(to_date) == ["Q1 FY2024", "H1 FY2024", "9M FY2024", "FY2024"]
    assert in_millions(to_date)["Net cash from operations"] == [200, 450, 700, 1_000]
    assert columns(trailing)[1] == "LTM to 2024-06-30"
    assert in_millions(trailing)["Net cash from operations"] == [1_000] * 4
    assert in_millions(trailing)["Loan received"] == [0, 500, 500, 500]
    assert in_millions(trailing)["Interest received"] == [41, 42, 43, 44]


def nine_months_and_year(nine_months, year):
    half = statement(INCOME, (2024,), "Revenue | $1,000", months=6)
    third = statement(INCOME, (2024,), *nine_months, months=9)
    whole = statement(INCOME, (2024,), *year)
    filings = filed(
        report(2024, half, quarter=2), report(2024, third, quarter=3), report(2024, whole)
    )
    return stitched(filings, Frequency.QUARTER).get("income")


def test_earnings_per_share_are_not_subtracted():
    found = nine_months_and_year(
        ("Revenue | $1,500", "Diluted earnings per share | $3.00"),
        ("Revenue | $2,100", "Diluted earnings per share | $4.10"),
    )
    assert in_millions(found) == {"Revenue": [500, 600]}


def test_a_line_that_only_the_annual_report_prints_is_a_gap_and_the_quarter_says_so():
    found = nine_months_and_year(
        ("Revenue | $1,500", "Other costs | 300", "Net income | 1,200"),
        ("Revenue | $2,100", "Rent | 120", "Other costs | 290", "Net income | 1,690"),
    )
    assert "Rent" not in in_millions(found)
    assert found.remarks[0].startswith("Net income does not foot in Q4 FY2024")


def test_years_without_their_quarterly_reports_are_named():
    years = [annual(year, "Revenue | $2,000 | $2,000") for year in (2022, 2023)]
    first = report(2024, statement(INCOME, (2024,), "Revenue | $500", months=3), quarter=1)
    [remark] = stitched(filed(*years, first), Frequency.QUARTER).get("income").gaps
    assert remark.startswith("Quarterly reports are missing for FY2023.")


def test_a_subtotal_that_an_earlier_quarter_left_out_was_not_nil():
    first = statement(
        INCOME, (2024,), "Fees | $400", "Rent | 110", "Tax | (50)", "Net income | 460", months=3
    )
    rows = (
        "Fees | $900",
        "Rent | 230",
        "Total revenues | 1,130",
        "Tax | (110)",
        "Net income | 1,020",
    )
    half = statement(INCOME, (2024,), *rows, months=6)
    filings = filed(report(2024, first, quarter=1), report(2024, half, quarter=2))
    figures = in_millions(stitched(filings, Frequency.QUARTER).get("income"))
    assert figures["Fees"] == [400, 500]
    assert "Total revenues" not in figures
