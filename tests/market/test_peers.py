from datetime import date

import pytest

from tests.support.market import values
from tieout.filings.companies import NotInStoreError


def test_fiscal_years_are_lined_up_by_calendar_quarter(read):
    compared = read.compare("GROW", "JAN", "SHOP", show=["revenue"]).comparison
    # SHOP has not reported June, so all go back a quarter.
    assert compared.calendar_period == "twelve months to calendar Q1 2025"
    assert [str(row.period_end) for row in compared.rows] == [
        "2025-03-31",
        "2025-04-30",
        "2025-03-31",
    ]
    assert values(compared) == {"GROW": [820], "JAN": [242], "SHOP": [1600]}
    assert [row.ranks for row in compared.rows] == [(2,), (3,), (1,)]
    assert compared.medians[0].value == 820


def test_a_year_that_ends_in_january_belongs_to_the_year_before(read):
    compared = read.compare("GROW", "JAN", annual=True).comparison
    assert compared.calendar_period == "years nearest calendar 2024"
    assert [str(row.period_end) for row in compared.rows] == ["2024-12-31", "2025-01-31"]


def test_sums_in_another_currency_are_in_no_median_or_rank(read):
    compared = read.compare("GROW", "FLAT", "YEN", show=["revenue", "net_margin"]).comparison
    assert [row.ranks for row in compared.rows] == [(1, 1), (2, 2), (None, 2)]
    assert (compared.medians[0].value, compared.rows[2].amounts[0].currency) == (830, "JPY")


def test_one_that_stopped_filing_holds_nobody_back(read):
    rows = read.compare("GROW", "FLAT", "GONE", show=["revenue"]).comparison.rows
    assert [(str(row.period_end), row.ranks) for row in rows] == [
        ("2025-06-30", (1,)),
        ("2025-06-30", (2,)),
        ("2023-03-31", (None,)),
    ]


def test_peers_are_of_the_industry_and_currency_and_nearest_in_size(read):
    assert list(values(read.compare("GROW").comparison)) == ["GROW", "FLAT", "JAN"]
    then = read.compare("grow corp", as_of=date(2023, 6, 1)).comparison
    assert list(values(then)) == ["GROW", "FLAT", "JAN", "GONE"]


def test_a_value_opens_its_working_for_the_period_shown(read):
    worked = read.working("GROW", "revenue", end=date(2025, 3, 31))
    assert worked.working[-1] == "Revenue, LTM to 2025-03-31: $190 + $200 + $210 + $220 = $820"


def test_an_unknown_company_gets_a_suggestion(read):
    with pytest.raises(NotInStoreError, match=r"Did you mean GROW \(Grow Corp\)"):
        read.compare("GRWO")
