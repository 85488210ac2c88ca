"""A part of a line is never given as the line."""

from dataclasses import replace

import pytest

from tests.support.facts import amounts, filing, statements_of

M = 10**6
MACHINES, LEASED = "PaymentsToAcquireMachineryAndEquipment", "PaymentsToAcquireEquipmentOnLease"
OTHER_PLANT = "PaymentsToAcquireOtherPropertyPlantAndEquipment"
INVESTING = "NetCashProvidedByUsedInInvestingActivities"
BOTH, INTANGIBLES = "DepreciationDepletionAndAmortization", "AmortizationOfIntangibleAssets"
MINORITY = "NetIncomeLossAttributableToNoncontrollingInterest"
REDEEMABLE = "NetIncomeLossAttributableToRedeemableNoncontrollingInterest"
SHEET = {"Liabilities": 2317, "LiabilitiesCurrent": 803, "OtherLiabilitiesNoncurrent": 213}


def facts_of(flows=None, balances=None):
    """Amounts are in millions, except per share."""
    columns = {"FY 2024": {"OperatingCash": 517} | (flows or {}), "2024-12-31": balances or {}}
    facts = filing("10-K", "2025-02-20", columns)
    return [f if f.unit == "USD/shares" else replace(f, value=f.value * M) for f in facts]


def line(metric, flows=None, balances=None):
    amount = amounts(statements_of(facts_of(flows, balances)), metric).get("FY2024")
    return amount if amount is None or metric.startswith("eps") else amount / M


@pytest.mark.parametrize(
    ("flows", "expected"),
    [
        pytest.param({MACHINES: 7}, 7, id="one kind alone"),
        pytest.param({MACHINES: 7, "PaymentsToAcquireBuildings": 4}, 11, id="several kinds"),
        pytest.param({"Capex": 12, LEASED: 91}, 103, id="equipment to lease out"),
        pytest.param({"Capex": 12, MACHINES: 31}, 43, id="a kind too large to be inside it"),
        pytest.param({"Capex": 12, MACHINES: 7, OTHER_PLANT: 5}, 12, id="a total with its kinds"),
        pytest.param({"Capex": 62, MACHINES: 31, INVESTING: -93}, 93, id="both foot"),
        pytest.param({"Capex": 62, MACHINES: 31, INVESTING: -62}, 62, id="one foots"),
        pytest.param({"Capex": 62, MACHINES: 31}, None, id="nothing settles it"),
        pytest.param({OTHER_PLANT: 12, INVESTING: -340}, None, id="a fleet that is not tagged"),
        pytest.param(
            {"Capex": 12, INVESTING: -340, "PaymentsToAcquireInvestments": 328}, 12, id="securities"
        ),
    ],
)
def test_capital_spending(flows, expected):
    assert line("capex", flows) == expected


@pytest.mark.parametrize(
    ("flows", "expected"),
    [
        pytest.param({BOTH: 44, "Depreciation": 31, INTANGIBLES: 9}, 44, id="a total"),
        pytest.param({BOTH: 31, "Depreciation": 31, INTANGIBLES: 9}, 40, id="its tag on a part"),
        pytest.param({"Depreciation": 31, INTANGIBLES: 9}, 40, id="two lines"),
        pytest.param({"Depreciation": 31}, 31, id="nothing to amortize"),
        pytest.param({BOTH: 300, INTANGIBLES: 9}, None, id="rounded, from a note"),
        pytest.param({BOTH: 31, "CostOfGoodsAndServicesSoldDepreciation": 412}, None, id="a fleet"),
    ],
)
def test_depreciation_and_amortization(flows, expected):
    assert line("depreciation_amortization", flows) == expected


def test_depreciation_is_not_the_whole_for_a_company_with_intangible_assets():
    assert line("depreciation_amortization", {"Depreciation": 31}, {"Goodwill": 80}) is None


def test_amortization_on_the_statements_next_line_is_added():
    facts = facts_of({BOTH: 31, INTANGIBLES: 9})
    rows = [replace(fact, block_id=row) for fact, row in zip(facts, (60, 51, 52), strict=True)]
    assert amounts(statements_of(rows), "depreciation_amortization") == {"FY2024": 40 * M}


@pytest.mark.parametrize(
    ("balances", "short", "long", "total"),
    [
        pytest.param({"ConvertibleDebtNoncurrent": 310}, None, 310, None, id="one kind alone"),
        pytest.param(SHEET | {"LongTermLineOfCredit": 21}, None, None, None, id="a small kind"),
        pytest.param(
            SHEET | {"LongTermDebt": 1301, "DebtCurrent": 97}, 97, 1301, 1398, id="foots as it is"
        ),
        pytest.param(
            SHEET | {"LongTermDebt": 1398, "LongTermDebtCurrent": 97},
            97, 1301, 1398, id="foots without its current portion",
        ),
        pytest.param(
            SHEET | {"LongTermDebt": 1111, "DebtCurrent": 97}, 97, None, None, id="does not foot"
        ),
        pytest.param(
            SHEET | {"LongTermDebtNoncurrent": 901, "ConvertibleDebtNoncurrent": 400},
            None, 1301, None, id="two lines",
        ),
        pytest.param(
            SHEET | {"LongTermDebtNoncurrent": 1301, "ConvertibleDebtNoncurrent": 400},
            None, 1301, None, id="a note's detail",
        ),
        pytest.param(
            SHEET | {"LongTermDebtNoncurrent": 1301, "LongTermDebtCurrent": 40,
                     "ShortTermBorrowings": 57, "CommercialPaper": 35},
            97, 1301, 1398, id="paper among the borrowings",
        ),
        pytest.param(
            SHEET | {"LongTermDebtNoncurrent": 1301, "LongTermDebtCurrent": 40,
                     "ShortTermBorrowings": 40},
            40, 1301, 1341, id="one line tagged twice",
        ),
        pytest.param(
            SHEET | {"LongTermDebtNoncurrent": 1301, "CommercialPaper": 35},
            None, 1301, None, id="the current portion may be untagged",
        ),
        pytest.param(
            SHEET | {"LongTermDebtNoncurrent": 1301, "AccountsPayableCurrent": 803},
            None, 1301, 1301, id="current liabilities foot with no debt",
        ),
        pytest.param(
            {"Liabilities": 2317, "DebtAndCapitalLeaseObligations": 1398},
            None, None, 1398, id="a sheet with one line of debt",
        ),
    ],
)  # fmt: skip
def test_debt(balances, short, long, total):
    keys = ("short_term_debt", "long_term_debt", "total_debt")
    assert [line(key, balances=balances) for key in keys] == [short, long, total]


