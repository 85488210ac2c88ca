"""Read the symbols out of a list as people keep it: plain text, or a CSV with a symbol column."""

import csv
import re
from collections.abc import Iterable
from functools import partial

from tieout.errors import PermanentError

LARGEST_LIST = 5 * 2**20
# Headers of the column to read, best first.
_COLUMNS = (
    re.compile(r"((stock|trading|security|ticker) )?(symbol|ticker)s?( (cusip|code))?"),
    re.compile(r"cik( (number|code))?|instrument|stock|code"),
    re.compile(r"company( name)?|name"),
)
_SEPARATORS = ",;\t|"
_SYMBOL = re.compile(r"\$?[A-Za-z]{1,5}([./-][A-Za-z]{1,2})?|\d{1,10}")
# Only American ones: elsewhere the same letters name another company, as LSE:BA does.
_EXCHANGE_PREFIX = re.compile(r"(?i)^(NYSE|NASDAQ|AMEX|ARCA|BATS|CBOE|OTC|XNYS|XNAS)[a-z]*:\s*")
# What brokers put in the symbol column of rows that are not holdings.
_NOT_A_HOLDING = re.compile(r"(?i)(account |grand )?total|cash (&|and) .*|pending activity|--?|n/a")


def symbols(text: str) -> list[str]:
    """In the order given, each once. A name or a CIK may stand for a symbol."""
    lines = [line for line in text.splitlines() if not line.lstrip().startswith(("#", "```"))]
    cells = _column(lines)
    if cells is None:
        cells = [cell for line in lines for cell in _plain(line)]
    cleaned = (_EXCHANGE_PREFIX.sub("", cell.strip()) for cell in cells)
    return list(dict.fromkeys(c for c in cleaned if c and not _NOT_A_HOLDING.fullmatch(c)))


def _column(lines: list[str]) -> list[str] | None:
    """The cells under the symbol header, wherever in the file that is; None without a header."""
    tables = [_rows(lines, separator) for separator in _SEPARATORS]
    for header in _COLUMNS:
        for rows in tables:
            for number, row in enumerate(rows):
                titles = [" ".join(re.findall(r"[a-z]+", cell.casefold())) for cell in row]
                for column, title in enumerate(titles):
                    if header.fullmatch(title):
                        _refuse_symbols_above(rows[:number], row)
                        return list(_below(rows[number:], column))
    return None


def _refuse_symbols_above(above: list[list[str]], header: list[str]) -> None:
    """In a plain list, CIK or CODE may itself be a ticker, and what is above it no title."""
    lines = [" ".join(row).strip() for row in above]
    listed = [line for line in lines if _is_one_case(line) and _SYMBOL.fullmatch(line)]
    if listed and not any(cell.strip() for cell in header[1:]):
        raise PermanentError(
            f"The line {header[0].strip()!r} looks like a header, but {listed[0]!r} above it looks "
            "like a symbol. Make the header the first line."
        )


def _is_one_case(line: str) -> bool:
    return line.isupper() or line.islower()


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    try:
        return list(read(lines, strict=True))
    except csv.Error:
        # A quotation mark that is never closed would swallow every later row.
        return [row for line in lines for row in read([line[: csv.field_size_limit()]])]


def _below(rows: list[list[str]], column: int) -> Iterable[str]:
    header, *body = rows
    for row in body:
        # A line of prose under a table, such as a broker's disclaimer, is one long cell.
        is_prose = len(header) > 1 and not any(row[1:]) and " " in "".join(row).strip()
        if len(row) > column and row != header and not is_prose:
            yield row[column]


def _plain(line: str) -> list[str]:
    line = re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+|\s+#.*", "", line).strip()
    cells = [cell for part in re.split(r"[,;\t|]", line) if (cell := part.strip(" \"'"))]
    if len(cells) > 1 and any(re.fullmatch(r"[$€£]?[\d.]{1,6}|[$€£]?\d+\.\d+", c) for c in cells):
        raise PermanentError(
            f"The line {line!r} looks like a table's, but no column is headed Symbol or Ticker. "
            "Add a header row, or list one symbol a line."
        )
    words = [word for cell in cells for word in cell.split()]
    if _is_one_case(line) and all(map(_SYMBOL.fullmatch, words)):
        return words
    return cells if all(map(_SYMBOL.fullmatch, cells)) else [line.strip("\"'")]
