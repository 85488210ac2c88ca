from decimal import Decimal

import pytest

from tests.parsing.tables.reading import decimals, indented, row, tables_of, units, values
from tests.support.documents import document, fact, heading, item, table
from tieout.core.amounts.models import Unit
from tieout.parsing import parse

EARNINGS = (
    ["", "2024", "2023"],
    ["Net income", "$1,250", "$1,100"],
    ["Earnings per share:"],
    ["Basic", "$2.50", "2.20"],
    ["Shares used in computing earnings per share:"],
    ["Diluted", "505", "510"],
)


@pytest.mark.parametrize(
    ("note", "money", "shares"),
    [
        ("(In millions, except per share data)", "1e6", "1e6"),
        ("(In thousands, except share and per share amounts)", "1e3", "1"),
        ("(In millions, except shares, which are in thousands, and per-share data)", "1e6", "1e3"),
        ("(Dollars in billions; shares in millions)", "1e9", "1e6"),
        ("The table below shows earnings per share (in millions):", "1e6", "1e6"),
    ],
)
def test_a_note_scales_money_and_shares_apart_and_never_amounts_per_share(note, money, shares):
    [read] = tables_of(note, table(*EARNINGS))
    assert values(read, "Net income")[0] == 1250 * Decimal(money)
    assert (values(read, "Basic"), units(read, "Basic")) == (decimals("2.5 2.2"), ["per_share"] * 2)
    assert (values(read, "Diluted")[0], units(read, "Diluted")[0]) == (
        505 * Decimal(shares),
        "shares",
    )


def test_a_cell_has_its_sign_currency_and_precision():
    [read] = tables_of(table(["(€ in millions)", "2024"], ["Sales", "€9.0"], ["Loss", "(1.5)"]))
    amount = row(read, "Loss").cells[0].amount
    assert (amount.value, amount.currency, amount.step) == (-1_500_000, "EUR", 100_000)


def test_a_scale_on_the_row_above_holds_for_the_rows_under_it():
    [read] = tables_of(
        table(
            ["(Dollars in millions)", "2024"],
            ["Premiums", "$900"],
            ["Number of members (in thousands):"],
            ["Dental", "4,340"],
            ["Other:"],
            ["Number of clinics", "210"],
        )
    )
    assert [cell.value for cell in read.cells] == decimals("900e6 4340e3 210")


def test_a_rate_in_a_label_is_not_its_unit():
    [read] = tables_of(
        table(["(In millions)", "2024"], ["Bank loan", "$90"], ["Notes due 2028 at 4.60%", "700"])
    )
    assert (read.rows[1].cells[0].value, read.rows[1].cells[0].unit) == (700e6, "money")


def test_a_percent_sign_on_the_first_row_holds_down_its_column():
    [read] = tables_of(table(["", "2024"], ["Statutory rate", "21.0%"], ["State taxes", "(1.2)"]))
    assert values(read, "State taxes") == decimals("-0.012")


def test_a_count_under_a_percentage_is_not_one():
    [read] = tables_of(
        table(
            ["(In millions, except per share data)", "2024"],
            ["Sales", "$900"],
            ["Profit", "$90"],
            ["Growth", "12.8%"],
            ["Subscribers added", "13.12"],
        )
    )
    assert values(read, "Subscribers added") == [13_120_000]


def test_points_in_a_cell_of_their_own_join_their_figure():
    [read] = tables_of(
        table(["", ("2024", 2), ("Change", 2)], ["Margin", "72.3", "%", "1.0", "pt"])
    )
    assert values(read, "Margin") == decimals("0.723 0.01")
    assert units(read, "Margin") == ["percent", "points"]


def test_arithmetic_tells_a_percent_change_from_a_difference():
    [read] = tables_of(
        table(
            ["(In millions)", "2024", "2023", "Change", "Variance"],
            ["Pumps", "$600", "$400", "50", "200"],
        )
    )
    assert values(read, "Pumps")[2:] == decimals("0.5 200e6")


def test_a_range_has_both_ends():
    [read] = tables_of(
        table(["", "2024"], ["Sales", "$5.6 billion to $5.8 billion"], ["Tax", "9%"])
    )
    [cell] = row(read, "Sales").cells
    assert (cell.value, cell.high.value) == (5.6e9, 5.8e9)


SCALED = table(["(In millions)", "2024"], ["Inventories", "$4,317"])


def test_an_unstated_scale_is_that_of_the_same_number_elsewhere():
    parts = table(["", "2024"], ["Steel", "$1,204"], ["Pumps", "3,113"], ["Total", "$4,317"])
    assert values(tables_of(SCALED, heading("Stock"), parts)[1], "Steel") == [1204e6]


def test_a_standing_note_gives_the_scale():
    note = "Tabular amounts are in thousands of dollars."
    found = tables_of(note, "Sales rose.", heading("Stock"), table(["", "2024"], ["Steel", "$12"]))
    assert values(found[0], "Steel") == [12_000]


def test_a_scale_that_nothing_gives_is_unknown():
    _, read = tables_of(SCALED, heading("Fines"), table(["", "2024"], ["Paid", "$1,204"]))
    [cell] = row(read, "Paid").cells
    assert (cell.amount, cell.printed.value) == (None, 1204)


