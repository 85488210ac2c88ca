"""A frame's first reading: all that it says by itself, before other tables fill its gaps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.parsing.tables.amounts import changes, statements, units
from tieout.parsing.tables.amounts.printed import WORDS, PrintedCell, printed_in
from tieout.parsing.tables.amounts.scales import UNSTATED, Scales, scales_in
from tieout.parsing.tables.models import TableColumn
from tieout.parsing.tables.periods.comparisons import with_comparisons
from tieout.parsing.tables.periods.dates import Dates
from tieout.parsing.tables.periods.dating import Dating
from tieout.parsing.tables.structure import footing, labels
from tieout.parsing.tables.structure.captions import Caption
from tieout.parsing.tables.structure.frames import TableFrame
from tieout.parsing.tables.structure.labels import Label

_REFERENCES = re.compile(
    r"(?:[\w-]+ ){0,3}pages?(?: no\.?| numbers?| references?)?"
    r"|(?:notes?|exhibits?)(?: no\.?| number)?"
    r"|.*\b(?:exhibit|file no\.?|file number|form)",
    re.I,
)
"""Headers of columns whose numbers point somewhere, and are not amounts."""
_UNSCALED = (Unit.PER_SHARE, Unit.PERCENT, Unit.POINTS, Unit.MULTIPLE)


@dataclass(slots=True, eq=False)
class DraftCell:
    text: str
    column: int
    printed: PrintedCell
    unit: Unit | None
    power: int | None
    """Of ten: its scale."""
    period: Period | None


@dataclass(slots=True, eq=False)
class DraftTable:
    frame: TableFrame
    caption: Caption
    columns: list[TableColumn]
    labels: list[Label]
    totals: dict[int, footing.Parts]
    rows: list[list[DraftCell]]
    is_by_year_alone: bool
    """Nothing says whether its years are spans, or the days that close them."""
    numbers: list[DraftCell] = field(init=False)

    def __post_init__(self) -> None:
        self.numbers = [cell for row in self.rows for cell in row if cell.printed.amount]


def draft_of(frame: TableFrame, caption: Caption, dates: Dates) -> DraftTable:
    named = labels.labels_of(frame.rows)
    headers = [" ".join(stack) for stack in frame.stacks]
    references = {at for at, header in enumerate(headers) if _REFERENCES.fullmatch(header)}
    grid = [_printed(label, frame, references) for label in named]
    totals = _totals(grid, named)
    labels.nest(named, {total: parts[0][0] for total, parts in totals.items()})
    counted = units.units_of(grid, named, headers, caption, totals)
    statements.settle(grid, named, headers, counted)
    dating = Dating(dates, frame.stacks, named, caption, totals)
    columns = with_comparisons(frame.stacks, dating.of_columns, dates.calendar)
    changes.settle(grid, columns, counted)
    stated = UNSTATED
    for line in caption.lines:
        stated |= scales_in(line)
    has_money = any(Unit.MONEY in row for row in counted)
    # Beside money, a note scales counts only if it gives them a scale of their own.
    around = (
        Scales(stated.money, stated.shares)
        if has_money and stated.counts == stated.money
        else stated
    )
    powers = _scales(named, frame, [scales_in(header) for header in headers], around)
    rows = []
    for label, printed, row_units, scales, periods in zip(
        named, grid, counted, powers, dating.of_rows(), strict=True
    ):
        row = []
        for cell, at in zip(label.block.cells, frame.places[label.block.id], strict=True):
            own = printed[at] or WORDS
            period = periods[at] or columns[at].period
            power = _power(own, row_units[at], scales[at])
            row.append(DraftCell(cell.text, at, own, row_units[at], power, period))
        rows.append(row)
    return DraftTable(frame, caption, columns, named, totals, rows, dating.is_by_year_alone)


def _printed(label: Label, frame: TableFrame, references: set[int]) -> list[PrintedCell | None]:
    row: list[PrintedCell | None] = [None] * len(frame.stacks)
    for cell, column in zip(label.block.cells, frame.places[label.block.id], strict=True):
        # Of two cells in one column, neither can be said to be its value.
        row[column] = WORDS if row[column] or column in references else printed_in(cell.text)
    return row


def _totals(grid: units.Grid, named: list[Label]) -> dict[int, footing.Parts]:
    numbers = [[cell.number if cell else None for cell in row] for row in grid]
    places = min([cell.places for row in grid for cell in row if cell and cell.number], default=0)
    says_total = [label.says_total or not label.text for label in named]
    return footing.totals(numbers, 10.0**-places, says_total)


def _scales(
    named: list[Label], frame: TableFrame, of_columns: list[Scales], around: Scales
) -> Iterator[list[Scales]]:
    """For each row, by column. The nearest note wins: the row's, a heading's, the column's."""
    usual = under = [column | around for column in of_columns]
    heading = None
    for index, label in enumerate(named):
        own = units.own_scales(label, named)
        if heading is not None and not _lies_under(named, index, heading):
            heading, under = None, usual
        if own and not label.block.cells:
            under = [own | column for column in usual]
            if label.text[0] == "(":  # a note and no more, which holds until the next
                usual = under
            else:
                heading = index
        elif not label.text and any(notes := [scales_in(c.text) for c in label.block.cells]):
            starts = dict(zip(frame.places[label.block.id], notes, strict=True))
            note = UNSTATED
            usual = under = [(note := starts.get(at, note)) | old for at, old in enumerate(usual)]
        yield [own | column for column in under] if own else under


def _lies_under(named: list[Label], index: int, heading: int) -> bool:
    parent = named[index].parent
    while parent is not None and parent > heading:
        parent = named[parent].parent
    return parent == heading


def _power(printed: PrintedCell, unit: Unit | None, scales: Scales) -> int | None:
    if unit in _UNSCALED or printed.amount is None or printed.has_scale:
        return 0
    if unit is Unit.NUMBER:
        return 0 if printed.places > 1 else scales.counts or 0
    if unit is Unit.SHARES:
        return scales.shares
    return scales.counts if scales.money is None and unit is None else scales.money
