from datetime import date
from decimal import Decimal

import pytest

from tests.parsing.layouts import MDA, prose
from tests.support.documents import document, fact, item, table
from tieout.parsing import parse

YEAR = "2024-01-01/2024-12-31"


def filing_with(*parts):
    return parse(document("10-K", item("7", MDA, prose("a"), *parts)))


@pytest.mark.parametrize(
    ("text", "attributes", "value"),
    [
        ("1,234.5", {}, "1234500000"),
        ("1.2345678", {}, "1234567.8"),
        ("300", {"sign": "-"}, "-300000000"),
        ("46.2", {"scale": -2}, "0.462"),
        (".5", {"scale": 0}, "0.5"),
        ("6.10", {"scale": 0, "format": ""}, "6.10"),
        ("1.234,5", {"scale": 3, "format": "ixt:num-comma-decimal"}, "1234500"),
        ("1,234", {"scale": 0, "format": "ixt:numdotdecimal"}, "1234"),
        ("—", {"format": "ixt:fixed-zero", "sign": "-"}, "0"),
        ("-", {"format": "ixt:zerodash"}, "0"),
        ("Twenty-one", {"scale": 0, "format": "ixt-sec:numwordsen"}, "21"),
        ("no", {"scale": 0, "format": "ixt-sec:numwordsen"}, "0"),
        ("1,<span>2</span>34", {"scale": 0}, "1234"),
    ],
)
def test_a_value_is_its_text_transformed_scaled_and_signed(text, attributes, value):
    (found,) = filing_with(f"It was ({fact('us-gaap:Revenues', text, YEAR, **attributes)}).").facts
    assert format(found.value, "f") == value


@pytest.mark.parametrize(
    ("tagged", "why"),
    [
        (fact("a:B", "12", YEAR, format="ixt:roman"), "the format 'ixt:roman' is not known"),
        (fact("a:B", "1.2.3", YEAR), "their text is not a number"),
        (fact("a:B", "1e9", YEAR, format=""), "their text is not a number"),
        (fact("a:B", "12", YEAR, scale=999_999_999), "is not a scale"),
        (fact("a:B", "12", YEAR, unit="pesos"), "not defined"),
        (fact("a:B", "12", "2024-13-45"), "not defined"),
    ],
)
def test_an_unreadable_fact_is_skipped_with_a_warning(tagged, why):
    filing = filing_with(tagged)
    assert filing.facts == ()
    assert why in filing.warnings[0]


def test_a_nil_fact_has_no_value_and_is_no_fault():
    filing = filing_with(fact("a:B", "", YEAR, **{"xsi:nil": "true"}))
    assert (filing.facts, filing.warnings) == ((), ())


def test_a_fact_has_its_period_unit_and_dimensions():
    tagged = fact("us-gaap:Eps", "6.11", YEAR, unit="usdPerShare", scale=0, member="a:Axis=a:Pumps")
    found, instant = filing_with(tagged, fact("us-gaap:Assets", "9", "2024-12-31")).facts
    assert (found.start, found.end) == (date(2024, 1, 1), date(2024, 12, 31))
    assert (found.unit, found.dimensions) == ("USD/shares", (("a:Axis", "a:Pumps"),))
    assert (instant.start, instant.dimensions, instant.decimals) == (None, (), -6)


def test_nested_facts_are_each_a_fact():
    facts = filing_with(fact("a:Outer", fact("a:Inner", "7", YEAR), YEAR)).facts
    assert {(f.concept, f.value) for f in facts} == {("a:Outer", 7 * 10**6), ("a:Inner", 7 * 10**6)}


def test_a_fact_is_tied_to_its_block_and_cell():
    filing = filing_with(
        f"Sales were ${fact('a:Sales', '5', YEAR)} million.",
        table(["", "2024", "", "2023"], ["Pumps", "4", "$", fact("a:Pumps", "3", YEAR)]),
        f"<div style='display:none'>{fact('a:Hidden', '1', YEAR)}</div>",
    )
    in_prose, in_row, hidden = filing.facts
    assert filing.blocks[in_prose.block_id].text == "Sales were $5 million."
    cell = filing.blocks[in_row.block_id].cells[in_row.cell]
    assert (cell.text, cell.header) == ("$3", "2023")
    assert (hidden.value, hidden.block_id) == (Decimal(10**6), None)


def test_a_fact_stays_with_its_text_when_a_run_in_heading_is_split_off():
    lead = f"<b>Sales of ${fact('a:Lead', '5', YEAR)} million.</b>"
    filing = filing_with(f"<p>{lead} They rose by {fact('a:Rest', '2', YEAR)} million.</p>")
    assert ["5" in filing.blocks[found.block_id].text for found in filing.facts] == [True, False]


def test_the_xbrl_header_is_not_text():
    assert not any("iso4217" in block.text for block in filing_with(fact("a:B", "1", YEAR)).blocks)
