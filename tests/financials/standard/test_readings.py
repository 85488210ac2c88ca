import pytest

from tests.support.facts import amounts, filing, statements_of

BANK = {"InterestIncomeExpenseNet": 60, "NoninterestIncome": 25, "NoninterestExpense": 50}
MINORITY = "NetIncomeLossAttributableToNoncontrollingInterest"


def line(metric, flows=None, balances=None):
    columns = {"FY 2024": {"ShareBasedCompensation": 1} | (flows or {})}
    built = statements_of(filing("10-K", "2025-02-20", columns | {"2024-12-31": balances or {}}))
    return amounts(built, metric).get("FY2024")


@pytest.mark.parametrize(
    ("flows", "expected"),
    [
        pytest.param({"Revenues": 681, "Sales": 674}, 681, id="membership fees beside net sales"),
        pytest.param({"Revenues": 95, "Sales": 100}, 95, id="hedging losses"),
        pytest.param({"Revenues": 4, "Sales": 100}, 100, id="the total's tag on a small part"),
        pytest.param(
            {"Revenues": 110, "Sales": 100, "CostsAndExpenses": 80, "OperatingIncomeLoss": 20},
            100,
            id="the one that foots",
        ),
        pytest.param({"Revenues": 150, "RevenuesNetOfInterestExpense": 70}, 70, id="a broker"),
        pytest.param(BANK | {"Sales": 12}, 85, id="a bank, whose sales are only its fees"),
        pytest.param({"Sales": 30, "PremiumsEarnedNet": 400}, None, id="an insurer with no total"),
        pytest.param({"Sales": 5, "OperatingLeaseLeaseIncome": 90}, None, id="a landlord's fees"),
        pytest.param({"SalesRevenueGoodsNet": 70}, 70, id="goods alone"),
        pytest.param(
            {"SalesRevenueGoodsNet": 70, "SalesRevenueServicesNet": 40}, None, id="parts alone"
        ),
    ],
)
def test_revenue_is_the_total_or_nothing(flows, expected):
    assert line("revenue", flows) == expected


def test_what_is_a_part_in_one_column_is_not_the_total_in_another():
    columns = {"FY 2024": {"Revenues": 110, "Sales": 100}, "FY 2023": {"Sales": 90}}

    assert amounts(statements_of(filing("10-K", "2025-02-20", columns)), "revenue") == {
        "FY2024": 110
    }


def test_net_income_leaves_out_noncontrolling_interests():
    assert line("net_income", {"NetIncomeLoss": 90, "ProfitLoss": 100}) == 90
    assert line("net_income", {"ProfitLoss": 100, MINORITY: 10}) == 90
    assert line("net_income", {"ProfitLoss": 100}) == 100
    assert line("net_income", {"ProfitLoss": 100}, {"MinorityInterest": 7}) is None


def test_equity_leaves_out_noncontrolling_interests():
    assert line("equity", balances={"AllEquity": 100, "MinorityInterest": 6}) == 94
    assert line("equity", balances={"AllEquity": -100}) == -100
    assert line("equity", {MINORITY: 1}, {"AllEquity": 100}) is None


def test_cash_leaves_out_restricted_cash():
    assert line("cash", balances={"AllCash": 30}) == 30
    assert line("cash", balances={"AllCash": 30, "RestrictedCashAndCashEquivalents": 4}) == 26
    assert line("cash", balances={"AllCash": 30, "RestrictedCashCurrent": 4}) is None


def test_gross_profit_is_derived_only_from_the_whole_cost_of_sales():
    sales = {"Revenues": 100, "OperatingIncomeLoss": 20}

    assert line("gross_profit", sales | {"CostOfRevenue": 20}) == 80
    assert line("gross_profit", sales | {"CostOfGoodsAndServicesSold": 60}) == 40
    assert line("gross_profit", sales | {"CostOfGoodsAndServicesSold": 15}) is None


@pytest.mark.parametrize("trade", [BANK, {"PremiumsEarnedNet": 30}])
def test_no_gross_profit_is_invented_for_a_bank_or_an_insurer(trade):
    flows = {"Revenues": 100, "OperatingIncomeLoss": 20, "CostOfGoodsAndServicesSold": 60}

    assert line("gross_profit", flows | trade) is None


def test_free_cash_flow_and_margins():
    flows = {"Revenues": 200, "OperatingIncomeLoss": -30, "OperatingCash": 50, "Capex": 20}

    assert line("free_cash_flow", flows) == 30
    assert line("free_cash_flow_margin", flows) == 0.15
    assert line("operating_margin", flows) == -0.15


def test_tagging_errors_that_the_column_gives_away_are_left_out():
    profit = {"Pretax": 100, "NetIncomeLoss": 70}
    assert line("income_tax", profit | {"IncomeTaxExpenseBenefit": 30}) == 30
    assert line("income_tax", profit | {"IncomeTaxExpenseBenefit": -30}) is None
    assert line("diluted_shares", {"NetIncomeLoss": 8 * 10**9, "EPS": 11, "Shares": 732.3}) is None
    assert line("capex", {"Capex": -20}) is None
    write_downs = {"DepreciationAndAmortization": 7, "AmortizationOfIntangibleAssets": 16}
    assert line("depreciation_amortization", write_downs) is None


def test_a_table_beats_the_rounded_figure_in_the_same_filings_prose():
    rounded, exact = (
        filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": amount}})
        for amount in (391 * 10**9, 391_035 * 10**6)
    )

    for built in (statements_of(rounded, exact), statements_of(exact, rounded)):
        assert amounts(built, "revenue") == {"FY2024": 391_035 * 10**6}
