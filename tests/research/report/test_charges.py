"""Charges that a table shows, set against those of a year earlier."""

from tests.research.report.test_earnings_quality import (
    INCOME,
    flows_with,
    reader_of,
    rows_of,
    texts,
)
from tests.support.figures import quarters, release
from tieout.research.models import Claim
from tieout.research.report.essentials.charges import behind_the_profit, tabled

PROFIT = (["Revenue", "$900", "$800"], ["Net income", "$100", "$20"])


def reader_with(*rows):
    return reader_of(release(quarters("Statements of Income", PROFIT[0], *rows, PROFIT[1])))


def test_last_years_charge_is_given_as_what_lies_behind_a_rise_in_profit():
    reader = reader_with(["Impairment of goodwill", "0", "70"], ["Restructuring", "2", "1"])

    (claim,) = behind_the_profit([], reader, reader.latest)

    assert claim.text == (
        "In Q2 fiscal 2025, results included no impairment of goodwill, "
        "against $70.0 million a year earlier."
    )
    assert tabled(reader, reader.latest, None) == [claim]


def test_a_charge_is_sized_by_its_own_sum_and_not_by_others_in_its_sentence():
    reader = reader_with()
    small = Claim("Costs rose to $500 million, including a charge of $2 million.", ())
    large = Claim("We recorded a charge of $30 million for a recall.", ())

    assert behind_the_profit([small], reader, reader.latest) == []
    assert behind_the_profit([small, large], reader, reader.latest) == [large]


def test_a_gain_that_brought_no_cash_is_named_unless_prose_has_told_it():
    parsed = release(INCOME, flows_with(["Realized (gain) loss on sale of a mill", "(30)", "2"]))
    reader, rows = reader_of(parsed), rows_of(parsed)
    told = Claim("We sold a mill for a gain of $30 million.", ())

    assert texts(tabled(reader, reader.latest, rows)) == [
        "In Q2 fiscal 2025, earnings before tax included a gain of $30.0 million on sale of a "
        "mill (against a loss of $2.0 million a year earlier)."
    ]
    assert tabled(reader, reader.latest, rows, [told]) == []
