from datetime import date
from decimal import Decimal

import pytest

from tieout.core import metrics
from tieout.core.amounts.models import Amount, Unit
from tieout.core.expressions import Evaluator, Missing, TermValue, parse, working
from tieout.core.metrics import Measure
from tieout.core.periods.fiscal import FiscalCalendar

CALENDAR = FiscalCalendar.ending(date(2025, 12, 31), 2025)
QUARTERS = ["Q1 FY2024", "Q2 FY2024", "Q3 FY2024", "Q4 FY2024", "Q1 FY2025", "Q2 FY2025"]
BOOKS = {
    "revenue": {"FY2022": 100, "FY2023": 110, "FY2024": 121}
    | dict(zip(QUARTERS, [28, 29, 31, 33, 35, 36], strict=True)),
    "net_income": {"FY2022": -5, "FY2023": 11, "FY2024": 24.2},
    "eps_diluted": {"FY2024": 2, "Q1 FY2024": 0.4, "Q1 FY2025": 0.7},
    "diluted_shares": {"FY2024": 10, "Q1 FY2024": 9, "Q1 FY2025": 13},
    "equity": {"FY2023": 90, "FY2024": 110, "Q2 FY2025": 125},
    "operating_cash_flow": {"FY2024": 30},
    "capex": {"FY2024": 8},
    "dividends": {"FY2024": 0},
    "members": {"FY2024": 11},
}


def evaluate(text, year=2024, part="FY", currencies=None, dates=None):
    def lookup(term, period):
        amount = BOOKS.get(term.name, {}).get(period.label)
        if amount is None:
            return None
        metric = metrics.find(term.name)
        measure = metric.measure if metric else Measure.BALANCE
        currency = (currencies or {}).get(term.name, "USD")
        filed, recast_on = (dates or {}).get(period.label, (None, None))
        return TermValue(
            label=metric.label if metric else "Members",
            amount=Amount(Decimal(str(amount)), measure.unit, currency)
            if metric
            else Amount(Decimal(amount), Unit.NUMBER),
            measure=measure,
            source=f"{term.name} {period.label}",
            filed=filed,
            recast_on=recast_on,
        )

    expression = parse(text, ["members"])
    return Evaluator(lookup, CALENDAR).evaluate(expression, CALENDAR.period(year, part))


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("free_cash_flow", 22, Unit.MONEY),
        ("net_income / diluted_shares", 2.42, Unit.PER_SHARE),
        ("revenue / members", 11, Unit.MONEY),
        ("growth(revenue)", 0.1, Unit.PERCENT),
        ("growth(revenue, 2)", 0.21, Unit.PERCENT),
        ("cagr(revenue, 2)", 0.1, Unit.PERCENT),
        ("cagr(revenue[FY2024], revenue[FY2022])", 0.1, Unit.PERCENT),
        ("change(revenue[FY2023])", 10, Unit.MONEY),
        ("change(net_margin)", 0.1, Unit.POINTS),
        ("average(last(revenue, 2))", 115.5, Unit.MONEY),
        ("sum(revenue[Q4 FY2024:Q2 FY2025])", 104, Unit.MONEY),
        ("max(revenue[2022:2023], 105)", 110, Unit.MONEY),
        ("previous(revenue)[Q1 FY2025]", 33, Unit.MONEY),
        ("prior(revenue)[Q1 FY2025]", 28, Unit.MONEY),
        ("return_on_equity", 0.242, Unit.PERCENT),
        ("days", 366, None),
        ("100 < revenue < 120", 0, None),
        ("revenue > 100 and not net_margin < 10%", 1, None),
    ],
)
def test_an_expression_gives_its_value_in_its_unit(text, value, unit):
    result = evaluate(text)
    assert (float(result.value), result.amount.unit) == (pytest.approx(value), unit)


def test_twelve_months_add_flows_roll_earnings_per_share_and_end_on_a_balance():
    assert evaluate("ltm(revenue)", 2025, "Q2").value == 31 + 33 + 35 + 36
    assert evaluate("ltm(revenue)", 2024, "Q4").sources == ["revenue FY2024"]
    assert evaluate("ltm(eps_diluted)", 2025, "Q1").value == Decimal("2.3")
    assert evaluate("ltm(equity)", 2025, "Q2").value == 125
    assert isinstance(evaluate("ltm(revenue)", 2024, "Q3"), Missing)


def test_earnings_per_share_are_not_rolled_over_a_year_in_which_shares_multiplied(monkeypatch):
    monkeypatch.setitem(BOOKS, "diluted_shares", {"FY2024": 10, "Q1 FY2024": 2})
    monkeypatch.setitem(BOOKS, "dividends_per_share", BOOKS["eps_diluted"])
    assert "number of shares changed too much" in evaluate("ltm(eps_diluted)", 2025, "Q1").reason
    assert evaluate("ltm(dividends_per_share)", 2025, "Q1").value == Decimal("2.3")


def test_a_result_carries_its_working_and_its_sources():
    result = evaluate("free_cash_flow / (revenue - net_income) > 20%")

    assert result.sources == [
        f"{key} FY2024" for key in ("operating_cash_flow", "capex", "revenue", "net_income")
    ]
    assert working(result) == [
        "Operating cash flow, FY2024: $30",
        "Capital expenditures, FY2024: $8",
        "Free cash flow, FY2024: $30 − $8 = $22",
        "Revenue, FY2024: $121",
        "Net income, FY2024: $24.20",
        "$22 / ($121 − $24.20) > 0.2 = true",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("revenue + goodwill", "Goodwill is not known for FY2024."),
        ("revenue > 0 or goodwill > 0", "Goodwill is not known"),
        ("growth(net_income, 2)", "from a loss"),
        ("revenue / dividends", "divide by zero"),
        ("revenue + diluted_shares", "different kinds: money and shares"),
        ("cagr(revenue[2022], revenue[2024])", "a later value"),
        ("10 ** 10 ** 10", "no value"),
    ],
)
def test_what_cannot_be_worked_out_is_missing_and_says_why(text, reason):
    assert reason in evaluate(text).reason


def test_two_currencies_are_not_combined():
    assert evaluate("net_margin", currencies={"revenue": "EUR"}) == Missing(
        "Its terms are in EUR and USD."
    )


def test_terms_from_both_sides_of_a_recast_are_not_combined():
    recast, before = date(2026, 2, 1), date(2025, 2, 1)
    dates = {"FY2024": (recast, recast), "FY2023": (recast, recast), "FY2022": (before, None)}

    assert evaluate("growth(revenue)", dates=dates).value == Decimal("0.1")
    assert "recast on 2026-02-01" in evaluate("growth(revenue, 2)", dates=dates).reason
    assert evaluate("revenue > 0 and prior(revenue, 2) > 0", dates=dates).value == 1


@pytest.mark.parametrize("metric", [m for m in metrics.METRICS if m.formula], ids=lambda m: m.key)
def test_every_formula_of_the_catalogue_rests_on_reported_lines(metric):
    missing = evaluate(metric.key, year=2010)
    assert metrics.of_label(missing.reason.partition(" is not")[0]).recipes


def test_count_is_how_many_conditions_hold():
    assert evaluate("count(revenue > 100, net_income < 0, capex == 8)").value == 2
    assert isinstance(evaluate("count(revenue > 100, goodwill > 0)"), Missing)


def test_twelve_months_average_shares_move_by_a_fourth_of_the_quarters_change():
    assert evaluate("ltm(diluted_shares)", 2025, "Q1").value == 11
