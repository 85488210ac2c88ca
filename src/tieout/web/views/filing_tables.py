"""Sets a filing's table rows in columns again, by the headers that the parser found over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tieout.parsing.models import Block


@dataclass(frozen=True)
class LaidOutRow:
    block: Block
    cells: tuple[tuple[str, int], ...]
    """The text of each cell, and how many columns it spans."""
    is_header: bool = False

    @property
    def label(self) -> str:
        """With any header that stands over no figure, and so has no column."""
        placed = {text for text, _ in self.cells}
        unplaced = (cell.text for cell in self.block.cells if cell.text not in placed)
        return " · ".join(filter(None, (self.block.label, *unplaced)))


@dataclass(frozen=True)
class LaidOutTable:
    rows: tuple[LaidOutRow, ...]
    width: int
    """In columns, besides the one for labels."""


def grids(blocks: Sequence[Block]) -> Iterator[LaidOutTable]:
    """The rows of one table. Each further set of headers in it starts a grid of its own."""
    start, has_data = 0, False
    for position, block in enumerate(blocks):
        if has_data and _may_be_header(block) and any(map(_is_headed, blocks[position:])):
            yield _grid(blocks[start:position])
            start, has_data = position, False
        has_data = has_data or _is_headed(block)
    yield _grid(blocks[start:])


def _is_headed(block: Block) -> bool:
    return any(cell.header for cell in block.cells)


def _may_be_header(block: Block) -> bool:
    return bool(block.cells) and not _is_headed(block)


def _grid(blocks: Sequence[Block]) -> LaidOutTable:
    columns = _columns([block for block in blocks if _is_headed(block)])
    width = max(len(columns), *(len(block.cells) for block in blocks))
    first_data = next((n for n, block in enumerate(blocks) if _is_headed(block)), 0)
    spare = width - len(columns)
    paths: list[list[str]] = [[] for _ in columns]
    rows = []
    for position, block in enumerate(blocks):
        is_header = position < first_data and bool(block.cells)
        placed = _spanning(block, columns, paths) if is_header else _under(block, columns)
        in_order = [("", 1)] * (width - len(block.cells)) + [(c.text, 1) for c in block.cells]
        cells = [("", 1)] * spare + placed if placed else in_order
        rows.append(LaidOutRow(block, tuple(cells) if block.cells else (), is_header))
    return LaidOutTable(tuple(rows), width)


def _columns(rows: list[Block]) -> list[str]:
    """The fullest row's headers, with each that it lacks put after its neighbour in another row."""
    columns: list[str] = []
    for row in sorted(rows, key=lambda row: -len(row.cells)):
        at = 0
        for cell in row.cells:
            if cell.header not in columns[at:]:
                columns.insert(at, cell.header)
            at = columns.index(cell.header, at) + 1
    return columns


def _under(block: Block, columns: list[str]) -> list[tuple[str, int]]:
    """Each figure under its own header. Of two headers alike, the one nearer its neighbours."""
    if not _is_headed(block):
        return []
    end = 0
    for cell in block.cells:
        end = columns.index(cell.header, end) + 1
    texts = [""] * len(columns)
    for cell in reversed(block.cells):
        end = max(n for n in range(end) if columns[n] == cell.header)
        texts[end] = cell.text
    return [(text, 1) for text in texts]


def _spanning(block: Block, columns: list[str], paths: list[list[str]]) -> list[tuple[str, int]]:
    """A column's header is the cells above it from the top down, so each row peels one off."""
    texts = sorted((cell.text for cell in block.cells), key=len, reverse=True)
    for header, path in zip(columns, paths, strict=True):
        rest = f"{header} ".removeprefix("".join(f"{text} " for text in path if text))
        path.append(next((text for text in texts if rest.startswith(f"{text} ")), ""))
    return [(path[-1], len(list(group))) for path, group in groupby(paths)]
