"""Text, CSV files and workbooks as people save them, and the limits on a zipped Office file."""

import csv
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple

from tieout.errors import PermanentError
from tieout.parsing.documents import as_text

SEPARATORS = ",;\t|"
LARGEST_UNPACKED = 50 * 2**20
_MOST_ROWS = 100_000
_MOST_CELLS = 2_000_000
_CHUNK = 2**20
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\xd0\xcf\x11\xe0": "an old Office file (.doc or .xls), or has a password",
    b"\x1f\x8b": "gzipped",
}


class SavedCell(NamedTuple):
    value: object
    number_format: str


@dataclass(frozen=True)
class SavedSheet:
    title: str
    is_visible: bool
    rows: list[list[SavedCell]]
    """From A1, with empty rows and cells in their places."""


def text_in(content: bytes, name: str, formats: str) -> str:
    """`formats` are those to suggest if it is not text."""
    text = as_text(content)
    other = next((kind for start, kind in _NOT_TEXT.items() if content.startswith(start)), None)
    if other or "\0" in text:
        raise PermanentError(f"{name} is {other or 'not text'}. Save it as {formats}.")
    return text


def csv_rows(lines: Sequence[str], separator: str) -> list[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return list(reader)
    except csv.Error:
        # A quotation mark that is never closed would swallow every later row.
        shortened = ([line[: csv.field_size_limit()]] for line in lines)
        return [row for line in shortened for row in csv.reader(line, reader.dialect, strict=False)]


def sheets_in(content: bytes, name: str, *, formulas: bool = False) -> list[SavedSheet]:
    """A formula's cell holds its last result or, with `formulas`, the formula."""
    from openpyxl import load_workbook

    sheets, rows_left, cells_left = [], _MOST_ROWS, _MOST_CELLS
    # It warns of styles and extensions that it skips, which hold no values.
    with unpacking(name, "a workbook", "CSV or .xlsx"), warnings.catch_warnings(action="ignore"):
        parts_of(content, name)
        book = load_workbook(BytesIO(content), read_only=True, data_only=not formulas)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state too few rows
            rows = []
            for row in islice(sheet.iter_rows(), rows_left + 1):
                if (cells_left := cells_left - len(row)) < 0:
                    raise PermanentError(f"{name} has over {_MOST_CELLS:,} cells.")
                rows.append([_saved(cell) for cell in row])
            if (rows_left := rows_left - len(rows)) < 0:
                raise PermanentError(f"{name} has over {_MOST_ROWS:,} rows.")
            sheets.append(SavedSheet(sheet.title, sheet.sheet_state == "visible", rows))
    return sheets


def _saved(cell: Any) -> SavedCell:
    is_empty_result = cell.value is None and cell.data_type == "str"
    return SavedCell("" if is_empty_result else cell.value, cell.number_format or "")


def parts_of(content: bytes, name: str) -> list[str]:
    """The names in a zip file, which is refused if it unpacks to too much."""
    room = LARGEST_UNPACKED
    with zipfile.ZipFile(BytesIO(content)) as archive:
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("it is packed in a way that Office does not use")
            part.file_size = 2 * LARGEST_UNPACKED  # The size that it states may be false.
            with archive.open(part) as unpacked:
                while chunk := unpacked.read(_CHUNK):
                    if (room := room - len(chunk)) < 0:
                        raise PermanentError(f"{name} unpacks to over {LARGEST_UNPACKED >> 20} MB.")
        return archive.namelist()


@contextmanager
def unpacking(name: str, kind: str, formats: str) -> Iterator[None]:
    """Words whatever a damaged Office file raises."""
    try:
        yield
    except PermanentError:
        raise
    except Exception as error:  # noqa: BLE001 - the zip, XML and workbook errors share no base
        raise PermanentError(
            f"{name} cannot be read as {kind}: {error}. Save it as {formats}."
        ) from None
