from decimal import Decimal

import pytest

from tests.support.facts import amounts, filing, statements_of, value

M = 10**6


def annual(year, *columns):
    spans = {f"FY {year - back}": column for back, column in enumerate(columns)}
    return filing("10-K", f"{year + 1}-02-20", spans)


def earned(eps, shares=None, income=1193 * M):
    return {"EPS": eps, "NetIncomeLoss": income} | ({"Shares": shares * M} if shares else {})


def test_a_split_is_neither_a_fall_nor_a_restatement():
    built = statements_of(
        annual(2023, earned(11.93, 100), earned(1.74, 100, 174 * M)),
        annual(2024, earned(2.38, 1000, 2380 * M), earned(1.19, 1000)),
    )
    older = value(built, "eps_diluted", "FY2022")

    assert amounts(built, "eps_diluted") == {"FY2022": 0.174, "FY2023": 1.19, "FY2024": 2.38}
    assert amounts(built, "diluted_shares")["FY2022"] == 1000 * M
    assert amounts(built, "eps_growth")["FY2024"] == 1
    assert not any(v.is_restated for v in built.values)
    assert (older.split_factor, older.source.value) == (10, Decimal("1.74"))


@pytest.mark.parametrize(
    ("after", "ratio"),
    [
        pytest.param(earned(95.44, 12.5), "0.125", id="one for eight"),
        pytest.param(earned(7.95, 150), "1.5", id="three for two"),
        pytest.param(earned(11.36, 105), "1.05", id="a stock dividend"),
        pytest.param(earned(0.60), "20", id="no share counts"),
        pytest.param(earned(5.5, 200, 1100 * M), "2", id="restated at the same time"),
    ],
)
def test_the_ratio_is_found(after, ratio):
    built = statements_of(annual(2023, earned(11.93, 100)), annual(2024, after, after))

    assert [split.ratio for split in built.splits] == [Decimal(ratio)]


@pytest.mark.parametrize(
    "after",
    [
        pytest.param(earned(11.93, 100_000), id="shares at the wrong scale"),
        pytest.param(earned(5.97, 100, 597 * M), id="earnings halved"),
        pytest.param(earned(5.97, income=597 * M), id="earnings halved, and no share counts"),
    ],
)
def test_other_changes_are_not_splits(after):
    assert statements_of(annual(2023, earned(11.93, 100)), annual(2024, after, after)).splits == ()


def test_two_splits_compound():
    built = statements_of(
        annual(2022, earned(40, 30), earned(20, 30, 600 * M)),
        annual(2023, earned(10, 120), earned(10, 120)),
        annual(2024, earned(1, 1200), earned(1, 1200), earned(1, 1200)),
    )

    assert [split.ratio for split in built.splits] == [4, 10]
    assert amounts(built, "eps_diluted")["FY2021"] == 0.5


def test_a_10q_after_the_split_is_not_adjusted_though_it_proved_nothing():
    built = statements_of(
        annual(2023, earned(11.93, 100)),
        filing("10-Q", "2024-05-01", {"Q1 2024": earned(3, 100, 300 * M)}),
        filing("10-Q", "2024-08-01", {"Q2 2024": earned(0.31, 1000, 310 * M)}),
        annual(2024, earned(1.3, 1000, 1300 * M), earned(1.19, 1000)),
    )
    earnings = amounts(built, "eps_diluted")

    assert (earnings["Q1 FY2024"], earnings["Q2 FY2024"]) == (0.3, 0.31)
