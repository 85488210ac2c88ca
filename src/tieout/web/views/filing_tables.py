"""A filing's table as rows of HTML cells, one row to a block."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile

from tieout.parsing.models import Block
from tieout.parsing.tables.models import HeaderRow, Table, TableRow


@dataclass(frozen=True)
class LaidOutCell:
    text: str = ""
    span: int = 1
    index: int | None = None
    """Among its block's cells."""


@dataclass(frozen=True)
class LaidOutRow:
    block: Block
    label: str
    cells: tuple[LaidOutCell, ...] = ()
    kind: str = ""
    """`heads`, `total` or empty."""
    level: int = 0


@dataclass(frozen=True)
class LaidOutTable:
    table: Table
    rows: tuple[LaidOutRow, ...]

    @property
    def width(self) -> int:
        """In columns, besides the one for labels."""
        return len(self.table.columns)

    @property
    def heads(self) -> tuple[LaidOutRow, ...]:
        """The first rows, if they head all the rest and so may stay in view above any of them."""
        if self.table.repeated_heads:
            return ()
        return tuple(takewhile(lambda row: row.kind == "heads", self.rows))


def lay_out(table: Table, blocks: Mapping[int, Block]) -> LaidOutTable:
    width = len(table.columns)
    rows = [_head(head, blocks, width) for head in (*table.heads, *table.repeated_heads)]
    rows += [line for row in table.rows for line in _lines(row, blocks, width)]
    return LaidOutTable(table, tuple(sorted(rows, key=lambda row: row.block.id)))


def _head(head: HeaderRow, blocks: Mapping[int, Block], width: int) -> LaidOutRow:
    """A header that stands over no column of its own joins the label, so that it is not lost."""
    labels, cells, filled = [head.label], [], 0
    for text, columns in head.cells:
        first = max(columns.start, filled)
        if first < columns.stop:
            cells += [*[LaidOutCell()] * (first - filled), LaidOutCell(text, columns.stop - first)]
            filled = columns.stop
        else:
            labels.append(text)
    cells += [LaidOutCell()] * (width - filled) if head.cells else []
    return LaidOutRow(
        blocks[head.block_id], " · ".join(filter(None, labels)), tuple(cells), "heads"
    )


def _lines(row: TableRow, blocks: Mapping[int, Block], width: int) -> Iterator[LaidOutRow]:
    for block in (blocks[block_id] for block_id in row.wrapped):
        yield LaidOutRow(block, block.label, level=row.level)
    cells = [LaidOutCell()] * width if row.cells else []
    for cell in row.cells:
        text = f"{cells[cell.column].text} {cell.text}".lstrip()
        cells[cell.column] = LaidOutCell(text, index=cell.index)
    block = blocks[row.block_id]
    yield LaidOutRow(block, block.label, tuple(cells), "total" * row.is_total, row.level)
