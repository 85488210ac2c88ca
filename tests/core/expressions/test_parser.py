from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.core import metrics
from tieout.core.expressions import ExpressionError, TermRef, formula_of, in_words, parse, terms_in
from tieout.core.expressions.syntax import Number


@pytest.mark.parametrize(
    ("text", "value"),
    [("20%", "0.2"), ("$1.5bn", "1500000000"), ("1e3", "1000"), ("-0.1", "-0.1"), ("007", "7")],
)
def test_a_number_is_exact_and_may_be_written_as_analysts_do(text, value):
    assert parse(text) == Number(Decimal(value))


def test_case_and_white_space_do_not_matter():
    assert parse(" Revenue>1\nAND NOT cash<2 ") == parse("revenue > 1 and not cash < 2")
    assert parse("revenue[q2 fy25]") == parse("revenue[Q2 2025]")


def test_a_caller_may_supply_terms_of_its_own():
    expression = parse('segment("Café, Europe", revenue) / members', ["segment", "members"])
    assert terms_in(expression) == [
        TermRef("segment", ("Café, Europe", "revenue")),
        TermRef("members"),
    ]


@pytest.mark.parametrize(
    ("text", "place", "problem"),
    [
        ("cash + revenu", "revenu", "Did you mean revenue?"),
        ("fcf / revenue", "fcf", "Did you mean free_cash_flow?"),
        ("1 + net income", "i", "Write net income as net_income."),
        ("grwth(revenue)", "grwth(revenue)", "Did you mean growth?"),
        ("revenue = 5", "=", "Write == to compare."),
        ("abs(revenue", "(", "never closed"),
        ("revenue >", "", "stops short"),
        ("revenue # and more", "#", "cannot be read"),
        ("revenue and cash > 0", "revenue", "Compare it"),
        ("(cash > 0) + 1", "cash > 0", "a number is needed"),
        ("revenue[spring]", "spring", "Write a period as FY2024"),
        ("revenue[2022:2024]", "revenue[2022:2024]", "inside sum"),
        ("sum(revenue[2024:2022])", "2024:2022", "earliest first"),
        ("ltm(revenue[Q2 2024])", "revenue[Q2 2024]", "Name the period outside"),
        ("growth(revenue, 2.5)", "2.5", "whole number"),
        ("5 < 3zillion", "3zillion", "not a metric, a number"),
        ("revenue.real", ".", "cannot be read"),
        ("open('x')", "open('x')", "no function open"),
        ("1 if cash else 2", "1 if cash else 2", "not a metric, a number"),
    ],
)
def test_a_mistake_names_its_place_and_the_way_out(text, place, problem):
    with pytest.raises(ExpressionError) as raised:
        parse(text)
    assert problem in raised.value.problem
    assert text[raised.value.start : raised.value.end] == place


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1+" * 600 + "1",
        "-" * 900 + "1",
        "(" * 400 + "1" + ")" * 400,
        "sum(last(sum(last(sum(last(cash, 99)), 99)), 99))",
    ],
    ids=["empty", "long", "deep", "brackets", "wide"],
)
def test_what_is_beyond_the_limits_is_refused(text):
    with pytest.raises(ExpressionError):
        parse(text)


@settings(max_examples=200, derandomize=True)
@given(
    st.lists(st.sampled_from([*"()[]:,+-*/<=.'\"%é\0 2", "cash", "sum", "last", "not ", "FY24"]))
)
def test_any_text_is_an_expression_or_a_mistake(pieces):
    with suppress(ExpressionError):
        assert in_words(parse("".join(pieces)))


def test_words_keep_the_order_of_operations():
    assert in_words(formula_of(metrics.get("quick_ratio"))) == (
        "(current assets less inventories) over current liabilities"
    )
    assert in_words(parse("cash - (capex - dividends)")).endswith(
        "less (capital expenditures less dividends paid)"
    )
