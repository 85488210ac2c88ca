"""A table as it is read. Whatever could not be read is None."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from tieout.core.amounts.models import Amount, Unit
from tieout.core.periods.models import Period
from tieout.parsing.models import Fact


@dataclass(frozen=True, slots=True)
class TableCell:
    text: str
    """As printed, with its currency sign and brackets."""
    block_id: int
    index: int
    """Among its block's cells, as `Fact.cell` counts them."""
    column: int
    """In `Table.columns`."""
    printed: Amount | None = None
    """What the cell alone says. None for words; zero for a dash."""
    amount: Amount | None = None
    """Scaled, with the sign that is printed. None if its scale is unknown. A range's low end."""
    period: Period | None = None
    high: Amount | None = None
    """A range's high end."""
    marks: tuple[str, ...] = ()
    """Footnote marks, without their brackets."""
    fact: Fact | None = None
    """Its tag, which then gave its size, unit and period. A tag's sign may not be that printed."""

    @property
    def value(self) -> Decimal | None:
        return self.amount.value if self.amount else None

    @property
    def unit(self) -> Unit | None:
        return self.amount.unit if self.amount else None


@dataclass(frozen=True, slots=True)
class TableRow:
    block_id: int
    label: str
    """Whole if it wraps, and without footnote marks. Empty for a total that is only ruled off."""
    cells: tuple[TableCell, ...] = ()
    """From left to right, leaving out those that are blank. A heading has none."""
    path: tuple[str, ...] = ()
    """The labels of the rows that it lies under, outermost first."""
    parent: int | None = None
    """The last of those, in `Table.rows`."""
    is_total: bool = False
    """It foots, or its label says "total"."""
    parts: tuple[tuple[int, int], ...] = ()
    """If it foots: each row that goes into it, with 1 where that is added or -1 if taken away."""
    marks: tuple[str, ...] = ()
    wrapped: tuple[int, ...] = ()
    """The blocks before `block_id` that hold the first lines of its label."""

    @property
    def level(self) -> int:
        return len(self.path)

    @property
    def is_heading(self) -> bool:
        return not self.cells

    def cell(self, column: int) -> TableCell | None:
        return next((cell for cell in self.cells if cell.column == column), None)


@dataclass(frozen=True, slots=True)
class TableColumn:
    headers: tuple[str, ...]
    """From the top down, as printed."""
    name: str = ""
    """What they say besides a period and a scale: a segment, "Non-GAAP", "Level 2"."""
    period: Period | None = None
    """A cell's own may differ, as an opening balance's does."""
    is_change: bool = False
    """It compares `period` with `changed_from`, as "% Change" and "Y/Y" do."""
    changed_from: Period | None = None

    @property
    def header(self) -> str:
        return " ".join(self.headers)


@dataclass(frozen=True, slots=True)
class HeaderRow:
    """A row above the data, for showing a table as it was printed."""

    block_id: int
    label: str
    cells: tuple[tuple[str, range], ...]
    """Each header, with the columns that it stands over."""


@dataclass(frozen=True, slots=True)
class Table:
    """One set of columns. A printed table with a second set of headers is two, with one title."""

    id: int
    """Its first block."""
    title: str
    columns: tuple[TableColumn, ...]
    rows: tuple[TableRow, ...]
    heads: tuple[HeaderRow, ...] = ()
    repeated_heads: tuple[HeaderRow, ...] = ()
    """Those printed again where it runs onto another page."""
    introduction: str = ""
    """The sentence that leads to it."""
    item: str | None = None
    path: tuple[str, ...] = ()
    """The headings above it within its Item, outermost first."""
    exhibit: str = ""

    @property
    def cells(self) -> Iterator[TableCell]:
        return (cell for row in self.rows for cell in row.cells)

    @property
    def has_figures(self) -> bool:
        return any(cell.printed for cell in self.cells)
