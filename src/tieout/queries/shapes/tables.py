"""A filing's tables, cell by cell. What could not be read is null."""

from collections.abc import Iterable
from datetime import date

from tieout.core.amounts.models import Unit
from tieout.parsing.tables.models import Table, TableCell, TableColumn, TableRow
from tieout.queries.shapes import DecimalText, Shape


class TableCellJson(Shape):
    text: str
    """As printed."""
    column: int
    value: DecimalText | None
    """In full, with the printed sign. A percentage is a fraction. Of a range, the low end."""
    high: DecimalText | None
    """The high end of a range."""
    unit: Unit | None
    currency: str | None
    scale: DecimalText | None
    """What a printed 1 is worth."""
    precision: DecimalText | None
    """What the last printed digit is worth."""
    start: date | None
    """Null for a balance."""
    end: date | None
    marks: tuple[str, ...]
    concept: str | None
    """Its XBRL concept, if it is tagged."""

    @classmethod
    def of(cls, cell: TableCell) -> "TableCellJson":
        amount, period = cell.amount, cell.period
        return cls(
            text=cell.text,
            column=cell.column,
            value=cell.value,
            high=cell.high.value if cell.high else None,
            unit=cell.unit,
            currency=amount.currency if amount else None,
            scale=amount.scale if amount else None,
            precision=amount.step if amount else None,
            start=period.start if period else None,
            end=period.end if period else None,
            marks=cell.marks,
            concept=cell.fact.concept if cell.fact else None,
        )


class TableRowJson(Shape):
    label: str
    block: int
    level: int
    is_total: bool
    foots: bool
    """Rows above it add up to it."""
    marks: tuple[str, ...]
    cells: list[TableCellJson]

    @classmethod
    def of(cls, row: TableRow) -> "TableRowJson":
        return cls(
            label=row.label,
            block=row.block_id,
            level=row.level,
            is_total=row.is_total,
            foots=bool(row.parts),
            marks=row.marks,
            cells=[TableCellJson.of(cell) for cell in row.cells],
        )


class TableColumnJson(Shape):
    headers: tuple[str, ...]
    """From the top down."""
    name: str
    """What they say besides a period and a scale."""
    period: str | None
    is_change: bool

    @classmethod
    def of(cls, column: TableColumn) -> "TableColumnJson":
        period = column.period.label if column.period else None
        return cls(
            headers=column.headers, name=column.name, period=period, is_change=column.is_change
        )


class TableJson(Shape):
    id: int
    """Within its filing."""
    source: str
    """The filing's accession number, or the file."""
    title: str
    item: str | None
    exhibit: str | None
    columns: list[TableColumnJson]
    rows: list[TableRowJson]

    @classmethod
    def of(cls, source: str, table: Table) -> "TableJson":
        return cls(
            id=table.id,
            source=source,
            title=table.title,
            item=table.item,
            exhibit=table.exhibit or None,
            columns=[TableColumnJson.of(column) for column in table.columns],
            rows=[TableRowJson.of(row) for row in table.rows],
        )


class TablesJson(Shape):
    tables: list[TableJson]

    @classmethod
    def of(cls, found: Iterable[tuple[str, Table]]) -> "TablesJson":
        return cls(tables=[TableJson.of(source, table) for source, table in found])
