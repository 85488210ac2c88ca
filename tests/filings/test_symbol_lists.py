import pytest

from tieout.errors import PermanentError
from tieout.filings.symbol_lists import symbols

BROKER_EXPORT = """\
"Positions for account ...123 as of 09:30 AM ET, 01/02/2025"

"Account","Symbol","Description","Quantity"
"Brokerage","AAA","AAA, INC.","1,200"
"Brokerage","BB.B","BB CORP CLASS B","5"
"Brokerage","Cash & Cash Investments","--","--"
"Brokerage","CCC","CCC CO","7"
"Brokerage","Account Total","--","--"

"Prices are delayed, and are for information only."
"""


@pytest.mark.parametrize(
    "text",
    [
        "AAA\nBB.B\nCCC\n",
        "AAA, BB.B, CCC",
        "AAA BB.B\r\n\r\nCCC AAA",
        "# holdings\n- AAA  # largest\n- NYSE:BB.B\n- CCC",
        "Ticker\nAAA\nBB.B\nCCC",
        "```csv\nSymbol,Shares\nAAA,1\nBB.B,2\nCCC,3\n```",
        "Name;TICKER SYMBOL;Weight\nAaa;AAA;0,5\n;;\nBb;BB.B;0,3\nCcc;CCC;0,2",
        "My list\t\nSymbol\tShares\nAAA\t1\nBB.B\t2\nCCC\t3\nTotal\t6",
        'Symbol,Note\nAAA,"5 inch\nBB.B,x\nCCC,y',
        BROKER_EXPORT,
    ],
)
def test_a_list_reads_the_same_however_it_is_kept(text):
    assert symbols(text) == ["AAA", "BB.B", "CCC"]


def test_a_name_is_not_taken_for_several_tickers():
    assert symbols("Home Depot\nAcme Widgets, Inc.") == ["Home Depot", "Acme Widgets, Inc."]


def test_quantities_in_a_table_with_no_header_are_not_taken_for_ciks():
    with pytest.raises(PermanentError, match="no column is headed Symbol"):
        symbols("AAA,100\nCCC,250")


def test_a_foreign_listing_is_not_taken_for_the_american_one_with_its_letters():
    assert symbols("LSE:BA\nNasdaqGS:AAA") == ["LSE:BA", "AAA"]


def test_symbols_above_a_line_that_could_be_a_header_are_not_dropped():
    with pytest.raises(PermanentError, match="'CIK' looks like a header, but 'AAA' above it"):
        symbols("AAA\nBBB\nCIK\nCCC")


@pytest.mark.parametrize(
    "text", ["Tech\nSymbol\nAAA", "2026\nTicker\nAAA", "IRA\nSymbol,Qty\nAAA,1"]
)
def test_a_short_title_is_not_taken_for_a_symbol(text):
    assert symbols(text) == ["AAA"]
