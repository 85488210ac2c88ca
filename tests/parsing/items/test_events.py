import pytest

from tests.parsing.layouts import MDA, SIGNATURES, STATEMENTS, prose, topics
from tests.support.documents import document, heading, markup, table
from tieout.parsing import parse

NON_RELIANCE = "Non-Reliance on Previously Issued Financial Statements"
EXHIBITS = markup(heading("Item 9.01 Financial Statements and Exhibits"), prose("exhibits"))


def read(*parts):
    filing = parse(document("8-K", *parts, SIGNATURES))
    return {section.item: topics(filing, section.item) for section in filing.sections}


@pytest.mark.parametrize(
    "opening",
    [
        heading(f"Item 4.02(a) {NON_RELIANCE}"),
        heading(f"Item 4.02(a): {NON_RELIANCE}"),
        heading(f"ITEM 4.02 (A). {NON_RELIANCE.upper()}"),
        heading(f"Item 4.02.(a)(1) {NON_RELIANCE}"),
        heading(f"Item 4.02a - {NON_RELIANCE}"),
        heading(f"Item 4.02(a), (b) and (c) {NON_RELIANCE}"),
        heading(f"Item 4.02(a)-(c) {NON_RELIANCE}"),
        heading(f"Item 4.02(a){NON_RELIANCE}"),
        heading("Item 4.02(a)"),
        markup(f"Item 4.02(a) {NON_RELIANCE}."),
        markup("Item 4.02(b)", NON_RELIANCE),
        table(["Item 4.02(e)", NON_RELIANCE]),
    ],
)
def test_a_paragraph_letter_leaves_the_item_as_it_is(opening):
    assert read(opening, prose("a"), EXHIBITS) == {"4.02": "found: a", "9.01": "found: exhibits"}


def test_combined_items_may_each_have_a_letter():
    found = read(heading("Items 1.01(a) and 5.02(e). Entry into an Agreement"), prose("a"))
    assert found == {"1.01": "found: a", "5.02": "found: a"}


def test_an_item_that_is_headed_twice_has_both_passages():
    found = read(
        markup(heading("Item 5.02(b) Departure of Officers"), prose("leaves")),
        markup(heading("Item 8.01 Other Events"), prose("other")),
        markup(heading("Item 5.02(c) Appointment of Officers"), prose("joins")),
    )
    assert found == {"5.02": "found: leaves joins", "8.01": "found: other"}


def test_a_plain_heading_out_of_order_is_kept():
    first = markup(heading("Item 8.01 Other Events"), prose("other"))
    found = read(first, f"Item 4.02(a) {NON_RELIANCE}", prose("a"), EXHIBITS)
    assert (found["8.01"], found["4.02"]) == ("found: other", "found: a")


def test_an_item_that_runs_straight_into_its_text_is_doubted_and_not_lost():
    text = "Item 4.02(a) On May 2 the board of Acme (the “Company”) withdrew its @accounts."
    assert read(text, EXHIBITS)["4.02"] == "uncertain: accounts"


def test_a_sentence_about_an_item_starts_none():
    text = "Item 4.02(a) of Form 8-K does not apply to this @change."
    assert read(heading("Item 8.01 Other Events"), text) == {"8.01": "found: change"}


RECAST = ["Item 6. Selected Financial Data", f"Item 7. {MDA}", f"Item 8. {STATEMENTS}"]


@pytest.mark.parametrize("style", [markup, heading])
@pytest.mark.parametrize("part", ["", "Part II, "])
def test_an_annual_reports_items_are_not_the_current_reports(style, part):
    listed = "".join(style(part + line) for line in RECAST)
    other = markup(heading("Item 8.01 Other Events"), prose("recast"))
    assert list(read(other, EXHIBITS, listed)) == ["8.01", "9.01"]
    assert list(read(other, listed, EXHIBITS)) == ["8.01", "9.01"]
    assert list(read(heading("Item 5. Other Events"), prose("recast"), listed)) == ["5"]
