from datetime import date

import pytest

from tests.support.facts import filing
from tests.support.market import Filer, quarterly, values
from tieout.errors import PermanentError
from tieout.market import wording


def test_a_metric_is_its_last_twelve_months_and_the_largest_comes_first(read):
    found = read.screen("revenue_growth > 0", show=["revenue", "total_assets"])
    assert list(values(found).items()) == [("GROW", [860, 1000]), ("JAN", [246, 500])]
    assert [row.period_end for row in found.rows] == [date(2025, 6, 30), date(2025, 7, 31)]


def test_annual_takes_the_last_fiscal_year(read):
    found = read.screen("revenue_growth > 0", show=["revenue"], annual=True)
    assert values(found) == {"GROW": [780], "JAN": [238]}


def test_a_minus_turns_the_order_and_a_limit_keeps_the_count(read):
    found = read.screen("revenue > 100", sort="-revenue", limit=2)
    assert (list(values(found)), found.matched) == (["JAN", "FLAT"], 4)


def test_a_company_that_stopped_filing_is_left_out_but_not_from_its_own_time(read):
    now, then = (read.screen("revenue == 1200", as_of=day) for day in (None, date(2023, 6, 1)))
    assert (list(values(now)), now.stopped) == ([], 1)
    assert (list(values(then)), then.stopped) == (["GONE"], 0)


def test_a_report_counts_from_the_day_that_it_was_filed(read):
    before, after = (
        read.screen("net_margin > 0.15", show=["revenue"], as_of=date(2025, 7, d)) for d in (29, 30)
    )
    assert (values(before), values(after)) == ({"GROW": [820]}, {"GROW": [860]})


def test_it_says_how_many_lacked_a_term(read):
    found = read.screen("revenue_growth >= 0 and inventory > 0")
    assert (found.matched, found.lacking, found.lacking_by_term) == (0, 6, (("inventory", 6),))
    assert "For 6 there is no result: 6 lacked inventory." in wording.screen_notes(found)


def test_a_sum_is_held_only_against_its_own_currency(read):
    dollars, yen = (read.screen("revenue > 1000", currency=code) for code in ("USD", "jpy"))
    assert (list(values(dollars)), dollars.in_other_currencies) == (["SHOP"], 1)
    assert list(values(yen)) == ["YEN"]
    assert list(values(read.screen("net_income > 0")))[-1] == "YEN"  # yen are not ranked as dollars


def test_a_bound_that_is_met_exactly_is_met(market_of):
    years = {"FY 2023": {"Revenues": 100}, "FY 2024": {"Revenues": 120}}
    read = market_of(Filer(1, "EDGE", filing("10-K", "2025-02-01", years)))
    tests = {
        sign: read.screen(f"revenue_growth {sign} 0.2").matched for sign in (">=", "==", ">", "<")
    }
    assert tests == {">=": 1, "==": 1, ">": 0, "<": 0}


@pytest.mark.parametrize("industry", ["53", "5331", "trade 5331"])
def test_an_industry_is_a_code_or_words(read, industry):
    assert list(values(read.screen("revenue > 0", industry=industry))) == ["SHOP"]


def test_as_of_sees_no_later_restatement(market_of):
    first = filing("10-K", "2024-02-01", {"FY 2023": {"Revenues": 500, "NetIncomeLoss": 50}})
    amended = filing("10-K/A", "2024-09-01", {"FY 2023": {"Revenues": 400, "NetIncomeLoss": -20}})
    read = market_of(Filer(1, "OOPS", first + amended))
    show = ["revenue", "net_income", "restatements"]
    then = read.screen("revenue > 0", show=show, as_of=date(2024, 8, 31))
    assert values(then) == {"OOPS": [500, 50, 0]}
    assert values(read.screen("revenue > 0", show=show)) == {"OOPS": [400, -20, 1]}
    worked = read.working("OOPS", "revenue", as_of=date(2024, 8, 31))
    assert [fact.form for fact in worked.cited] == ["10-K"]


def test_as_of_counts_in_the_shares_of_that_day(market_of):
    def year(eps, shares):
        return {"NetIncomeLoss": eps * shares, "EPS": eps, "Shares": shares}

    before = filing("10-K", "2024-02-01", {"FY 2022": year(4, 100), "FY 2023": year(8, 100)})
    after = filing("10-K", "2025-02-01", {"FY 2023": year(2, 400), "FY 2024": year(3, 400)})
    read = market_of(Filer(1, "SPLT", before + after))
    show = ["eps_diluted[FY2022]", "eps_diluted[FY2023]", "diluted_shares"]
    assert values(read.screen("net_income > 0", show=show, as_of=date(2024, 6, 1))) == {
        "SPLT": [4, 8, 100]
    }
    assert values(read.screen("net_income > 0", show=show)) == {"SPLT": [1, 2, 400]}


@pytest.mark.parametrize(("shares_before", "eps"), [(100, -3), (2, None)])
def test_a_loss_over_far_fewer_shares_is_not_rolled_into_a_profit(market_of, shares_before, eps):
    def lost(amount, shares):
        return {"NetIncomeLoss": -amount, "EPS": -amount / shares, "Shares": shares}

    quarters = {"2024-01-01..2024-03-31": lost(200, shares_before)}
    facts = filing("10-Q", "2024-05-01", quarters)
    facts += filing("10-K", "2025-02-01", {"FY 2024": lost(400, 100)})
    facts += filing("10-Q", "2025-05-01", quarters | {"2025-01-01..2025-03-31": lost(100, 100)})
    read = market_of(Filer(1, "MORE", facts))
    assert values(read.screen("net_income < 0", show=["eps_diluted"])) == {"MORE": [eps]}
    assert values(read.compare("MORE", show=["eps_diluted"]).comparison) == {"MORE": [eps]}


def test_a_change_of_year_end_gives_no_growth_across_it(market_of):
    years = {"FY 2022": {"Revenues": 400}}
    stub = {"2023-01-01..2023-06-30": {"Revenues": 210}}
    later = {"2023-07-01..2024-06-30": {"Revenues": 440}}
    facts = filing("10-K", "2023-02-01", years) + filing("10-KT", "2023-08-01", stub)
    read = market_of(Filer(1, "MOVE", facts + filing("10-K", "2024-08-01", later | stub)))
    assert values(read.screen("revenue > 0", show=["revenue", "revenue_growth"])) == {
        "MOVE": [440, None]
    }


def test_a_year_of_53_weeks_is_a_year(market_of):
    years = {
        "2022-01-30..2023-01-28": {"Revenues": 520},
        "2023-01-29..2024-02-03": {"Revenues": 572},
    }
    read = market_of(
        Filer(1, "WEEK", filing("10-K", "2024-03-15", years)), Filer(2, "EVEN", quarterly(2022, 8))
    )
    assert values(read.screen("revenue_growth > 0", show=["revenue_growth", "days"])) == {
        "WEEK": [0.1, 371]
    }


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("net_margin > 0 and revenu > 1", r"Did you mean revenue\? At character 20"),
        ("revenue", "Compare it with something"),
        ("combined_ratio < 1", "the market has no such figure"),
        ("prior(late_filings) > 0", "late_filings has no periods"),
        ("altman_z(revenue) > 0", "takes no arguments"),
        ("revenue > net_margin", "different kinds"),
    ],
)
def test_a_mistake_is_named(read, condition, message):
    with pytest.raises(PermanentError, match=message):
        read.screen(condition)
