"""Read a list that has no header."""

import re
from collections.abc import Sequence

from tieout.errors import PermanentError
from tieout.filings.naming import name_key
from tieout.filings.symbol_lists.models import EntryKind, ListEntry
from tieout.parsing.spreadsheets import SEPARATORS

QUANTITY = re.compile(r"[-+(]?[$€£]?\d[\d.,]*[%)]?")

# A bullet, a comment, or one of the "###Section," labels of a charting site's export.
_DECORATION = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+|###[^,]*,|(?:^|\s)#.*")
# The comma of "1,200" separates nothing.
_SEPARATOR = re.compile(rf"(?!(?<=\d),\d{{3}}\b)[{SEPARATORS}]")
# No list holds only quantities, but shorter numbers are also the tickers of Asian exchanges.
_SURELY_A_CIK = re.compile(r"[0-9]{5,10}")


def entries(lines: Sequence[str]) -> list[ListEntry]:
    rows = [cells for line in lines if (cells := _cells(_DECORATION.sub("", line)))]
    texts = [cell for row in rows for cell in row]
    if all(map(_SURELY_A_CIK.fullmatch, texts)):
        return [ListEntry(text, EntryKind.CIK) for text in texts]
    _refuse_a_table(rows)
    return [ListEntry(text, EntryKind.UNLABELLED) for text in texts]


def _cells(line: str) -> list[str]:
    """A legal form stays with its name, so "NIKE, INC." is one cell."""
    cells: list[str] = []
    for part in _SEPARATOR.split(line):
        if not (cell := part.strip().strip("\"'")):
            continue
        ending = cell.partition("(")[0]
        if cells and len(ending) > 2 and name_key(f"{cells[-1]} {ending}") == name_key(cells[-1]):
            cells[-1] += f", {cell}"
        else:
            cells.append(cell)
    return cells


def _refuse_a_table(rows: Sequence[Sequence[str]]) -> None:
    """Its other columns hold quantities, and words such as FORD or TECH that are tickers too."""
    wide = [row for row in rows if len(row) > 1]
    with_quantity = [row for row in wide if any(map(QUANTITY.fullmatch, row))]
    is_regular = len(wide) > 1 and len({len(row) for row in wide}) == 1
    if with_quantity or is_regular:
        line = ",".join((with_quantity or wide)[0])
        raise PermanentError(
            f"The line {line[:80]!r} looks like a table's, but no column is headed Symbol or "
            "Ticker. Name the column with --column, by its header or its number."
        )
