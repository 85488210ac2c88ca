import io

import pytest
from openpyxl import Workbook

from tieout.edgar.models import Listing
from tieout.errors import PermanentError
from tieout.filings.naming import Directory
from tieout.filings.symbol_lists import files, matching

NAMES = {
    "AAA": "Triple Alloys Inc",
    "BB-B": "Bolt Brothers Corp",
    "CCC": "Candle Craft Co",
    "R": "ROVER MOTOR CO",
    "ROVER": "Roverton Plastics",
    "MOTOR": "Motoring Media",
    "FZ": "FIZZ POP CO",
    "POP": "Populus Acquisition Corp",
    "CASH": "Riverbend Financial Inc",
    "VMX": "VANMAX INC",
    "VAN": "Vantage Rentals",
    "MAX": "Maxim Media",
    "HOSE": "HOSE, INC.",
    "INC": "Income Trust",
    "TECH": "Biotool Corp",
    "RTE": "Route 66",
}
DIRECTORY = Directory(Listing(cik, *each) for cik, each in enumerate(NAMES.items(), 1))


@pytest.fixture
def symbols(tmp_path):
    """What is looked up for a file. An entry that is unclear has a question mark."""

    def read(content, column=None):
        file = tmp_path / "list"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        wanted = matching.wanted(files.read(file, column), DIRECTORY)
        return [each if isinstance(each, str) else f"{each.text}?" for each in wanted]

    return read


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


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
        "#,Symbol,Name\n1,AAA,Triple Alloys\n2,BB.B,Bolt\n3,CCC,Candle",
        "Symbol;Price, USD\nAAA;1,5\nBB.B;2,5\nCCC;3,5",
        "| Ticker | Qty |\n| --- | --- |\n| AAA | 1 |\n| BB.B | 2 |\n| CCC | 3 |",
        "###Tools,NASDAQ:AAA,NYSE:BB.B,###Other,NYSE:CCC",
        "NASDAQ:AAA NYSE:BB.B\nNASDAQ: CCC",
        "Triple Alloys, Inc. (AAA)\nBB.B - Bolt Bros\nCandle Craft (NYSE: CCC)",
        "AAA 63908\n1,200 BB.B\nCCC 12.5 $400",
        "Symbol\tNäme\nAAA\té\nBB.B\tü\nCCC\tß".encode("utf-16"),
        "Symbol,Näme\nAAA,é\nBB.B,ü\nCCC,ß".encode("cp1252"),
        workbook([["Mine"], [], ["#", "Symbol"], [1, "AAA"], [2, "BB.B"]], [["Ticker"], ["CCC"]]),
        workbook([[None, "AAA"], [None, "BB.B"], [], [None, "CCC"]]),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_a_list_reads_the_same_however_it_is_kept(symbols, text):
    assert symbols(text) == ["AAA", "BB.B", "CCC"]


def test_a_name_is_not_taken_for_several_tickers(symbols):
    assert symbols("Home Depot\nAcme Widgets, Inc.") == ["Home Depot", "Acme Widgets, Inc."]


def test_quantities_in_a_table_with_no_header_are_not_taken_for_ciks(symbols):
    with pytest.raises(PermanentError, match="no column is headed Symbol"):
        symbols("AAA,100\nCCC,250")


def test_a_foreign_listing_is_not_taken_for_the_american_one_with_its_letters(symbols):
    assert symbols("LSE:BA\nNasdaqGS:AAA") == ["LSE:BA", "AAA"]


def test_symbols_above_a_line_that_could_be_a_header_are_not_dropped(symbols):
    with pytest.raises(PermanentError, match="'CIK' looks like a header, but 'AAA' above it"):
        symbols("AAA\nBBB\nCIK\nCCC")


