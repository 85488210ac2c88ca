from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.core.amounts.cells import read_cell
from tieout.core.amounts.formatting import in_cell, in_full, in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.core.amounts.prose import amounts_in


@pytest.mark.parametrize(
    ("value", "unit", "currency", "words", "full", "cell"),
    [
        ("46743e6", Unit.MONEY, "USD", "$46.7 billion", "$46,743 million", "46,743"),
        ("-999.96e6", Unit.MONEY, "EUR", "-€1.00 billion", "-€999.96 million", "(1,000)"),
        ("5e6", Unit.MONEY, "CHF", "CHF 5.00 million", "CHF 5 million", "5"),
        ("2", Unit.PER_SHARE, "USD", "$2.00", "$2.00", "2.00"),
        ("0.0025", Unit.PER_SHARE, "USD", "$0.0025", "$0.0025", "0.0025"),
        ("0.46248", Unit.PERCENT, None, "46.2%", "46.248%", "46.2%"),
        ("-0.012", Unit.POINTS, None, "-1.2 points", "-1.2 points", "(1.2 points)"),
        ("1.25", Unit.MULTIPLE, None, "1.25x", "1.25x", "1.25x"),
    ],
)
def test_an_amount_is_printed_for_its_place(value, unit, currency, words, full, cell):
    amount = Amount(Decimal(value), unit, currency)

    assert (in_words(amount), in_full(amount), in_cell(amount, power=6)) == (words, full, cell)


@pytest.mark.parametrize("text", ["$54.0 billion", "$1,234.50", "72.0%", "4,100"])
def test_an_amount_in_full_keeps_its_printed_precision(text):
    assert in_full(read_cell(text)) == text


def test_a_sum_that_is_exact_to_the_dollar_is_printed_in_dollars_even_if_it_is_round():
    assert in_full(read_cell("$6,410,000")) == "$6,410,000"


@given(
    st.decimals(-(10**14), 10**14, places=4),
    st.sampled_from(
        [(Unit.MONEY, "USD"), (Unit.MONEY, "CAD"), (Unit.PERCENT, None), (Unit.POINTS, None)]
    ),
    st.sampled_from([in_words, in_full]),
)
def test_what_is_printed_reads_back(value, kind, printed):
    (read,) = amounts_in(printed(Amount(value, *kind)))

    assert (read.unit, read.currency) == kind
    assert read.admits(value)
    assert read.value * value >= 0
