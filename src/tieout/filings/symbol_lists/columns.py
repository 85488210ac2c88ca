"""Find the column of a table that names the companies."""

import re
from collections.abc import Iterator, Sequence

from tieout.errors import PermanentError
from tieout.filings.naming import looks_like_ticker
from tieout.filings.symbol_lists.models import EntryKind, ListEntry
from tieout.parsing.spreadsheets import SEPARATORS

Row = Sequence[str]

# Best first.
_HEADERS = {
    r"((stock|trading|security|ticker) )?(symbol|ticker)s?( (cusip|code))?": EntryKind.SYMBOL,
    r"cik( (number|code))?": EntryKind.CIK,
    r"instrument|stock|code": EntryKind.SYMBOL,
    r"company( name)?|name": EntryKind.NAME,
}
_NAME_HEADER = re.compile(r"((company|security|stock|holding|issuer) )?(name|description)|company")
_CELL = re.compile(f"[^{SEPARATORS}]+")
# "#,Symbol" heads a column of row numbers, and is no comment.
_COMMENT = re.compile(f"\\s*#(?!\\s*[{SEPARATORS}]|$)")


def sample(lines: Sequence[str], column: str | None) -> str | None:
    """Text that shows the table's separator and no other: the column's header, with its borders."""
    table = [line for line in lines if not _COMMENT.match(line)]
    if column and column.isdecimal():
        first_cells = (_with_borders(line, cell) for line in table for cell in _CELL.finditer(line))
        return next(filter(None, first_cells), None)
    for header in _wanted(column):
        for line in table:
            for cell in _CELL.finditer(line):
                if re.fullmatch(header, _title(cell[0])):
                    return _with_borders(line, cell)
    return None


def entries(rows: Sequence[Row], column: str | None) -> list[ListEntry] | None:
    """Those under the header, wherever in the file that is; None without a header."""
    table = [row for row in rows if "".join(row).strip() and not _COMMENT.match(row[0])]
    if column and column.isdecimal():
        return _numbered(table, int(column) - 1)
    for header in _wanted(column):
        for number, row in enumerate(table):
            for place, cell in enumerate(row):
                if re.fullmatch(header, _title(cell)):
                    _refuse_symbols_above(table[:number], row)
                    body = [each for each in table[number:] if each != row]
                    return list(_cells(body, place, _kind(cell), len(row), row))
    return None


def _numbered(table: Sequence[Row], place: int) -> list[ListEntry]:
    width = max(map(len, table), default=0)
    if not 0 <= place < width:
        raise PermanentError(f"There is no column {place + 1}. They count from 1 to {width}.")
    cells = [row[place] if place < len(row) else "" for row in table]
    for number, cell in enumerate(cells):
        if any(re.fullmatch(header, _title(cell)) for header in _HEADERS):
            return list(_cells(table[number + 1 :], place, _kind(cell), width, table[number]))
    return list(_cells(table, place, EntryKind.SYMBOL, width))


def _wanted(column: str | None) -> list[str]:
    return [re.escape(_title(column))] if column else list(_HEADERS)


def _title(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.casefold()))


def _kind(header: str) -> EntryKind:
    kinds = (kind for pattern, kind in _HEADERS.items() if re.fullmatch(pattern, _title(header)))
    return next(kinds, EntryKind.SYMBOL)


def _with_borders(line: str, cell: re.Match[str]) -> str | None:
    bordered = line[max(cell.start() - 1, 0) : cell.end() + 1]
    return None if bordered == cell[0] else bordered.replace(cell[0], "x")


def _refuse_symbols_above(above: Sequence[Row], header: Row) -> None:
    """In a plain list, CIK or CODE may itself be a ticker, and what is above it no title."""
    listed = [line for row in above if looks_like_ticker(line := " ".join(row).strip())]
    if listed and not any(cell.strip() for cell in header[1:]):
        raise PermanentError(
            f"The line {header[0].strip()!r} looks like a header, but {listed[0]!r} above it looks "
            "like a symbol. Make the header the first line."
        )


def _cells(
    body: Sequence[Row], place: int, kind: EntryKind, width: int, header: Row = ()
) -> Iterator[ListEntry]:
    named = [at for at, cell in enumerate(header) if _NAME_HEADER.fullmatch(_title(cell))]
    for row in body:
        # A line of prose under a table, such as a broker's disclaimer, is one long cell.
        is_prose = width > 1 and not any(row[1:]) and len(row[0].split()) > 5
        if len(row) > place and not is_prose and (text := row[place].strip(" \t\xa0\"'")):
            yield ListEntry(
                text, kind, next((row[at] for at in named if at != place and at < len(row)), "")
            )
