import io
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from tieout.errors import TieoutError
from tieout.render.sheets.writer import CellStyle, Sheet, SheetCell, to_csv, to_xlsx


def book_of(*sheets):
    return openpyxl.load_workbook(io.BytesIO(to_xlsx(sheets)))


def test_csv_keeps_a_negative_number_and_defuses_text_that_looks_like_one():
    row = [Decimal("-1.2E+9"), "-1+1", SheetCell("=A1"), None, date(2025, 1, 31)]

    assert to_csv([row]).decode("utf-8-sig") == "-1200000000,'-1+1,'=A1,,2025-01-31\r\n"


def test_a_cell_keeps_its_type_style_and_note():
    amount = SheetCell(Decimal("1.5"), CellStyle("0.00", bold=True), note="Restated.")
    day = SheetCell(date(2025, 1, 31), CellStyle(bold=True))

    [cells] = book_of(Sheet("S", [["=1+1", "https://example.com", amount, day]]))["S"].rows

    assert [cell.data_type for cell in cells] == ["s", "s", "n", "d"]
    assert cells[1].hyperlink is None
    assert (cells[2].value, cells[2].number_format, cells[2].font.b) == (1.5, "0.00", True)
    assert cells[2].comment.text == "Restated."


def test_any_title_becomes_a_name_that_excel_takes():
    long = "Revenue by segment and by geography"
    names = ["Debt: [long/short]?", "'Leases'", "", long, long.upper()]

    assert book_of(*(Sheet(name, []) for name in names)).sheetnames == [
        "Debt long short",
        "Leases",
        "Sheet",
        "Revenue by segment and by geogr",
        "REVENUE BY SEGMENT AND BY G (2)",
    ]


def test_what_excel_cannot_hold_is_never_lost_silently():
    assert book_of(Sheet("S", [["a" * 40_000]]))["S"]["A1"].value.endswith("a…")
    with pytest.raises(TieoutError, match="Wide is too large for Excel"):
        to_xlsx([Sheet("Wide", [[1] * 16_385])])
