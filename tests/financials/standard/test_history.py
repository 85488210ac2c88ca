from decimal import Decimal

from tests.support.facts import amounts, filing, statements_of, value

M = 10**6


def nine_months(**lines):
    return filing("10-Q", "2024-11-01", {"9M 2024": lines})


def year(**lines):
    return filing("10-K", "2025-02-20", {"FY 2024": lines})


def next_year(**recast):
    columns = {"FY 2025": dict.fromkeys(recast, 5 * M), "FY 2024": recast}
    return filing("10-K", "2026-02-20", columns)


def test_fourth_quarter_is_the_year_less_nine_months():
    built = statements_of(nine_months(Revenues=7000), year(Revenues=10000))
    fourth = value(built, "revenue", "Q4 FY2024")

    assert fourth.amount == 3000
    assert fourth.formula == "Year less nine months: 10,000 − 7,000 (us-gaap:Revenues)"
    assert [fact.form for fact in fourth.sources] == ["10-K", "10-Q"]
    assert fourth.row is None


def test_a_reported_fourth_quarter_is_not_derived():
    annual = filing(
        "10-K", "2025-02-20", {"FY 2024": {"Revenues": 100}, "Q4 2024": {"Revenues": 31}}
    )
    fourth = value(statements_of(nine_months(Revenues=70), annual), "revenue", "Q4 FY2024")

    assert (fourth.amount, fourth.is_derived) == (31, False)


def test_nothing_is_subtracted_across_concepts_or_per_share():
    built = statements_of(nine_months(SalesRevenueNet=70, EPS=3), year(Revenues=100, EPS=4))

    assert amounts(built, "revenue") == {"FY2024": 100}
    assert amounts(built, "eps_diluted") == {"FY2024": 4}


def test_a_year_given_under_two_concepts_is_subtracted_under_the_one_they_share():
    built = statements_of(nine_months(Sales=70), year(Revenues=100, Sales=100))

    assert amounts(built, "revenue")["Q4 FY2024"] == 30


def test_a_negative_quarter_of_spending_is_left_out():
    assert "Q4 FY2024" not in amounts(statements_of(nine_months(Capex=9), year(Capex=8)), "capex")


def test_a_restated_value_keeps_the_original_and_its_filing():
    built = statements_of(year(NetIncomeLoss=120 * M), next_year(NetIncomeLoss=95 * M))
    income = value(built, "net_income", "FY2024")

    assert (income.amount, income.accession) == (95 * M, "10-K 2026-02-20")
    assert (income.original.amount, income.original.accession) == (120 * M, "10-K 2025-02-20")


def test_rounding_to_whole_millions_is_not_a_restatement():
    built = statements_of(year(Revenues=25_493_700_000), next_year(Revenues=25_494 * M))
    revenue = value(built, "revenue", "FY2024")

    assert (revenue.amount, revenue.is_restated) == (25_494 * M, False)


def test_a_recast_year_is_not_reduced_by_nine_months_that_were_never_recast():
    built = statements_of(nine_months(Revenues=750), year(Revenues=1000), next_year(Revenues=800))

    assert amounts(built, "revenue")["FY2024"] == 800
    assert amounts(built, "revenue")["Q4 FY2024"] == 250


def test_a_business_sold_in_the_fourth_quarter_leaves_it_unknown_until_nine_months_are_recast():
    before = [
        filing("10-K", "2024-02-20", {"FY 2023": {"Revenues": 900}}),
        nine_months(Revenues=750),
        filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": 800}, "FY 2023": {"Revenues": 720}}),
    ]
    recast = filing(
        "10-Q", "2025-11-01", {"9M 2025": {"Revenues": 1}, "9M 2024": {"Revenues": 590}}
    )

    assert "Q4 FY2024" not in amounts(statements_of(*before), "revenue")
    assert amounts(statements_of(*before, recast), "revenue")["Q4 FY2024"] == 210


def test_growth_is_not_measured_from_a_year_that_was_never_recast():
    first = filing("10-K", "2025-02-20", {"FY 2024": {"Revenues": 99}, "FY 2023": {"Revenues": 90}})

    assert amounts(statements_of(first), "revenue_growth") == {"FY2024": 0.1}
    assert "FY2024" not in amounts(statements_of(first, next_year(Revenues=60)), "revenue_growth")


def test_a_proxy_statement_or_8k_never_overrules_a_periodic_report():
    others = [
        filing(f, "2025-04-01", {"FY 2024": {"NetIncomeLoss": 15}}) for f in ("DEF 14A", "8-K")
    ]
    built = statements_of(year(NetIncomeLoss=15_143 * M), *others)

    assert amounts(built, "net_income") == {"FY2024": 15_143 * M}


def test_a_wrong_scale_loses_whether_it_came_first_or_last():
    def report(filed, amount):
        columns = {"FY 2024": amount, "FY 2023": 48 * M, "FY 2022": 47 * M}
        return filing("10-K", filed, {span: {"Revenues": a} for span, a in columns.items()})

    for first, second in ((51 * M, 51_000), (51_000, 51 * M)):
        built = statements_of(report("2025-02-20", first), report("2025-03-20", second))
        revenue = value(built, "revenue", "FY2024")
        assert (revenue.amount, revenue.is_restated) == (51 * M, False)


def test_a_later_mention_in_round_billions_does_not_replace_the_exact_figure():
    built = statements_of(year(Revenues=4_237 * M), next_year(Revenues=4_200 * M))

    assert amounts(built, "revenue")["FY2024"] == 4_237 * M


def test_a_note_that_misdates_another_years_balance_is_ignored():
    def statement(cash):
        others = ("Assets", "AssetsCurrent", "Goodwill", "Liabilities")
        return {"CashAndCashEquivalentsAtCarryingValue": cash} | dict.fromkeys(others, 9000)

    slip = {"2023-12-31": {"CashAndCashEquivalentsAtCarryingValue": 2216}}
    slip["2025-12-31"] = statement(1778)
    balances = {"2024-12-31": statement(2216), "2023-12-31": statement(1723)}
    built = statements_of(
        filing("10-K", "2025-02-20", {"FY 2024": {"Sales": 1}, "FY 2023": {"Sales": 1}} | balances),
        filing("10-K", "2026-02-20", {"FY 2025": {"Sales": 1}} | slip),
    )

    assert value(built, "cash", "FY2023").amount == Decimal(1723)


def test_dividends_declared_in_a_quarter_are_not_taken_for_dividends_paid():
    second = {"6M 2024": {"OperatingCash": 9, "PaymentsOfDividends": 61}}
    second["Q2 2024"] = {"Revenues": 5, "PaymentsOfDividends": 33}
    built = statements_of(
        filing("10-Q", "2024-05-01", {"Q1 2024": {"OperatingCash": 4, "PaymentsOfDividends": 30}}),
        filing("10-Q", "2024-08-01", second),
    )

    assert amounts(built, "dividends") == {"Q1 FY2024": 30, "Q2 FY2024": 31}
