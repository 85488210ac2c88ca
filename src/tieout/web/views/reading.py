"""A stored filing, or a few of its blocks, laid out to be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tieout.db import Connection
from tieout.filings import parses
from tieout.parsing.models import Block, BlockKind, Cell, Note, ParsedFiling
from tieout.parsing.tables.reading import tables_in
from tieout.render.highlights import Marked, Span, marked
from tieout.web.views import quotes
from tieout.web.views.filing_tables import LaidOutTable, lay_out

_AROUND = 2
# A row means nothing without its table's headers, which may be this far above it.
_LONGEST_TABLE = 80


@dataclass(frozen=True)
class Focus:
    """The block that a link points at, and the name of each quotation in it."""

    block: int | None = None
    quotes: tuple[str, ...] = ()
    cells: tuple[int, ...] = ()
    """In a table's row, the index of each figure's cell."""
    characters: tuple[Span, ...] = ()
    """In a paragraph, where each figure stands."""

    def spans(self, block: Block) -> list[Span]:
        """What to highlight in that block: all of it, unless a quotation is found."""
        found = [span for name in self.quotes if (span := quotes.find(name, block.text))]
        return found or [(0, len(block.text))]

    def runs(self, block: Block) -> Iterator[tuple[Marked, bool]]:
        """The block's text with its highlights, cut at the figures, and which runs those are."""
        start = 0
        for text, is_figure in marked(block.text, self.characters):
            yield marked(block.text, self.spans(block), (start, start + len(text))), is_figure
            start += len(text)

    def cells_of(self, row: Block) -> list[Cell]:
        return [cell for index, cell in enumerate(row.cells) if index in self.cells]


@dataclass(frozen=True)
class Stop:
    """A line of the table of contents."""

    number: str
    title: str
    block_id: int


def laid_out(blocks: Sequence[Block]) -> Iterator[Block | LaidOutTable]:
    by_id = {block.id: block for block in blocks}
    tables = {table.id: table for table in tables_in(blocks)}
    for block in blocks:
        if block.table is None:
            yield block
        elif block.id in tables:
            yield lay_out(tables[block.id], by_id)


def contents(parsed: ParsedFiling) -> dict[str, list[Stop]]:
    headings: dict[str | None, int] = {}
    for block in parsed.blocks:
        if block.kind is BlockKind.HEADING and block.level == 1:
            headings.setdefault(block.item, block.id)
    items = [
        Stop(section.item, section.title, start)
        for section in parsed.sections
        if (start := headings.get(section.item, next(iter(section.block_ids), None))) is not None
    ]
    notes = [Stop(n.number, n.title, _title_of(n, parsed)) for n in parsed.notes if n.block_ids]
    starts = {block.exhibit: block.id for block in reversed(parsed.blocks) if block.exhibit}
    exhibits = [Stop("", name, start) for name, start in sorted(starts.items())]
    lists = {"Items": items, "Notes": notes, "Exhibits": exhibits}
    return {title: stops for title, stops in lists.items() if stops}


def _title_of(note: Note, parsed: ParsedFiling) -> int:
    before = parsed.blocks[max(note.block_ids[0] - 1, 0)]
    return before.id if before.kind is BlockKind.HEADING else note.block_ids[0]


def around(conn: Connection, parse_id: int, block_id: int) -> list[Block]:
    """The block with its neighbours, and any table among them whole. Empty if there is none."""
    reach = range(block_id - _LONGEST_TABLE, block_id + _LONGEST_TABLE + 1)
    found = parses.blocks(conn, [(parse_id, each) for each in reach])
    if (cited := found.get((parse_id, block_id))) is None:
        return []
    in_order = [found[place] for place in sorted(found)]
    core = [
        b.id for b in in_order if b is cited or (b.table is not None and b.table == cited.table)
    ]
    near = [b for b in in_order if core[0] - _AROUND <= b.id <= core[-1] + _AROUND]
    if cited.table is not None:
        # Another table beside it would be taken for the one that is cited.
        others = [b.id for b in near if b.table not in (None, cited.table)]
        return [b for b in near if not any(_is_between(b.id, o, cited.id) for o in others)]
    tables = {block.table for block in near} - {None}
    return [block for block in in_order if block in near or block.table in tables]


def _is_between(one: int, middle: int, other: int) -> bool:
    return min(one, other) <= middle <= max(one, other)
