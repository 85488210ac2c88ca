"""Places the cells of an HTML table in columns, allowing for those that span columns or rows."""

from collections.abc import Mapping
from functools import lru_cache

from tieout.parsing.layout.lines import Line

Slot = tuple[int, int, list[Line]]
"""A cell with text in it: its first column, the column after its last, and its lines."""


class CellGrid:
    """Most cells are only spacing, so a cell is stored when its first line arrives."""

    __slots__ = ("_end", "_start", "_tall", "rows")

    def __init__(self) -> None:
        self.rows: list[list[Slot]] = [[]]
        self._start = self._end = 0
        self._tall: dict[int, tuple[int, int]] = {}
        """From a column to the end column and last row of the tall cell that starts in it."""

    def open_row(self) -> None:
        self.rows.append([])
        self._start = self._end = 0

    def open_cell(self, attributes: Mapping[str, str]) -> int:
        """Returns how many cells from the rows above it had to pass."""
        start, passed = self._end, 0
        while start in self._tall and self._tall[start][1] >= len(self.rows):
            start, passed = self._tall[start][0], passed + 1
        self._start = start
        self._end = start + (_span(attributes["colspan"]) if "colspan" in attributes else 1)
        if "rowspan" in attributes:
            self._tall[start] = (self._end, len(self.rows) + _span(attributes["rowspan"]) - 1)
        return passed

    def add(self, line: Line) -> None:
        row = self.rows[-1]
        if row and row[-1][0] == self._start:
            row[-1][2].append(line)
        else:
            row.append((self._start, self._end, [line]))

    def extend(self, lines: list[Line]) -> None:
        if lines:
            self.add(lines[0])
            self.rows[-1][-1][2].extend(lines[1:])

    def lines(self) -> list[Line]:
        return [line for row in self.rows for _, _, lines in row for line in lines]


@lru_cache(maxsize=256)
def _span(text: str) -> int:
    return int(text[:4]) or 1 if text.isdecimal() else 1
