"""From a file to the entries that it lists. Nothing here knows which companies exist."""

import csv
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from tieout.errors import PermanentError
from tieout.filings.symbol_lists import columns, lines
from tieout.filings.symbol_lists.columns import Row
from tieout.filings.symbol_lists.models import EntryKind, ListEntry
from tieout.parsing.spreadsheets import SEPARATORS, SavedCell, csv_rows, sheets_in, text_in

LARGEST_FILE = 5 * 2**20
_MOST_COLUMNS = 200


def read(file: Path, column: str | None = None) -> list[ListEntry]:
    """In the order given, each once. `column` is a header, or a number that counts from 1."""
    if file.stat().st_size > LARGEST_FILE:
        raise PermanentError(f"{file} is over the limit of {LARGEST_FILE >> 20} MB.")
    if zipfile.is_zipfile(file):
        entries = _of_workbook(file, column)
    else:
        text = text_in(file.read_bytes(), str(file), "plain text, CSV or .xlsx")
        entries = _of_text(text.splitlines(), column)
    if not entries:
        raise PermanentError(f"{file} lists no symbols.")
    return list(dict.fromkeys(entries))


def _of_text(text: Sequence[str], column: str | None) -> list[ListEntry]:
    kept = [line for line in text if not line.lstrip().startswith("```")]
    if sample := columns.sample(kept, column):
        separator = csv.Sniffer().sniff(sample, SEPARATORS).delimiter
        return _of_rows(csv_rows(kept, separator), column)
    return _of_rows([[line] for line in kept], column)


def _of_rows(rows: Sequence[Row], column: str | None) -> list[ListEntry]:
    tabled = columns.entries(rows, column)
    if tabled is None and column:
        raise PermanentError(f"No column is headed {column!r}. Give its header, or its number.")
    return lines.entries(["\t".join(row) for row in rows]) if tabled is None else tabled


def _of_workbook(file: Path, column: str | None) -> list[ListEntry]:
    """Every visible sheet that has the header; with no header to go by, only the first."""
    saved = sheets_in(file.read_bytes(), str(file))
    sheets = [list(map(_texts, sheet.rows)) for sheet in saved if sheet.is_visible]
    first = next(filter(None, sheets), [])
    if column and column.isdecimal():
        return _of_rows(first, column)
    tabled = [entry for rows in sheets for entry in columns.entries(rows, column) or ()]
    # Beside a sheet of symbols, one headed Name may list people or accounts.
    symbols = [entry for entry in tabled if entry.kind is not EntryKind.NAME]
    return symbols or tabled or _of_rows(first, column)


def _texts(cells: Sequence[SavedCell]) -> Row:
    values = (cell.value for cell in cells[:_MOST_COLUMNS])
    return ["" if value is None else re.sub(r"\s+", " ", str(value)) for value in values]
