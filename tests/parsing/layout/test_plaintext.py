from datetime import date

import pytest

from tests.support.documents import submission
from tieout.parsing import parse

TYPED = """\
                       SECURITIES AND EXCHANGE COMMISSION

                                    FORM 10-K

                   For the fiscal year ended December 31, 1997

                               ACME PUMP COMPANY
             (Exact name of registrant as specified in its charter)

<PAGE>
                                     PART I

ITEM 1.  BUSINESS
- -----------------

     The Company makes pumps and valves for the water industry, and sells them in
forty countries through its own offices and through distributors.  Its long-
term contracts with the largest of those distributors provide for the

                                        2
<PAGE>

delivery of parts over many years, at prices that are fixed when each is signed.

ITEM 2.  PROPERTIES.  The Company owns three plants, all of which are in Ohio.

ITEM 6.  SELECTED FINANCIAL DATA

<TABLE>
<CAPTION>
                                          1997          1996
                                        --------      --------
<S>                                     <C>           <C>
Net sales.............................  $  1,200      $  1,100
Net income (loss).....................        90           (15)
</TABLE>

                                        3
"""


@pytest.fixture(
    params=[
        TYPED.encode(),
        TYPED.replace("\n", "\r\n").encode(),
        submission(("10-K405", TYPED.encode())),
        f"<html><body><pre>{TYPED.replace('<', '&lt;')}</pre></body></html>".encode(),
    ],
    ids=["text", "CRLF", "full submission", "in a page"],
)
def filing(request):
    return parse(request.param)


def test_a_typed_paragraph_is_joined_across_lines_and_pages(filing):
    (block,) = filing.blocks_of(filing.section("1"))
    assert "Its long-term contracts" in block.text
    assert "provide for the delivery of parts" in block.text


def test_a_typed_heading_is_split_from_the_text_on_its_line(filing):
    assert filing.text_of(filing.section("2")).startswith("The Company owns three plants")


def test_typed_columns_become_cells_under_their_headers(filing):
    row = filing.blocks_of(filing.section("6"))[-1]
    assert row.label == "Net income (loss)"
    assert [(cell.header, cell.text) for cell in row.cells] == [("1997", "90"), ("1996", "(15)")]


def test_the_cover_is_read_from_the_page():
    cover = parse(TYPED.encode()).cover
    assert (cover.form, cover.company) == ("10-K", "ACME PUMP COMPANY")
    assert cover.period_end == date(1997, 12, 31)
