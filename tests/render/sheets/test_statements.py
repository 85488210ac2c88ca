import io

import openpyxl

from tests.support.documents import submission
from tests.support.statements import INCOME, report, statement
from tieout.financials.reported.reading import statements_of
from tieout.parsing import parse
from tieout.render.sheets.statements import statements_xlsx

ROWS = (
    "=Fees | $2,000 | $1,900",
    "Wages | 300 | 290",
    "Rent | 100 | 90",
    "Power | 50 | 31",
    "Net income | 1,550 | 1,490",
)


def test_a_total_is_live_and_comes_to_what_was_reported_and_a_figure_links_to_its_filing():
    filing = submission(("10-K", report(2024, statement(INCOME, (2024, 2023), *ROWS))))
    content = statements_xlsx("Example", statements_of(parse(filing)), cik=1234)
    [sheet] = openpyxl.load_workbook(io.BytesIO(content))

    assert [cell.value for cell in sheet[10]] == [
        "Net income",
        "=B6-SUM(B7:B9)",
        "=C6-SUM(C7:C9)+1000000",
    ]
    assert (sheet["A6"].data_type, sheet["B6"].value) == ("s", 2_000_000_000)
    assert sheet["B6"].hyperlink.target.endswith(
        "/1234/000000123425000001/0000001234-25-000001-index.htm"
    )
