"""Rows of figures under their periods, with the digits of each column lined up."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from tieout.render.terminal.text import inert, inert_lines

_LABEL_WIDTH = 24
_LEAST_WIDTH = 10
_AFTER_DIGITS = re.compile(r"(?<=[\d–])[%)a-z ]{0,3}$")
_ROOM_AFTER_DIGITS = 2


class FigureRow(NamedTuple):
    label: str
    cells: Sequence[str] = ()
    """A heading has none."""
    style: str = ""
    level: int = 0


def print_figures(
    out: Console, heads: Sequence[str], rows: Sequence[FigureRow], *, together: int = 1
) -> None:
    """A figure is never cut short: columns that do not fit go into a further table.

    `together` is the size of the groups of columns that should not be parted.
    """
    rows = [row._replace(cells=list(map(_lined_up, row.cells))) for row in rows]
    words = (word for head in heads for word in head.split())
    width = max([_LEAST_WIDTH, *map(len, words), *(len(c) for row in rows for c in row.cells)])
    fitting = max(1, (out.width - _LABEL_WIDTH) // (width + 1))
    fitting -= fitting % together if fitting > together else 0
    for first in range(0, len(heads), fitting):
        shown = slice(first, first + fitting)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
        table.add_column(overflow="fold")
        for head in heads[shown]:
            title = inert_lines(head)
            title.justify = "right"
            table.add_column(title, width=width)
        for row in _with_figures_in(shown, rows):
            # Rich would strip the spaces after a figure if it did the justifying.
            cells = (inert(cell.rjust(width)) for cell in row.cells[shown])
            label = Padding(inert(row.label), (0, 0, 0, 2 * row.level))
            table.add_row(label, *cells, style=row.style)
        if first:
            out.print()
        out.print(table)


def _with_figures_in(shown: slice, rows: Sequence[FigureRow]) -> Iterator[FigureRow]:
    """With the headings above them."""
    headings: list[FigureRow] = []
    for has_cells, run in groupby(rows, lambda row: bool(row.cells)):
        if not has_cells:
            headings = list(run)
        elif filled := [row for row in run if any(row.cells[shown])]:
            yield from (*headings, *filled)


def _lined_up(cell: str) -> str:
    """Padded on the right, whatever bracket or mark follows its digits."""
    after = _AFTER_DIGITS.search(cell)
    return cell + " " * (_ROOM_AFTER_DIGITS - len(after[0])) if after else cell
