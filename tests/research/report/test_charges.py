"""Charges that a table shows, set against those of a year earlier."""

from tests.research.report.test_earnings_quality import reader_of
from tests.support.figures import quarters, release
from tieout.research.models import Claim
from tieout.research.report.essentials.charges import behind_the_profit, swings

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
    assert swings(reader, reader.latest) == [claim]


def test_a_charge_is_sized_by_its_own_sum_and_not_by_others_in_its_sentence():
    reader = reader_with()
    small = Claim("Costs rose to $500 million, including a charge of $2 million.", ())
    large = Claim("We recorded a charge of $30 million for a recall.", ())

    assert behind_the_profit([small], reader, reader.latest) == []
    assert behind_the_profit([small, large], reader, reader.latest) == [large]
