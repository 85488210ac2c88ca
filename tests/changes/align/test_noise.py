import pytest

from tests.support.changes import RIVALS, SUPPLY, discussion, reported, risks, year_on_year
from tests.support.documents import heading, page_break, table


def edited(old, new):
    return year_on_year(risks(*SUPPLY, old), risks(*SUPPLY, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We discuss 2023 and 2022 results here.", "We discuss 2024 and 2023 results here."),
        ("We expect to hire welders in 2024.", "We expect to hire welders in 2025."),
        ("We sell spades, forks and rakes.", "We sell spades, forks, and rakes."),
        ("• shortages of ash for handles; and", "• shortages of ash for handles;"),
        ("Our tools could rust in transit.", "In addition, our tools may rust in transit."),
        ("See Note 9 for our steel contracts.", "See Note 11 for our steel contracts."),
        (
            "Consultants test our cyber security yearly.",
            "Consultants test our cybersecurity yearly.",
        ),
        ("We owe $5.5bn to our steel mills.", "We owe $5.5 billion to our steel mills."),
        ("Spades may rust; rakes may bend in use.", "Spades may rust. Rakes may bend in use."),
    ],
)
def test_style_and_the_passing_of_time_are_quiet(old, new):
    comparison = edited(old, new)

    assert reported(comparison) == []
    assert comparison.changes
    assert comparison.share == 0


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("The term loan matures in 2027.", "The term loan matures in 2028.", "figures"),
        ("We employ 2,000 welders in Ohio.", "We employ 1,400 welders in Ohio.", "figures"),
        ("We owe $5 million to the mill.", "We owe $5 billion to the mill.", "figures"),
        ("Our margin changed by 4% on spades.", "Our margin changed by (4)% on spades.", "figures"),
        ("We hedge the price of steel.", "We do not hedge the price of steel.", "edited"),
    ],
)
def test_a_small_difference_of_substance_is_reported(old, new, kind):
    assert reported(edited(old, new)) == [(kind, old, new)]


def test_a_page_break_inside_a_sentence_is_no_change():
    first, rest = "A strike at the port of Hamburg would delay our", "deliveries for many weeks."

    comparison = year_on_year(
        risks(*SUPPLY, f"{first} {rest}"), risks(*SUPPLY, first, page_break("12"), rest)
    )

    assert reported(comparison) == []


def test_a_house_style_swap_is_reported_once():
    tools = ("spades", "forks", "rakes", "hoes", "shears", "axes", "saws", "trowels")

    def written_with(word):
        return risks(*SUPPLY, *(f"Our {word} assemble {tool} by hand." for tool in tools))

    comparison = year_on_year(written_with("employees"), written_with("associates"))

    assert list(map(str, comparison.swaps)) == ["“employees” → “associates”, 8 times"]
    assert len(reported(comparison)) == 1


def test_a_sentence_from_another_item_is_not_new():
    moved = "Our Belgian warehouse floods whenever the river rises above its banks."
    results = "Net sales rose on higher demand for spades in Germany."

    comparison = year_on_year(
        risks(*SUPPLY) + discussion(results, moved), risks(*SUPPLY, moved) + discussion(results)
    )

    assert reported(comparison) == []
    assert {change.kind for change in comparison.changes} == {"moved"}


def test_a_sentence_moved_and_reworded_is_an_edit():
    old = "Our Belgian warehouse floods whenever the river rises above its banks."
    new = "Our Belgian warehouse floods whenever the canal rises above its banks."

    comparison = year_on_year(risks(*SUPPLY, old, *RIVALS), risks(*SUPPLY, *RIVALS, new))

    assert reported(comparison) == [("edited", old, new)]


def test_look_alike_sentences_are_matched_under_their_own_headings():
    def owed(billions):
        return f"We had obligations of ${billions} billion, payable within twelve months."

    making, other = heading("Manufacturing Obligations"), heading("Other Obligations")

    comparison = year_on_year(
        discussion(other, owed("12.0"), making, owed("53.0")),
        discussion(making, owed("56.2"), other, owed("14.8")),
    )

    assert set(reported(comparison)) == {
        ("figures", owed("53.0"), owed("56.2")),
        ("figures", owed("12.0"), owed("14.8")),
    }


def test_a_table_changes_when_it_gains_a_row_and_not_when_its_figures_roll():
    old = table(["", "2023", "2022"], ["Spades", "10", "9"], ["Rakes", "7", "6"])
    new = table(
        ["", "2024", "2023"], ["Spades", "12", "10"], ["Rakes", "8", "7"], ["Mowers", "3", "1"]
    )
    text = "Sales by product were as shown here."

    comparison = year_on_year(discussion(text, old), discussion(text, new))

    assert reported(comparison) == [("added", None, "Mowers | 3 | 1")]
