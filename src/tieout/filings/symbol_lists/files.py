"""From a file to the entries that it lists. Nothing here knows which companies exist."""

import csv
import re
import warnings
import zipfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from tieout.errors import PermanentError
from tieout.filings.symbol_lists import columns, lines
from tieout.filings.symbol_lists.columns import Row
from tieout.filings.symbol_lists.models import EntryKind, ListEntry
from tieout.parsing.documents import decoded

LARGEST_FILE = 5 * 2**20
_LARGEST_UNPACKED = 50 * 2**20
_MOST_ROWS = 100_000
_MOST_COLUMNS = 200


def read(file: Path, column: str | None = None) -> list[ListEntry]:
    """In the order given, each once. `column` is a header, or a number that counts from 1."""
    if file.stat().st_size > LARGEST_FILE:
        raise PermanentError(f"{file} is over the limit of {LARGEST_FILE >> 20} MB.")
    if zipfile.is_zipfile(file):
        entries = _of_workbook(file, column)
    elif "\0" in (text := decoded(file.read_bytes())):
        raise PermanentError(f"{file} is neither text nor .xlsx. Save it as CSV or .xlsx.")
    else:
        entries = _of_text(text.splitlines(), column)
    if not entries:
        raise PermanentError(f"{file} lists no symbols.")
    return list(dict.fromkeys(entries))


def _of_text(text: Sequence[str], column: str | None) -> list[ListEntry]:
    kept = [line for line in text if not line.lstrip().startswith("```")]
    if sample := columns.sample(kept, column):
        separator = csv.Sniffer().sniff(sample, columns.SEPARATORS).delimiter
        return _of_rows(_rows(kept, separator), column)
    return _of_rows([[line] for line in kept], column)


def _of_rows(rows: Sequence[Row], column: str | None) -> list[ListEntry]:
    tabled = columns.entries(rows, column)
    if tabled is None and column:
        raise PermanentError(f"No column is headed {column!r}. Give its header, or its number.")
    return lines.entries(["\t".join(row) for row in rows]) if tabled is None else tabled


def _rows(text: Sequence[str], separator: str) -> list[Row]:
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return list(reader)
    except csv.Error:
        # A quotation mark that is never closed would swallow every later row.
        shortened = ([line[: csv.field_size_limit()]] for line in text)
        return [row for line in shortened for row in csv.reader(line, reader.dialect, strict=False)]


def _of_workbook(file: Path, column: str | None) -> list[ListEntry]:
    """Every visible sheet that has the header; with no header to go by, only the first."""
    try:
        sheets = _sheets(file)
    except PermanentError:
        raise
    except Exception as error:  # noqa: BLE001 - the zip, XML and workbook errors share no base
        raise PermanentError(
            f"{file} cannot be read as a workbook: {error}. Save it as CSV or .xlsx."
        ) from None
    first = next(filter(None, sheets), [])
    if column and column.isdecimal():
        return _of_rows(first, column)
    tabled = [entry for rows in sheets for entry in columns.entries(rows, column) or ()]
    # Beside a sheet of symbols, one headed Name may list people or accounts.
    symbols = [entry for entry in tabled if entry.kind is not EntryKind.NAME]
    return symbols or tabled or _of_rows(first, column)


def _sheets(file: Path) -> list[list[Row]]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
            raise PermanentError(f"{file} unpacks to over {_LARGEST_UNPACKED >> 20} MB.")
    sheets, room = [], _MOST_ROWS
    # It warns of styles and extensions that it skips, which no list needs.
    with file.open("rb") as content, warnings.catch_warnings(action="ignore"):
        for sheet in load_workbook(content, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state too few rows
                rows = [_texts(row) for row in islice(sheet.iter_rows(values_only=True), room + 1)]
                if (room := room - len(rows)) < 0:
                    raise PermanentError(f"{file} has over {_MOST_ROWS:,} rows.")
                sheets.append(rows)
    return sheets


def _texts(cells: Sequence[object]) -> Row:
    return ["" if c is None else re.sub(r"\s+", " ", str(c)) for c in cells[:_MOST_COLUMNS]]
