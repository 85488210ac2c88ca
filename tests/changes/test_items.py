import pytest

from tests.support.changes import (
    BUSINESS,
    NO_CHANGES,
    RIVALS,
    SUPPLY,
    TARIFFS,
    WEATHER,
    annual,
    compared,
    discussion,
    quarterly,
    reported,
    risks,
    statuses,
    year_on_year,
)
from tests.support.documents import heading, item, table

RESULTS = "Net sales rose on higher demand for spades in Germany."
TEN_K = annual(2023, BUSINESS, risks(*SUPPLY, *RIVALS, *WEATHER), discussion(RESULTS))


def first_quarter(*parts):
    return quarterly("2024-03-31", RESULTS, risks(*parts))


def risk_share(comparison):
    return next(each.share for each in comparison.items if each.item.endswith("1A"))


@pytest.mark.parametrize(
    "text",
    [
        NO_CHANGES,
        "Our risk factors have not changed materially. These risks are not the only ones we face.",
        "You should carefully consider the factors discussed in our Form 10-K for 2023.",
    ],
)
def test_no_material_changes_neither_removes_nor_adds_a_risk(text):
    comparison = compared(TEN_K, first_quarter(text))

    assert reported(comparison) == []
    assert risk_share(comparison) == 0


def test_news_in_the_same_sentence_as_no_material_changes_is_reported():
    text = "There have been no material changes, except that our largest retailer has left us."

    assert reported(compared(TEN_K, first_quarter(text))) == [("added", None, text)]


def test_an_update_changes_the_same_share_as_a_full_statement_would():
    update = compared(TEN_K, first_quarter(*TARIFFS))
    in_full = compared(TEN_K, first_quarter(*SUPPLY, *RIVALS, *WEATHER, *TARIFFS))

    assert statuses(update) == {"New tariffs on steel have raised our costs.": "new"}
    assert risk_share(update) == risk_share(in_full) > 0


def test_a_10q_that_states_its_risks_in_full_can_drop_one():
    comparison = compared(TEN_K, first_quarter(*SUPPLY, *RIVALS))

    assert list(statuses(comparison).values()) == ["removed"]


def test_a_risk_is_not_called_new_against_a_10q_that_did_not_state_them():
    second = quarterly("2024-06-30", RESULTS, risks(*SUPPLY))

    comparison = compared(first_quarter(NO_CHANGES), second)

    assert list(statuses(comparison).values()) == ["expanded"]
    assert "may be in the last 10-K" in comparison.gaps[0].reason


def test_no_material_developments_does_not_remove_the_lawsuits():
    def legal(period_end, *parts):
        return quarterly(period_end, RESULTS, item("1", "Legal Proceedings", *parts))

    suit = "A retailer sued us in Ohio over rusted spades, and asks for its money back. " * 3
    stands = "There have been no material developments in our legal proceedings."

    assert reported(compared(legal("2024-03-31", suit), legal("2024-06-30", stands))) == []


def test_notes_are_matched_by_title_when_they_are_renumbered():
    texts = {
        "Accounting Policies": "We recognize revenue when tools are delivered to the retailer.",
        "Leases": "We rent two warehouses near Antwerp from an unrelated landlord.",
        "Inventories": "Steel and finished tools are carried at the lower of cost and value.",
    }
    loan = "We owe ${} million under a term loan that is secured by our forge."

    def notes(titled):
        numbered = enumerate(titled.items(), 1)
        parts = (p for n, (title, text) in numbered for p in (heading(f"Note {n}. {title}"), text))
        opening = heading("Notes to Consolidated Financial Statements")
        return item("8", "Financial Statements and Supplementary Data", opening, *parts)

    old = notes({**texts, "Debt": loan.format(40)})
    new = notes(dict([*texts.items()][:1]) | {"Debt": loan.format(90)} | texts)

    comparison = year_on_year(old, new)

    assert reported(comparison) == [("figures", loan.format(40), loan.format(90))]
    assert comparison.topics[0].place == "Note 2, Debt"


def test_an_item_that_points_elsewhere_is_a_gap_and_not_a_removal():
    pointer = "The information is incorporated by reference to Exhibit 13, our annual report."

    comparison = year_on_year(
        discussion(RESULTS), item("7", "Management's Discussion and Analysis", pointer)
    )

    assert reported(comparison) == []
    assert [gap.item for gap in comparison.gaps] == ["7"]


def test_an_amendment_is_compared_in_its_own_items_and_down_to_table_cells():
    def results(sales):
        rows = table(["", "2023", "2022"], ["Spades", sales, "9"], ["Rakes", "7", "6"])
        return discussion(RESULTS, rows)

    reason = "We are filing this Amendment No. 1 to correct the sales of spades."
    original = annual(2023, BUSINESS, risks(*SUPPLY), results("10"))

    comparison = compared(original, annual(2023, reason, results("8"), form="10-K/A"))

    assert reported(comparison) == [("figures", "Spades | 10 | 9", "Spades | 8 | 9")]
    assert (comparison.amendment_reason.text, comparison.gaps) == (reason, ())
