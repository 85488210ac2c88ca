from hypothesis import given
from hypothesis import strategies as st

from tests.support.documents import document, heading, item, table
from tieout.parsing import parse
from tieout.parsing.models import Block, BlockKind
from tieout.search.grouping import LONGEST_TEXT
from tieout.search.passages import passages_of

PARAGRAPH = "We buy copper from three smelters under contracts that run for two years. " * 4


def cut(*parts):
    return [p for p in passages_of(parse(document("10-K", *parts)).blocks) if p.item]


def test_a_passage_never_crosses_a_heading_and_carries_its_own():
    found = cut(
        item("1", "Business", heading("Pumps"), "We sell pumps.", heading("Valves"), "Few.")
    )

    assert [(p.heading, p.text) for p in found[1:]] == [
        ("Pumps", "Pumps\nWe sell pumps."),
        ("Valves", "Valves\nFew."),
    ]


def test_a_long_paragraph_is_cut_between_sentences():
    found = cut(item("1", "Business", heading("Supply"), PARAGRAPH, PARAGRAPH * 5))

    assert len(found) > 3
    assert all(passage.text.endswith("two years.") for passage in found[1:])


def test_a_paragraph_is_the_same_passage_whatever_is_put_before_it():
    other = "We lease our only plant from the county until the end of the next decade. " * 4
    before = cut(item("1", "Business", heading("Supply"), other, PARAGRAPH))
    after = cut(item("1", "Business", heading("Supply"), other, other.upper(), PARAGRAPH))

    assert after[-1].content == before[-1].content


def test_rows_carry_what_introduces_their_table_and_heads_its_columns():
    rows = table(["", "2024", "2023"], ["Pumps", "120", "100"], ["Valves", "80", "90"])

    *_, passage = cut(item("7", "Management's Discussion", "Sales were (in millions):", rows))

    assert passage.columns == "Sales were (in millions): 2024 2023"
    assert "Valves | 80 | 90" in passage.text


@given(st.lists(st.tuples(st.text("ab. \nA", max_size=30), st.integers(1, 200)), max_size=5))
def test_no_text_is_lost_and_every_passage_fits_a_hit(drawn):
    blocks = [Block(n, BlockKind.PARAGRAPH, text * times) for n, (text, times) in enumerate(drawn)]

    found = passages_of(blocks)

    assert "".join("".join(p.text for p in found).split()) == "".join(
        "".join(block.text for block in blocks).split()
    )
    assert all(len(p.text) <= LONGEST_TEXT for p in found)
    assert all(len(p.text.split("\n")) == len(p.block_ids) for p in found)
