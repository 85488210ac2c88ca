from decimal import Decimal

import pytest

from tieout.core.amounts.cells import is_nil, read_cell, stated_scale
from tieout.core.amounts.models import Unit


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("1,234", "1234", None),
        ("(1,234)", "-1234", None),
        ("-5", "-5", None),
        ("1,234(1)", "1234", None),
        ("$ (0.42)", "-0.42", Unit.MONEY),
        ("($1,234)", "-1234", Unit.MONEY),
        ("€\u00a03.5*", "3.5", Unit.MONEY),
        ("$4.75 billion", "4.75e9", Unit.MONEY),
        ("(3.5)%", "-0.035", Unit.PERCENT),
        ("(3.5%)", "-0.035", Unit.PERCENT),
        ("~21.5%", "0.215", Unit.PERCENT),
        ("(2.7) pts", "-0.027", Unit.POINTS),
        ("Up 82%", "0.82", Unit.PERCENT),
        ("Down 0.5 pts", "-0.005", Unit.POINTS),
        ("(266) bp.", "-0.0266", Unit.POINTS),
        ("25 bps", "0.0025", Unit.POINTS),
        ("2.1x", "2.1", Unit.MULTIPLE),
    ],
)
def test_a_cell_says_only_what_it_prints(text, value, unit):
    amount = read_cell(text)

    assert (amount.value, amount.unit) == (Decimal(value), unit)


@pytest.mark.parametrize(
    "text", ["", "—", "N/A", "1,23", "(5", "$5 to $6", "June 30", "777X", "4K"]
)
def test_anything_but_one_amount_is_none(text):
    assert read_cell(text) is None


def test_a_dash_is_nil():
    assert [is_nil(text) for text in ("—", "$ -", "— %", "-5", "")] == [True] * 3 + [False] * 2


def test_a_caption_scales_the_value_and_its_precision():
    amount = read_cell("1,234.5").scaled(stated_scale("(In millions, except per share data)"))

    assert (amount.value, amount.step, amount.scale) == (1_234_500_000, 100_000, 10**6)


@pytest.mark.parametrize(
    ("caption", "scale"),
    [
        ("Dollars in thousands", 10**3),
        ("($ billions)", 10**9),
        ("Revenue ($m)", 10**6),
        ("($000s)", 10**3),
        ("Serving millions of customers", None),
        ("Millions of customers chose us", None),
        ("(millions of dollars)", 10**6),
    ],
)
def test_a_caption_states_its_scale(caption, scale):
    assert stated_scale(caption) == scale
