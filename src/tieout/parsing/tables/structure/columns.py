"""Finds a table's columns of values in the printed grid, most of which is spacing."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tieout.parsing.models import Block, Cell

_Span = tuple[int, int]


class Columns:
    def __init__(self, rows: Sequence[Block], heads: Sequence[Block]) -> None:
        used: defaultdict[_Span, set[int]] = defaultdict(set)
        for row in rows:
            for cell in row.cells:
                used[cell.start, cell.end].add(row.id)
        self._starts: list[int] = []
        self._ends: list[int] = []
        # The narrowest cells come first, so that one across two columns does not make them one.
        for start, end in sorted(used, key=lambda span: span[1] - span[0]):
            if not (found := self._overlapped(start, end)):
                self._starts.insert(found.start, start)
                self._ends.insert(found.start, end)
        self._join_strays(used, [cell for head in heads for cell in head.cells])
        self._known = {span: self._overlapped(*span).start for span in used}
        self.count = len(self._starts)

    def of_row(self, row: Block) -> list[int]:
        return [self._known[cell.start, cell.end] for cell in row.cells]

    def of_head(self, head: Block) -> list[range]:
        """Typed headers drift from their columns, but one to each column can only go in order."""
        spans = [self._overlapped(cell.start, cell.end) for cell in head.cells]
        if len(spans) == self.count and not all(spans) and any(spans):
            return [range(column, column + 1) for column in range(self.count)]
        return spans

    def _overlapped(self, start: int, end: int) -> range:
        return range(bisect_right(self._ends, start), bisect_left(self._starts, end))

    def _join_strays(self, used: dict[_Span, set[int]], headers: list[Cell]) -> None:
        """Neighbours under the same headers are one column, if no row has a value in both."""
        rows: list[set[int]] = [set() for _ in self._starts]
        for span, ids in used.items():
            rows[self._overlapped(*span).start] |= ids
        for right in range(len(rows) - 1, 0, -1):
            left = right - 1
            if rows[left].isdisjoint(rows[right]) and self._share(left, right, headers):
                rows[left] |= rows.pop(right)
                del self._starts[right], self._ends[left]

    def _share(self, left: int, right: int, headers: list[Cell]) -> bool:
        spans = [self._overlapped(header.start, header.end) for header in headers]
        return all((left in span) == (right in span) for span in spans)


def with_positions(blocks: list[Block]) -> list[Block]:
    """A parse of version 1 kept no grid, so its cells are placed by the headers that they name."""
    if all(block.cells[0].end for block in blocks if block.cells):
        return blocks
    fullest = max(blocks, key=lambda block: (any(c.header for c in block.cells), len(block.cells)))
    headers = [cell.header for cell in fullest.cells]
    return [replace(block, cells=_positioned(block.cells, headers)) for block in blocks]


def _positioned(cells: Sequence[Cell], headers: list[str]) -> tuple[Cell, ...]:
    placed, start = [], 0
    is_full = len(cells) >= len(headers)
    for cell in cells:
        named = [
            is_full or cell.header == header or (not cell.header and cell.text in header)
            for header in headers[start:]
        ]
        skipped = named.index(True) if any(named) else 0
        is_header = not (is_full or cell.header) and any(named)
        width = [*named, False].index(False, skipped) - skipped if is_header else 1
        placed.append(replace(cell, start=start + skipped, end=start + skipped + width))
        start = placed[-1].end
    return tuple(placed)
