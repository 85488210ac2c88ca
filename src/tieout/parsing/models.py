"""What a filing is read into. Citations, changes, search hits and checks all point at blocks."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from tieout.parsing.ownership.models import OwnershipReport

if TYPE_CHECKING:
    from tieout.parsing.tables.models import Table

PARSER_VERSION = 2
"""Raise it when the same bytes would read differently; stored filings are then parsed again."""


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    TABLE_ROW = "table_row"


class SectionStatus(StrEnum):
    FOUND = "found"
    POINTER = "pointer"
    UNCERTAIN = "uncertain"


@dataclass(frozen=True, slots=True)
class Cell:
    """A value in a table row, with its currency sign and brackets joined on."""

    text: str
    header: str
    """The column's headers from the top down, such as "Three Months Ended June 28, 2025"."""
    start: int = 0
    end: int = 0
    """It covers the printed grid from `start` up to `end`. Both are 0 in a parse of version 1."""


@dataclass(frozen=True, slots=True)
class Block:
    id: int
    """The block's index in `ParsedFiling.blocks`."""
    kind: BlockKind
    text: str
    item: str | None = None
    """`1A` in a 10-K, `II-1A` in a 10-Q, `2.02` in an 8-K; None on the cover or outside Items."""
    path: tuple[str, ...] = ()
    """The headings above the block within its Item, outermost first."""
    level: int = 0
    """A heading's depth: 1 for a Part or an Item, more for those within. 0 for other kinds."""
    table: int | None = None
    """Rows of one table share this number."""
    label: str = ""
    cells: tuple[Cell, ...] = ()
    """A row's values after its label. A row of column headers has them with no `header`."""
    exhibit: str = ""
    """The exhibit that holds the block, such as `EX-13`; empty for the main document."""
    indent: int = 0
    """How far in a row's label is set, in points. It compares only within one table."""
    raised: str = ""
    """The end of a row's label, where that is set as a superscript: a footnote mark."""


@dataclass(frozen=True, slots=True)
class Section:
    """An Item. Combined Items are listed under each number and share their blocks."""

    item: str
    title: str
    status: SectionStatus
    block_ids: tuple[int, ...]
    """In reading order, without the Item's own heading, and through any pointer followed."""
    reason: str = ""
    """Why the status is not `found`, worded for the reader."""


@dataclass(frozen=True, slots=True)
class Note:
    """A note to the financial statements, wherever the filing puts it."""

    number: str
    title: str
    block_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Fact:
    """A numeric XBRL fact, scaled and signed."""

    concept: str
    value: Decimal
    unit: str
    """As company facts spell it: `USD`, `shares`, `USD/shares`, `pure`."""
    start: date | None
    end: date
    dimensions: tuple[tuple[str, str], ...] = ()
    """Sorted pairs of axis and member; empty for the company as a whole."""
    decimals: int | None = None
    """The precision it was reported to; None when exact or not stated."""
    block_id: int | None = None
    """None for a fact that the filing does not display."""
    cell: int | None = None
    """In a table row, the index of the cell that shows it."""


@dataclass(frozen=True, slots=True)
class Cover:
    """What the filing says of itself, from its XBRL, SGML header or cover page."""

    form: str
    company: str | None = None
    cik: int | None = None
    tickers: tuple[str, ...] = ()
    period_end: date | None = None
    fiscal_year: int | None = None
    fiscal_period: str | None = None
    accession: str | None = None
    filed: date | None = None
    signed: date | None = None
    currency: str | None = None
    """A foreign filer's reporting currency. `dollar_of` it is what a bare "$" means."""
    under_review: str | None = None
    """The accession of the filing that a letter of the SEC's staff is about."""


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A further document of the same filing, handed to the parser with the main one."""

    type: str
    content: bytes


CUT_SHORT = "The file ends before the filing does, so text may be missing. Download it again."


@dataclass(frozen=True)
class ParsedFiling:
    cover: Cover
    blocks: tuple[Block, ...]
    sections: tuple[Section, ...]
    notes: tuple[Note, ...] = ()
    facts: tuple[Fact, ...] = ()
    warnings: tuple[str, ...] = ()
    missing_exhibits: tuple[str, ...] = ()
    """Types of exhibit, `EX-13` or `EX-99`, that the Items point to and that were not given."""
    ownership: OwnershipReport | None = None
    """What a Form 3, 4 or 5 says. None for any other form."""

    @cached_property
    def tables(self) -> "tuple[Table, ...]":
        """Read from the blocks when first asked for, so a plain parse does not pay for them."""
        from tieout.parsing.tables.reading import tables_of

        return tables_of(self)

    def section(self, item: str) -> Section | None:
        return next((section for section in self.sections if section.item == item), None)

    def blocks_of(self, part: Section | Note) -> list[Block]:
        return [self.blocks[block_id] for block_id in part.block_ids]

    def text_of(self, part: Section | Note) -> str:
        return "\n".join(block.text for block in self.blocks_of(part))
