from datetime import date
from decimal import Decimal

import pytest

from tests.support.ownership import activity, form, holding, purchase, row
from tieout.ownership import figures, totals, wording
from tieout.ownership.activity import trades_in

RESTATES = "Restates the form in its entirety."
ORIGINAL = form(row("S", 100, 10, held=900), row("S", 200, 11, held=700))


def sizes(*forms, **when):
    return sorted((each.shares, each.price) for each in activity(*forms, **when).transactions)


def amendment(*rows, signed="2025-06-02", **more):
    return form(*rows, name="4/A", signed=signed, amends="2025-05-16", **more)


@pytest.mark.parametrize(
    ("amended", "expected"),
    [
        (amendment(row("S", 100, 10), row("S", 250, 11)), [(100, 10), (250, 11)]),
        (amendment(row("S", 250, 11)), [(100, 10), (250, 11)]),
        (amendment(row("S", 200, 11, day="2025-05-13")), [(100, 10), (200, 11)]),
        (amendment(row("S", 5, 9, held=700)), [(5, 9), (100, 10)]),
        (amendment(row("G", 7, 0, day="2025-05-15")), [(7, 0), (100, 10), (200, 11)]),
        (
            amendment(row("S", 100, 12), remarks="A sale was omitted."),
            [(100, 10), (100, 12), (200, 11)],
        ),
        (amendment(row("S", 100, 10), remarks=RESTATES), [(100, 10)]),
        (amendment(holding(5)), [(100, 10), (200, 11)]),
        (amendment(holding(1000), remarks="The sales reported did not occur."), []),
        (amendment(row("S", 200, 12, day="2025-05-13", held=700)), [(100, 10), (200, 12)]),
        (amendment(row("S", 250, 11), owners=["Roe Sam"]), [(100, 10), (200, 11), (250, 11)]),
    ],
    ids=[
        "whole",
        "one row",
        "date",
        "balance",
        "gift",
        "omitted",
        "restated",
        "no row",
        "withdrawn",
        "date and price",
        "another's",
    ],
)
def test_an_amendment_corrects_and_does_not_double(amended, expected):
    assert sizes(amended, ORIGINAL) == expected


def test_restating_one_form_leaves_another_of_that_day():
    other, restated = form(row("G", 7, 0)), amendment(row("S", 100, 10), remarks=RESTATES)
    assert sizes(ORIGINAL, other, restated) == [(7, 0), (100, 10)]


def test_a_second_amendment_corrects_the_first_but_only_once_it_is_filed():
    forms = (
        ORIGINAL,
        amendment(row("S", 250, 11)),
        amendment(row("S", 260, 11), signed="2025-06-09"),
    )
    assert sizes(*forms) == [(100, 10), (260, 11)]
    assert sizes(*forms, as_of="2025-06-08") == [(100, 10), (250, 11)]


def test_joint_owners_count_once_whether_they_file_together_or_apart():
    bought = row("P", 5000, by="By Fund LP")
    found = activity(form(bought, owners=["Fund LP", "Doe Jane"]), form(bought, owners=["Roe Sam"]))
    assert [each.owner for each in found.transactions] == ["Fund LP; Doe Jane; Roe Sam"]


def test_two_directors_with_the_same_row_each_count():
    for same in (row("A", 100, 0, by="By trust"), row("P", 100)):
        assert len(sizes(form(same), form(same, owners=["Roe Sam"]))) == 2


def test_a_trade_is_a_share_of_everything_that_was_held_before_it():
    rows = row("S", 100, held=900), row("S", 200, 11, held=700), holding(3000, by="By trust")
    [trade] = trades_in(activity(form(*rows)).transactions)
    assert (trade.shares, trade.value, trade.share_of_holding) == (300, 3200, Decimal("0.075"))


def test_a_first_purchase_is_no_share_of_a_holding():
    assert activity(form(row("P", 100, held=100))).transactions[0].share_of_holding is None


def test_holdings_are_as_last_reported():
    first = form(holding(1000), holding(50, by="By son"), name="3", signed="2025-01-02")
    assert [each.shares for each in activity(first).holdings] == [1000, 50]
    assert [each.shares for each in activity(first, ORIGINAL).holdings] == [700]


def test_the_net_is_of_open_market_trades_in_its_months():
    rows = [row(code, 100, 10, day="2025-04-01") for code in "SFAGM"]
    rows += [row("P", 30, 10, day=day) for day in ("2024-06-30", "2024-07-01", "2025-03-31")]
    periods = [totals.last_months(activity(form(*rows)), months) for months in (3, 12)]
    found = {
        (key, period.months): figures.figure_in(period, key).amount.value
        for period in periods
        for key in figures.LABELS
    }

    assert found["insider_net_buying", 3] == -1000
    assert found["insider_net_buying", 12] == -400
    assert found["insider_tax_withholding", 12] == 1000
    assert (found["insider_buyers", 3], found["insider_buyers", 12]) == (0, 1)


def test_a_missing_price_stays_missing():
    found = activity(form(row("S", 100, None), row("S", 200, 11)))
    net = totals.last_months(found, 3).net

    assert (net.shares, net.value) == (-300, None)
    assert figures.figure_in(totals.last_months(found, 3), "insider_net_buying").amount is None
    assert "sold 300 shares on the open market" in wording.in_brief(found)[0].text


def test_the_end_of_a_month_goes_back_to_the_end_of_a_month():
    assert totals.months_before(date(2025, 5, 31), 3) == date(2025, 2, 28)
    assert totals.months_before(date(2025, 2, 28), 12) == date(2024, 2, 29)


def test_the_year_in_words():
    sales = form(row("S", 1000, 20), row("F", 500, 20), owners=["Roe Sam"], plan=1)
    assert [each.text for each in wording.in_brief(activity(purchase("Doe Jane"), sales))] == [
        "In the 12 months to 2025-06-30, insiders bought $50,000 and sold $20,000 on the open"
        " market, for net buying of $30,000.",
        "They sold $20,000 under 10b5-1 plans.",
        "That leaves out $10,000 withheld or sold for tax.",
        "The largest discretionary trade: Doe Jane (Director) bought 5,000 shares for $50,000 on"
        " 2025-05-14, adding 125.0% to the holding.",
    ]


TWO_BUYERS = purchase("Doe Jane", "2025-05-01"), purchase("Roe Sam", "2025-05-10")


def test_buyers_in_overlapping_windows_are_one_cluster():
    more = purchase("Poe Lee", "2025-05-30"), purchase("Loe Kim", "2025-06-05")
    [cluster] = activity(*TWO_BUYERS, *more).clusters
    assert (cluster.insiders, cluster.value) == (4, 200_000)
    assert (cluster.start, cluster.end) == (date(2025, 5, 1), date(2025, 6, 5))


@pytest.mark.parametrize(
    "third",
    [
        purchase("Poe Lee", "2025-05-31"),
        purchase("Poe Lee", dollars=9_990),
        purchase("Poe Lee", plan=1),
        purchase("Doe Jane"),
        form(row("P", 5000), owners=["Doe Fund LP", "Doe Jane"]),
        form(row("A", 5000), owners=["Poe Lee"]),
    ],
    ids=["too late", "a token", "planned", "the same buyer", "a buyer's fund", "an award"],
)
def test_what_makes_no_cluster(third):
    assert activity(*TWO_BUYERS, third).clusters == ()
