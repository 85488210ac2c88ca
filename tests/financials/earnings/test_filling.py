from dataclasses import replace
from datetime import date

from tests.support.earnings import income_statement
from tests.support.facts import amounts, filing, value
from tests.support.figures import quarters, release
from tieout.core.figures import FigureSource, Origin
from tieout.financials import display
from tieout.financials.earnings.filling import filled
from tieout.financials.earnings.reading import read_release
from tieout.financials.models import Split
from tieout.financials.standard import derived
from tieout.financials.standard.build import standard_values

M = 10**6
LAST_YEAR = [
    *filing("10-Q", "2024-08-05", {"Q2 2024": {"Sales": 1000 * M, "EPS": 2.0}}),
    *filing("10-K", "2025-02-15", {"FY 2024": {"Sales": 4000 * M, "NetIncomeLoss": 800 * M}}),
    *filing("10-Q", "2025-05-05", {"Q1 2025": {"Sales": 1100 * M, "OperatingCash": 300 * M}}),
]


def released(*parts, filed=date(2025, 7, 25), **when):
    source = FigureSource(origin=Origin.TABLE, accession="release", form="8-K", filed=filed)
    return read_release(release(*(parts or [income_statement(**when)]), **when), source)


def statements(facts, *releases, **changes):
    return derived.completed(filled(replace(standard_values(facts).latest, **changes), releases))


def test_a_release_fills_the_newest_quarter_and_the_ratios_follow():
    found = statements(LAST_YEAR, released())
    revenue, growth = (value(found, key, "Q2 FY2025") for key in ("revenue", "revenue_growth"))

    assert (revenue.amount, display.marks(revenue)) == (1200 * M, "e")
    assert (float(growth.amount), display.marks(growth)) == (0.2, "e")
    assert "From the earnings release." in display.provenance(revenue)
    assert revenue.period.start == date(2025, 4, 1)


def test_releases_alone_give_quarters():
    first = released(filed=date(2025, 4, 25), quarter=1)

    assert amounts(statements([], first, released()), "eps_diluted") == {
        "Q1 FY2025": 2.5,
        "Q2 FY2025": 2.5,
    }


def test_the_report_replaces_the_release_and_a_difference_is_shown():
    tagged = {"Sales": 1200 * M, "NetIncomeLoss": 231 * M}
    found = statements(LAST_YEAR + filing("10-Q", "2025-08-05", {"Q2 2025": tagged}), released())
    revenue, income = (value(found, key, "Q2 FY2025") for key in ("revenue", "net_income"))

    assert (revenue.source.form, display.marks(revenue)) == ("10-Q", "")
    assert (income.amount, income.released.amount) == (231 * M, 250 * M)
    assert "The earnings release gave $250.0 million." in display.provenance(income)
    assert value(found, "eps_diluted", "Q2 FY2025") is None


def year_closed(net_income):
    return [
        *filing("10-Q", "2025-11-05", {"9M 2025": {"Sales": 3300 * M, "NetIncomeLoss": 700 * M}}),
        *filing(
            "10-K", "2026-02-15", {"FY 2025": {"Sales": 4500 * M, "NetIncomeLoss": net_income}}
        ),
    ]


def test_the_fourth_quarter_keeps_the_figures_per_share_of_its_release():
    fourth = released(filed=date(2026, 1, 25), quarter=4)
    found = statements(year_closed(950 * M), fourth)

    assert amounts(found, "eps_diluted") == {"Q4 FY2025": 2.5}
    assert amounts(found, "diluted_shares") == {"Q4 FY2025": 100 * M}
    assert not value(found, "revenue", "Q4 FY2025").is_from_release
    assert amounts(statements(year_closed(900 * M), fourth), "eps_diluted") == {}


def test_they_are_adjusted_for_a_later_split():
    fourth, split = released(filed=date(2026, 1, 25), quarter=4), Split(10, date(2026, 8, 1))
    found = statements(year_closed(950 * M), fourth, splits=(split,))

    assert amounts(found, "eps_diluted") == {"Q4 FY2025": 0.25}
    assert amounts(found, "diluted_shares") == {"Q4 FY2025": 1000 * M}


def test_rounding_after_a_split_is_no_difference():
    tagged = {"Sales": 1200 * M, "EPS": 0.63}
    facts, split = filing("10-Q", "2026-08-05", {"Q2 2025": tagged}), Split(4, date(2026, 8, 1))
    found = statements(facts + LAST_YEAR[2:], released(), splits=(split,))
    eps = value(found, "eps_diluted", "Q2 FY2025")

    assert (float(eps.amount), eps.released) == (0.63, None)


def test_a_line_whose_year_ago_figure_is_not_ours_is_left_out():
    before_a_split = filing("10-Q", "2024-08-05", {"Q2 2024": {"Sales": 1000 * M, "EPS": 20.0}})
    found = statements(before_a_split + LAST_YEAR[2:], released())

    assert value(found, "revenue", "Q2 FY2025")
    assert value(found, "eps_diluted", "Q2 FY2025") is None


def test_a_quarters_cash_flow_is_the_year_to_date_less_the_quarters_before():
    cash_flow = quarters(
        "Consolidated Statements of Cash Flows",
        ["Net income", "$470", "$400"],
        ["Net cash provided by operating activities", "740", "610"],
        ["Net cash used in financing activities", "(90)", "(80)"],
    ).replace("Three Months", "Six Months")
    found = statements(LAST_YEAR, released(income_statement(), cash_flow))
    quarter = value(found, "operating_cash_flow", "Q2 FY2025")

    assert (quarter.amount, quarter.formula) == (440 * M, "H1 FY2025 − Q1 FY2025")
    assert value(found, "financing_cash_flow", "Q2 FY2025") is None


def test_an_estimate_in_words_fills_nothing():
    estimate = released("We expect to report revenue of $1.2 billion.")

    assert estimate.result("revenue")
    assert value(statements(LAST_YEAR, estimate), "revenue", "Q2 FY2025") is None
