from datetime import date, timedelta
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.facts import amounts, filing, statements_of, value


def test_a_comparative_keeps_its_own_year_and_not_the_filings():
    columns = {"FY 2024": {"Revenues": 30}, "FY 2023": {"Revenues": 20}}
    columns |= {"2024-12-31": {"Assets": 300}, "2023-12-31": {"Assets": 200}}
    built = statements_of(filing("10-K", "2025-02-20", columns, fy=2024))

    assert amounts(built, "revenue") == {"FY2023": 20, "FY2024": 30}
    assert amounts(built, "total_assets") == {"FY2023": 200, "FY2024": 300}


@pytest.mark.parametrize("label", [2024, 2025])
def test_a_year_ending_in_early_february_has_the_companys_own_label(label):
    columns = {"2024-01-29..2025-02-02": {"Revenues": 9}, "2023-01-30..2024-01-28": {"Revenues": 8}}
    built = statements_of(filing("10-K", "2025-03-20", columns, fy=label))

    assert amounts(built, "revenue") == {f"FY{label - 1}": 8, f"FY{label}": 9}


def test_years_ending_on_either_side_of_new_year_are_consecutive():
    columns = {"2021-01-03..2022-01-01": {"Revenues": 3}, "2019-12-29..2021-01-02": {"Revenues": 2}}
    columns["2018-12-30..2019-12-28"] = {"Revenues": 1}
    built = statements_of(filing("10-K", "2022-02-20", columns, fy=2021))

    assert amounts(built, "revenue") == {"FY2019": 1, "FY2020": 2, "FY2021": 3}


def test_one_mistagged_year_is_outvoted():
    built = statements_of(
        filing("10-K", "2023-02-20", {"FY 2022": {"Revenues": 1}}, fy=2022),
        filing("10-K", "2024-02-20", {"FY 2023": {"Revenues": 2}}, fy=2023),
        filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": 3}}, fy=2023),
    )

    assert amounts(built, "revenue") == {"FY2022": 1, "FY2023": 2, "FY2024": 3}


def test_the_last_twelve_months_in_a_10q_are_not_a_year():
    columns = {"Q1 2025": {"OperatingCash": 10}, "2024-04-01..2025-03-31": {"OperatingCash": 44}}
    built = statements_of(
        filing("10-K", "2025-02-20", {"FY 2024": {"OperatingCash": 40}}),
        filing("10-Q", "2025-05-01", columns),
    )

    assert amounts(built, "operating_cash_flow") == {"FY2024": 40, "Q1 FY2025": 10}


def test_a_change_of_fiscal_year_leaves_a_stub_and_no_false_growth():
    old, stub = "2022-07-01..2023-06-30", "2023-07-01..2023-12-31"
    built = statements_of(
        filing("10-K", "2023-08-20", {old: {"Revenues": 100}}, fy=2023),
        filing("10-KT", "2024-02-20", {stub: {"Revenues": 55}, old: {"Revenues": 100}}, fy=2023),
        filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": 120}, stub: {"Revenues": 55}}, 2024),
    )

    assert amounts(built, "revenue") == {"FY2023": 100, "Stub FY2023": 55, "FY2024": 120}
    assert amounts(built, "revenue_growth") == {}


def test_an_opening_balance_after_an_accounting_change_is_not_the_years_close():
    built = statements_of(
        filing(
            "10-K", "2024-02-20", {"FY 2023": {"Revenues": 1}, "2023-12-31": {"Assets": 500}}, 2023
        ),
        filing("10-Q", "2024-05-01", {"Q1 2024": {"Revenues": 1}, "2024-01-01": {"Assets": 540}}),
    )

    assert value(built, "total_assets", "FY2023").amount == 500


@given(
    start=st.dates(date(2010, 1, 1), date(2024, 1, 1)),
    weeks=st.sampled_from([(13, 13, 13, 13), (13, 13, 13, 14), (12, 12, 12, 17), (16, 12, 12, 12)]),
    flows=st.lists(st.integers(-(10**9), 10**9), min_size=4, max_size=4),
)
def test_any_calendar_gives_back_its_quarters_from_the_year_to_date(start, weeks, flows):
    ends = [start + timedelta(weeks=elapsed, days=-1) for elapsed in accumulate(weeks)]
    filings = [
        filing(form, str(end + timedelta(40)), {f"{start}..{end}": {"OperatingCash": so_far}})
        for form, end, so_far in zip(["10-Q"] * 3 + ["10-K"], ends, accumulate(flows), strict=True)
    ]
    built = statements_of(*filings)

    assert [(q.fiscal_period, q.end) for q in built.quarters] == [
        (f"Q{number}", end) for number, end in enumerate(ends, 1)
    ]
    assert [built.get("operating_cash_flow", q).amount for q in built.quarters] == flows