@pytest.mark.parametrize(
    "text", ["Tech\nSymbol\nAAA", "2026\nTicker\nAAA", "IRA\nSymbol,Qty\nAAA,1"]
)
def test_a_short_title_is_not_taken_for_a_symbol(symbols, text):
    assert symbols(text) == ["AAA"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ROVER MOTOR\nFIZZ POP\nfizz pop co", ["ROVER MOTOR", "FIZZ POP", "fizz pop co"]),
        ("HOSE, INC.\nROUTE 66\nFIZZ POP 100", ["HOSE, INC.", "ROUTE 66", "FIZZ POP"]),
        ("VAN MAX\nR ROVER\nSODA POP", ["VAN MAX?", "R ROVER?", "SODA POP?"]),
        ("Tech\nRover\nAAA", ["Tech?", "Rover?", "AAA"]),
        ("FIZZ POP\nROVER", ["FIZZ POP", "ROVER?"]),
        ("VANMAX\nROVER", ["VANMAX", "ROVER?"]),
        ("AAA\nROVER", ["AAA", "ROVER"]),
        ("Name,Shares\nROVER,5\nFIZZ POP,6", ["ROVER?", "FIZZ POP"]),
        ("AAA 150 R", ["AAA 150 R?"]),
    ],
)
def test_a_name_never_reaches_a_company_whose_ticker_is_in_it(symbols, text, expected):
    assert symbols(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FZ\n63908", ["FZ", "63908?"]),
        ("Symbol,Shares\n7203,5\nFZ,6", ["7203?", "FZ"]),
        ("CIK,Shares\n1800,5", ["1800"]),
        ("FZ\nCIK 63908\n0000063909", ["FZ", "CIK 63908", "0000063909"]),
        ("63908\n320193", ["63908", "320193"]),
    ],
)
def test_a_number_is_a_cik_only_where_the_list_says_so(symbols, text, expected):
    assert symbols(text) == expected


def test_a_cash_row_is_a_bank_only_when_it_has_the_banks_name(symbols):
    assert symbols("Symbol,Description\nFZ,Fizz\nCASH,US dollars") == ["FZ", "CASH?"]
    assert symbols("FZ\nCash 1,200.50") == ["FZ", "Cash?"]
    assert symbols("Symbol,Description\nCASH,RIVERBEND FINL") == ["CASH"]


def test_a_ticker_is_not_followed_beside_another_companys_name(symbols):
    abroad = "Ticker,Name\nR,RHEINWERK AG\nFZ,FIZZ POP CO NEW COM\nVMX,VAN MAX CL A\nAAA,"
    assert symbols(abroad) == ["R?", "FZ", "VMX", "AAA"]
    assert symbols("Rheinwerk (R)\nRover Motor (RTE)") == ["R?", "RTE?"]


def test_a_table_of_words_with_no_header_needs_its_column_named(symbols):
    table = "R,ROVER\nAAA,TECH"
    with pytest.raises(PermanentError, match="--column"):
        symbols(table)
    assert symbols(table, "1") == ["R", "AAA"]


def test_a_column_is_named_by_its_header_or_its_number(symbols):
    table = "Symbol;Underlying (US)\nX1;AAA\nX2;CCC"
    assert symbols(table, "underlying (us)") == ["AAA", "CCC"]
    assert symbols(workbook([["Qty", "Ticker"], [5, "AAA"]]), "2") == ["AAA"]
    with pytest.raises(PermanentError, match="No column is headed 'Stock'"):
        symbols(table, "Stock")
    with pytest.raises(PermanentError, match="They count from 1 to 2"):
        symbols(table, "3")


def test_a_file_that_is_no_list_is_refused(symbols):
    with pytest.raises(PermanentError, match="is rich text"):
        symbols(rb"{\rtf1 AAA\par}")
    with pytest.raises(PermanentError, match="is an old Office file"):
        symbols(b"\xd0\xcf\x11\xe0" + bytes(500))
    with pytest.raises(PermanentError, match="cannot be read as a workbook"):
        symbols(workbook([["AAA"]]).replace(b"xl/workbook.xml", b"xl/otherbok.xml"))