def test_a_tag_gives_the_size_and_period_but_the_sign_stays_as_printed():
    cost = fact("us-gaap:InterestExpense", "12", "2024-10-01/2024-12-31", scale=3)
    [read] = tables_of(table(["", "2024"], ["Interest", f"({cost})"]))
    [cell] = row(read, "Interest").cells
    assert (cell.value, cell.fact.value, cell.period.label) == (-12_000, 12_000, "Q4 FY2024")
    assert (cell.block_id, cell.index) == (cell.fact.block_id, cell.fact.cell)


def test_one_table_in_thousands_does_not_scale_notes_that_are_in_full():
    notes = (
        heading("Note 1. Investments"),
        table(["(In thousands)", "2024"], ["Investee sales", "$812"]),
        heading("Note 2. Inventory"),
        table(["", "2024"], ["Corn", "$5,204,118"]),
    )
    filing = parse(document("10-K", item("8", "Financial Statements", *notes)))
    assert [cell.value for each in filing.tables for cell in each.cells] == [812_000, 5_204_118]


def test_shares_repurchased_among_cash_flows_are_a_payment():
    flows = table(
        ["", "2024", "2023"],
        ["Net cash from operating activities", "$1,250", "$1,100"],
        ["Shares repurchased", "(791)", "(640)"],
        ["Net cash used in financing activities", "(905)", "(722)"],
        ["Shares issued for an acquisition", "12", "14"],
    )
    [read] = tables_of("(In millions, except shares)", flows)
    assert units(read, "Shares repurchased") == ["money"] * 2
    assert values(read, "Shares repurchased") == decimals("-791e6 -640e6")
    assert units(read, "Shares issued for an acquisition") == ["shares"] * 2


def test_a_column_of_equity_has_one_unit():
    equity = table(
        ["", "Shares", "Retained Earnings"],
        ["Balance at December 31, 2023", "505", "$4,100"],
        ["Net income", "—", "1,250"],
        ["Shares repurchased", "(5)", "(791)"],
        ["Balance at December 31, 2024", "500", "$4,558"],
    )
    [read] = tables_of("(In millions)", equity)
    assert units(read, "Shares repurchased") == ["shares", "money"]


def test_counts_under_a_second_set_of_headers_take_neither_the_sign_nor_the_scale_above():
    members = table(
        ["", "2024", "2023"],
        ["Revenues", "$9,412", "$8,137"],
        ["Members", "Members served", "Members served before"],
        ["Commercial", "8,460", "8,101"],
    )
    *_, read = tables_of("($ in millions; membership in thousands)", members)
    assert units(read, "Commercial") == ["number"] * 2
    assert values(read, "Commercial") == decimals("8460e3 8101e3")


@pytest.mark.parametrize(
    ("note", "count"), [("(Dollars in millions)", "57"), ("(In millions)", "57e6")]
)
def test_a_row_above_the_first_currency_sign_is_no_money(note, count):
    rows = ["Deliveries", "57", "61"], ["Revenues", "$4,762", "$4,913"]
    [read] = tables_of(note, table(["", "2024", "2023"], *rows))
    cell = row(read, "Deliveries").cells[0]
    assert (cell.value, cell.amount.is_money) == (Decimal(count), False)


def test_the_price_of_goods_is_unscaled_money_and_not_per_share():
    rows = (
        ["Revenues", "$4,762", "$4,913"],
        ["Average realized price", "$80.12", "$77.40"],
        ["Closing stock price", "$41.10", "$39.25"],
    )
    [read] = tables_of("(In millions)", table(["", "2024", "2023"], *rows))
    cells = [each.cells[0] for each in read.rows[1:]]
    assert [(str(c.value), c.unit) for c in cells] == [("80.12", "money"), ("41.10", "per_share")]


def test_a_part_has_the_scale_in_the_label_of_its_whole():
    [read] = tables_of(
        table(
            ["", "2024", "2023"],
            ["Volumes (billions)", "$420.2", "$394.4"],
            [indented("Billed"), "$366.2", "$339.0"],
            ["Fee for a card (dollars)", "$93", "$82"],
        )
    )
    assert values(read, "Billed") == decimals("366.2e9 339e9")
    assert values(read, "Fee for a card (dollars)") == decimals("93 82")


def test_units_sold_are_no_awards_of_stock():
    rows = ["Turbines", "2,225", "2,190"], ["Gigawatts", "8.5", "7.5"]
    [read] = tables_of(table(["Sales in units", "2024", "2023"], *rows))
    assert units(read, "Turbines") == [Unit.NUMBER] * 2


def test_where_each_sum_has_its_sign_a_row_without_one_is_no_money():
    sums = [[f"Loans of class {n}", f"${n}13.5", f"${n}40.3"] for n in (1, 3, 7, 9)]
    [read] = tables_of(table(["(Millions)", "2024", "2023"], *sums, ["Cards", "43.4", "41.2"]))
    assert units(read, "Cards") == [None] * 2
    assert values(read, "Cards") == decimals("43.4e6 41.2e6")
