"""CSV files and workbooks. A number is read as its cell shows it, since that is the claim."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from openpyxl.utils import get_column_letter

from tieout.checking.drafts.models import DraftGrid, DraftText
from tieout.errors import PermanentError
from tieout.parsing.spreadsheets import SEPARATORS, SavedCell, csv_rows, sheets_in

_FIRST_SEPARATOR = re.compile(rf'(?:"[^"]*"|[^"{SEPARATORS}])*+([{SEPARATORS}])')
_NOT_SHOWN = re.compile(r'[_*].|\[[^$\]]*\]|\[\$|-[\dA-Za-z-]+\]|[\]"\\]')
_PICTURE = re.compile(
    r"(?P<before>[^#0?]*)(?P<whole>[#0?,]*[#0?])(?:\.(?P<places>[#0?]+))?(?P<thousands>,*)"
    r"(?P<after>[^#0?]*)"
)
_DIGITS_OF_A_FLOAT = 12
_SHOWN_IN_FULL = 10**16
_MOST_COLUMNS = 16_384


def csv_blocks(text: str) -> tuple[DraftGrid, ...]:
    lines = text.splitlines(keepends=True)
    # The one that ends a row's label. Later ones may be the commas in its numbers.
    firsts = Counter(match[1] for match in map(_FIRST_SEPARATOR.match, lines) if match)
    separator = max(reversed(SEPARATORS), key=firsts.__getitem__)
    rows = enumerate(csv_rows(lines, separator))
    return (DraftGrid(tuple(tuple(_cells(row, 0, "", at)) for at, row in rows)),)


def workbook_blocks(content: bytes, name: str) -> Iterator[DraftGrid]:
    both = zip(sheets_in(content, name), sheets_in(content, name, formulas=True), strict=True)
    for number, (sheet, written) in enumerate(both):
        texts = (list(map(_shown, *pair)) for pair in zip(sheet.rows, written.rows, strict=True))
        rows = (_cells(row, number, f"{sheet.title}!", at) for at, row in enumerate(texts))
        yield DraftGrid(tuple(map(tuple, rows)), sheet.title)


def _cells(texts: list[str], sheet: int, prefix: str, row: int) -> Iterator[DraftText]:
    if len(texts) > _MOST_COLUMNS:
        raise PermanentError(f"Row {row + 1} has over {_MOST_COLUMNS:,} columns. Is it a table?")
    for column, text in enumerate(texts):
        where = f"{prefix}{get_column_letter(column + 1)}{row + 1}"
        yield DraftText(" ".join(text.split()), row + 1, where, (sheet, row, column))


def _shown(cell: SavedCell, written: SavedCell) -> str:
    value = cell.value
    if value is None:  # A formula that may give nothing has "" in it.
        formula = getattr(written.value, "text", written.value)
        return formula if isinstance(formula, str) and '""' not in formula else ""
    if isinstance(value, date):
        return f"{value:%B} {value.day}, {value.year}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if not abs(value) < _SHOWN_IN_FULL:
        return str(value)
    number = Decimal(value if isinstance(value, int) else f"{value:.{_DIGITS_OF_A_FLOAT}g}")
    return _formatted(number, cell.number_format)


def _formatted(number: Decimal, number_format: str) -> str:
    """By the format for positive numbers, such as `$#,##0.0,,"m"` or `0.0%`."""
    picture = _PICTURE.fullmatch(_NOT_SHOWN.sub("", number_format.split(";")[0]))
    if picture is None:
        return format(number, "f")
    before, after = picture["before"].strip(" (+"), picture["after"].rstrip(" )")
    places = min(len(picture["places"] or ""), 8)
    size = abs(number).scaleb(2 * ("%" in after) - 3 * len(picture["thousands"]))
    rounded = size.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    digits = format(rounded, ",f" if "," in picture["whole"] else "f")
    return f"{'-' if number < 0 else ''}{before}{digits}{after}"
