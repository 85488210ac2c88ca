"""A release's figures, each beside the table, row and cell that print it."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.core.figures import Figure, LineItem, Nature
from tieout.core.periods.models import Period
from tieout.financials.figures.agreement import agree
from tieout.financials.reported.finding import StatementTable, statement_tables
from tieout.financials.reported.models import StatementKind
from tieout.parsing.models import ParsedFiling
from tieout.parsing.tables.models import Table, TableCell, TableRow

_PER_SHARE = re.compile(r"\bper\b.*\bshare|\beps\b", re.I)


@dataclass(frozen=True, eq=False)
class Printed:
    figure: Figure
    table: Table
    row: TableRow
    cell: TableCell
    statement: StatementKind | None
    """The primary statement that its table is, if any."""

    @property
    def value(self) -> Decimal:
        return self.figure.amount.value

    @property
    def metric(self) -> str | None:
        return self.figure.measure.metric if self.figure.measure else None

    @property
    def column_name(self) -> str:
        return self.table.columns[self.cell.column].name

    def as_metric(self, metric: str, basis: str) -> "Printed":
        """What its place in the table shows it to be, for the whole company."""
        measure = replace(self.figure.measure or LineItem(label=self.row.label), metric=metric)
        return replace(self, figure=replace(self.figure, measure=measure, basis=basis, scope=()))


def levels_in(filing: ParsedFiling, figures: Iterable[Figure]) -> Iterator[Printed]:
    """Every amount in its tables that is not a change or a share, in the filing's order."""
    by_cell = {(figure.source.block_id, figure.source.cell): figure for figure in figures}
    kinds = {found.table.id: found.kind for found in _the_companys(statement_tables(filing))}
    for table in filing.tables:
        for row in table.rows:
            for cell in row.cells:
                figure = by_cell.get((cell.block_id, cell.index))
                if figure and figure.nature is Nature.LEVEL:
                    yield Printed(figure, table, row, cell, kinds.get(table.id))


def _the_companys(statements: list[StatementTable]) -> list[StatementTable]:
    """A supplement may have an income statement for each segment too, with nothing per share."""
    income = [each for each in statements if each.kind is StatementKind.INCOME]
    per_share = [e for e in income if any(_PER_SHARE.search(row.label) for row in e.table.rows)]
    titles = {each.title for each in per_share or income[:1]}
    titles |= {each.title for each in income if "consolidated" in each.title.lower()}
    return [e for e in statements if e.kind is not StatementKind.INCOME or e.title in titles]


def grouped(cells: Iterable[Printed], key: Callable[[Printed], Hashable]) -> list[list[Printed]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())


def agreed(cells: Iterable[Printed]) -> Printed | None:
    """The most precise of them, if they are all one number."""
    alike = list(cells)
    finest = min(alike, key=lambda each: each.figure.amount.step or 0, default=None)
    if finest is None:
        return None
    is_one = all(
        agree(each.figure.amount, finest.figure.amount) and each.value * finest.value >= 0
        for each in alike
    )
    return finest if is_one else None


def ends_with(period: Period | None, quarter: Period | None) -> bool:
    """Whether it is the quarter, the year to its end, or its closing day."""
    if period is None or quarter is None or period.fiscal_period in ("", "LTM"):
        return False
    return period.closing.is_same(quarter.closing)