def test_earnings_per_share_settle_which_minorities_come_out_of_profit():
    profit = {"ProfitLoss": 420, MINORITY: 14, REDEEMABLE: 6, "Shares": 200}
    assert line("net_income", profit | {"EPS": 2}) == 400
    assert line("net_income", profit | {"EPS": 2.03}) == 406
    assert line("net_income", profit | {"EPS": 1.5}) is None


@pytest.mark.parametrize(
    ("basic", "diluted", "expected"),
    [(-0.4, -0.03, [-0.4, None]), (-0.04, -0.4, [None, -0.4]), (0.4, 0.4, [None, None])],
)
def test_earnings_per_share_that_their_filing_contradicts_are_left_out(basic, diluted, expected):
    flows = {"NetIncomeLoss": -20, "Shares": 50, "EarningsPerShareBasic": basic, "EPS": diluted}
    flows["WeightedAverageNumberOfSharesOutstandingBasic"] = 50
    assert [line(key, flows) for key in ("eps_basic", "eps_diluted")] == expected


def test_a_figure_that_a_table_prints_beats_a_hidden_one():
    hidden, printed = facts_of({"EPS": -0.03}), facts_of({"EPS": -0.4})
    printed = [replace(fact, block_id=7) for fact in printed]
    assert amounts(statements_of(hidden, printed), "eps_diluted") == {"FY2024": -0.4}


def test_a_lessors_revenue_counts_its_rent_once():
    rent = {"OperatingLeaseLeaseIncome": 210}
    costs = {"CostsAndExpenses": 401, "OperatingIncomeLoss": 59}
    assert line("revenue", rent | {"Sales": 250}) == 250
    assert line("revenue", rent | costs | {"Sales": 250}) == 460
    assert line("revenue", rent | {"Sales": 950}) is None


def test_total_liabilities_are_what_equity_leaves():
    sheet = {"LiabilitiesAndStockholdersEquity": 90, "AllEquity": 30}
    mezzanine = {"TemporaryEquityCarryingAmountAttributableToParent": 5}
    assert line("total_liabilities", balances=sheet) == 60
    assert line("total_liabilities", balances=sheet | mezzanine) is None


def test_only_a_bank_has_a_banks_lines_and_it_has_no_ebit():
    interest = {"InterestIncomeExpenseNet": 60, "Pretax": 30, "InterestExpense": 45}
    bank = interest | {"NoninterestIncome": 20, "NoninterestExpense": 48}
    assert (line("net_interest_income", interest), line("ebit", interest)) == (None, 75)
    assert (line("net_interest_income", bank), line("ebit", bank)) == (60, None)
    assert amounts(statements_of(facts_of(bank)), "efficiency_ratio") == {"FY2024": 0.6}


@pytest.mark.parametrize(("net", "expense"), [(-225, [273 * M]), (25, [])])
def test_interest_that_is_totalled_only_net_of_income(net, expense):
    flows = {
        "InterestExpenseDebt": 224,
        "InvestmentIncomeInterest": 48,
        "InterestIncomeExpenseNonoperatingNet": net,
    }
    built = statements_of(facts_of(flows))
    assert [v.amount for v in built.values if v.metric.key == "interest_expense"] == expense


@pytest.mark.parametrize(("flows", "given"), [({}, True), ({"NoninterestExpense": 300}, False)])
def test_a_banks_short_term_securities_are_only_some_of_its_investments(flows, given):
    built = statements_of(facts_of(flows, SHEET | {"ShortTermInvestments": 84}))
    assert ("short_term_investments" in [metric.key for metric in built.metrics]) is given


@pytest.mark.parametrize(
    ("revenue", "gross"), [("Revenues", 130), ("RevenuesNetOfInterestExpense", None)]
)
def test_what_a_lender_tags_as_gross_profit_is_some_other_margin(revenue, gross):
    assert line("gross_profit", {revenue: 380, "GrossProfit": 130}) == gross


def test_debt_and_leases_beside_commercial_paper_may_not_be_all_debt():
    tagged = {"DebtAndCapitalLeaseObligations": 530, "Liabilities": 900}
    assert line("total_debt", balances=tagged) == 530
    assert line("total_debt", balances=tagged | {"CommercialPaper": 31}) is None
