"""CSV files and workbooks. A number is read as its cell shows it, since that is the claim."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from io import BytesIO
from zipfile import ZipFile

from lxml import etree
from openpyxl.utils import get_column_letter

from tieout.checking.drafts.models import DraftBlock, DraftGrid, DraftText, aside
from tieout.errors import PermanentError
from tieout.parsing.spreadsheets import SEPARATORS, SavedCell, csv_rows, sheets_in

_FIRST_SEPARATOR = re.compile(rf'(?:"[^"]*"|[^"{SEPARATORS}])*+([{SEPARATORS}])')
_NOT_SHOWN = re.compile(r'[_*].|\[[^$\]]*\]|\[\$|-[\dA-Za-z-]+\]|[\]"\\]')
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_CONDITION = re.compile(r"\[[<>=]")
_PICTURE = re.compile(
    r"(?P<before>[^#0?]*)(?P<whole>[#0?,]*[#0?])(?:\.(?P<places>[#0?]+))?(?P<thousands>,*)"
    r"(?P<after>[^#0?]*)"
)
_DRAWING = re.compile(r"xl/drawings/\w+\.xml")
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


def workbook_blocks(content: bytes, name: str) -> Iterator[DraftBlock]:
    both = zip(sheets_in(content, name), sheets_in(content, name, formulas=True), strict=True)
    for number, (sheet, written) in enumerate(both):
        texts = (list(map(_shown, *pair)) for pair in zip(sheet.rows, written.rows, strict=True))
        rows = (_cells(row, number, f"{sheet.title}!", at) for at, row in enumerate(texts))
        yield DraftGrid(tuple(map(tuple, rows)), sheet.title)
    for number, text in enumerate(_text_boxes(content), 1):
        yield from aside(DraftText(text, number, f"text box {number}"))


def _text_boxes(content: bytes) -> Iterator[str]:
    with ZipFile(BytesIO(content)) as archive:
        for part in filter(_DRAWING.fullmatch, archive.namelist()):
            drawing = etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))
            for box in drawing.iter("{*}txBody"):
                lines = ("".join(run.text or "" for run in line.iter("{*}t")) for line in box)
                if text := "\n".join(filter(None, lines)):
                    yield text


def _cells(texts: list[str], sheet: int, prefix: str, row: int) -> Iterator[DraftText]:
    if len(texts) > _MOST_COLUMNS:
        raise PermanentError(f"Row {row + 1} has over {_MOST_COLUMNS:,} columns. Is it a table?")
    for column, text in enumerate(texts):
        where = f"{prefix}{get_column_letter(column + 1)}{row + 1}"
        yield DraftText(" ".join(text.split()), row + 1, where, (sheet, row, column))


def _shown(cell: SavedCell, written: SavedCell) -> str:
    value = cell.value
    if value is None:
        formula = getattr(written.value, "text", written.value)
        return formula if isinstance(formula, str) else ""
    if isinstance(value, date):
        return _dated(value, cell.number_format)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if not abs(value) < _SHOWN_IN_FULL:
        return str(value)
    number = Decimal(value if isinstance(value, int) else f"{value:.{_DIGITS_OF_A_FLOAT}g}")
    return _formatted(number, cell.number_format)


def _dated(day: date, number_format: str) -> str:
    """No more of it than is shown: a model may head a year that ended on the 26th by the 31st."""
    picture = number_format.split(";")[0]
    codes = _LITERAL.sub("", picture).lower()
    if "d" in codes or "y" not in codes:
        return f"{day:%B} {day.day}, {day.year}"
    if "m" in codes:
        return f"{day:%B} {day.year}"
    return _NOT_SHOWN.sub("", re.sub(r"(?i)y{2,}", str(day.year), picture))


def _formatted(number: Decimal, number_format: str) -> str:
    """By the format for positive numbers, such as `$#,##0.0,,"m"` or `0.0%`."""
    section = number_format.split(";")[0]
    picture = _PICTURE.fullmatch(_NOT_SHOWN.sub("", section))
    if picture is None or _CONDITION.search(section):
        return format(number, "f")
    before, after = picture["before"].strip(" (+"), picture["after"].rstrip(" )")
    places = min(len(picture["places"] or ""), 8)
    is_percentage = "%" in _LITERAL.sub("", section)
    size = abs(number).scaleb(2 * is_percentage - 3 * len(picture["thousands"]))
    rounded = size.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    digits = format(rounded, ",f" if "," in picture["whole"] else "f")
    return f"{'-' if number < 0 else ''}{before}{digits}{after}"
