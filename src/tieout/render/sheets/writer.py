"""The one writer of CSV and XLSX: numbers stay numbers, and text is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, TypeAlias

from tieout.errors import TieoutError

XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_COLUMNS_IN_VIEW = 8
_DATE_FORMAT = "yyyy-mm-dd"
# Excel's limits.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT, _LONGEST_NAME = 1_048_576, 16_384, 32_767, 31
_MOST_LINKS, _LONGEST_TIP = 65_530, 255
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")

Scalar: TypeAlias = str | int | float | Decimal | date | None


@dataclass(frozen=True)
class CellStyle:
    num_format: str = ""
    bold: bool = False
    italic: bool = False
    align: str = ""
    indent: int = 0
    font_color: str = ""
    top: int = 0
    """1 for a rule above it."""
    text_wrap: bool = False


@dataclass(frozen=True)
class SheetCell:
    value: Scalar
    style: CellStyle = CellStyle()
    note: str = ""
    formula: str = ""
    """Without its `=`. Only code writes one, and `value` is what it comes to."""
    link: str = ""
    tip: str = ""
    """Shown over the link."""


SheetRow: TypeAlias = Sequence[SheetCell | Scalar]


@dataclass(frozen=True)
class Sheet:
    name: str
    """Any text. It is cut and numbered as Excel requires."""
    rows: Sequence[SheetRow]
    label_width: int = 40
    width: int = 17
    frozen_rows: int = 1
    frozen_columns: int = 1
    opens_at_end: bool = False
    """Scrolled to its last columns, as for a long history whose latest periods are wanted."""


def reference(row: int, column: int) -> str:
    """`B3` for the row 2 and the column 1."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    return str(xl_rowcol_to_cell(row, column))


def to_csv(rows: Iterable[SheetRow]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_csv_field(_cell(each).value) for each in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark


def _cell(content: SheetCell | Scalar) -> SheetCell:
    return content if isinstance(content, SheetCell) else SheetCell(content)


def _csv_field(value: Scalar) -> Scalar:
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def to_xlsx(sheets: Iterable[Sheet]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:

        @cache
        def format_of(style: CellStyle, is_date: bool) -> object:
            chosen = {name: value for name, value in vars(style).items() if value}
            return book.add_format(({"num_format": _DATE_FORMAT} if is_date else {}) | chosen)

        for sheet in sheets:
            page = _added(book, sheet)
            for row, cells in enumerate(sheet.rows):
                for column, cell in enumerate(map(_cell, cells)):
                    style = format_of(cell.style, isinstance(cell.value, date))
                    _write(page, row, column, cell, style)
    return content.getvalue()


def _added(book: Any, sheet: Sheet) -> Any:
    columns = max(map(len, sheet.rows), default=0)
    if len(sheet.rows) > _MOST_ROWS or columns > _MOST_COLUMNS:
        raise TieoutError(f"The sheet {sheet.name} is too large for Excel. Write a .csv instead.")
    page = book.add_worksheet(_free_name(sheet.name, {name.lower() for name in book.sheetnames}))
    page.set_column(0, 0, sheet.label_width)
    page.set_column(1, max(columns - 1, 1), sheet.width)
    hidden = columns - _COLUMNS_IN_VIEW if sheet.opens_at_end else 0
    first_shown = max(hidden, sheet.frozen_columns)
    page.freeze_panes(sheet.frozen_rows, sheet.frozen_columns, sheet.frozen_rows, first_shown)
    return page


def _free_name(wanted: str, taken: set[str]) -> str:
    plain = " ".join(_NOT_IN_A_NAME.sub(" ", wanted).split()) or "Sheet"
    endings = ("", *(f" ({number})" for number in range(2, len(taken) + 2)))
    names = (plain[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name.lower() not in taken)


def _write(page: Any, row: int, column: int, cell: SheetCell, style: object) -> None:
    if cell.link and page.hlink_count < _MOST_LINKS:
        # This writes the address as the cell's text, which its value then replaces.
        page.write_url(row, column, cell.link, style, tip=cell.tip[:_LONGEST_TIP] or None)
    if cell.formula:
        page.write_formula(row, column, f"={cell.formula}", style, cell.value)
    elif isinstance(cell.value, str):
        # Even with `strings_to_formulas` off, `write` takes "{=...}" for an array formula.
        page.write_string(row, column, _fitted(cell.value), style)
    elif cell.value is not None:
        page.write(row, column, cell.value, style)
    if cell.note:
        page.write_comment(row, column, _fitted(cell.note))


def _fitted(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
