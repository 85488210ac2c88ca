from decimal import Decimal

import pytest

from tieout.core.amounts.models import Amount, Hedge, Unit
from tieout.core.amounts.prose import amounts_in, measured_in, unread_in
from tieout.core.amounts.ranges import ranges_in


def only(text):
    (amount,) = amounts_in(text)
    return amount


@pytest.mark.parametrize(
    ("text", "value", "unit", "step"),
    [
        ("$5.5bn", "5.5e9", Unit.MONEY, "1e8"),
        ("$1,234.5 million", "1234.5e6", Unit.MONEY, "1e5"),
        ("a loss of $(0.42)", "-0.42", Unit.MONEY, "0.01"),
        ("€-3m", "-3e6", Unit.MONEY, "1e6"),
        ("$1.08 per diluted share", "1.08", Unit.PER_SHARE, "0.01"),
        ("62 cents a share", "0.62", Unit.PER_SHARE, "0.01"),
        ("$2.10/sh", "2.10", Unit.PER_SHARE, "0.01"),
        ("15.4 billion diluted shares", "15.4e9", Unit.SHARES, "1e8"),
        ("46.2%", "0.462", Unit.PERCENT, "0.001"),
        ("growth was (3.5%)", "-0.035", Unit.PERCENT, "0.001"),
        ("sales rose (3.5%)", "0.035", Unit.PERCENT, "0.001"),
        ("twenty-five percent", "0.25", Unit.PERCENT, "0.01"),
        ("1.2 percentage points", "0.012", Unit.POINTS, "0.001"),
        ("125 bps", "0.0125", Unit.POINTS, "0.0001"),
        ("70 basis points", "0.007", Unit.POINTS, "0.001"),
        ("leverage of 2.5x", "2.5", Unit.MULTIPLE, "0.1"),
        ("it had 4,100 stores", "4100", Unit.NUMBER, "1"),
        ("it runs 300 points of sale", "300", Unit.NUMBER, "1"),
    ],
)
def test_an_amount_has_its_value_unit_and_precision(text, value, unit, step):
    amount = only(text)

    assert (amount.value, amount.unit, amount.step) == (Decimal(value), unit, Decimal(step))


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        ("US$5m", "USD"),
        ("C$5m", "CAD"),
        ("HK$5bn", "HKD"),
        ("£5m", "GBP"),
        ("CHF 5 million", "CHF"),
        ("RMB5 billion", "CNY"),
        ("5 million euros", "EUR"),
        ("$5 million Canadian dollars", "CAD"),
        ("5 million", None),
    ],
)
def test_currencies_are_told_apart(text, currency):
    assert only(text).currency == currency


def test_a_bare_dollar_is_the_one_that_the_reader_is_told_of():
    assert [a.currency for a in amounts_in("$5, or US$4", dollar="CAD")] == ["CAD", "USD"]


@pytest.mark.parametrize(
    "text",
    [
        "The 777X and the H20 were delayed.",
        "See Note 7 of the 10-K that 3M filed.",
        "We rely on our ten (10) largest customers.",
        "It rests on Article 6(4) and Article 17(12).",
        "Demand for the Widget 16 grew after COVID-19.",
        "In FY25, 3Q23 and the 13 weeks ended June 28, 2025.",
    ],
)
def test_names_and_dates_are_not_amounts(text):
    assert amounts_in(text) == []


@pytest.mark.parametrize(
    ("text", "hedge", "admitted", "refused"),
    [
        ("$5.5 billion", None, "5.54e9", "5.56e9"),
        ("about $500 million", Hedge.ABOUT, "520e6", "540e6"),
        ("more than $5 billion", Hedge.OVER, "5.6e9", "4.9e9"),
        ("no less than $5 billion", Hedge.OVER, "5.6e9", "4.9e9"),
        ("just under 20%", Hedge.UNDER, "0.195", "0.201"),
    ],
)
def test_an_amount_admits_what_could_be_rounded_to_it(text, hedge, admitted, refused):
    amount = only(text)

    assert amount.hedge is hedge
    assert amount.admits(Decimal(admitted))
    assert not amount.admits(Decimal(refused))


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("capex of $2.5-2.7bn", "2.5e9", "2.7e9", Unit.MONEY),
        ("$29.50–30.00 per share", "29.5", "30", Unit.PER_SHARE),
        ("$5 to $6 billion", "5e9", "6e9", Unit.MONEY),
        ("$950 million to $1.1 billion", "950e6", "1.1e9", Unit.MONEY),
        ("between 3 and 4%", "0.03", "0.04", Unit.PERCENT),
        ("growth of 0-2%", "0", "0.02", Unit.PERCENT),
        ("up 5% to 7%", "0.05", "0.07", Unit.PERCENT),
        ("it will range from $5 million to $6 million", "5e6", "6e6", Unit.MONEY),
        ("$50.0 billion, plus or minus 2%", "49e9", "51e9", Unit.MONEY),
        ("$3.10 +/- $0.15", "2.95", "3.25", Unit.MONEY),
        ("73.3%, plus or minus 50 basis points", "0.728", "0.738", Unit.PERCENT),
        ("16.5%, plus or minus 1%", "0.155", "0.175", Unit.PERCENT),
    ],
)
def test_a_range_has_both_ends_in_full(text, low, high, unit):
    (found,) = ranges_in(text, amounts_in(text))

    assert (found.low.value, found.high.value) == (Decimal(low), Decimal(high))
    assert found.low.unit is found.high.unit is unit


@pytest.mark.parametrize(
    "text",
    [
        "Sales rose from $5 million to $6 million.",
        "Sales rose $5 million to $60 million.",
        "Sales were up 5% to $6 million.",
        "They were $5 million and $6 million.",
    ],
)
def test_a_movement_or_a_list_is_no_range(text):
    assert ranges_in(text, amounts_in(text)) == []


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Sales rose 5% to $6 billion", ["0.05", "6e9"]),
        ("It paid $1.50 and $2 billion went to buybacks", ["1.5", "2e9"]),
        ("It sold 40 and 12% came back", ["40", "0.12"]),
    ],
)
def test_neighbours_that_are_no_range_keep_their_own_scales(text, values):
    assert [amount.value for amount in amounts_in(text)] == list(map(Decimal, values))


def test_what_cannot_be_read_is_reported():
    text = "Margin was 9,4% on $5 million."

    assert [text[start:end] for start, end in unread_in(text, amounts_in(text))] == ["9,4%"]


def test_measured_amounts_leave_out_counts_and_words():
    text = "Its 12 plants doubled output to 3 million tons, worth $5.5bn, or 4%."

    assert [amount.text for amount in measured_in(text)] == ["3 million", "$5.5bn", "4%"]


def test_a_tag_gives_its_unit_currency_and_precision():
    tagged = Amount.tagged(Decimal("1.08"), "EUR/shares", decimals=2)

    assert tagged == Amount(Decimal("1.08"), Unit.PER_SHARE, "EUR", Decimal("0.01"))
    assert Amount.tagged(Decimal("0.2"), "pure").unit is None
