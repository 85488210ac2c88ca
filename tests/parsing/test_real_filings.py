import re
from collections import Counter

import lxml.html
import pytest

from tests.support.corpus import listed_files, needs_corpus, real_document
from tieout.parsing import parse

pytestmark = needs_corpus


@pytest.mark.parametrize(
    ("name", "number", "status", "opening"),
    [
        ("nvda-20250126.htm", "8", "found", "Report of Independent Registered"),
        ("mcd-20231231.htm", "7", "found", "MANAGEMENT'S VIEW OF THE BUSINESS"),
        ("0000021344-98-000004.txt", "7A", "found", "Our Company uses derivative"),
        ("wfc-20241231_d2.htm", "7", "pointer", "Information in response to this Item 7"),
    ],
)
def test_an_item_that_is_printed_elsewhere(name, number, status, opening):
    filing = parse(real_document(name))
    assert filing.section(number).status == status
    assert filing.text_of(filing.section(number)).startswith(opening)


def test_apple_loses_its_footers_and_ties_its_assets_to_their_cell():
    filing = parse(real_document("aapl-20230930.htm"))
    assert not any("2023 Form 10-K |" in block.text for block in filing.blocks)
    assets = next(fact for fact in filing.facts if fact.concept == "us-gaap:Assets")
    row = filing.blocks[assets.block_id]
    assert (assets.value, row.label) == (352_583_000_000, "Total assets")
    assert row.cells[assets.cell].header == "September 30, 2023"


def visible_letters(content):
    """Counted from lxml's own tree, which the parser does not use."""
    tree = lxml.html.fromstring(content)
    for hidden in tree.xpath(
        "//head|//title|//*[contains(translate(@style,' ',''),'display:none')]"
    ):
        hidden.drop_tree()
    return Counter(re.findall("[A-Za-z]", tree.text_content()))


@pytest.mark.slow
@pytest.mark.parametrize("file", [f for f in listed_files() if f.is_main], ids=lambda f: f.name)
def test_every_filing_keeps_its_text_and_shows_each_fact_where_it_says(file):
    content = real_document(file.path)
    filing = parse(content)
    assert filing.warnings == ()
    visible = visible_letters(content)
    read = Counter(re.findall("[A-Za-z]", "".join(block.text for block in filing.blocks)))
    assert not read - visible
    assert (visible - read).total() < 0.05 * visible.total()  # running headers and footers
    for section in filing.sections:
        assert section.status == "found" or section.reason
    for fact in filing.facts:
        if fact.cell is not None and re.search(r"\d", text := _cell_text(filing, fact)):
            digits = "".join(map(str, fact.value.as_tuple().digits)).strip("0")
            assert digits in re.sub(r"\D", "", text) or re.search("[a-z]{3}", text)


def _cell_text(filing, fact):
    return filing.blocks[fact.block_id].cells[fact.cell].text
