import pytest

from tests.support.ownership import activity, form, row

PLAN = "Made under a Rule 10b5-1(c) trading plan adopted in March."


def kinds(content):
    return [(each.kind, each.is_planned) for each in activity(content).transactions]


@pytest.mark.parametrize(
    ("code", "note", "kind"),
    [
        ("P", "", "purchase"),
        ("P", "Includes 12 shares from dividend reinvestment.", "purchase"),
        ("P", "Bought for her by the employee stock purchase plan.", "automatic_purchase"),
        ("P", "Bought in the issuer's underwritten offering.", "private_purchase"),
        ("P", "Bought under a subscription agreement.", "private_purchase"),
        ("P", "Bought in the open market, a day after the IPO.", "purchase"),
        ("P", "Through reinvestment of quarterly cash dividends.", "automatic_purchase"),
        ("S", "These shares were first acquired in the public offering.", "discretionary_sale"),
        ("S", "Sold by Alpha Fund, L.P. for tax planning.", "discretionary_sale"),
        ("S", "Sold by a broker to meet withholding obligations.", "tax_sale"),
        ("S", "It was not discretionary and was made to cover tax.", "tax_sale"),
        ("S", "Sold under a 10(b)5-1 plan.", "planned_sale"),
        ("S", "", "discretionary_sale"),
        ("S", "Sold in a privately negotiated deal.", "private_sale"),
        ("S", "Sold to cover the tax due on vesting, and not by choice.", "tax_sale"),
        ("S", "These shares were not sold to cover taxes.", "discretionary_sale"),
        ("S", PLAN, "planned_sale"),
        ("S", f"Sold to satisfy withholding taxes. {PLAN}", "tax_sale"),
        ("F", "", "tax_withheld"),
        ("A", "", "award"),
        ("M", "", "exercise"),
        ("G", "", "gift"),
        ("J", "", "other"),
    ],
)
def test_the_code_and_its_footnote_give_the_kind(code, note, kind):
    assert kinds(form(row(code, 100, notes="F1"), notes=[note]))[0][0] == kind


@pytest.mark.parametrize(
    ("note", "security", "value"),
    [
        ("The price is in Canadian dollars.", "Common Shares", None),
        ("Bought at €10.00, which converts to $11.70.", "Common Shares", None),
        ("Bought at C$13.80, and converted at that day's rate.", "Common Shares", 1000),
        ("The price is per ADS, each of eight shares.", "Ordinary Shares", None),
        ("The price is per ADS, each of eight shares.", "American Depositary Shares", 1000),
        ("An average of prices from $9.90 to $10.10.", "Common Stock", 1000),
    ],
)
def test_a_value_needs_a_price_in_dollars_for_each_share(note, security, value):
    [bought] = activity(
        form(row("P", 100, notes="F1", security=security), notes=[note])
    ).transactions
    assert (bought.price, bought.value) == (10, value)


def test_a_note_on_the_holding_says_nothing_of_the_trade():
    content = form(row("P", 100, held_notes="F1"), notes=["Some came from a 401(k) plan."])
    assert kinds(content) == [("purchase", False)]


def test_an_option_or_a_row_that_contradicts_its_code_is_no_open_market_trade():
    content = form(row("P", 100, side="D"), row("P", 100, security="Call Option"))
    assert [kind for kind, _ in kinds(content)] == ["other", "other"]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ({"plan": None}, ("sale", None)),
        ({"plan": "false"}, ("discretionary_sale", False)),
        ({"plan": "true"}, ("planned_sale", True)),
        ({"plan": None, "remarks": PLAN}, ("planned_sale", True)),
        ({"plan": None, "remarks": "Not made under a 10b5-1 plan."}, ("discretionary_sale", False)),
    ],
)
def test_there_was_a_plan_only_if_the_filing_says_so(said, expected):
    assert kinds(form(row("S", 100), **said)) == [expected]


def test_the_box_is_for_the_trades_and_not_for_the_tax():
    assert kinds(form(row("F", 40), row("S", 60), plan=1)) == [
        ("tax_withheld", None),
        ("planned_sale", True),
    ]


def test_a_footnote_narrows_the_box_to_its_own_order():
    rows = row("S", 1, notes="F1"), row("S", 2), row("S", 3, day="2025-05-15")
    assert [planned for _, planned in kinds(form(*rows, plan=1, notes=[PLAN]))] == [
        True,
        True,
        None,
    ]
